#pragma once

#include <cstddef>

#include "core/assets/mesh.h"
#include "core/scene/components/appearance.h"

namespace covey {

/// The shapes that have a mesh are the first this many.
inline constexpr std::size_t shapeCount = std::size_t(Shape::None);

const Mesh& meshOf(Shape shape);

}  // namespace covey
