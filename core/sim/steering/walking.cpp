#include "core/sim/steering/walking.h"

#include "core/sim/collision/collide.h"
#include "core/sim/surroundings.h"

namespace covey {
namespace {

constexpr float deepestDrop = 1000;

std::optional<Ground> surfaceBelow(std::span<const PlacedObstacle* const> obstacles, Vec3 point) {
    // A short ray first: the ground is nearly always just below, and a long one would lose digits.
    for (const float depth : {4.F, deepestDrop})
        if (const std::optional<Solid::Hit> hit = sweepAll(obstacles, point, worldUp * -depth))
            return Ground{point.y - depth * hit->share, hit->normal};
    return std::nullopt;
}

Aabb columnThrough(Aabb box) { return {box.low - worldUp * deepestDrop, box.high + worldUp * deepestDrop}; }

}  // namespace

Ground Ground::under(std::span<const PlacedObstacle* const> obstacles, Vec3 point) {
    return surfaceBelow(obstacles, point).value_or(Ground{});
}

void settleWalkers(World& world, const SolidsInPlace& solids) {
    std::vector<const PlacedObstacle*> near;
    for (std::size_t at = 0; at < world.flocks.size(); ++at) {
        const FlockPlan& plan = world.plan->flocks[at];
        Flock& flock = world.flocks[at];
        for (std::size_t slot = 0; plan.walking && slot < flock.count(); ++slot) {
            if (flock.now.column(plan.walking->footingColumn)[slot] != WalkingPlan::adrift) continue;
            const float radius = plan.agent.radius * plan.sizeOf(flock.index[slot]);
            Vec3 position = flock.now[Members::Position][slot];
            solids.findNear(columnThrough({position, position}), plan.entity, near);
            std::optional<Ground> ground = surfaceBelow(near, position + worldUp * plan.walking->waist(radius));
            // Under a hill, it belongs on top.
            std::erase_if(near, [](const PlacedObstacle* obstacle) { return !obstacle->mesh; });
            if (const auto hit = ground ? std::nullopt : sweepAll(near, position, worldUp * deepestDrop))
                ground = surfaceBelow(near, position + worldUp * (deepestDrop * hit->share + 0.01F));
            position.y = ground.value_or(Ground{}).height + radius;
            for (Members* members : {&flock.now, &flock.before}) {
                (*members)[Members::Position].y[slot] = position.y;
                members->column(plan.walking->footingColumn)[slot] = position.y - radius;
            }
        }
    }
}

void keepToGround(const Batch& batch, const WalkingPlan& walking, std::vector<const PlacedObstacle*>& near) {
    const Vectors<float> positions = batch.now(Members::Position);
    batch.surroundings->solids().findNear(
        columnThrough(boxAround(batch, positions).joined(boxAround(batch, batch.before(Members::Position)))),
        batch.plan->entity, near);
    for (std::size_t member = 0; member < batch.count; ++member) {
        float& footing = batch.memory(walking.footingColumn, member);
        const Vec3 from = batch.position(member);
        const Vec3 move = (positions[member] - from) * Vec3(1, 0, 1);
        const bool hasJumped = batch.flock->jumped[batch.first + member] != 0;
        const float radius = batch.can->radius[member];
        const float rise = glm::length(move) * walking.slope.sin / walking.slope.cos;
        Vec3 taken(0);
        // Against a ledge or a steep bank it tries each axis alone, and so slides along.
        for (const Vec3 tried : {move, Vec3(move.x, 0, 0), Vec3(0, 0, move.z), Vec3(0)}) {
            const Ground ground =
                Ground::under(near, {from.x + tried.x, footing + walking.waist(radius) + rise, from.z + tried.z});
            const float climb = ground.height - footing;
            const bool isSteep = ground.normal.y < walking.slope.cos - 1e-3F && glm::dot(ground.normal, tried) < 0;
            if (!hasJumped && tried != Vec3(0) && (climb > walking.step + rise || (isSteep && climb > 0))) continue;
            taken = tried;
            footing = ground.height;
            break;
        }
        if (taken != move) batch.now(Members::Velocity).set(member, taken / batch.dt);
        // It keeps to a slope exactly, and takes a moment over a step or a drop.
        const float gap = footing + radius - from.y;
        const float most = hasJumped ? everywhere : rise + (2 + 6 * std::abs(gap)) * batch.dt;
        positions.set(member, from + taken + worldUp * std::clamp(gap, -most, most));
    }
}

}  // namespace covey
