#pragma once

#include <vector>

#include <glm/vec4.hpp>

#include "core/base/math/vec.h"

namespace covey {

struct DrawList;

/// How many walkers stand on each square meter, on each level where there are any. It is a kernel density estimate:
/// each walker is spread over the four by four nodes of a grid around it, with a cubic B-spline.
struct DensityMap {
    /// A square of the grid. Its corners are in the order (0, 0), (1, 0), (0, 1), (1, 1) of X and Z.
    struct Cell {
        Vec2 corner{0};          ///< The X and Z of the first.
        glm::vec4 heights{0};    ///< Of the feet of those nearby.
        glm::vec4 densities{0};  ///< Walkers per square meter.
    };

    /// `hidden` says for each entity whether to leave its members out. It may be empty.
    static DensityMap of(const DrawList& list, const std::vector<bool>& hidden);

    float cellSize = 0;  ///< In meters. It is 0.75 among people, and 0 without walkers.
    float highest = 0;   ///< Of the densities.
    std::vector<Cell> cells;
};

}  // namespace covey
