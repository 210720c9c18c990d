#include "core/sim/locomotion/locomotion.h"

namespace covey {
namespace {

/// Below this share of its top speed a body that hovers turns ever more slowly to where it is going.
constexpr float underWayShare = 0.4F;

}  // namespace

void HoveringLocomotion::move(const Batch& batch) const {
    // One that is let go and stays slow is no longer held after this long.
    constexpr float releaseSeconds = 2;
    for (std::size_t member = 0; member < batch.count; ++member) {
        Hover& hover = batch.attribute(known(batch.plan->columns.hover), member);
        const Vec3 was = batch.velocity(member);
        const float speed = glm::length(was);
        if (hover.share > 0)
            hover.secondsLeft = releaseSeconds;
        else if (speed >= 0.99F * batch.limits->minSpeed[member])
            hover.secondsLeft = speed > underWayShare * batch.limits->maxSpeed[member]
                                    ? 0
                                    : std::max(hover.secondsLeft - batch.dt, 0.F);
        if (hover.secondsLeft == 0) continue;
        // Its own locomotion would jump to its least speed.
        const float most = batch.limits->maxAcceleration[member] * batch.dt;
        const Vec3 own = cutTo(batch.now(Members::Velocity)[member] - was, most);
        const Vec3 change =
            own * std::max(1 - hover.share, 0.F) + hover.acceleration * (batch.dt / std::max(hover.share, 1.F));
        batch.moveAt(member, cutTo(was + change, std::max(batch.limits->maxSpeed[member], speed - most)));
        hover = {.secondsLeft = hover.secondsLeft};
    }
}

void HoveringLocomotion::orient(const Batch& batch) const {
    constexpr float levelingSeconds = 0.3F;
    const Vec3 up = batch.parameters->agent.levelUp();
    const float leveling = batch.dt / (levelingSeconds + batch.dt);
    for (std::size_t member = 0; member < batch.count; ++member) {
        if (batch.attribute(known(batch.plan->columns.hover), member).secondsLeft == 0) continue;
        const float pace = glm::length(batch.now(Members::Velocity)[member]) /
                           std::max(underWayShare * batch.limits->maxSpeed[member], 1e-6F);
        if (pace >= 1) continue;
        const float following = pace * pace * pace * pace;
        const Vec3 was = batch.heading(member);
        const Vec3 level = glm::mix(was, unitOr(across(was, up), was), leveling);
        const Vec3 heading = unitOr(glm::mix(level, batch.now(Members::Heading)[member], following), was);
        const Vec3 back = glm::mix(glm::mix(batch.before(Members::Up)[member], up, leveling),
                                   batch.now(Members::Up)[member], following);
        batch.now(Members::Heading).set(member, heading);
        batch.now(Members::Up).set(member, unitOr(across(back, heading), anyPerpendicular(heading)));
    }
}

}  // namespace covey
