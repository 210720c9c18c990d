#pragma once

#include "core/sim/particles/emitter_plan.h"

namespace covey {

/// Where a new particle starts and which way it leaves, in the emitter's own axes.
struct Takeoff {
    Vec3 offset;
    Vec3 direction;  ///< A unit vector.
};

Takeoff drawTakeoff(const EmitterPlan& plan, Random& random);

/// The unit vector in the ring's plane that its arc lies around.
inline Vec3 middleOfArc(const EmitterPlan& plan) {
    return unitOr(across(plan.direction, plan.axis), anyPerpendicular(plan.axis));
}

}  // namespace covey
