// A clear sky, as the sunlight that air and haze scatter toward the eye (Nishita and others, 1993). Directions are unit
// vectors, and colors are linear.

#pragma once

#include "core/base/math/vec.h"

namespace covey {

/// The share of a sun's light that reaches the ground. It is 1 from high up, reddens as the sun sinks, and is 0 once it
/// has set.
Vec3 sunlightThroughAir(Vec3 towardSun);

/// Without the sun's disc, and as bright as a camera would expose it. Below the horizon it is as at the horizon.
Vec3 atmosphereRadiance(Vec3 direction, Vec3 towardSun);

}  // namespace covey
