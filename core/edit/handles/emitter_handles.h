#pragma once

#include <functional>
#include <vector>

#include "core/geometry/debug_lines.h"
#include "core/geometry/view.h"
#include "core/scene/parameters/placed_emitter.h"
#include "core/schema/json/value.h"
#include "core/sim/frame.h"

namespace covey {

/// A point in the viewport that sets a field as it is dragged.
struct FieldHandle {
    Vec3 position;
    std::string_view key;      ///< Of the emitter's field.
    std::optional<Vec3> rail;  ///< The unit vector that it slides along; without one it moves across the picture.
    std::function<Value(Vec3 draggedTo)> valueAt;
};

// `placement` is the emitter's in the world. Its cone is drawn at a fixed size on the screen.

std::vector<FieldHandle> emitterHandles(const PlacedEmitter& placed, const AffineTransform& placement,
                                        const View& view);
/// Its shape, its cone and their handles.
void drawEmitter(const PlacedEmitter& placed, const AffineTransform& placement, const View& view,
                 DebugLines& debugLines);

}  // namespace covey
