#pragma once

#include "core/assets/posed_mesh.h"
#include "core/scene/components/appearance.h"

namespace covey {

/// The levels of detail of a built-in shape. All have the same clips, and much the same outline.
enum class Detail : std::uint8_t {
    Full,    ///< For a close look, and for exports.
    Medium,  ///< For up to 120 pixels across.
    Low,     ///< For up to 24.
    Far,     ///< For up to 5. It has a few triangles, and no clips.
};

/// Its body fills the unit sphere, with its front to +Z and its back to +Y. It is empty for `Shape::None`.
const std::shared_ptr<const PosedMesh>& shapeMesh(Shape shape, Detail detail = Detail::Full);

}  // namespace covey
