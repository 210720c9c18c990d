#pragma once

#include <cmath>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace covey {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;

inline constexpr Vec3 worldUp{0, 1, 0};
inline constexpr Vec3 modelFront{0, 0, 1};

inline constexpr float earthGravity = 9.81F;  ///< In m/s².

/// As a distance, no limit.
inline constexpr float everywhere = std::numeric_limits<float>::infinity();

/// A vector whose squared length is at most this has no direction.
inline constexpr float negligibleSquared = 1e-20F;

inline float lengthSquared(Vec3 v) { return glm::dot(v, v); }

inline float largestPart(Vec3 v) { return glm::max(glm::max(v.x, v.y), v.z); }

inline Vec3 unitOr(Vec3 v, Vec3 fallback) {
    const float squared = lengthSquared(v);
    return squared > negligibleSquared ? v / std::sqrt(squared) : fallback;
}

/// `v`, shortened to `limit` if it is longer.
inline Vec3 cutTo(Vec3 v, float limit) {
    const float squared = lengthSquared(v);
    return squared > limit * limit ? v * (limit / std::sqrt(squared)) : v;
}

/// The part of `v` that is square to the unit vector `axis`.
inline Vec3 across(Vec3 v, Vec3 axis) { return v - axis * glm::dot(v, axis); }

/// Some unit vector square to the unit vector `axis`.
inline Vec3 anyPerpendicular(Vec3 axis) {
    return glm::normalize(across(std::abs(axis.y) < 0.9F ? worldUp : modelFront, axis));
}

}  // namespace covey
