// Turns a member's footwork into a blend of standing, walking and running that keeps the planted foot where it is. In
// such a blend the ground moves by the weighted mean of the clips' strides, and the phase goes by the same.

#pragma once

#include "core/sim/footwork.h"

namespace covey {

struct Striding {
    /// The strides are a figure's, in meters as it is drawn, and have the same sign.
    static Striding of(const Footwork& feet, float walkLength, float runLength) {
        // The strides in a meter go evenly from the walk's to the run's.
        const float running = feet.runShare() * walkLength;
        return {feet.walked / walkLength + feet.ran / runLength, feet.stepShare(),
                running / (running + (1 - feet.runShare()) * runLength)};
    }

    double strides = 0;  ///< Since it last stood.
    float walk = 0;      ///< The weight of the walk against the stand.
    float run = 0;       ///< That of the run against the walk. It is 0 until `walk` is 1.
};

}  // namespace covey
