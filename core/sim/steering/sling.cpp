#include "core/sim/steering/sling.h"

#include "core/sim/surroundings.h"

namespace covey {
namespace {

// The first pull, in seconds from the start.
constexpr float firstPullStart = 0.3F;
constexpr float firstPullFull = 1.3F;
constexpr float firstPullEnd = 1.5F;

/// From the start, if anything pulls.
std::optional<Vec3> pullOn(const Batch& batch, const Controller& controller, Vec3 anchor, float& hasBeenTaken) {
    if (const std::optional<Vec3>& pointer = batch.flock->control.pointer) {
        hasBeenTaken = 1;
        return *pointer - anchor;
    }
    const auto time = float(batch.surroundings->world().time());
    if (hasBeenTaken != 0 || controller.firstPull == Vec3(0) || time < firstPullStart || time >= firstPullEnd)
        return std::nullopt;
    return controller.firstPull * glm::smoothstep(firstPullStart, firstPullFull, time);
}

}  // namespace

void workSling(const Batch& batch, const SlingPlan& sling) {
    const Controller& controller = *sling.controller;
    const Plan& plan = batch.surroundings->plan();
    const Vec3 anchor = plan.entity(batch.plan->entity).start.origin;
    for (std::size_t member = 0; member < batch.count; ++member) {
        float& flightLeft = batch.memory(sling.flightColumn, member);
        float& stretch = batch.memory(sling.stretchColumn, member);
        const bool isOn = !sling.switchColumn || batch.memory(*sling.switchColumn, member) != 0;
        const std::optional<Vec3> pull =
            isOn ? pullOn(batch, controller, anchor, batch.memory(sling.takenColumn, member)) : std::nullopt;
        if (flightLeft > 1 && !pull) {
            flightLeft -= 1;
            continue;
        }
        if (std::exchange(flightLeft, 0) > 0) batch.flock->jumped[batch.first + member] = 1;
        const Vec3 offset = cutTo(pull.value_or(Vec3(0)) * batch.plan->agent.freeAxes(), controller.reach);
        const float strength = std::exchange(stretch, pull ? glm::length(offset) : SlingPlan::slack) / controller.reach;
        Vec3 position = anchor + offset;
        Vec3 velocity(0);
        // A click that hardly pulls is no shot.
        if (!pull && strength > 0.05F) {
            velocity = cutTo(unitOr(anchor - batch.position(member), Vec3(0)) * (strength * controller.launchSpeed),
                             batch.can->maxSpeed[member]);
            position = batch.position(member) + velocity * batch.dt;
            flightLeft = float(std::max<std::int64_t>(plan.ticksIn(controller.reload), 1));
            Event& launch = batch.report(member, "launch");
            launch.impulse = glm::length(velocity) * batch.plan->agent.mass;
            launch.strength = strength;
        }
        batch.now(Members::Position).set(member, position);
        batch.now(Members::Velocity).set(member, velocity);
    }
}

}  // namespace covey
