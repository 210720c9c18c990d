#pragma once

#include <optional>

#include "core/sim/world/obstacle_set.h"

namespace covey {

/// An obstacle at a moment within a tick. Each of its points goes straight from where it was to where it will be.
class PosedObstacle {
public:
    /// `share` is how far through the tick of `dt` seconds it is. Nothing if the obstacle is flat just then.
    static std::optional<PosedObstacle> at(const PlacedObstacle& obstacle, float share, float dt);

    const PlacedObstacle& source() const { return *obstacle_; }
    bool moves() const { return moves_; }
    const Aabb& bounds() const { return bounds_; }
    /// Unless it is a mesh.
    const ConvexSolid& form() const { return form_; }
    /// For a mesh: from the space of its tree to the world.
    const AffineTransform& meshPlacement() const { return form_.frame; }

    /// Where a point that is fixed to it will be at the end of the tick, and the other way.
    Vec3 toEnd(Vec3 point) const { return moves_ ? toEnd_.point(point) : point; }
    Vec3 fromEnd(Vec3 point) const { return moves_ ? fromEnd_.point(point) : point; }
    Vec3 normalFromEnd(Vec3 normal) const;
    /// In m/s, of a point that is fixed to it.
    Vec3 velocityAt(Vec3 point) const { return moves_ ? velocity_.point(toEnd_.point(point)) : Vec3(0); }
    /// In m/s. No part of it is faster.
    float topSpeed() const;

    /// Whether it may come within `reach` of the box.
    bool isNear(const Aabb& box, float reach) const;
    std::optional<Solid::Exit> gapTo(Vec3 point, float reach) const;

private:
    const PlacedObstacle* obstacle_ = nullptr;
    bool moves_ = false;
    AffineTransform fromEnd_;
    AffineTransform toEnd_;
    AffineTransform velocity_;  ///< From a point at the end of the tick to its velocity.
    ConvexSolid form_;
    Aabb bounds_;
};

}  // namespace covey
