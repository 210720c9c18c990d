#pragma once

#include "core/sim/frame.h"

namespace covey {

/// What some flocks are like as a whole. It looks at a few hundred members, however many there are.
struct FlockMeasures {
    /// Entities without members are passed over.
    FlockMeasures(const Frame& frame, std::span<const EntityIndex> entities);

    std::size_t count = 0;
    Vec3 center{0};
    float speed = 0;  ///< The members' mean, in m/s.
    /// Round a typical member, the members in a cubic meter or, if they keep to a plane, in a square one. It is 0 for
    /// fewer than three.
    float density = 0;
};

}  // namespace covey
