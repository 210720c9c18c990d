#pragma once

#include <algorithm>

namespace covey {

/// Natural goals close the gap to the velocity that they want in about this many seconds, at any tick rate.
inline constexpr float responseSeconds = 0.2F;

/// Never so quick that one long tick overshoots.
inline float responseTime(float dt) { return std::max(responseSeconds, 2 * dt); }

}  // namespace covey
