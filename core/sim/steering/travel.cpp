#include "core/sim/steering/travel.h"

#include <glm/trigonometric.hpp>
#include "core/sim/steering/detour.h"
#include "core/sim/steering/response.h"
#include "core/sim/surroundings.h"

namespace covey {
namespace {

/// A player expects a quicker answer than a goal needs.
constexpr float controlSeconds = 0.08F;

Vec3 flatOffset(const Batch& batch, std::size_t member, Vec3 point) {
    return (point - batch.position(member)) * batch.plan->agent.freeAxes();
}

Vec3 pushAtFullSpeed(const Batch& batch, std::size_t member, Vec3 direction, float distance) {
    const float speed = batch.can->maxSpeed[member];
    return pushToward(batch, member, wayRound(batch, member, direction, speed, distance), speed);
}

/// When one at `speed` can first meet a target at `offset`; never, if it cannot.
float meetingTime(Vec3 offset, Vec3 velocity, float speed) {
    const float receding = glm::dot(offset, velocity);
    const float discriminant = receding * receding + (speed * speed - lengthSquared(velocity)) * lengthSquared(offset);
    const float closing = discriminant < 0 ? 0 : std::sqrt(discriminant) - receding;
    return closing > 0 ? lengthSquared(offset) / closing : everywhere;
}

Vec3 pursue(const Batch& batch, std::size_t member, const PursuitPlan& goal, Vec3 offset, Vec3 velocity) {
    if (goal.kind == Pursuit::Arrive)
        return pushToRest(batch, member, offset, velocity, goal.stopDistance, responseSeconds, goal.speed);
    if (goal.kind == Pursuit::Intercept)
        offset += velocity * std::min(meetingTime(offset, velocity, batch.can->maxSpeed[member]), goal.lookAhead);
    if (goal.kind == Pursuit::Seek || goal.kind == Pursuit::Intercept)
        return pushAtFullSpeed(batch, member, unitOr(offset, Vec3(0)), glm::length(offset));

    const Vec3 heading = batch.heading(member);
    Vec3 away = unitOr(-offset, heading);
    const float approach = -glm::dot(offset, velocity);
    if (goal.kind == Pursuit::Evade && approach > 0) {
        // It steps off the threat's line, the more the sooner that will pass.
        const float toPassing = approach / lengthSquared(velocity);
        const Vec3 line = glm::normalize(velocity);
        const Vec3 onLine = unitOr(glm::cross(line, batch.plan->agent.levelUp()), anyPerpendicular(line));
        const Vec3 aside = unitOr(
            across(-offset, line) + across(batch.velocity(member), line) * responseSeconds + onLine * 1e-3F, onLine);
        const float directness = -glm::dot(unitOr(offset, Vec3(0)), line);
        away = unitOr(away + aside * (2 * directness * goal.lookAhead / (goal.lookAhead + toPassing + 1e-6F)), aside);
    }
    return pushAtFullSpeed(batch, member, away, everywhere);
}

/// Smooth noise from -1 to 1 in each axis, which changes about once a second whatever the tick rate.
Vec3 fancyOf(const Batch& batch, std::size_t member, const Random& random) {
    Random own = random.of(batch.index(member));
    const double moment = double(batch.tick) * batch.dt + own.unit();
    const auto share = float(moment - std::floor(moment));
    return glm::mix(own.of(std::uint64_t(moment)).inCube(), own.of(std::uint64_t(moment) + 1).inCube(),
                    share * share * (3 - 2 * share));
}

}  // namespace

Vec3 pushToRest(const Batch& batch, std::size_t member, Vec3 offset, Vec3 drift, float shortBy, float seconds,
                float speed) {
    const Pace pace = paceOf(batch, member, seconds);
    const float distance = std::max(glm::length(offset) - shortBy, 0.F);
    // Slow enough that the point lies outside its tightest circle, or it would orbit.
    const float turnRate = batch.plan->limits[batch.state(member)].turnRate;
    const float closing = std::min(
        {pace.maxSpeed, speed, pace.toStopIn(distance), turnRate < everywhere ? distance * turnRate / 3 : everywhere});
    // Within rounding of the point, its direction is noise.
    const bool isThere = distance < 1e-4F + 1e-6F * glm::length(batch.position(member));
    const Vec3 wanted = cutTo(drift + (isThere ? Vec3(0) : unitOr(offset, Vec3(0)) * closing), pace.maxSpeed);
    speed = glm::length(wanted);
    const Vec3 push =
        pushToward(batch, member, wayRound(batch, member, unitOr(wanted, Vec3(0)), speed, distance), speed, seconds);
    const Agent& agent = batch.plan->agent;
    if (agent.gravity == 0 || batch.plan->blend == Blend::Direction) return push;
    // It bears its own weight, or it would come to rest below the point.
    return cutTo(push + worldUp * agent.freeAxes() * (agent.gravity / gainOf(batch, member)),
                 batch.can->maxAcceleration[member]);
}

void pushFor(const Batch& batch, const PursuitPlan& goal, BatchVectors& push) {
    pushEach(batch, push, [&](std::size_t member) {
        const std::optional<Sighting> target =
            batch.surroundings->nearest(goal.roster, batch.position(member), batch.id(member), goal.range);
        if (!target) return Vec3(0);
        const bool predicts = goal.kind != Pursuit::Seek && goal.kind != Pursuit::Flee;
        const Vec3 velocity =
            predicts ? batch.surroundings->velocityOf(*target) * batch.plan->agent.freeAxes() : Vec3(0);
        // It fades over the outer quarter of its range, so that one on the edge does not shake.
        const float strength =
            std::min(4 * (1 - glm::distance(target->position, batch.position(member)) / goal.range), 1.F);
        return pursue(batch, member, goal, flatOffset(batch, member, target->position), velocity) * strength;
    });
}

void pushFor(const Batch& batch, const WanderPlan& goal, BatchVectors& push) {
    const Agent& agent = batch.plan->agent;
    pushEach(batch, push, [&](std::size_t member) {
        const Vec3 heading = batch.heading(member);
        const Vec3 fancy = fancyOf(batch, member, goal.random);
        const Vec3 left = unitOr(glm::cross(agent.levelUp(), heading), anyPerpendicular(heading));
        Vec3 turn = left * fancy.x;
        // A flyer climbs and dives less than it turns, and levels out again.
        if (agent.plane == Plane::None) turn += glm::cross(heading, left) * ((fancy.y - 2 * heading.y) / 3);
        // Under the direction blend the push and the heading are averaged in every tick.
        const float lead = batch.plan->blend == Blend::Direction
                               ? 2 * batch.dt
                               : responseTime(batch, member) / std::max(gainOf(batch, member), 1.F);
        const Vec3 direction = glm::normalize(heading + turn * (glm::radians(goal.goal->turnRate) * lead));
        return pushToward(batch, member, wayRound(batch, member, direction, goal.goal->speed), goal.goal->speed);
    });
}

void pushFor(const Batch& batch, const TargetSpeed* goal, BatchVectors& push) {
    pushEach(batch, push, [&](std::size_t member) {
        return batch.plan->blend == Blend::Direction ? Vec3(0)
                                                     : pushToward(batch, member, batch.heading(member), goal->speed);
    });
}

void pushFor(const Batch& batch, const Controller* goal, BatchVectors& push) {
    const Control& control = batch.flock->control;
    const Vec3 move = goal->mode == ControlMode::Keys ? cutTo(control.move * batch.plan->agent.freeAxes(), 1) : Vec3(0);
    const bool roams = std::ranges::any_of(batch.plan->goals, [](const GoalPlan& other) {
        return !std::holds_alternative<const Controller*>(other.kind) &&
               !std::holds_alternative<const AvoidObstacles*>(other.kind) &&
               !std::holds_alternative<AvoidAgentsPlan>(other.kind) && !std::holds_alternative<StayPlan>(other.kind);
    });
    pushEach(batch, push, [&](std::size_t member) {
        if (goal->mode == ControlMode::Pointer && control.pointer)
            return pushToRest(batch, member, flatOffset(batch, member, *control.pointer), Vec3(0), 0, controlSeconds);
        // Left alone it stops, unless it cannot, or has goals that lead somewhere.
        if (move == Vec3(0) && (batch.can->minSpeed[member] > 0 || roams)) return Vec3(0);
        return pushToward(batch, member, unitOr(move, Vec3(0)), glm::length(move) * batch.can->maxSpeed[member],
                          controlSeconds);
    });
}

}  // namespace covey
