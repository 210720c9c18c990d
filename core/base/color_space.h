#pragma once

#include <glm/gtc/color_space.hpp>

#include "core/base/color.h"
#include "core/base/math/vec.h"

namespace covey {

/// Red, green and blue as they are, in sRGB.
inline Vec3 channelsOf(const Color& color) { return {color.r, color.g, color.b}; }
/// In linear light. In floats, white would not come out as exactly 1.
inline Vec3 linearOf(const Color& color) { return glm::convertSRGBToLinear(glm::dvec3(channelsOf(color))); }
/// An opaque color, from linear light.
inline Color colorOfLinear(Vec3 light) {
    const Vec3 channels = glm::convertLinearToSRGB(light);
    return {channels.r, channels.g, channels.b};
}

/// Of linear light.
inline float luminanceOf(Vec3 color) { return glm::dot(color, Vec3(0.2126F, 0.7152F, 0.0722F)); }

}  // namespace covey
