#pragma once

#include <cstdint>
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

    bool hasTarget() const { return !follow.empty() || !lookAt.empty(); }
    static const TypeDescriptor& descriptor();
};

}  // namespace covey
