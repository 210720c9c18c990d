// `center` is the middle of the bounds in the world.

#pragma once

#include "core/base/math/aabb.h"
#include "core/sim/context/batch.h"

namespace covey {

/// At a wall, bounds that turn push with this many times `maxAcceleration`, and so outweigh the goals well before.
inline constexpr float wallStrength = 4;

/// The curved wall of a sphere or a cylinder, where a ray from the middle through a point meets it.
struct RoundWall {
    /// `half` has the radii, and `round` is 1 for each axis that counts.
    RoundWall(Vec3 fromCenter, Vec3 half, Vec3 round) {
        const Vec3 scale = round / glm::max(half, Vec3(1e-6F));
        reach = glm::length(fromCenter * scale);
        const Vec3 gradient = fromCenter * scale * scale;
        outward = unitOr(gradient, Vec3(0));
        gap = reach > 1e-6F ? (1 - reach) * reach / glm::length(gradient) : everywhere;
    }

    float reach = 0;  ///< The point's share of the way from the middle to the wall.
    Vec3 outward{0};  ///< The wall's unit normal.
    float gap = 0;    ///< From the point to the wall's tangent plane, in meters. It is below 0 outside.
};

/// 1 for each axis along which members can move and the wall is curved. Bounds with no room along one are flat there.
Vec3 roundAxesOf(const FlockParameters& flock, const Bounds& bounds);

/// The box around all the places that the centers of members of the usual size can have.
Aabb allowedBy(const Agent& agent, const Bounds& bounds, Vec3 center);

/// Puts those that have left the bounds back in them.
void confine(const Batch& batch, const Bounds& bounds, Vec3 center);

}  // namespace covey
