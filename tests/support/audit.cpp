#include "tests/support/audit.h"

#include <algorithm>
#include <glm/trigonometric.hpp>

namespace covey::test {
namespace {

bool isNatural(const FlockPlan& plan) {
    return plan.blend != Blend::Direction && std::ranges::none_of(plan.goals, [](const GoalPlan& goal) {
               const auto* flocking = std::get_if<FlockingPlan>(&goal.kind);
               return flocking && flocking->response == Response::Linear;
           });
}

bool isExempt(const FlockPlan& plan, const Flock& flock, std::size_t slot) {
    const auto isSet = [&](std::optional<std::size_t> column, float unset) {
        return column && (flock.now.column(*column)[slot] != unset || flock.before.column(*column)[slot] != unset);
    };
    const bool lands = std::ranges::any_of(plan.goals, [&](const GoalPlan& goal) {
        const auto* land = std::get_if<LandPlan>(&goal.kind);
        return land && isSet(land->column + LandPlan::Phase, LandPlan::away);
    });
    return lands || flock.jumped[slot] != 0 || isSet(plan.touchColumn, FlockPlan::noTouch) ||
           (plan.machine && isSet(plan.machine->thrownColumn, 0));
}

}  // namespace

void Audit::check(const World& world) {
    turns_.resize(world.flocks.size());
    for (std::size_t flock = 0; flock < world.flocks.size(); ++flock) check(world, flock);
}

void Audit::check(const World& world, std::size_t flockIndex) {
    const FlockPlan& plan = world.plan->flocks[flockIndex];
    const Flock& flock = world.flocks[flockIndex];
    const bool mustBeSmooth = isNatural(plan);
    const float noticeable = glm::radians(15.F) * world.plan->dt;
    turns_[flockIndex].resize(flock.born);
    for (std::size_t slot = 0; slot < flock.count(); ++slot) {
        const Placement pose = flock.now.placement(slot);
        const float speed = glm::length(flock.now[Members::Velocity][slot]);
        ++moves;
        notFinite += std::isfinite(speed + lengthSquared(pose.origin) + lengthSquared(pose.x)) ? 0 : 1;
        Turns& turns = turns_[flockIndex][flock.index[slot]];
        if (isExempt(plan, flock, slot)) {
            turns = {};
            continue;
        }
        const Limits& limits = plan.limits[plan.stateOf(flock.now, slot)];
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
    for (std::size_t at = 0; at < world.flocks.size(); ++at) {
        const FlockPlan& plan = world.plan->flocks[at];
        const Flock& flock = world.flocks[at];
        for (std::size_t slot = 0; plan.agent.solid && slot < flock.count(); ++slot) {
            const Vec3 position = flock.now[Members::Position][slot];
            const float radius = plan.agent.radius * plan.sizeOf(flock.index[slot]);
            for (const auto& [other, otherRadius] : bodies)
                deepest = std::max(deepest, 1 - glm::distance(position, other) / (radius + otherRadius));
            bodies.emplace_back(position, radius);
        }
    }
    return deepest;
}

}  // namespace covey::test
