#include "core/sim/spawn.h"

#include <algorithm>
#include <numeric>

namespace covey {
namespace {

Vec3 localStart(const Spawner& spawner, Plane plane, std::size_t index, Random& random) {
    const Vec3 half = spawner.size / 2.F;
    switch (spawner.shape) {
        case SpawnShape::Box: return random.inCube() * half;
        case SpawnShape::Sphere: return half == Vec3(0) ? half : random.inBall(glm::sign(half)) * half;
        case SpawnShape::Points: return spawner.points[index];
        case SpawnShape::Ring: break;
    }
    const SinCos turn = sinCosDegrees(360.0 * double(index) / spawner.count);
    return (plane == Plane::Xy ? Vec3{turn.cos, turn.sin, 0} : Vec3{turn.cos, 0, turn.sin}) * half;
}

}  // namespace

Flock spawn(const Plan& plan, const FlockPlan& flock) {
    const ResolvedEntity& entity = plan.entity(flock.entity);
    const std::optional<Spawner>& spawner = entity->spawner;
    const Agent& agent = flock.agent;
    const std::size_t count = entity->members();
    const Random randoms(plan.scene->settings.seed, entity.id, "spawn");
    const Vec3 axes = agent.freeAxes();
    const Vec3 restingHeading = unitOr(unitOr(entity.start.z, modelFront) * axes, {1, 0, 0});

    Flock result;
    result.now.reshape(count, flock.columns);
    for (std::size_t index = 0; index < count; ++index) {
        Random random = randoms.of(index);
        const Vec3 local = spawner ? localStart(*spawner, agent.plane, index, random) : Vec3(0);
        const Vec3 velocity = agent.velocity * axes + (spawner ? random.direction(axes) * spawner->speed : Vec3(0));
        const Vec3 heading = unitOr(velocity, restingHeading);
        result.now[Members::Position].set(index, entity.start.point(local));
        result.now[Members::Velocity].set(index, velocity);
        result.now[Members::Heading].set(index, heading);
        result.now[Members::Up].set(index, unitOr(across(agent.levelUp(), heading), anyPerpendicular(heading)));
    }
    forgetGoals(flock, result.now);
    result.before = result.now;
    result.index.resize(count);
    std::iota(result.index.begin(), result.index.end(), 0);
    result.jumped.resize(count);
    return result;
}

void forgetGoals(const FlockPlan& flock, Members& members) {
    for (const GoalPlan& goal : flock.goals)
        if (const auto* follow = std::get_if<FollowPlan>(&goal.kind))
            std::ranges::fill(members.column(follow->progressColumn), Route::notJoined);
}

}  // namespace covey
