// Bounds that wrap make space repeat, and each agent then has an image in every copy of the box. Another sees only the
// nearest of those: the minimum-image convention (Allen and Tildesley, 1987). What is outside the box has no images.

#pragma once

#include <algorithm>
#include <optional>

#include "core/base/math/vec.h"

namespace covey {

class PeriodicBox {
public:
    /// An axis along which `size` is 0 does not repeat.
    PeriodicBox(Vec3 center, Vec3 size) : center_(center), size_(size) {}

    Vec3 size() const { return size_; }
    bool contains(Vec3 point) const { return distanceToWall(point) >= 0; }

    /// To the nearest wall that repeats. It is below 0 outside.
    float distanceToWall(Vec3 point) const {
        float least = everywhere;
        for (int axis = 0; axis < 3; ++axis)
            if (size_[axis] > 0) least = std::min(least, distanceToWall(point, axis));
        return least;
    }

    /// What takes `other` to its image that is nearest to `asker`.
    Vec3 shiftOf(Vec3 asker, Vec3 other) const {
        Vec3 shift(0);
        for (int axis = 0; axis < 3; ++axis) {
            if (other[axis] < asker[axis] - size_[axis] / 2) shift[axis] = size_[axis];
            if (other[axis] > asker[axis] + size_[axis] / 2) shift[axis] = -size_[axis];
        }
        return shift != Vec3(0) && contains(asker) && contains(other) ? shift : Vec3(0);
    }

    /// Calls `visit` with each shift but zero that an image closer than `distance` can have. There are seven at most.
    template <class Visit>
    void forEachShift(Vec3 asker, float distance, const Visit& visit) const {
        unsigned nearWalls = 0;
        Vec3 across(0);
        for (int axis = 0; axis < 3; ++axis) {
            if (size_[axis] > 0 && distanceToWall(asker, axis) <= distance) nearWalls |= 1U << unsigned(axis);
            across[axis] = asker[axis] > center_[axis] ? size_[axis] : -size_[axis];
        }
        for (unsigned walls = nearWalls; walls != 0; walls = (walls - 1) & nearWalls)
            visit(across * Vec3(walls & 1U, (walls >> 1U) & 1U, walls >> 2U));
    }

    bool operator==(const PeriodicBox&) const = default;

private:
    float distanceToWall(Vec3 point, int axis) const {
        return std::min(point[axis] - (center_[axis] - size_[axis] / 2), center_[axis] + size_[axis] / 2 - point[axis]);
    }

    Vec3 center_;
    Vec3 size_;
};

/// The image of `other` that `asker` sees. Without a box it is `other` itself.
inline Vec3 nearestImage(const std::optional<PeriodicBox>& box, Vec3 asker, Vec3 other) {
    return box ? other + box->shiftOf(asker, other) : other;
}

}  // namespace covey
