#pragma once

#include <glm/gtc/quaternion.hpp>
#include "core/base/math/affine_transform.h"

namespace covey {

/// A placement as other programs take it: scaled, then rotated, then moved.
struct Trs {
    /// A shear is lost, and a mirror becomes a negative X scale. The rotation's w is not negative.
    static Trs of(const AffineTransform& placement);
    static bool canHold(const AffineTransform& placement);
    /// This, carried by something of that size. However the carrier turns, the scale keeps its bits and needs no keys.
    Trs on(const AffineTransform& rigid, float size) const;

    AffineTransform affine() const;

    Vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    Vec3 scale{1};
};

}  // namespace covey
