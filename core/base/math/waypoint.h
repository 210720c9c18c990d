#pragma once

#include <optional>
#include "core/base/math/vec.h"

namespace covey {

/// A point of a path.
struct Waypoint {
    Vec3 position{0};
    std::optional<float> radius;  ///< Nothing if it has the path's own.
    float wait = 0;               ///< Seconds for which a follower stands there.
};

}  // namespace covey
