#pragma once

#include "core/assets/shapes/shapes.h"
#include "core/scene/components/appearance.h"

namespace covey {

/// Its body fills the unit sphere, with its front to +Z and its back to +Y. It is empty for `Shape::None`.
const std::shared_ptr<const PosedMesh>& shapeMesh(Shape shape, Detail detail = Detail::Full);

}  // namespace covey
