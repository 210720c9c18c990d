#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace covey {

struct TypeDescriptor;

enum class Projection : std::uint8_t { Perspective, Orthographic };

struct Camera {
    Projection projection = Projection::Perspective;
    float fieldOfView = 45;
    float height = 10;
    std::string follow;
    std::string lookAt;
    float lag = 0.4F;
    float shutter = 0;
    std::optional<float> aperture;
    float focus = 10;

    bool hasTarget() const { return !follow.empty() || !lookAt.empty(); }
    static const TypeDescriptor& descriptor();
};

}  // namespace covey
