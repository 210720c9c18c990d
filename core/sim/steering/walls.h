#pragma once

#include "core/sim/context/batch.h"

namespace covey {

struct Steering;

/// For BoundsMode::Turn: steers those within the margin inward. `center` is the middle of the bounds in the world.
void turnFromWalls(const Batch& batch, const Bounds& bounds, Vec3 center, Steering& steering);

/// For a flock that the ground stops: keeps its members from diving into that. One that falls or bounces is left to hit
/// it.
void pullUpFromGround(const Batch& batch, Steering& steering);

}  // namespace covey
