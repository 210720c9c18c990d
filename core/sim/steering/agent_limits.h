#pragma once

#include "core/sim/context/batch.h"

namespace covey {

/// Fills in each member's limits, by the state that it has just decided on.
void findAgentLimits(const Batch& batch, AgentLimits& agentLimits);
/// Fills in the goal's weight for each member. False if it has none for any.
bool weigh(const Batch& batch, std::size_t goal, BatchColumn<float>& weights);

}  // namespace covey
