#pragma once

#include <glm/gtc/quaternion.hpp>
#include "core/base/placement.h"

namespace covey {

/// A placement as other programs take it: scaled, then rotated, then moved.
struct Stance {
    /// A shear is lost, and a mirror becomes a negative X scale. The rotation's w is not negative.
    static Stance of(const Placement& placement);
    static bool canHold(const Placement& placement);
    /// This, carried by something of that size. However the carrier turns, the scale keeps its bits and needs no keys.
    Stance on(const Placement& rigid, float size) const;

    Vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    Vec3 scale{1};
};

}  // namespace covey
