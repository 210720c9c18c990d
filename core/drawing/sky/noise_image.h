#pragma once

#include "core/drawing/image.h"

namespace covey {

/// A picture that tiles, from which the shaders make clouds and water. Red is fractal noise, green is the net of light
/// that ripples throw, and blue and alpha are the slopes of ripples, with 0.5 for level.
const Image& noiseImage();

}  // namespace covey
