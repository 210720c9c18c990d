#pragma once

#include <array>

#include "core/scene/directing/frame_region.h"
#include "core/sim/world/world_state.h"

namespace covey {

/// The part of space that a camera sees in a region of its frame, as a tick begins.
class CameraFrame {
public:
    /// One of its four sides.
    struct Side {
        float gapTo(Vec3 point) const { return glm::dot(point - origin, inward); }

        Vec3 origin{0};
        Vec3 inward{0};  ///< A unit vector.
        bool isEdgeOfPicture = false;
    };

    /// With `isAhead`, it is where the camera will be at the end of the tick, if it goes on as it does.
    CameraFrame(const WorldState& world, EntityIndex camera, const FrameRegion& region, bool isAhead = false);

    /// Left, right, bottom and top.
    const std::array<Side, 4>& sides() const { return sides_; }
    bool contains(Vec3 point) const {
        return depthOf(point) > 0 &&
               std::ranges::all_of(sides_, [&](const Side& side) { return side.gapTo(point) >= 0; });
    }
    float depthOf(Vec3 point) const { return glm::dot(eye_.origin - point, eye_.z); }
    /// Where a point ahead of the eye is in the whole frame, from 0 to 1, from its bottom left.
    Vec2 placeOf(Vec3 point) const;
    /// The region's corners at a depth, and the first again.
    std::array<Vec3, 5> outlineAt(float depth) const;

private:
    Vec3 pointAt(Vec2 place, float depth) const;

    AffineTransform eye_;
    Vec2 half_{0};  ///< Of the frame's size at a depth of 1 m.
    bool isOrthographic_;
    Vec2 low_;
    Vec2 high_;
    std::array<Side, 4> sides_;
};

}  // namespace covey
