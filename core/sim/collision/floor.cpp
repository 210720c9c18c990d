#include "core/sim/collision/floor.h"

#include <algorithm>

#include "core/sim/collision/collide.h"

namespace covey {
namespace {

/// How far the shape reaches below its origin. `rise` is the height of a unit step along each of its axes.
float depthOf(const Spawner& spawner, Plane plane, Vec3 rise) {
    const Vec3 half = rise * spawner.size / 2.F;
    switch (spawner.shape) {
        case SpawnShape::Box: return glm::dot(glm::abs(half), Vec3(1));
        case SpawnShape::Sphere: return glm::length(half);
        case SpawnShape::Ring: return glm::length(Vec2(half.x, plane == Plane::Xy ? half.y : half.z));
        case SpawnShape::Points: break;
    }
    float depth = -everywhere;
    for (const Vec3 point : spawner.points) depth = std::max(depth, -glm::dot(point, rise));
    return depth;
}

}  // namespace

float lowestStartOf(const Components& has, const AffineTransform& space) {
    const Plane plane = has.agent.value_or(Agent{}).plane;
    return space.origin.y - (has.spawner ? depthOf(*has.spawner, plane, {space.x.y, space.y.y, space.z.y}) : 0);
}

bool startsAboveGround(const Components& has, const AffineTransform& space) {
    const Agent agent = has.agent.value_or(Agent{});
    return lowestStartOf(has, space) > agent.radius * (1 + agent.sizeVariation);
}

bool isAnyAboveGround(const Batch& batch) {
    const std::optional<Column<bool>> isAbove = batch.plan->columns.isAboveGround;
    return isAbove && std::ranges::count(std::span(&batch.attribute(*isAbove, 0), batch.count), true) > 0;
}

std::optional<Aabb> aboveGround(const Batch& batch, std::optional<Aabb> allowed) {
    if (!isAnyAboveGround(batch)) return allowed;
    Aabb box = allowed.value_or(Aabb{Vec3(-everywhere), Vec3(everywhere)});
    box.low.y = std::clamp(batch.parameters->agent.radius, box.low.y, box.high.y);
    return box;
}

void stopAtGround(const Batch& batch) {
    const std::optional<Column<bool>> isAbove = batch.plan->columns.isAboveGround;
    if (!isAbove) return;
    const Agent& agent = batch.parameters->agent;
    float* height = batch.now(Members::Position).y;
    for (std::size_t i = 0; i < batch.count; ++i) {
        if (height[i] >= batch.limits->radius[i] || !batch.attribute(*isAbove, i)) continue;
        // One that an edit or a game has left under the ground is not snatched up. It climbs out by itself.
        if (batch.position(i).y < 0) continue;
        height[i] = batch.limits->radius[i];
        Vec3 velocity = batch.now(Members::Velocity)[i];
        const float approach = -velocity.y;
        if (approach <= 0) continue;
        // As at an obstacle: resting on it is no hit, and one that cannot slow down keeps going along it.
        const float least = leastSpeedInContact(batch, i);
        velocity.y = approach > 2 * batch.dt * std::abs(agent.gravity) ? approach * agent.bounce : 0;
        if (approach > 2 * batch.dt * (batch.limits->maxAcceleration[i] + std::abs(agent.gravity)))
            batch.report(i, "contact").impulse = agent.mass * (approach + velocity.y);
        if (lengthSquared(velocity) < least * least) velocity = unitOr(velocity, {1, 0, 0}) * least;
        batch.now(Members::Velocity).set(i, velocity);
    }
}

}  // namespace covey
