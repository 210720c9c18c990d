#pragma once

#include <vector>

#include "core/base/placement.h"

namespace covey {

struct Table;

struct Path {
    std::vector<Vec3> points;
    float radius = 1;
    bool closed = false;
    bool smooth = false;

    /// The line that agents follow, as straight pieces of some length each. A closed one ends on its first point.
    std::vector<Vec3> polyline(const Placement& placement) const;

    static const Table& table();
};

}  // namespace covey
