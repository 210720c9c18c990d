#pragma once

#include <span>

#include "core/sim/context/solids_in_place.h"

namespace covey {

struct Gait;

/// A walker looks this far down for the ground, in meters.
inline constexpr float deepestDrop = 1000;

struct Ground {
    float height = 0;
    Vec3 normal = worldUp;

    /// The top of the first of them straight below a point.
    static std::optional<Ground> surfaceBelow(std::span<const PlacedObstacle* const> obstacles, Vec3 point);
    /// The same, or else the floor at height 0.
    static Ground under(std::span<const PlacedObstacle* const> obstacles, Vec3 point) {
        return surfaceBelow(obstacles, point).value_or(Ground{});
    }
};

/// The ground that a walker stands on after a level move from where its `feet` are. Nothing if it cannot climb there,
/// or if that is a drop and it does not take those.
std::optional<Ground> groundAfter(std::span<const PlacedObstacle* const> obstacles, Vec3 feet, Vec3 move,
                                  const Gait& gait, float radius, bool takesDrops);

/// The height of the terrain that a point is under, if any: a mesh that is a single sheet there, and is much wider than
/// it is high, as a roof is not.
std::optional<float> terrainOver(const Obstacles& obstacles, Vec3 point, float radius);

/// The height at which a walker stands that is put at `position`: on the ground below it or, if it is sunk in a floor
/// or under terrain, on top of that. `near` is working memory.
float groundAtBirth(const SolidsInPlace& solids, EntityIndex entity, Vec3 position, const Gait& gait, float radius,
                    std::vector<const PlacedObstacle*>& near);

}  // namespace covey
