#pragma once

#include "core/base/math/vec.h"

namespace covey {

/// An affine map from a local space to its parent's: where the local axes and origin end up.
struct AffineTransform {
    Vec3 x{1, 0, 0};
    Vec3 y{0, 1, 0};
    Vec3 z{0, 0, 1};
    Vec3 origin{0};

    /// Scales, then rotates by `degrees` about Z, then X, then Y, then moves.
    static AffineTransform from(Vec3 position, Vec3 degrees, Vec3 scale);
    /// A rigid placement whose +Z is `front` and +Y is `up`; both are unit vectors, square to each other.
    static AffineTransform facing(Vec3 position, Vec3 front, Vec3 up) {
        return {glm::cross(up, front), up, front, position};
    }

    Vec3 vector(Vec3 local) const { return x * local.x + y * local.y + z * local.z; }
    Vec3 point(Vec3 local) const { return vector(local) + origin; }
    /// The placement that applies `inner` first.
    AffineTransform operator*(const AffineTransform& inner) const {
        return {vector(inner.x), vector(inner.y), vector(inner.z), point(inner.origin)};
    }
    /// No axis may have length zero.
    AffineTransform inverse() const;
    /// One number for sizes that cannot stretch, such as a radius.
    float meanScale() const { return (glm::length(x) + glm::length(y) + glm::length(z)) / 3; }

    bool operator==(const AffineTransform&) const = default;
};

}  // namespace covey
