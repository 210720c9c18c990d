#pragma once

#include "core/base/random.h"
#include "core/scene/parameters/placed_emitter.h"

namespace covey {

/// Where a new particle starts and which way it leaves, in the emitter's own axes.
struct Takeoff {
    Vec3 offset;
    Vec3 direction;  ///< A unit vector.
};

Takeoff drawTakeoff(const PlacedEmitter& placed, Random& random);

}  // namespace covey
