#include "core/sim/steering/travel.h"

#include "core/sim/steering/response.h"
#include "core/sim/surroundings.h"

namespace covey {
namespace {

/// The push that takes a member toward `speed` in the unit vector `direction`.
Vec3 pushToward(const Batch& batch, std::size_t member, Vec3 direction, float speed) {
    if (batch.plan->blend == Blend::Direction) return direction;
    const Agent& agent = batch.plan->agent;
    const Vec3 heading = batch.before(Members::Heading)[member];
    // Braking alone never turns round one that cannot stop.
    if (agent.minSpeed > 0 && glm::dot(direction, heading) < -0.999F)
        direction = glm::cross(batch.before(Members::Up)[member], heading);
    const Vec3 change = direction * speed - batch.before(Members::Velocity)[member];
    return cutTo(change / responseTime(batch.dt), agent.maxAcceleration);
}

/// A member's changing fancy, so that a flock on a path mingles instead of marching in ranks.
struct Whim {
    Vec3 place{0};
    float pace = 1;  ///< Of the speed that the route allows.
};

Whim whimOf(const Batch& batch, std::size_t member) {
    constexpr double secondsApart = 2.5;
    // Each takes this much off its pace at most: once for good, and once by a changing amount.
    constexpr float dawdle = 0.2F;
    if (batch.flock->count() < 2) return {};
    Random own = batch.plan->whims.of(batch.index(member));
    const double moment = double(batch.tick) * batch.dt / secondsApart + own.unit();
    Random last = own.of(std::uint64_t(moment));
    Random next = own.of(std::uint64_t(moment) + 1);
    const auto share = float(moment - std::floor(moment));
    const Vec3 place = glm::mix(last.inCube(), next.inCube(), share);
    return {place * batch.plan->agent.freeAxes(),
            1 - dawdle * (own.unit() + glm::mix(last.unit(), next.unit(), share))};
}

}  // namespace

void pushToTarget(const Batch& batch, const SeekPlan& goal, const Surroundings& surroundings, BatchVectors& push) {
    const Agent& agent = batch.plan->agent;
    for (std::size_t i = 0; i < batch.count; ++i) {
        const Vec3 position = batch.before(Members::Position)[i];
        const std::optional<Vec3> target =
            surroundings.nearest(goal.target, position, {batch.plan->entity, batch.index(i)});
        push.view().set(
            i, target ? pushToward(batch, i, unitOr((*target - position) * agent.freeAxes(), Vec3(0)), agent.maxSpeed)
                      : Vec3(0));
    }
}

void pushAlongRoute(const Batch& batch, const FollowPlan& goal, const Surroundings& surroundings, BatchVectors& push) {
    const Placement toWorld = surroundings.place({goal.carrier, {}});
    const Placement toRoute = toWorld.inverse();
    const Vec3 axes = goal.carrier ? Vec3(1) : batch.plan->agent.freeAxes();
    const std::span<float> progress = batch.flock->now.column(goal.progressColumn).subspan(batch.first);
    for (std::size_t i = 0; i < batch.count; ++i) {
        progress[i] = batch.flock->before.column(goal.progressColumn)[batch.first + i];
        const Whim whim = whimOf(batch, i);
        const auto [direction, speed] = goal.route->guide(toRoute.point(batch.before(Members::Position)[i] * axes),
                                                          glm::length(batch.before(Members::Velocity)[i]), whim.place,
                                                          goal.lookAhead, batch.dt, progress[i]);
        push.view().set(i, pushToward(batch, i, toWorld.vector(direction), speed * whim.pace));
    }
}

}  // namespace covey
