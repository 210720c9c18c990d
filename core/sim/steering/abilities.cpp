#include "core/sim/steering/abilities.h"

#include <algorithm>

namespace covey {

void findAbilities(const Batch& batch, Abilities& abilities) {
    const FlockPlan& plan = *batch.plan;
    const auto fill = [&](BatchColumn<float>& column, auto limitOf) {
        if (std::ranges::all_of(
                plan.limits, [&](const Limits& limits) { return limitOf(limits) == limitOf(plan.limits.front()); })) {
            std::fill_n(column.begin(), batch.count, limitOf(plan.limits.front()));
            return;
        }
        for (std::size_t i = 0; i < batch.count; ++i) column[i] = limitOf(plan.limits[batch.state(i)]);
    };
    fill(abilities.minSpeed, [](const Limits& limits) { return limits.minSpeed; });
    fill(abilities.maxSpeed, [](const Limits& limits) { return limits.maxSpeed; });
    fill(abilities.maxAcceleration, [](const Limits& limits) { return limits.maxAcceleration; });
    fill(abilities.turnSin, [](const Limits& limits) { return limits.maxTurn.sin; });
    fill(abilities.turnCos, [](const Limits& limits) { return limits.maxTurn.cos; });
    std::fill_n(abilities.radius.begin(), batch.count, plan.agent.radius);
    for (std::size_t i = 0; plan.agent.sizeVariation > 0 && i < batch.count; ++i)
        abilities.radius[i] *= plan.sizeOf(batch.index(i));
    for (std::size_t i = 0; plan.agent.speedVariation > 0 && i < batch.count; ++i)
        abilities.maxSpeed[i] = std::max(abilities.maxSpeed[i] * plan.paceOf(batch.index(i)), abilities.minSpeed[i]);
}

bool weigh(const Batch& batch, const GoalPlan& goal, BatchColumn<float>& weights) {
    const std::span used = std::span(weights).first(batch.count);
    if (!batch.plan->machine) {
        std::ranges::fill(used, goal.weights.front());
        return true;
    }
    const float* states = &batch.memory(batch.plan->machine->stateColumn, 0);
    if (std::ranges::count(goal.weights, goal.weights.front()) == std::ssize(goal.weights))
        std::ranges::fill(used, goal.weights.front());
    else
        for (std::size_t i = 0; i < used.size(); ++i) used[i] = goal.weights[std::size_t(int(states[i]))];
    if (goal.switchColumn)
        std::ranges::transform(used, std::span(&batch.memory(*goal.switchColumn, 0), used.size()), used.begin(),
                               std::multiplies());
    return std::ranges::any_of(used, [](float weight) { return weight != 0; });
}

}  // namespace covey
