// The pushes of bounds that turn, and of the ground. Each grows from nothing, and is added after the goals have been
// cut to the acceleration limit, so no weight can overcome it.

#include "core/sim/steering/walls.h"

#include <algorithm>

#include "core/sim/collision/confine.h"
#include "core/sim/steering/blend.h"
#include "core/sim/steering/speed_budget.h"

namespace covey {
namespace {

/// For each axis, how deep it is in the margin, from 0 to 1, signed inward.
Vec3 depthInMargin(Vec3 fromCenter, Vec3 half, Vec3 margin) {
    const Vec3 depth = (glm::abs(fromCenter) - (half - margin)) / glm::max(margin, Vec3(1e-6F));
    return -glm::sign(fromCenter) * glm::clamp(depth, Vec3(0), Vec3(1));
}

/// The same for the curved wall, along its normal.
Vec3 depthInRoundMargin(Vec3 fromCenter, Vec3 half, Vec3 round, float margin) {
    const RoundWall wall(fromCenter, half, round);
    return wall.outward * -std::clamp(1 - wall.gap / std::max(margin, 1e-6F), 0.F, 1.F);
}

Vec3 mirrored(Vec3 heading, Vec3 inward) {
    for (int axis = 0; axis < 3; ++axis)
        if (heading[axis] * inward[axis] < 0) heading[axis] = -heading[axis];
    return heading;
}

/// Inward, and sideways too while it heads out: one that cannot slow down has to swing round. An animal does so on
/// the level.
Vec3 awayFromWall(Vec3 heading, Vec3 up, Vec3 depth, bool staysLevel) {
    const Vec3 inward = unitOr(depth, Vec3(0));
    const float outwardness = std::max(-glm::dot(heading, inward), 0.F);
    const Vec3 along = across(heading, inward) * (staysLevel ? Vec3(1, 0, 1) : Vec3(1));
    const Vec3 sideways = lengthSquared(along) > 1e-6F ? glm::normalize(along) : glm::cross(up, heading);
    return depth + sideways * (glm::length(depth) * outwardness * outwardness / 2);
}

}  // namespace

void turnFromWalls(const Batch& batch, const Bounds& bounds, Vec3 center, Steering& steering) {
    const Agent& agent = batch.parameters->agent;
    const Vec3 axes = agent.freeAxes();
    const Vec3 half = bounds.size / 2.F;
    const Vec3 margin = glm::min(Vec3(bounds.margin), half);
    const Vec3 round = roundAxesOf(*batch.parameters, bounds);
    float roundMargin = bounds.margin;
    for (int axis = 0; axis < 3; ++axis)
        if (round[axis] != 0) roundMargin = std::min(roundMargin, half[axis]);
    const Vectors<float> sum = steering.sum.view();
    for (std::size_t i = 0; i < batch.count; ++i) {
        // One that is slow to answer goes by where it will be by then.
        const Vec3 fromCenter = batch.position(i) + batch.velocity(i) * (2 * batch.parameters->lag) - center;
        const Vec3 flat = depthInMargin(fromCenter, half, margin) * (axes - round);
        const Vec3 curved = round == Vec3(0) ? round : depthInRoundMargin(fromCenter, half, round, roundMargin);
        const Vec3 depth = flat + curved;
        if (depth == Vec3(0)) continue;
        const Vec3 heading = batch.before(Members::Heading)[i];
        if (batch.plan->blend == Blend::Direction) {
            const Vec3 up = batch.before(Members::Up)[i];
            const Vec3 inward = unitOr(curved, curved);
            const Vec3 mirror = mirrored(heading, flat) - inward * (2 * std::min(glm::dot(heading, inward), 0.F));
            // Head on, the mirror image only cancels the heading, and names no side to turn to.
            const bool isHeadOn = lengthSquared(mirror + heading) < 1e-6F;
            sum.set(i, sum[i] + mirror + (isHeadOn ? glm::cross(up, heading) * 0.01F : Vec3(0)));
        } else {
            const Vec3 away = awayFromWall(heading, batch.before(Members::Up)[i], depth,
                                           batch.plan->isAnimal() && agent.plane == Plane::None) *
                              axes;
            const float most = batch.limits->maxAcceleration[i];
            sum.set(i, cutTo(sum[i], most) + away * (wallStrength * most));
        }
    }
}

void pullUpFromGround(const Batch& batch, Steering& steering) {
    const FlockParameters& flock = *batch.parameters;
    if (flock.agent.gravity != 0 || flock.agent.bounce != 0) return;
    const bool* isAbove = &batch.attribute(known(batch.plan->columns.isAboveGround), 0);
    // It corrects its rate of sinking with this time constant, and closes the gap with four times that, which is
    // critically damped.
    const float seconds = std::max(0.1F, flock.shortestResponse);
    const float settling = 4 * seconds;
    // A banked wing reaches below the body.
    const float radii = flock.flight ? 2 : 1;
    const Vectors<float> sum = steering.sum.view();
    for (std::size_t i = 0; i < batch.count; ++i) {
        const float most = batch.limits->maxAcceleration[i];
        const float gap = batch.before(Members::Position).y[i] - radii * batch.limits->radius[i];
        // From further up than this it could still pull out, whatever it does in this tick.
        const float sink = std::max(-batch.before(Members::Velocity).y[i], 0.F) + most * seconds;
        if (!isAbove[i] || (gap - settling * sink) * 2 * SpeedBudget::brakingShare * most > sink * sink) continue;
        const Vec3 heading = batch.heading(i);
        if (batch.plan->blend == Blend::Direction) {
            // By how much it would overshoot the ground on its new heading. That share of the way down is taken back.
            const float excess =
                -glm::dot(batch.velocity(i), heading) * unitOr(heading + sum[i], heading).y * settling - gap;
            if (excess > 0 && gap >= 0) sum.y[i] += glm::length(heading + sum[i]) * excess / (excess + gap);
            continue;
        }
        // It sinks no faster than lets it come to rest at the ground, so it can still reach what lies there.
        const float allowed = gap < 0 ? gap / settling : SpeedBudget{0, most, settling}.toStopIn(gap);
        const float needed = std::min((-allowed - batch.velocity(i).y) / seconds, most);
        const Vec3 steer = cutTo(sum[i], most);
        if (needed > steer.y)
            sum.set(i, worldUp * needed +
                           cutTo(across(steer, worldUp), std::sqrt(std::max(most * most - needed * needed, 0.F))));
    }
}

}  // namespace covey
