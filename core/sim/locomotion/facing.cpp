// Turns a body at a limited rate toward where its goals want it to point. It reads the velocity and never writes it.

#include <glm/trigonometric.hpp>

#include "core/sim/locomotion/locomotion.h"

namespace covey {

namespace {

/// Below this share of its top speed a body has no need to point where it is going.
constexpr float restingShare = 0.05F;

/// Whether its heading has turned by more than its limit, other than by the spin of a throw.
bool isKnockedRound(const Batch& batch, std::size_t member) {
    return glm::dot(batch.heading(member), batch.now(Members::Heading)[member]) <
               batch.limits->turnCos[member] - 1e-6F &&
           !batch.isThrown(member);
}

}  // namespace

Vec3 turnedToward(Vec3 from, Vec3 to, SinCos most, Vec3 up) {
    if (glm::dot(from, to) >= most.cos) return to;
    // Straight back, no side is nearer, so it turns about its up vector.
    const Vec3 aside = across(to, from);
    const Vec3 side =
        lengthSquared(aside) > 1e-9F ? glm::normalize(aside) : unitOr(glm::cross(up, from), anyPerpendicular(from));
    return glm::normalize(from * most.cos + side * most.sin);
}

void requestFacing(const Batch& batch, std::size_t member, Vec3 direction, float turnRate) {
    FacingRequest& request = batch.attribute(known(batch.plan->columns.facingRequest), member);
    request.direction += direction;
    request.turnRate = std::max(request.turnRate, turnRate);
}

void FacingLocomotion::orient(const Batch& batch) const {
    const FlockPlan::Columns& columns = batch.plan->columns;
    const Agent& agent = batch.parameters->agent;
    for (std::size_t member = 0; member < batch.count; ++member) {
        Facing& facing = batch.attribute(known(columns.facing), member);
        const FacingRequest& request = batch.attribute(known(columns.facingRequest), member);
        const Vec3 wanted = unitOr(request.direction * agent.freeAxes(), Vec3(0));
        const bool isAsked = wanted != Vec3(0);
        const bool isAtRest =
            glm::length(batch.now(Members::Velocity)[member]) <= restingShare * batch.limits->maxSpeed[member];
        if (!facing.front && !isAsked && isKnockedRound(batch, member)) facing = {batch.heading(member), 1e9F};
        if (!isAsked && (!facing.front || isAtRest)) continue;

        if (isAsked) facing.turnRate = request.turnRate;
        const float turnRate = std::min(facing.turnRate, glm::degrees(batch.limits->turnRate[member]));
        const Vec3 aim = isAsked ? wanted : batch.now(Members::Heading)[member];
        const Vec3 front = turnedToward(facing.front ? *facing.front : batch.heading(member), aim,
                                        sinCosDegrees(std::min(turnRate * batch.dt, 180.F)), agent.levelUp());
        facing.front = !isAsked && front == aim ? PackedOptional<Vec3>() : front;
    }
}

}  // namespace covey
