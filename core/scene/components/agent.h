#pragma once

#include <cstdint>
#include <optional>

#include "core/base/math/vec.h"

namespace covey {

struct TypeDescriptor;

enum class Plane : std::uint8_t { None, Xz, Xy };

struct Agent {
    float mass = 1;
    float radius = 0.25F;
    float minSpeed = 0;
    float maxSpeed = 5;
    float maxAcceleration = 10;
    std::optional<float> maxTurnRate;
    Vec3 velocity{0};
    Plane plane = Plane::None;
    bool solid = false;
    bool collides = true;
    bool walks = false;
    std::optional<float> height;
    float stepHeight = 0.35F;
    float maxSlope = 45;
    float timeGap = 0.4F;
    std::optional<float> jamDensity;
    float company = 0;
    float banking = 1;
    float gravity = 0;
    float drag = 0;
    float bounce = 0;
    float wind = 0.3F;
    float speedVariation = 0;
    float sizeVariation = 0;

    bool isWalker() const { return walks && plane == Plane::Xz; }
    /// 1 for each axis along which it can move, 0 for the one that its plane holds.
    Vec3 freeAxes() const { return {1, plane == Plane::Xz ? 0 : 1, plane == Plane::Xy ? 0 : 1}; }
    /// Where its back points in level flight. In the XY plane that is toward the viewer.
    Vec3 levelUp() const { return plane == Plane::Xy ? modelFront : worldUp; }

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
