#include "core/sim/steering/detour.h"
#include "core/sim/steering/response.h"
#include "core/sim/steering/travel.h"
#include "core/sim/surroundings.h"

namespace covey {
namespace {

/// A member's changing fancy, so that a flock on a path mingles instead of marching in ranks.
struct Whim {
    Vec3 place{0};
    float pace = 1;  ///< Of the speed that the route allows.
};

Whim whimOf(const Batch& batch, std::size_t member) {
    constexpr double secondsApart = 2.5;
    // Each takes this much off its pace at most: once for good, and once by a changing amount.
    constexpr float dawdle = 0.2F;
    if (!batch.surroundings->plan().entity(batch.plan->entity).isMany()) return {};
    Random own = batch.plan->whims.of(batch.index(member));
    const double moment = double(batch.tick) * batch.dt / secondsApart + own.unit();
    Random last = own.of(std::uint64_t(moment));
    Random next = own.of(std::uint64_t(moment) + 1);
    const auto share = float(moment - std::floor(moment));
    const Vec3 place = glm::mix(last.inCube(), next.inCube(), share);
    return {place * batch.plan->agent.freeAxes(),
            1 - dawdle * (own.unit() + glm::mix(last.unit(), next.unit(), share))};
}

/// The space that a route is in.
struct RouteSpace {
    RouteSpace(const Batch& batch, const RoutePlan& goal)
        : toWorld(batch.surroundings->place({goal.carrier, {}})),
          toRoute(toWorld.inverse()),
          axes(goal.carrier ? Vec3(1) : batch.plan->agent.freeAxes()) {}

    Vec3 pointOf(Vec3 inWorld) const { return toRoute.point(inWorld * axes); }

    Placement toWorld;
    Placement toRoute;
    Vec3 axes;
};

}  // namespace

void pushFor(const Batch& batch, const FollowPlan& goal, BatchVectors& push) {
    const RouteSpace space(batch, goal);
    pushEach(batch, push, [&](std::size_t member) {
        const Whim whim = whimOf(batch, member);
        const Route::Follower follower{space.pointOf(batch.position(member)), glm::length(batch.velocity(member)),
                                       whim.place, paceOf(batch, member)};
        const auto [direction, speed, seconds] =
            goal.route->guide(follower, goal.lookAhead, batch.dt, batch.memory(goal.progressColumn, member));
        return pushToward(batch, member, wayRound(batch, member, space.toWorld.vector(direction), speed * whim.pace),
                          speed * whim.pace, seconds);
    });
}

void pushFor(const Batch& batch, const StayPlan& goal, BatchVectors& push) {
    const RouteSpace space(batch, goal);
    pushEach(batch, push, [&](std::size_t member) {
        const Vec3 ahead = space.pointOf(batch.position(member) + batch.velocity(member) * goal.lookAhead);
        const auto [middle, radius] = goal.route->nearestTo(ahead);
        // From nothing in the inner half of the corridor, so that it has turned by the time it would reach the edge.
        const float excess = glm::distance(middle, ahead) - radius / 2;
        if (excess <= 0) return Vec3(0);
        const float horizon = std::max(goal.lookAhead, responseTime(batch, member));
        const float strength = std::min(excess * (2 / horizon + 1 / responseTime(batch, member)) / horizon,
                                        batch.can->maxAcceleration[member]);
        return space.toWorld.vector(glm::normalize(middle - ahead)) * strength;
    });
}

}  // namespace covey
