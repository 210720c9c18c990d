#pragma once

#include <string>
#include <vector>

#include "core/base/math/affine_transform.h"

namespace covey {

struct TypeDescriptor;

/// Letters in the entity's XY plane, centered on its origin and read from +Z.
struct Text {
    /// No more characters are allowed.
    static constexpr std::size_t longest = 1000;

    std::string value = "COVEY";
    float size = 10;
    float thickness = 0.14F;
    float spacing = 0.25F;

    /// The middle lines of its letters, for a `size` of 1. A line of one point is a dot.
    std::vector<std::vector<Vec2>> strokes() const;
    /// The same, in the world.
    std::vector<std::vector<Vec3>> polylines(const AffineTransform& placement) const;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
