#pragma once

#include <utility>
#include <vector>

#include "core/base/math/affine_transform.h"
#include "core/base/math/waypoint.h"

namespace covey {

struct TypeDescriptor;

/// A path where it is placed, as straight pieces of some length each. A closed one ends on its first point.
struct Corridor {
    std::vector<Vec3> line;
    std::vector<float> radii;  ///< At each point of the line.
    /// For each point at which followers wait, its position in the line and the seconds. They are in order.
    std::vector<std::pair<std::size_t, float>> waits;

    /// For those who travel it the other way.
    void reverse();
    void clear() {
        line.clear();
        radii.clear();
        waits.clear();
    }
};

struct Path {
    std::vector<Waypoint> points;
    float radius = 1;
    bool closed = false;
    bool smooth = false;

    Corridor corridor(const AffineTransform& placement) const {
        Corridor result;
        Corridor scratch;
        fillCorridor(placement, result, scratch);
        return result;
    }
    /// The same, in memory that is used again.
    void fillCorridor(const AffineTransform& placement, Corridor& result, Corridor& scratch) const;
    std::vector<Vec3> polyline(const AffineTransform& placement) const { return corridor(placement).line; }

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
