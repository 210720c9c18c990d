// `center` is the middle of the box in the world.

#pragma once

#include "core/base/math/aabb.h"
#include "core/sim/context/batch.h"

namespace covey {

/// The box that the centers of members of the usual size are kept in.
Aabb allowedBy(const Agent& agent, const Bounds& bounds, Vec3 center);

/// Puts those that have left the box back in it.
void confine(const Batch& batch, const Bounds& bounds, Vec3 center);

}  // namespace covey
