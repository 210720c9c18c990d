#include "core/sim/steering/detour.h"
#include "core/sim/steering/following.h"
#include "core/sim/steering/response.h"
#include "core/sim/steering/travel.h"
#include "core/sim/surroundings.h"

namespace covey {
namespace {

RouteSpace spaceOf(const Batch& batch, const RoutePlan& goal) {
    const Placement toWorld = batch.surroundings->place({goal.carrier, {}});
    return {toWorld, toWorld.inverse(), goal.carrier ? Vec3(1) : batch.plan->agent.freeAxes()};
}

}  // namespace

void pushFor(const Batch& batch, const FollowPlan& goal, BatchVectors& push) {
    const RouteSpace space = spaceOf(batch, goal);
    const std::span progress(&batch.memory(goal.progressColumn, 0), batch.count);
    for (std::size_t member = 0; member < progress.size(); ++member)
        if (progress[member] == Route::notJoined && batch.weights[member] != 0)
            progress[member] = goal.route->nearestTo(space.pointOf(batch.position(member))).distance;
    static thread_local Guidance guidance;
    guideAlong(batch, goal, space, batch.surroundings->plan().entity(batch.plan->entity).isMany(), guidance);
    const Vectors<float> directions = guidance.direction.view();
    for (std::size_t member = 0; batch.detours && member < batch.count; ++member)
        if (!batch.detours->isInTheOpen(member) && batch.weights[member] != 0)
            directions.set(member, wayRound(batch, member, directions[member], guidance.speed[member]));
    pushAlong(batch, guidance, push);
}

void pushFor(const Batch& batch, const StayPlan& goal, BatchVectors& push) {
    const RouteSpace space = spaceOf(batch, goal);
    pushEach(batch, push, [&](std::size_t member) {
        const Vec3 ahead = space.pointOf(batch.position(member) + batch.velocity(member) * goal.lookAhead);
        const auto [middle, radius, distance] = goal.route->nearestTo(ahead);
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
