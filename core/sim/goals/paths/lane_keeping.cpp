// Keeps a follower in its lane, whatever its other goals. A push stiff enough to outweigh them would ring in a body
// that lags, so the blend's part across the velocity is replaced instead, by the turn onto the arc through its aim: the
// L1 guidance of Park, Deyst and How (2004). That is exact on a circle, and has a damping ratio of 0.7, or 0.6 under a
// lag of a fifth of the time to the aim. The other goals keep their say in its speed, and a little room to each side.

#include "core/sim/goals/paths/lane_keeping.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/sim/context/tick_context.h"
#include "core/sim/steering/blend.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

/// Below this weight the hold fades, so that keys can ease it in and out.
constexpr float fullHoldWeight = 0.25F;
/// It lets go altogether once evasive goals push by this share of its acceleration.
constexpr float fullEvasion = 0.5F;
/// In which it takes hold again.
constexpr float recoverySeconds = 1;
/// Of its speed limit. Other goals cannot slow it further, and so cannot turn it back.
constexpr float slowestShare = 0.15F;

/// The steering that keeps to the course, in place of `blended`.
Vec3 steeringOn(const LaneCourse& course, const Batch& batch, std::size_t member, Vec3 blended) {
    const Agent& agent = batch.parameters->agent;
    const WindField& wind = batch.context->windField();
    Vec3 velocity = batch.steeredVelocities()[member];
    if (!wind.isStill()) velocity += wind.velocityAt(batch.position(member)) * agent.freeAxes() * agent.wind;
    const float speed = glm::length(velocity);
    const float slowest = slowestShare * course.speedLimit;
    const Vec3 forward = unitOr(velocity + course.direction * std::max(slowest - speed, 0.F), course.direction);
    const float rate = std::min(2 * std::max(speed, slowest) / course.lead, 0.5F / batch.dt);  // 1/s
    const Vec3 turn = across(course.direction * speed - velocity, forward) * rate;
    // One that heads away from its aim is turned round by the goal's own push.
    const float facing = std::clamp(2 * glm::dot(forward, course.direction), 0.F, 1.F);
    if (batch.plan->blend == Blend::Direction)
        return glm::mix(course.direction, turn * (batch.dt / std::max(speed, 1e-3F)), facing);

    const float most = batch.limits->maxAcceleration[member];
    // The turn is a spring of stiffness rate² / 2.
    const Vec3 aside = cutTo(across(blended - course.push, forward), course.leeway * rate * rate / 2);
    const Vec3 lift = across(worldUp * agent.freeAxes() * agent.gravity, forward);
    const float seconds = std::max(responseSeconds, batch.parameters->shortestResponse);
    const float onward =
        std::clamp(glm::dot(blended, forward), (slowest - speed) / seconds, (course.speedLimit - speed) / seconds);
    const Vec3 held = cutTo(turn + aside + lift, most) + forward * std::clamp(onward, -most, most);
    return cutTo(glm::mix(course.push, held, facing), most);
}

}  // namespace

void setCourses(const Batch& batch, Column<LaneCourse> courses, const Guidance& guidance, const BatchVectors& push) {
    for (std::size_t member = 0; member < batch.count; ++member) {
        const float weight = batch.weights[member];
        if (weight <= 0) continue;
        LaneCourse& course = batch.attribute(courses, member);
        course = {guidance.direction.view()[member] * batch.parameters->agent.freeAxes(),
                  push.view()[member] * batch.parameters->agent.freeAxes() * gainOf(batch, member),
                  guidance.lead[member],
                  guidance.speedLimit[member],
                  guidance.leeway[member],
                  std::min(weight / fullHoldWeight, 1.F) * guidance.taper[member],
                  course.yielding};
    }
}

void keepLanes(const Batch& batch, Column<LaneCourse> courses, Steering& steering) {
    const Vectors<float> sum = steering.sum.view();
    for (std::size_t member = 0; member < batch.count; ++member) {
        LaneCourse& course = batch.attribute(courses, member);
        course.yielding = std::max(course.yielding - batch.dt / recoverySeconds,
                                   std::min(steering.evasion[member] / fullEvasion, 1.F));
        const float hold = std::exchange(course.hold, 0.F) * (1 - course.yielding);
        if (hold > 0) sum.set(member, glm::mix(sum[member], steeringOn(course, batch, member, sum[member]), hold));
    }
}

}  // namespace covey
