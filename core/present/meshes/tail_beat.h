#pragma once

#include <algorithm>
#include <cmath>

#include "core/assets/shapes/shapes.h"
#include "core/sim/exertion.h"

namespace covey {

/// How a swimmer blends the beat of its tail with the bend of its body. The bend has the rest of the weight.
struct TailBeat {
    float beating = 1;
    float bendPhase = 0;

    /// It beats by `hardest` in a kick, and by `gentlest` as it coasts, but by 1 at most. `bending` is its Swimming's.
    static TailBeat of(const Exertion& exertion, float gentlest, float hardest, float bending) {
        constexpr float bendShare = 0.6F;  // Of the clip's deepest bend, in the sharpest turn.
        const float bend = bendShare * bending * exertion.bend;
        const float beating = std::min(glm::mix(gentlest, hardest, exertion.effort), 0.999F - std::abs(bend));
        // The bend is made as much deeper as its weight is less than 1.
        return {beating, SwimmerClip::phaseOfBend(bend / (1 - beating))};
    }
};

}  // namespace covey
