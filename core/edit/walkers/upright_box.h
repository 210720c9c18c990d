#pragma once

#include <array>
#include <optional>

#include "core/base/math/affine_transform.h"

namespace covey {

struct ResolvedEntity;
struct WalkerScale;

/// A box obstacle with a level top, however it is turned or scaled: a wall, a block or a floor.
struct UprightBox {
    AffineTransform place;
    Vec3 size{1};  ///< In its own space.
    // Which of its own axes is which. At first `along` is the longer of the level two.
    int along = 0;
    int up = 1;
    int through = 2;

    static std::optional<UprightBox> of(const ResolvedEntity& entity, const AffineTransform& place);

    /// Where one unit of an axis of its own goes in the world.
    Vec3 step(int axis) const { return std::array{place.x, place.y, place.z}.at(axis); }
    Vec3 direction(int axis) const { return glm::normalize(step(axis)); }
    float meters(int axis) const { return glm::length(step(axis)) * size[axis]; }
    /// In meters along each of its axes, from its middle.
    Vec3 offsetOf(Vec3 point) const;
    float bottom() const { return place.origin.y - meters(up) / 2; }
    float top() const { return place.origin.y + meters(up) / 2; }

    /// Whether it is too high to step onto.
    bool isTall(const WalkerScale& scale) const;
    /// Whether it is also too thin to be a floor.
    bool isWall(const WalkerScale& scale) const;
};

}  // namespace covey
