#pragma once

#include <vector>

#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/steering/motion.h"

namespace covey {

class Surroundings;

/// One thread's working memory. Nothing in it outlives a batch.
struct SteeringScratch {
    std::vector<NeighborSums> sums;
    BatchVectors push;
    Steering steering;
};

/// Takes a batch through one tick: neighbors, goals, motion, bounds.
void steer(const Batch& batch, const Surroundings& surroundings, SteeringScratch& scratch);

}  // namespace covey
