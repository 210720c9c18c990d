// A slingshot's members. One is held at its start plus the pull, and on release flies as an ordinary steered body until
// its reload time is up.

#include "core/sim/context/tick_context.h"
#include "core/sim/locomotion/locomotion.h"

namespace covey {
namespace {

// The first pull, in seconds from the start.
constexpr float firstPullStart = 0.3F;
constexpr float firstPullFull = 1.3F;
constexpr float firstPullEnd = 1.5F;

/// From the start, if anything pulls.
std::optional<Vec3> pullOn(const Batch& batch, const Controller& controller, Vec3 anchor, Sling& sling) {
    if (const std::optional<Vec3>& pointer = batch.flock->pointer) {
        sling.hasBeenPulled = 1;
        return *pointer - anchor;
    }
    const auto time = float(batch.context->world().time());
    if (sling.hasBeenPulled != 0 || controller.firstPull == Vec3(0) || time < firstPullStart || time >= firstPullEnd)
        return std::nullopt;
    return controller.firstPull * glm::smoothstep(firstPullStart, firstPullFull, time);
}

}  // namespace

void SlingshotLocomotion::move(const Batch& batch) const {
    const Controller& controller = known((*batch.entity)->controller);
    const Plan& plan = batch.context->plan();
    const Vec3 anchor = batch.entity->start.origin;
    for (std::size_t member = 0; member < batch.count; ++member) {
        Sling& sling = batch.attribute(known(batch.plan->columns.sling), member);
        const bool isOn = !switchColumn_ || batch.attribute(*switchColumn_, member);
        const std::optional<Vec3> pull = isOn ? pullOn(batch, controller, anchor, sling) : std::nullopt;
        if (sling.flightTicks > 1 && !pull) {
            --sling.flightTicks;
            continue;
        }
        if (std::exchange(sling.flightTicks, 0) > 0) batch.flock->jumped[batch.first + member] = 1;

        const Vec3 offset = cutTo(pull.value_or(Vec3(0)) * batch.parameters->agent.freeAxes(), controller.reach);
        const float strength = sling.stretch ? *sling.stretch / controller.reach : 0;
        sling.stretch = pull ? glm::length(offset) : PackedOptional<float>();
        Vec3 position = anchor + offset;
        Vec3 velocity(0);
        // A click that hardly pulls is no shot.
        if (!pull && strength > 0.05F) {
            velocity = cutTo(unitOr(anchor - batch.position(member), Vec3(0)) * (strength * controller.launchSpeed),
                             batch.limits->maxSpeed[member]);
            position = batch.position(member) + velocity * batch.dt;
            sling.flightTicks = std::int32_t(std::max<std::int64_t>(plan.ticksIn(controller.reload), 1));
            Event& launch = batch.report(member, "launch");
            launch.impulse = glm::length(velocity) * batch.parameters->agent.mass;
            launch.strength = strength;
        }
        batch.now(Members::Position).set(member, position);
        batch.now(Members::Velocity).set(member, velocity);
    }
}

}  // namespace covey
