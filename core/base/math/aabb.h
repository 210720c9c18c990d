#pragma once

#include "core/base/math/affine_transform.h"

namespace covey {

/// An upright box around something.
struct Aabb {
    Vec3 low{0};
    Vec3 high{0};

    static Aabb around(Vec3 a, Vec3 b) { return {glm::min(a, b), glm::max(a, b)}; }
    Aabb joined(const Aabb& other) const { return {glm::min(low, other.low), glm::max(high, other.high)}; }
    Aabb grown(float margin) const { return {low - margin, high + margin}; }
    Vec3 center() const { return (low + high) / 2.F; }
    float squaredTo(Vec3 point) const { return lengthSquared(glm::max(glm::max(low - point, point - high), Vec3(0))); }
    float squaredTo(const Aabb& other) const {
        return lengthSquared(glm::max(glm::max(low - other.high, other.low - high), Vec3(0)));
    }
    /// Around this one, once it is placed.
    Aabb placed(const AffineTransform& placement) const {
        const Vec3 half = (high - low) / 2.F;
        const Vec3 reach =
            glm::abs(placement.x) * half.x + glm::abs(placement.y) * half.y + glm::abs(placement.z) * half.z;
        return {placement.point(center()) - reach, placement.point(center()) + reach};
    }
    bool overlaps(const Aabb& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
               low.z <= other.high.z && other.low.z <= high.z;
    }
};

}  // namespace covey
