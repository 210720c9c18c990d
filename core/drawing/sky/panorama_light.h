// The light in the coarse copy of a Panorama.

#pragma once

#include "core/drawing/sky/sky.h"

namespace covey {

/// `direction` is a unit vector.
Vec3 panoramaAlong(const Image& coarse, Vec3 direction);

/// Takes out the light near the brightest texel that is far above the mean, if there is enough for a shadow to show.
std::optional<Sky::Sun> extractSun(Image& coarse);

}  // namespace covey
