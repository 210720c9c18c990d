#include "core/sim/collision/confine.h"

namespace covey {

Vec3 roundAxesOf(const FlockParameters& flock, const Bounds& bounds) {
    const Vec3 room = bounds.size / 2.F - (bounds.mode == BoundsMode::Bounce ? flock.largestRadius() : 0);
    return flock.agent.freeAxes() * bounds.roundAxes() * glm::step(1e-3F, room);
}

Aabb allowedBy(const Agent& agent, const Bounds& bounds, Vec3 center) {
    const Vec3 half = glm::max(bounds.size / 2.F - (bounds.mode == BoundsMode::Bounce ? agent.radius : 0), 0.F);
    return {center - half, center + half};
}

namespace {

void confineAlong(const Batch& batch, const Bounds& bounds, Vec3 center, int axis) {
    const std::span<std::uint8_t> jumped = std::span(batch.flock->jumped).subspan(batch.first, batch.count);

    const float size = bounds.size[axis];
    float* position = &batch.flock->now.column(Members::Position + axis)[batch.first];
    float* velocity = &batch.flock->now.column(Members::Velocity + axis)[batch.first];
    const Vectors<float> intents = batch.plan->columns.intent ? batch.intents() : Vectors<float>();
    float* intent = axis == 0 ? intents.x : intents.z;
    for (std::size_t i = 0; i < batch.count; ++i) {
        const float half = std::max(size / 2 - (bounds.mode == BoundsMode::Bounce ? batch.limits->radius[i] : 0), 0.F);
        const float low = center[axis] - half;
        const float high = center[axis] + half;
        float& at = position[i];
        if (at >= low && at <= high) continue;
        if (bounds.mode == BoundsMode::Bounce) {
            velocity[i] = std::copysign(velocity[i], low - at);
            if (intent) intent[i] = std::copysign(intent[i], low - at);
        }
        if (bounds.mode == BoundsMode::Wrap && size > 0) {
            at -= size * std::floor((at - low) / size);
            jumped[i] = 1;
        }
        at = std::clamp(at, low, high);
    }
}

/// A wrap leads to the opposite point of the wall.
void confineRound(const Batch& batch, const Bounds& bounds, Vec3 center, Vec3 round) {
    const Vectors<float> positions = batch.now(Members::Position);
    for (std::size_t i = 0; i < batch.count; ++i) {
        const Vec3 half = bounds.size / 2.F - (bounds.mode == BoundsMode::Bounce ? batch.limits->radius[i] : 0);
        const Vec3 fromCenter = (positions[i] - center) * round;
        const RoundWall wall(fromCenter, half, round);
        if (wall.reach <= 1) continue;
        const bool wraps =
            bounds.mode == BoundsMode::Wrap && glm::dot(batch.now(Members::Velocity)[i], wall.outward) > 0;
        // Two steps of Newton's method lead to about the nearest point of the wall, however flat the bounds are.
        Vec3 onWall = fromCenter + wall.outward * wall.gap;
        const RoundWall nearer(onWall, half, round);
        if (nearer.reach > 1) onWall += nearer.outward * nearer.gap;
        onWall /= std::max(RoundWall(onWall, half, round).reach, 1.F);
        positions.set(i, positions[i] - fromCenter + (wraps ? -onWall : onWall));
        if (wraps) batch.flock->jumped[batch.first + i] = 1;
        if (bounds.mode != BoundsMode::Bounce) continue;
        const auto rebound = [&](Vectors<float> velocities) {
            velocities.set(i,
                           velocities[i] - wall.outward * (2 * std::max(glm::dot(velocities[i], wall.outward), 0.F)));
        };
        rebound(batch.now(Members::Velocity));
        if (batch.plan->columns.intent) rebound(batch.intents());
    }
}

}  // namespace

void confine(const Batch& batch, const Bounds& bounds, Vec3 center) {
    const Vec3 free = batch.parameters->agent.freeAxes();
    const Vec3 round = roundAxesOf(*batch.parameters, bounds);
    for (int axis = 0; axis < 3; ++axis)
        if (free[axis] != round[axis]) confineAlong(batch, bounds, center, axis);
    if (round != Vec3(0)) confineRound(batch, bounds, center, round);
}

}  // namespace covey
