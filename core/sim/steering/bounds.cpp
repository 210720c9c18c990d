#include "core/sim/steering/bounds.h"

#include <algorithm>

namespace covey {
namespace {

/// At a wall its push is this many times `maxAcceleration`, so it outweighs the goals well before.
constexpr float wallStrength = 4;

/// For each axis, how deep it is in the margin, from 0 to 1, signed inward.
Vec3 depthInMargin(Vec3 fromCenter, Vec3 half, Vec3 margin) {
    const Vec3 depth = (glm::abs(fromCenter) - (half - margin)) / glm::max(margin, Vec3(1e-6F));
    return -glm::sign(fromCenter) * glm::clamp(depth, Vec3(0), Vec3(1));
}

Vec3 mirrored(Vec3 heading, Vec3 inward) {
    for (int axis = 0; axis < 3; ++axis)
        if (heading[axis] * inward[axis] < 0) heading[axis] = -heading[axis];
    return heading;
}

/// Inward, and sideways too while it heads out: one that cannot slow down has to swing round.
Vec3 awayFromWall(Vec3 heading, Vec3 up, Vec3 depth) {
    const Vec3 inward = unitOr(depth, Vec3(0));
    const float outwardness = std::max(-glm::dot(heading, inward), 0.F);
    const Vec3 along = across(heading, inward);
    const Vec3 sideways = lengthSquared(along) > 1e-6F ? glm::normalize(along) : glm::cross(up, heading);
    return depth + sideways * (glm::length(depth) * outwardness * outwardness / 2);
}

}  // namespace

void turnFromWalls(const Batch& batch, const Bounds& bounds, Vec3 center, Steering& steering) {
    const Agent& agent = batch.plan->agent;
    const Vec3 axes = agent.freeAxes();
    const Vec3 half = bounds.size / 2.F;
    const Vec3 margin = glm::min(Vec3(bounds.margin), half);
    const Vectors<float> sum = steering.sum.view();
    for (std::size_t i = 0; i < batch.count; ++i) {
        const Vec3 depth = depthInMargin(batch.before(Members::Position)[i] - center, half, margin) * axes;
        if (depth == Vec3(0)) continue;
        const Vec3 heading = batch.before(Members::Heading)[i];
        if (batch.plan->blend == Blend::Direction) {
            const Vec3 up = batch.before(Members::Up)[i];
            const Vec3 mirror = mirrored(heading, depth);
            // Head on, the mirror image only cancels the heading, and names no side to turn to.
            const bool isHeadOn = lengthSquared(mirror + heading) < 1e-6F;
            sum.set(i, sum[i] + mirror + (isHeadOn ? glm::cross(up, heading) * 0.01F : Vec3(0)));
        } else {
            const Vec3 away = awayFromWall(heading, batch.before(Members::Up)[i], depth) * axes;
            const float most = batch.can->maxAcceleration[i];
            sum.set(i, cutTo(sum[i], most) + away * (wallStrength * most));
        }
    }
}

Aabb allowedBy(const Agent& agent, const Bounds& bounds, Vec3 center) {
    const Vec3 half = glm::max(bounds.size / 2.F - (bounds.mode == BoundsMode::Bounce ? agent.radius : 0), 0.F);
    return {center - half, center + half};
}

void confine(const Batch& batch, const Bounds& bounds, Vec3 center) {
    const Agent& agent = batch.plan->agent;
    const std::span<std::uint8_t> jumped = std::span(batch.flock->jumped).subspan(batch.first, batch.count);
    for (int axis = 0; axis < 3; ++axis) {
        if (agent.freeAxes()[axis] == 0) continue;
        const float size = bounds.size[axis];
        float* position = &batch.flock->now.column(Members::Position + axis)[batch.first];
        float* velocity = &batch.flock->now.column(Members::Velocity + axis)[batch.first];
        for (std::size_t i = 0; i < batch.count; ++i) {
            const float half = std::max(size / 2 - (bounds.mode == BoundsMode::Bounce ? batch.can->radius[i] : 0), 0.F);
            const float low = center[axis] - half;
            const float high = center[axis] + half;
            float& at = position[i];
            if (at >= low && at <= high) continue;
            if (bounds.mode == BoundsMode::Bounce)
                velocity[i] = at < low ? std::abs(velocity[i]) : -std::abs(velocity[i]);
            if (bounds.mode == BoundsMode::Wrap && size > 0) {
                at -= size * std::floor((at - low) / size);
                jumped[i] = 1;
            }
            at = std::clamp(at, low, high);
        }
    }
}

}  // namespace covey
