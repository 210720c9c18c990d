#pragma once

#include <optional>

#include "core/base/math/affine_transform.h"
#include "core/scene/components/camera.h"

namespace covey {

struct Ray {
    Vec3 origin{0};
    Vec3 direction{0, 0, -1};  ///< A unit vector.

    /// Where it meets the plane through `point`, if that is ahead.
    std::optional<Vec3> meet(Vec3 point, Vec3 normal) const;
    /// The point of the line through `point` that it passes closest to, unless the two are parallel.
    std::optional<Vec3> nearestOn(Vec3 point, Vec3 along) const {
        const Vec3 seen = across(along, direction);
        if (lengthSquared(seen) <= 1e-4F * lengthSquared(along)) return std::nullopt;
        return point + along * (glm::dot(origin - point, seen) / lengthSquared(seen));
    }
};

/// A camera and the picture that it fills. Pixels count from the top left.
struct View {
    AffineTransform eye;  ///< Rigid; it looks along its -Z.
    Camera lens;
    Vec2 size{1};

    /// The view from a camera entity, whose placement may be scaled.
    static View through(const AffineTransform& placement, const Camera& lens, Vec2 size);

    /// Whether it gives the same picture.
    bool isSameAs(const View& other) const {
        return eye == other.eye && size == other.size && lens.projection == other.lens.projection &&
               heightAt(1) == other.heightAt(1);
    }
    /// How far ahead of the eye the point is.
    float depthOf(Vec3 point) const { return glm::dot(eye.origin - point, eye.z); }
    /// How much of the world fits in the picture's height at that depth.
    float heightAt(float depth) const;
    float metersPerPixel(Vec3 point) const { return heightAt(depthOf(point)) / size.y; }
    /// Nothing if it is behind the eye.
    std::optional<Vec2> project(Vec3 point) const;
    Ray rayAt(Vec2 pixel) const;
};

}  // namespace covey
