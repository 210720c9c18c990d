#include "core/geometry/debug_lines.h"

#include <algorithm>
#include <utility>

#include "core/base/math/trig.h"
#include "core/geometry/view.h"
#include "core/scene/components/solids.h"

namespace covey {

DebugLines& DebugLines::pen(LineStyle lineStyle, float pixels) {
    lineStyle_ = lineStyle;
    pixels_ = pixels;
    return *this;
}

void DebugLines::polyline(std::span<const Vec3> points) {
    for (std::size_t i = 1; i < points.size(); ++i) line(points[i - 1], points[i]);
}

void DebugLines::arc(Vec3 center, Vec3 u, Vec3 v, float degrees, float degreesApart) {
    const int sides = 1 + int(degrees / degreesApart);
    const auto corner = [&](int side) {
        const SinCos turn = sinCosDegrees(degrees * (double(side) / sides - 0.5));
        return center + u * turn.cos + v * turn.sin;
    };
    Vec3 last = corner(0);
    for (int side = 1; side <= sides; ++side) {
        const Vec3 next = corner(side);
        line(std::exchange(last, next), next);
    }
}

void DebugLines::handle(Vec3 at) {
    pen(LineStyle::Selected, 12).dot(at);
    pen(LineStyle::Handle, 7).dot(at);
}

void DebugLines::arrow(Vec3 from, Vec3 to, const View& view) {
    constexpr int slices = 10;
    const float width = pixels_;
    const Vec3 seen = across(to - from, view.eye.z);
    const Vec3 head = (to - from) * std::min(13 * view.metersPerPixel(to) / std::max(glm::length(seen), 1e-9F), 1.F);
    line(from, to - head);
    for (int slice = 0; slice < slices; ++slice)
        pen(lineStyle_, float(slice + 1))
            .line(to - head * (float(slice) / slices), to - head * (float(slice + 1) / slices));
    pen(lineStyle_, width);
}

void DebugLines::box(const AffineTransform& space) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
            Vec3 from(-1);
            from[(axis + 1) % 3] = corner.x;
            from[(axis + 2) % 3] = corner.y;
            Vec3 to = from;
            to[axis] = 1;
            line(space.point(from), space.point(to));
        }
    }
}

void DebugLines::ball(const AffineTransform& space) {
    ellipse(space.origin, space.x, space.y);
    ellipse(space.origin, space.y, space.z);
    ellipse(space.origin, space.z, space.x);
}

void DebugLines::cylinder(const AffineTransform& space) {
    for (const Vec3 end : {space.y, -space.y}) ellipse(space.origin + end, space.x, space.z);
    for (const Vec3 side : {space.x, space.z, -space.x, -space.z})
        line(space.origin + side - space.y, space.origin + side + space.y);
}

void DebugLines::solid(const SolidForm& form, const AffineTransform& placement) {
    const AffineTransform space = placement * AffineTransform::from({}, {}, form.size / 2.F);
    if (form.shape == SolidShape::Box) box(space);
    if (form.shape == SolidShape::Sphere) ball(space);
    if (form.shape == SolidShape::Cylinder) cylinder(space);
}

void DebugLines::cone(Vec3 tip, Vec3 axis, float degrees, float length) {
    if (degrees >= 360) {
        ball(AffineTransform::from(tip, {}, Vec3(length)));
        return;
    }
    const SinCos half = sinCosDegrees(degrees / 2);
    const Vec3 center = tip + axis * (length * half.cos);
    const Vec3 u = anyPerpendicular(axis) * (length * half.sin);
    const Vec3 v = glm::cross(axis, u);
    ellipse(center, u, v);
    for (const Vec3 spoke : {u, v, -u, -v}) line(tip, center + spoke);
}

}  // namespace covey
