#pragma once

#include "core/sim/context/batch.h"

namespace covey {

struct Steering;

/// For BoundsMode::Turn: steers those within the margin inward. `center` is the middle of the box in the world.
void turnFromWalls(const Batch& batch, const Bounds& bounds, Vec3 center, Steering& steering);

}  // namespace covey
