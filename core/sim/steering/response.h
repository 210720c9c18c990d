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

/// How the members of a batch respond to the goal in hand. It holds all that it needs by value, for `vectorized`.
class Responder {
public:
    explicit Responder(const Batch& batch)
        : headings_(batch.before(Members::Heading)),
          ups_(batch.before(Members::Up)),
          velocities_(batch.steeredVelocities()),
          weights_(batch.weights),
          limits_(batch.limits),
          pitch_(batch.parameters->maxPitch.value_or(SinCos{everywhere, 0})),
          levelUp_(batch.parameters->agent.levelUp()),
          mass_(batch.parameters->agent.mass),
          shortestResponse_(batch.parameters->shortestResponse),
          animalCruise_(batch.plan->isAnimal() ? 0 : everywhere) {}

    /// These two are as `gainOf` and `responseTime`.
    float gain(std::size_t member) const { return std::abs(weights_[member]) / mass_; }
    float time(std::size_t member, float seconds = responseSeconds) const {
        return glm::max(seconds, shortestResponse_ * gain(member));
    }

    /// As `pushToward`, under any blend but that of directions.
    Vec3 toward(std::size_t member, Vec3 direction, float speed, float seconds = responseSeconds) const {
        const Vec3 heading = headings_[member];
        const Vec3 up = ups_[member];
        const float minSpeed = limits_->minSpeed[member];
        const float cruise = limits_->cruiseSpeed[member] + animalCruise_;
        // A fish cannot swim straight up or down, so it keeps its speed and spirals.
        if (std::abs(direction.y) > pitch_.sin)
            direction = unitOr(across(direction + heading * 1e-3F, worldUp), modelFront) * pitch_.cos +
                        worldUp * std::copysign(pitch_.sin, direction.y);
        // Braking alone never turns round one that cannot stop.
        if (minSpeed > 0 && glm::dot(direction, heading) < -0.999F) direction = glm::cross(up, heading);
        // Nor does an animal that is under way stop to turn round: it swings to the nearer side, on the level.
        if (speed > cruise / 2 && glm::dot(direction, heading) < 0)
            direction = abeamToward(direction, heading, levelUp_);
        const Vec3 change = direction * speed - velocities_[member];
        return cutTo(change / time(member, seconds), limits_->maxAcceleration[member]);
    }

private:
    ConstVectors headings_;
    ConstVectors ups_;
    ConstVectors velocities_;
    const float* weights_;
    const AgentLimits* limits_;
    SinCos pitch_;  ///< The steepest, or one that no direction exceeds.
    Vec3 levelUp_;
    float mass_;
    float shortestResponse_;
    float animalCruise_;  ///< Added to the cruising speed, it puts that out of the reach of all but animals.
};

/// The push that takes a member toward `speed` in `direction`, which is a unit vector or zero.
inline Vec3 pushToward(const Batch& batch, std::size_t member, Vec3 direction, float speed,
                       float seconds = responseSeconds) {
    return batch.plan->blend == Blend::Direction ? direction
                                                 : Responder(batch).toward(member, direction, speed, seconds);
}

/// For all the members at once. It turns the direction that each has in `push` into the push along its way round
/// obstacles, or into zero if the goal has no weight for it.
void pushAllToward(const Batch& batch, const BatchColumn<float>& speeds, BatchVectors& push);

/// Zeroes the push of each member for which the goal in hand has no weight.
void dropWeightless(const Batch& batch, BatchVectors& push);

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
