#pragma once

#include <string_view>
#include <vector>
#include "core/base/vec.h"
#include "core/sim/member_id.h"

namespace covey {

/// Notes what pushes one member in a tick.
struct Probe {
    struct Push {
        std::string_view label;
        Vec3 added;  ///< To its acceleration before that is cut or, under Blend::Direction, to its sum of directions.
    };

    MemberId member;
    std::vector<Push> pushes;
};

}  // namespace covey
