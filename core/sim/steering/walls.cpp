// The push of bounds that turn. It grows from nothing at the inner edge of the margin, and is added after the goals
// have been cut to the acceleration limit, so no weight can overcome it.

#include "core/sim/steering/walls.h"

#include <algorithm>

#include "core/sim/steering/blend.h"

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
    const Agent& agent = batch.parameters->agent;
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
            const float most = batch.limits->maxAcceleration[i];
            sum.set(i, cutTo(sum[i], most) + away * (wallStrength * most));
        }
    }
}

}  // namespace covey
