#pragma once

#include "core/sim/neighbors/neighbor_sums.h"

namespace covey {

/// The push of a separate, align or cohere goal, from the sums of its reach.
void pushFromNeighbors(const Batch& batch, const FlockingPlan& goal, const NeighborSums& sums, BatchVectors& push);

}  // namespace covey
