#pragma once

#include "core/sim/goals/flocking/flocking_fields.h"
#include "core/sim/neighbors/neighbor_sums.h"

namespace covey {

enum class FlockingRule : std::uint8_t { Separate, Align, Cohere };

/// The push of a separate, align or cohere goal, from the sums of its query.
void pushFromNeighbors(const Batch& batch, FlockingRule rule, Response response, const NeighborQuery& query,
                       const NeighborSums& sums, BatchVectors& push);

/// Multiplies the part of each push that lies along the member's heading.
void scaleLengthwise(const Batch& batch, float factor, BatchVectors& push);

}  // namespace covey
