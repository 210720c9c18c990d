// Slow motion far from the origin. At 100 km floats lie 8 mm apart, which is more than a walker covers in a tick at 0.4
// m/s. So what rounding takes off each step is kept, and added to the next (Kahan, 1965). Positions stay 32-bit.

#pragma once

#include <algorithm>

#include "core/base/math/vec.h"

namespace covey {

/// Whether a step of `seconds` at 5 cm/s may be rounded by more than 1% at this coordinate.
inline bool needsCompensation(float coordinate, float seconds) {
    constexpr float metersForEachSecond = 256 * 60;
    return std::abs(coordinate) > metersForEachSecond * seconds;
}

inline bool needsCompensation(Vec3 position, float seconds) {
    return needsCompensation(std::max({std::abs(position.x), std::abs(position.y), std::abs(position.z)}), seconds);
}

/// The position after a step. `remainder` is what earlier steps have lost, and becomes what is lost now.
inline Vec3 compensatedSum(Vec3 position, Vec3 step, Vec3& remainder) {
    step += remainder;
    const Vec3 sum = position + step;
    remainder = step - (sum - position);
    return sum;
}

}  // namespace covey
