#pragma once

#include <cstdint>
#include <vector>

#include "core/base/math/vec.h"

namespace covey {

/// Flat-shaded, two-sided triangles. At phase t of its beat, a vertex is at `position` + `swing` * sin(t - `lag`).
struct Mesh {
    struct Vertex {
        Vec3 position{0};
        Vec3 swing{0};
        float lag = 0;    ///< Radians.
        float shade = 1;  ///< Multiplies the color.
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;
    float beatsPerSecond = 0;
};

}  // namespace covey
