#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/placement.h"

namespace covey {

struct Cloth;

/// The running state of one cloth, by vertex and in the world.
struct Drape {
    /// Flat and at rest.
    Drape(const Cloth& cloth, const Placement& placement);
    /// The same folds and motion, with another number of vertices.
    Drape(const Cloth& cloth, const Drape& other);

    /// Takes it along, as it is, to where its entity has jumped.
    void carryTo(const Placement& placement);

    int columns;
    int rows;
    Placement held;  ///< Where its entity was at the end of the last tick.
    std::vector<Vec3> position;
    std::vector<Vec3> before;  ///< The positions at the start of the last tick.
    std::vector<Vec3> velocity;
    std::vector<Vec3> normal;
};

/// Values of a grid's vertices, row by row, for a grid of another size. A size is its columns and rows.
std::vector<Vec3> resampled(std::span<const Vec3> values, glm::ivec2 size, glm::ivec2 newSize);

/// Three vertices each, anticlockwise as the flat sheet is seen from +Z.
std::vector<std::uint32_t> trianglesOfGrid(int columns, int rows);

}  // namespace covey
