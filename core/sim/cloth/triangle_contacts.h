#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "core/sim/cloth/posed_obstacle.h"
#include "core/sim/cloth_grid.h"

namespace covey {

/// A plane between a triangle of cloth and an obstacle. While its vertices stay in front, the two do not meet.
struct SeparatingPlane {
    std::array<std::size_t, 3> cells{};
    Vec3 normal{0};
    float level = 0;  ///< Of dot(normal, position), at the end of the round.
    float speed = 0;  ///< In m/s along the normal.
};

/// What keeps the edges and faces of a cloth from obstacles, for one round.
struct TriangleContacts {
    std::vector<ClothContact> contacts;
    std::vector<SeparatingPlane> planes;

    /// Adds those of the two triangles to the right of a cell and below it, with whatever of the obstacle is within
    /// `reach` meters. `owners` has, by cell, the obstacle that the vertex's own plane stands for.
    void addSquare(ClothGrid& grid, std::size_t cell, std::span<const PosedObstacle* const> owners,
                   const PosedObstacle& obstacle, float reach);
};

}  // namespace covey
