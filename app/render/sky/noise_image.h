#pragma once

#include <QImage>

namespace covey {

/// A picture that tiles, from which the shaders make clouds and water. Red is fractal noise, green is the net of light
/// that ripples throw, and blue and alpha are the slopes of ripples, with 0.5 for level.
const QImage& noiseImage();

}  // namespace covey
