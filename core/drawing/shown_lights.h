#pragma once

#include <glm/trigonometric.hpp>

#include "core/present/draw_list.h"

namespace covey {

struct Sky;

/// A light as it is drawn.
struct ShownLight {
    LightSample sample;
    Vec3 color{0};                        ///< Linear, and times the intensity.
    std::optional<std::size_t> position;  ///< In the DrawList's lights. Nothing for the key light and the sky's sun.

    bool isDirectional() const { return sample.light.type == LightType::Directional; }
    /// The tangent of half of the angle that it fills.
    float spread() const { return std::tan(glm::radians(sample.light.softness) / 2); }
};

/// From the panorama's space to the world.
AffineTransform skyTurnOf(const Settings& settings);

/// The sun, if there is one, is first. Past the limits on lights and on shadows, directional lights come before the
/// others, and then those that are on.
std::vector<ShownLight> shownLightsOf(const DrawList& list, const Sky& sky);

}  // namespace covey
