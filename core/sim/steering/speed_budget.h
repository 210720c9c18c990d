#pragma once

#include <cmath>

#include "core/sim/spatial/arc_length_path.h"

namespace covey {

/// The speeds that a member can plan on.
struct SpeedBudget {
    static constexpr float brakingShare = ArcLengthPath::brakingShare;

    float maxSpeed;
    float acceleration;
    /// The last stretch to a stop is closed at this time constant, in seconds, so as not to overshoot.
    float settling;

    /// The fastest from which it comes to rest in this distance: steady braking, easing into a speed in proportion to
    /// what is left.
    float toStopIn(float distance) const {
        const float braking = brakingShare * acceleration;
        const float ease = braking * settling;
        // The root less `ease`, in a form that keeps its digits as the distance goes to zero.
        return 2 * braking * distance / (std::sqrt(2 * braking * distance + ease * ease) + ease + 1e-20F);
    }
};

}  // namespace covey
