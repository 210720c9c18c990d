#include "core/sim/steering/agent_limits.h"

#include <algorithm>

#include "core/sim/context/tick_context.h"
#include "core/sim/simd/vectorized.h"

namespace covey {

namespace {

void takeOwnLimits(const Batch& batch, AgentLimits& agentLimits) {
    const Members& members = batch.flock->now;
    const double tickRate = batch.context->plan().scene().settings.tickRate;
    for (std::size_t i = 0; i < batch.count; ++i) {
        const std::size_t state = batch.state(i);
        const LimitBindings& own = batch.plan->ownLimits[state];
        WrittenLimits written = batch.parameters->writtenLimits[state];
        written.minSpeed = float(ownOr(own.minSpeed, members, batch.first + i, written.minSpeed));
        written.maxSpeed = float(ownOr(own.maxSpeed, members, batch.first + i, written.maxSpeed));
        written.maxAcceleration = float(ownOr(own.maxAcceleration, members, batch.first + i, written.maxAcceleration));
        written.maxTurnRate =
            own.maxTurnRate ? std::optional(float(own.maxTurnRate->at(members, batch.first + i))) : std::nullopt;
        written.narrow(batch.parameters->flight, batch.parameters->swimming);
        const StateLimits limits = written.at(tickRate);
        agentLimits.minSpeed[i] = limits.minSpeed;
        agentLimits.maxSpeed[i] = limits.maxSpeed;
        agentLimits.maxAcceleration[i] = limits.maxAcceleration;
        if (!own.maxTurnRate) continue;
        agentLimits.turnSin[i] = limits.maxTurn.sin;
        agentLimits.turnCos[i] = limits.maxTurn.cos;
        agentLimits.turnRate[i] = limits.turnRate;
    }
}

void findCruiseSpeeds(const AnimalLocomotion animal, std::size_t count, AgentLimits& limits) {
    for (std::size_t i = 0; i < count; ++i)
        limits.cruiseSpeed[i] = animal.cruiseWithin(limits.minSpeed[i], limits.maxSpeed[i]);
}

void varySpeeds(const Batch& batch, AgentLimits& limits) {
    const FlockParameters& flock = *batch.parameters;
    const std::uint32_t* indexes = &batch.flock->index[batch.first];
    BatchColumn<float> scales;
    for (std::size_t i = 0; flock.walking && i < batch.count; ++i) scales[i] = flock.speedScaleOf(indexes[i]);
    if (!flock.walking)
        vectorized(batch.simd, batch.count,
                   [&scales, indexes, variety = flock.variety, variation = flock.agent.speedVariation](std::size_t i) {
                       scales[i] = FlockParameters::randomSpeedScale(variety, variation, indexes[i]);
                   });
    for (std::size_t i = 0; i < batch.count; ++i)
        limits.maxSpeed[i] = std::max(limits.maxSpeed[i] * scales[i], limits.minSpeed[i]);
    if (!batch.plan->isAnimal()) return;
    for (std::size_t i = 0; i < batch.count; ++i)
        limits.cruiseSpeed[i] = std::max(limits.cruiseSpeed[i] * scales[i], limits.minSpeed[i]);
}

}  // namespace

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
    fill(agentLimits.turnRate, [](const StateLimits& limits) { return limits.turnRate; });
    if (!batch.plan->ownLimits.empty()) takeOwnLimits(batch, agentLimits);
    std::fill_n(agentLimits.radius.begin(), batch.count, flock.agent.radius);
    for (std::size_t i = 0; flock.agent.sizeVariation > 0 && i < batch.count; ++i)
        agentLimits.radius[i] *= flock.sizeOf(batch.index(i));
    if (const AnimalLocomotion* animal = flock.animal()) findCruiseSpeeds(*animal, batch.count, agentLimits);
    if (flock.agent.speedVariation > 0) varySpeeds(batch, agentLimits);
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
    const std::vector<std::optional<Binding>>& own = batch.plan->goals[goal].weights;
    // With one state all members have the same binding, which is read in one sweep.
    if (own.size() == 1) known(own.front()).fill(batch.flock->now, batch.first, used);
    for (std::size_t i = 0; own.size() > 1 && i < used.size(); ++i)
        used[i] = float(ownOr(own[batch.state(i)], batch.flock->now, batch.first + i, used[i]));
    if (const std::optional<Column<bool>> isOn = batch.plan->goals[goal].switchColumn)
        for (std::size_t i = 0; i < used.size(); ++i)
            if (!batch.attribute(*isOn, i)) used[i] = 0;
    return batch.parameters->goals[goal].isActive &&
           std::ranges::any_of(used, [](float weight) { return weight != 0; });
}

}  // namespace covey
