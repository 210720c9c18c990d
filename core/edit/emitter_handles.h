#pragma once

#include <functional>
#include <vector>
#include "core/edit/sketch.h"
#include "core/playback/frame.h"
#include "core/playback/view.h"
#include "core/schema/value.h"

namespace covey {

/// A point in the viewport that sets a field as it is dragged.
struct FieldHandle {
    Vec3 position;
    std::string_view key;      ///< Of the emitter's field.
    std::optional<Vec3> rail;  ///< The unit vector that it slides along; without one it moves across the picture.
    std::function<Value(Vec3 draggedTo)> valueAt;
};

// `placement` is the emitter's in the world. Its cone is drawn at a fixed size on the screen.

std::vector<FieldHandle> emitterHandles(const EmitterPlan& plan, const Placement& placement, const View& view);
/// Its shape, its cone and their handles.
void drawEmitter(const EmitterPlan& plan, const Placement& placement, const View& view, Sketch& sketch);

}  // namespace covey
