#pragma once

#include "core/base/placement.h"

namespace covey {

struct Table;

struct Transform {
    Vec3 position{0};
    Vec3 rotation{0};
    Vec3 scale{1};

    Placement placement() const { return Placement::from(position, rotation, scale); }

    static const Table& table();
};

}  // namespace covey
