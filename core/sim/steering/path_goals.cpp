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
    Random own = batch.plan->whims.of(batch.index(member));
    const glm::vec4 nature = own.coarseUnits();
    const double moment = double(batch.tick) * batch.dt / secondsApart + nature.x;
    const auto turn = std::int64_t(moment);
    const glm::vec4 fancy =
        glm::mix(own.of(turn).coarseUnits(), own.of(turn + 1).coarseUnits(), float(moment - double(turn)));
    return {(Vec3(fancy) * 2.F - 1.F) * batch.plan->agent.freeAxes(), 1 - dawdle * (nature.y + fancy.w)};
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
    const bool isMany = batch.surroundings->plan().entity(batch.plan->entity).isMany();
    // Short loops, in which the processor overlaps one member's divisions and roots with the next one's.
    std::array<Route::Follower, batchSize> followers;
    std::array<float, batchSize> paces;
    std::array<Route::Guidance, batchSize> guidance;
    for (std::size_t member = 0; member < batch.count; ++member) {
        const Whim whim = isMany ? whimOf(batch, member) : Whim{};
        paces[member] = whim.pace;
        followers[member] = {space.pointOf(batch.position(member)), glm::length(batch.velocity(member)), whim.place,
                             paceOf(batch, member)};
    }
    for (std::size_t member = 0; member < batch.count; ++member)
        if (batch.weights[member] != 0)
            guidance[member] = goal.route->guide(followers[member], goal.lookAhead, batch.dt,
                                                 batch.memory(goal.progressColumn, member));
    pushEach(batch, push, [&](std::size_t member) {
        const auto [direction, speed, seconds] = guidance[member];
        return pushToward(batch, member,
                          wayRound(batch, member, space.toWorld.vector(direction), speed * paces[member]),
                          speed * paces[member], seconds);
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
