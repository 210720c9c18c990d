#include "tests/support/audit.h"

#include <algorithm>

#include <glm/trigonometric.hpp>

#include "core/sim/world/world_state.h"

namespace covey::test {
namespace {

bool isNatural(const ResolvedEntity& entity) {
    const std::optional<Behavior>& behavior = entity->behavior;
    const auto isLinear = [](const Item<GoalBase>& goal) { return goal["response"].text() == "linear"; };
    return !behavior || (behavior->blend != Blend::Direction && std::ranges::none_of(behavior->goals, isLinear));
}

/// Those of its state, with any that are the member's own.
StateLimits limitsOf(const Flock& flock, std::size_t slot) {
    const std::size_t state = flock.plan->stateOf(flock.now, slot);
    StateLimits limits = flock.parameters.limits[state];
    if (flock.plan->ownLimits.empty()) return limits;
    const LimitBindings& own = flock.plan->ownLimits[state];
    limits.minSpeed = float(ownOr(own.minSpeed, flock.now, slot, limits.minSpeed));
    limits.maxSpeed = float(ownOr(own.maxSpeed, flock.now, slot, limits.maxSpeed));
    if (own.maxTurnRate) limits.turnRate = glm::radians(float(own.maxTurnRate->at(flock.now, slot)));
    return limits;
}

bool isExempt(const Flock& flock, std::size_t slot) {
    const FlockPlan::Columns& columns = flock.plan->columns;
    const auto isHeld = [&](const Members* members) {
        return (columns.touch && (*members)[*columns.touch][slot]) ||
               (columns.perch && (*members)[*columns.perch][slot].move != Perch::Move::None) ||
               (columns.hover && (*members)[*columns.hover][slot].secondsLeft > 0) ||
               (columns.thrown && (*members)[*columns.thrown][slot].ticksLeft > 0);
    };
    return flock.jumped[slot] != 0 || isHeld(&flock.now) || isHeld(&flock.before);
}

}  // namespace

void Audit::check(const World& world) {
    turns_.resize(world.state().flocks.size());
    for (std::size_t flock = 0; flock < turns_.size(); ++flock) check(world.state(), flock);
}

void Audit::check(const WorldState& world, std::size_t flockIndex) {
    const FlockPlan& plan = world.plan->flocks[flockIndex];
    const Flock& flock = world.flocks[flockIndex];
    const bool mustBeSmooth = isNatural(world.entity(plan.entity));
    const float noticeable = glm::radians(15.F) * world.plan->dt;
    turns_[flockIndex].resize(flock.born);
    for (std::size_t slot = 0; slot < flock.count(); ++slot) {
        const AffineTransform pose = AffineTransform::facing(
            flock.now[Members::Position][slot], flock.now[Members::Heading][slot], flock.now[Members::Up][slot]);
        const float speed = glm::length(flock.now[Members::Velocity][slot]);
        ++moves;
        notFinite += std::isfinite(speed + lengthSquared(pose.origin) + lengthSquared(pose.x)) ? 0 : 1;
        Turns& turns = turns_[flockIndex][flock.index[slot]];
        if (isExempt(flock, slot)) {
            turns = {};
            continue;
        }
        StateLimits limits = limitsOf(flock, slot);
        // A bird that has taken off may be slower, while it gathers speed.
        if (plan.flies)
            limits.minSpeed = std::min(limits.minSpeed, glm::length(flock.before[Members::Velocity][slot]) + 1e-3F);
        outsideSpeeds += speed < limits.minSpeed - 1e-4F || speed > limits.maxSpeed + 1e-4F ? 1 : 0;
        const Vec3 turn = glm::cross(flock.before[Members::Heading][slot], pose.z);
        tooSharp += glm::length(turn) > limits.turnRate * world.plan->dt * 1.01F ? 1 : 0;
        const bool isFlip =
            glm::dot(turn, turns.last) < 0 && std::min(glm::length(turn), glm::length(turns.last)) > noticeable;
        zigzags += mustBeSmooth && isFlip && turns.wasFlip ? 1 : 0;
        turns = {turn, isFlip};
    }
}

float deepestOverlap(const World& world) {
    std::vector<std::pair<Vec3, float>> bodies;
    float deepest = 0;
    for (const Flock& flock : world.state().flocks) {
        for (std::size_t slot = 0; flock.parameters.agent.solid && slot < flock.count(); ++slot) {
            const Vec3 position = flock.now[Members::Position][slot];
            const float radius = flock.parameters.radiusOf(flock.index[slot]);
            for (const auto& [other, otherRadius] : bodies)
                deepest = std::max(deepest, 1 - glm::distance(position, other) / (radius + otherRadius));
            bodies.emplace_back(position, radius);
        }
    }
    return deepest;
}

}  // namespace covey::test
