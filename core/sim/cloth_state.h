#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/math/affine_transform.h"

namespace covey {

struct Cloth;

/// The running state of one cloth, by vertex and in the world.
struct ClothState {
    /// Flat and at rest.
    ClothState(const Cloth& cloth, const AffineTransform& placement);
    /// The same folds and motion, with another number of vertices.
    ClothState(const Cloth& cloth, const ClothState& other);

    /// Takes it along, as it is, to where its entity has jumped.
    void carryTo(const AffineTransform& placement);
    /// Whether every vertex is above height 0 just now.
    bool liesAboveGround() const;

    int columns;
    int rows;
    AffineTransform held;  ///< Where its entity was at the end of the last tick.
    std::vector<Vec3> position;
    std::vector<Vec3> before;  ///< The positions at the start of the last tick.
    std::vector<Vec3> velocity;
    std::vector<Vec3> normal;
    bool isAboveGround = false;  ///< Whether it lay above it as it began or last jumped. Only then is the ground solid.
};

/// Values of a grid's vertices, row by row, for a grid of another size. A size is its columns and rows.
std::vector<Vec3> resampled(std::span<const Vec3> values, glm::ivec2 size, glm::ivec2 newSize);

/// Three vertices each, anticlockwise as the flat sheet is seen from +Z.
std::vector<std::uint32_t> trianglesOfGrid(int columns, int rows);

}  // namespace covey
