#pragma once

#include <span>

#include "core/sim/context/solids_in_place.h"

namespace covey {

/// A walker looks this far down for the ground, in meters.
inline constexpr float deepestDrop = 1000;

struct Ground {
    float height = 0;
    Vec3 normal = worldUp;

    /// The top of the first of them straight below a point.
    static std::optional<Ground> surfaceBelow(std::span<const PlacedObstacle* const> obstacles, Vec3 point) {
        // A short ray first: the ground is nearly always just below, and a long one would lose digits.
        for (const float depth : {4.F, deepestDrop})
            if (const std::optional<Solid::Hit> hit = sweepAll(obstacles, point, worldUp * -depth))
                return Ground{point.y - depth * hit->share, hit->normal};
        return std::nullopt;
    }

    /// The same, or else the floor at height 0.
    static Ground under(std::span<const PlacedObstacle* const> obstacles, Vec3 point) {
        return surfaceBelow(obstacles, point).value_or(Ground{});
    }
};

}  // namespace covey
