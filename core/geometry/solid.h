#pragma once

#include <optional>

#include "core/base/math/aabb.h"
#include "core/scene/components/solids.h"

namespace covey {

/// A box, sphere or cylinder in the world, turned, stretched or sheared in any way. Its surface is not part of it.
class Solid {
public:
    /// Nothing for a mesh, or if the placement flattens it to a line or a point. One flattened to a sheet gets a little
    /// thickness.
    static std::optional<Solid> placed(const SolidForm& form, const AffineTransform& placement);

    /// Thicker by `margin` on every side, but only along the `axes` that are 1: a walker is not pushed off a floor.
    Solid grown(float margin, Vec3 axes) const;
    /// The same, less the part of a box's square edge or corner that faces `viewer`. So a body that moves a little at a
    /// time slides round it as round a curve.
    Solid rounded(float margin, Vec3 axes, Vec3 viewer) const;
    Aabb bounds() const;
    Vec3 center() const { return center_; }
    bool contains(Vec3 point) const;

    struct Hit {
        float share;  ///< Of the move, from 0 to 1.
        Vec3 normal;  ///< A unit vector, outward.
    };
    /// Where a move from outside first enters it.
    std::optional<Hit> sweep(Vec3 from, Vec3 move) const;
    bool blocks(Vec3 from, Vec3 move) const;
    class Sightlines;

    struct Exit {
        float distance;
        Vec3 direction;
    };
    /// A short way out along the `axes`, for a point inside. One that ends in `preferred` is taken if there is any.
    Exit exitFrom(Vec3 point, Vec3 axes, const Aabb* preferred = nullptr) const;

    /// About how far a point is outside, below 0 if it is inside, and which way is out. Nothing beyond `reach`.
    std::optional<Exit> gapTo(Vec3 point, float reach) const;

private:
    /// The part of a line that is inside, in shares of its direction.
    struct Stretch {
        float enter;
        float leave;
        int face;  ///< The axis of the flat face that it enters by, -1 for the curved one, or `bevelFace`.
    };

    static constexpr int bevelFace = 3;

    Vec3 toLocal(Vec3 offset) const {
        return {glm::dot(faces_.x, offset), glm::dot(faces_.y, offset), glm::dot(faces_.z, offset)};
    }
    std::optional<Stretch> stretchOf(Vec3 from, Vec3 direction) const;
    Vec3 normalAt(Vec3 point, int face) const;

    Vec3 center_{0};
    AffineTransform faces_;  ///< Its axes are the unit normals of the box around it, so local coordinates are meters.
    Vec3 half_{0};
    Vec3 round_{0};  ///< 1 for each local axis along which it is curved.
    /// A plane that cuts off an edge or a corner: its outward unit normal, or zero, and its distance from the center.
    Vec3 bevel_{0};
    float bevelLevel_ = 1;
};

/// `Solid::blocks` for many moves from one point. It has no branch, so that SIMD can test them at once.
class Solid::Sightlines {
public:
    /// The solid is not one that has been `rounded`.
    Sightlines(const Solid& solid, Vec3 from);

    bool isBlocked(Vec3 move) const {
        const Vec3 round = solid_.round_;
        const Vec3 step = solid_.toLocal(move) / solid_.half_;
        const float stepSquared = lengthSquared(step * round);
        const float closest = -glm::dot(start_ * round, step) / stepSquared;
        const float room = 1 - lengthSquared((start_ + step * closest) * round);
        const float halfLength = std::sqrt(room / stepSquared);
        // A line that misses enters never.
        const float curvedEnter = room > 0 ? closest - halfLength : everywhere;

        float enter = stepSquared > 1e-30F ? curvedEnter : straightEnter_;
        float leave = stepSquared > 1e-30F ? closest + halfLength : everywhere;
        const auto cutByFaces = [&](float level, float start, float along, float parallelEnter) {
            const float side = std::copysign(level, along);
            enter = glm::max(enter, along != 0 ? (-side - start) / along : parallelEnter);
            leave = glm::min(leave, along != 0 ? (side - start) / along : everywhere);
        };
        cutByFaces(levels_.x, start_.x, step.x, parallelEnter_.x);
        cutByFaces(levels_.y, start_.y, step.y, parallelEnter_.y);
        cutByFaces(levels_.z, start_.z, step.z, parallelEnter_.z);
        return (enter <= leave ? enter : everywhere) < (enter + leave > 0 ? farthest_ : -everywhere);
    }

private:
    Solid solid_;
    Vec3 start_;
    Vec3 levels_;  ///< Of the flat faces: 1, or infinite along an axis that has none.
    // When one enters that does not cross the flat faces of an axis, or the curved face.
    Vec3 parallelEnter_;
    float straightEnter_;
    float farthest_;  ///< The share of a move before which it has to enter.
};

}  // namespace covey
