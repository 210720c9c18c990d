#pragma once

#include "core/sim/collision/solid.h"
#include "core/sim/steering/motion.h"

namespace covey {

// `center` is the middle of the box in the world.

/// For BoundsMode::Turn: steers those within the margin inward.
void turnFromWalls(const Batch& batch, const Bounds& bounds, Vec3 center, Steering& steering);

/// The box that the centers of members of the usual size are kept in.
Aabb allowedBy(const Agent& agent, const Bounds& bounds, Vec3 center);
/// Puts those that have left the box back in it.
void confine(const Batch& batch, const Bounds& bounds, Vec3 center);

}  // namespace covey
