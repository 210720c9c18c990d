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
    std::optional<float> focalLength;
    float sensorWidth = 36;
    float height = 10;
    std::string follow;
    std::string lookAt;
    float lag = 0.4F;
    float shutter = 0;
    std::optional<float> aperture;
    float focus = 10;
    std::string background;

    /// Half the height of the picture at a depth of 1 m, for a perspective camera. `aspect` is its width over its
    /// height. It has the same bits on every platform.
    float halfHeight(float aspect) const;
    /// The same camera, with the field of view that its focal length gives, if it has one.
    Camera withFieldOfView(float aspect) const;
    bool hasTarget() const { return !follow.empty() || !lookAt.empty(); }
    static const TypeDescriptor& descriptor();
};

}  // namespace covey
