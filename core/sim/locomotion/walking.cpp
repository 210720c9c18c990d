// Keeps walkers on the ground. Each remembers the height of its footing, and looks for ground below its waist. It never
// climbs more in a tick than a step and its steepest slope allow.

#include "core/sim/collision/collide.h"
#include "core/sim/collision/ground.h"
#include "core/sim/context/tick_context.h"
#include "core/sim/locomotion/locomotion.h"

namespace covey {
namespace {

Aabb columnThrough(Aabb box) { return {box.low - worldUp * deepestDrop, box.high + worldUp * deepestDrop}; }

}  // namespace

void settleWalkers(WorldState& world, const SolidsInPlace& solids) {
    std::vector<const PlacedObstacle*> near;
    for (Flock& flock : world.flocks) {
        const FlockPlan& plan = *flock.plan;
        const auto footing = plan.columns.footing;
        for (std::size_t slot = 0; footing && slot < flock.count(); ++slot) {
            if (flock.now[*footing][slot]) continue;
            const float radius = flock.parameters.radiusOf(flock.index[slot]);
            Vec3 position = flock.now[Members::Position][slot];
            solids.findNear(columnThrough({position, position}), plan.entity, near);
            std::optional<Ground> ground =
                Ground::surfaceBelow(near, position + worldUp * known(flock.parameters.walking).waist(radius));
            // Under a hill, it belongs on top.
            std::erase_if(near, [](const PlacedObstacle* obstacle) { return !obstacle->mesh; });
            if (const auto hit = ground ? std::nullopt : sweepAll(near, position, worldUp * deepestDrop))
                ground = Ground::surfaceBelow(near, position + worldUp * (deepestDrop * hit->share + 0.01F));
            position.y = ground.value_or(Ground{}).height + radius;
            for (Members* members : {&flock.now, &flock.before}) {
                (*members)[Members::Position].y[slot] = position.y;
                (*members)[*footing][slot] = position.y - radius;
            }
        }
    }
}

void WalkingLocomotion::afterCollisions(const Batch& batch) const {
    const Gait& walking = known(batch.parameters->walking);
    std::vector<const PlacedObstacle*>& near = batch.collision->near;
    const Vectors<float> positions = batch.now(Members::Position);
    batch.context->solids().findNear(
        columnThrough(boxAround(batch, positions).joined(boxAround(batch, batch.before(Members::Position)))),
        batch.plan->entity, near);
    for (std::size_t member = 0; member < batch.count; ++member) {
        PackedOptional<float>& kept = batch.attribute(known(batch.plan->columns.footing), member);
        float footing = *kept;
        const Vec3 from = batch.position(member);
        const Vec3 move = (positions[member] - from) * Vec3(1, 0, 1);
        const bool hasJumped = batch.flock->jumped[batch.first + member] != 0;
        const float radius = batch.limits->radius[member];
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
        kept = footing;
        if (taken != move) batch.now(Members::Velocity).set(member, taken / batch.dt);
        // It keeps to a slope exactly, and takes a moment over a step or a drop.
        const float gap = footing + radius - from.y;
        const float most = hasJumped ? everywhere : rise + (2 + 6 * std::abs(gap)) * batch.dt;
        positions.set(member, from + taken + worldUp * std::clamp(gap, -most, most));
    }
}

}  // namespace covey
