#pragma once

#include <array>
#include <glm/vec4.hpp>

#include "core/base/color.h"
#include "core/base/math/affine_transform.h"

namespace covey {

/// One instance, laid out as the vertex shaders take it.
struct InstanceRow {
    InstanceRow(const AffineTransform& placement, const Color& tint, glm::vec4 custom)
        : matrix{{{placement.x.x, placement.y.x, placement.z.x, placement.origin.x},
                  {placement.x.y, placement.y.y, placement.z.y, placement.origin.y},
                  {placement.x.z, placement.y.z, placement.z.z, placement.origin.z}}},
          color(tint),
          data(custom) {}

    std::array<glm::vec4, 3> matrix;
    Color color;     ///< sRGB; the shaders convert it.
    glm::vec4 data;  ///< Each shader says what it means.
};

}  // namespace covey
