#pragma once

#include <cstdint>

#include "core/base/color.h"

namespace covey {

struct TypeDescriptor;

enum class LightType : std::uint8_t { Directional, Point, Spot };

/// So many shine, and so many of those cast shadows.
inline constexpr int maxLights = 64;
inline constexpr int maxShadowLights = 8;

struct Light {
    LightType type = LightType::Directional;
    Color color;
    float intensity = 1;
    float range = 10;
    float coneAngle = 60;
    bool shadows = true;
    float softness = 1;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
