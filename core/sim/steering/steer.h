#pragma once

#include <vector>
#include "core/sim/collision/collide.h"
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/profile.h"
#include "core/sim/states/decide.h"
#include "core/sim/steering/detour.h"
#include "core/sim/steering/motion.h"

namespace covey {

/// One thread's working memory. Nothing in it outlives a batch.
struct SteeringScratch {
    Abilities abilities;
    alignas(64) BatchColumn<float> weights{};
    BatchVectors push;
    Steering steering;
    std::vector<NeighborSums> sums;
    std::vector<std::uint8_t> isSummed;
    std::vector<Throw> throws;
    Detours detours;
    CollisionScratch collision;
    Stopwatch watch;
};

/// Takes a batch through one tick: decisions, goals and motion and, unless it is solid, the rest.
void steer(Batch batch, SteeringScratch& scratch);

/// For a batch of solid agents, once they have parted: bounds, obstacles and the heading.
void finishSolidMove(Batch batch, SteeringScratch& scratch);

}  // namespace covey
