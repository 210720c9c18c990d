#pragma once

#include <span>

#include "core/scene/components/solids.h"

namespace covey {

/// A coarse box, sphere or cylinder that reaches from -1 to 1, as three corners for each triangle. Routes depend on
/// these, so they do not follow the shapes that are drawn.
std::span<const Vec3> facesOfSolid(SolidShape shape);

}  // namespace covey
