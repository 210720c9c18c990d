#pragma once

#include <algorithm>
#include <cmath>

#include "core/sim/context/batch.h"
#include "core/sim/steering/obstacle_avoidance.h"
#include "core/sim/steering/speed_budget.h"

namespace covey {

/// Natural goals close the gap to the velocity that they want in about this many seconds, at any tick rate.
inline constexpr float responseSeconds = 0.2F;

/// How many times its push the goal in hand accelerates the member.
inline float gainOf(const Batch& batch, std::size_t member) {
    return std::abs(batch.weights[member]) / batch.parameters->agent.mass;
}

/// Never so quick that a long tick, a slow reaction, a heavy weight or a light agent overshoots.
inline float responseTime(const Batch& batch, std::size_t member, float seconds = responseSeconds) {
    return std::max(seconds, batch.parameters->shortestResponse * gainOf(batch, member));
}

/// The unit vector that is abeam of `heading` on the side of `direction`, and climbs as much as that.
inline Vec3 abeamToward(Vec3 direction, Vec3 heading, Vec3 up) {
    const Vec3 left = unitOr(glm::cross(up, heading), anyPerpendicular(heading));
    const float climb = glm::dot(direction, up);
    return left * std::copysign(std::sqrt(std::max(1 - climb * climb, 0.F)), glm::dot(direction, left)) + up * climb;
}

/// The push that takes a member toward `speed` in `direction`, which is a unit vector or zero.
inline Vec3 pushToward(const Batch& batch, std::size_t member, Vec3 direction, float speed,
                       float seconds = responseSeconds) {
    if (batch.plan->blend == Blend::Direction) return direction;
    const Vec3 heading = batch.heading(member);
    // A fish cannot swim straight up or down, so it keeps its speed and spirals.
    if (const std::optional<SinCos>& pitch = batch.parameters->maxPitch; pitch && std::abs(direction.y) > pitch->sin)
        direction = unitOr(across(direction + heading * 1e-3F, worldUp), modelFront) * pitch->cos +
                    worldUp * std::copysign(pitch->sin, direction.y);
    // Braking alone never turns round one that cannot stop.
    if (batch.limits->minSpeed[member] > 0 && glm::dot(direction, heading) < -0.999F)
        direction = glm::cross(batch.before(Members::Up)[member], heading);
    // Nor does an animal that is under way stop to turn round: it swings to the nearer side, on the level.
    if (batch.plan->isAnimal() && glm::dot(direction, heading) < 0 && speed > batch.limits->cruiseSpeed[member] / 2)
        direction = abeamToward(direction, heading, batch.parameters->agent.levelUp());
    const Vec3 change = direction * speed - batch.steeredVelocities()[member];
    return cutTo(change / responseTime(batch, member, seconds), batch.limits->maxAcceleration[member]);
}

/// What the member can plan on when the goal in hand steers it.
inline SpeedBudget speedBudgetOf(const Batch& batch, std::size_t member, float seconds = responseSeconds) {
    const float gain = std::clamp(gainOf(batch, member), 0.05F / std::max(batch.parameters->agent.mass, 1.F), 1.F);
    return {batch.limits->maxSpeed[member], gain * batch.limits->maxAcceleration[member],
            4 * std::max(seconds / gain, batch.parameters->shortestResponse)};
}

/// From the member to a point, within its plane.
inline Vec3 flatOffset(const Batch& batch, std::size_t member, Vec3 point) {
    return (point - batch.position(member)) * batch.parameters->agent.freeAxes();
}

/// To come to rest, relative to a point that moves at `drift`, `shortBy` from it. It goes no faster than `speed`.
Vec3 pushToRest(const Batch& batch, std::size_t member, Vec3 offset, Vec3 drift, float shortBy, float seconds,
                float speed = everywhere, ObstacleAvoidance::Heed heed = ObstacleAvoidance::Heed::All);

/// Fills `push` with `pushOf(member)`, which is not called for those to whom the goal has no weight.
template <class PushOf>
void pushEach(const Batch& batch, BatchVectors& push, const PushOf& pushOf) {
    for (std::size_t member = 0; member < batch.count; ++member)
        push.view().set(member, batch.weights[member] == 0 ? Vec3(0) : pushOf(member));
}

}  // namespace covey
