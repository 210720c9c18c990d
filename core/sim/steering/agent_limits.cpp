#include "core/sim/steering/agent_limits.h"

#include <algorithm>

namespace covey {

void findAgentLimits(const Batch& batch, AgentLimits& agentLimits) {
    const FlockParameters& flock = *batch.parameters;
    const auto fill = [&](BatchColumn<float>& column, auto limitOf) {
        if (std::ranges::all_of(flock.limits, [&](const StateLimits& limits) {
                return limitOf(limits) == limitOf(flock.limits.front());
            })) {
            std::fill_n(column.begin(), batch.count, limitOf(flock.limits.front()));
            return;
        }
        for (std::size_t i = 0; i < batch.count; ++i) column[i] = limitOf(flock.limits[batch.state(i)]);
    };
    fill(agentLimits.minSpeed, [](const StateLimits& limits) { return limits.minSpeed; });
    fill(agentLimits.maxSpeed, [](const StateLimits& limits) { return limits.maxSpeed; });
    fill(agentLimits.maxAcceleration, [](const StateLimits& limits) { return limits.maxAcceleration; });
    fill(agentLimits.turnSin, [](const StateLimits& limits) { return limits.maxTurn.sin; });
    fill(agentLimits.turnCos, [](const StateLimits& limits) { return limits.maxTurn.cos; });
    std::fill_n(agentLimits.radius.begin(), batch.count, flock.agent.radius);
    for (std::size_t i = 0; flock.agent.sizeVariation > 0 && i < batch.count; ++i)
        agentLimits.radius[i] *= flock.sizeOf(batch.index(i));
    for (std::size_t i = 0; flock.agent.speedVariation > 0 && i < batch.count; ++i)
        agentLimits.maxSpeed[i] =
            std::max(agentLimits.maxSpeed[i] * flock.speedScaleOf(batch.index(i)), agentLimits.minSpeed[i]);
}

bool weigh(const Batch& batch, std::size_t goal, BatchColumn<float>& weights) {
    const std::span used = std::span(weights).first(batch.count);
    const std::span byState = batch.parameters->weightsOf(goal);
    const std::optional<MachinePlan>& machine = batch.plan->machine;
    if (!machine || std::ranges::count(byState, byState.front()) == std::ssize(byState))
        std::ranges::fill(used, byState.front());
    else
        std::ranges::transform(std::span(&batch.attribute(machine->column, 0), used.size()), used.begin(),
                               [&](const StateRecord& record) { return byState[record.state]; });
    if (const std::optional<Column<bool>> isOn = batch.plan->goals[goal].switchColumn)
        for (std::size_t i = 0; i < used.size(); ++i)
            if (!batch.attribute(*isOn, i)) used[i] = 0;
    return batch.parameters->goals[goal].isActive &&
           std::ranges::any_of(used, [](float weight) { return weight != 0; });
}

}  // namespace covey
