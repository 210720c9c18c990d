// Rotations as files hold them: unit quaternions, with the parts x, y, z and w.

#pragma once

#include <array>

#include <glm/vec4.hpp>

#include "core/base/math/affine_transform.h"

namespace covey {

/// Of the two quaternions that make a turn, the one whose first part that is not 0, of w, x, y and z, is positive.
inline glm::vec4 canonicalRotation(glm::vec4 turn) {
    const bool isNegative = std::array{turn.w, turn.x, turn.y, turn.z} < std::array{0.F, 0.F, 0.F, 0.F};
    return turn * (isNegative ? -1.F : 1.F) + 0.F;
}

/// It is canonical.
glm::vec4 quaternionOf(const AffineTransform& rigid);

/// The short way round. It is canonical.
inline glm::vec4 mixRotations(glm::vec4 from, glm::vec4 to, float share) {
    return canonicalRotation(glm::normalize(glm::mix(glm::dot(from, to) < 0 ? -from : from, to, share)));
}

/// Where a rotation takes +Z.
inline Vec3 frontOfRotation(glm::vec4 q) {
    return {2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)};
}

/// Where it takes +Y.
inline Vec3 upOfRotation(glm::vec4 q) {
    return {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)};
}

/// The same for two places in a cycle, from 0 to 1.
inline float mixPhases(float from, float to, float share) {
    // Two phases often differ by just a half, and rounding must not choose the way round anew each time.
    constexpr float mostBackward = 0.4871F;
    const float step = to - from - std::floor(to - from + mostBackward);
    return glm::fract(from + step * share);
}

}  // namespace covey
