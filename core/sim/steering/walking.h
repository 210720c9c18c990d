#pragma once

#include "core/sim/batch.h"
#include "core/sim/collision/solids_in_place.h"

namespace covey {

struct World;

/// The top of the first of them straight below a point, or else the floor at height 0.
struct Ground {
    float height = 0;
    Vec3 normal = worldUp;

    static Ground under(std::span<const PlacedObstacle* const> obstacles, Vec3 point);
};

/// Gives walkers that have just been born a footing, on the ground below their start or, failing that, above it.
void settleWalkers(World& world, const SolidsInPlace& solids);

/// After a walker's level move: takes it back where the ground rises too steeply, and brings it to the ground's height.
void keepToGround(const Batch& batch, const WalkingPlan& walking, std::vector<const PlacedObstacle*>& near);

}  // namespace covey
