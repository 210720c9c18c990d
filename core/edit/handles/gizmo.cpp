#include "core/edit/handles/gizmo.h"

#include <glm/trigonometric.hpp>
#include "core/base/math/trig.h"

namespace covey {
namespace {

constexpr float handlePixels = 8;

float inSteps(float number, float step) { return std::round(number / step) * step; }

float pixelsToLine(Vec2 pixel, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const float share = glm::dot(pixel - from, along) / std::max(glm::dot(along, along), 1e-6F);
    return glm::distance(pixel, from + along * std::clamp(share, 0.F, 1.F));
}

}  // namespace

Gizmo::Gizmo(GizmoMode mode, const std::vector<Movable>& movables, bool isLocal, View view)
    : mode_(mode), view_(std::move(view)) {
    if (isLocal || mode == GizmoMode::Scale)
        axes_ = AffineTransform::from({}, transformOf(movables.front().place).rotation, Vec3(1));
    for (const Movable& movable : movables) axes_.origin += movable.middle / float(movables.size());
    size_ = pixels * view_.metersPerPixel(axes_.origin);
    towardEye_ = -view_.rayAt(view_.project(axes_.origin).value_or(Vec2(0))).direction;
}

std::vector<GizmoHandle> Gizmo::handles() const {
    if (view_.depthOf(axes_.origin) <= 0) return {};
    std::vector<GizmoHandle> shown;
    if (mode_ != GizmoMode::Rotate) shown.push_back({});
    for (int axis = 0; axis < 3; ++axis) {
        const float facing = std::abs(glm::dot(axisOf(axis), towardEye_));
        if (mode_ == GizmoMode::Rotate || facing < 0.98F) shown.push_back({GizmoHandle::Kind::Axis, axis});
        if (mode_ != GizmoMode::Rotate && facing > 0.2F) shown.push_back({GizmoHandle::Kind::Plane, axis});
    }
    return shown;
}

std::vector<Vec3> Gizmo::outlineOf(GizmoHandle handle) const {
    const Vec3 origin = axes_.origin;
    const Vec3 u = axisOf(handle.axis + 1) * size_;
    const Vec3 v = axisOf(handle.axis + 2) * size_;
    if (handle.kind == GizmoHandle::Kind::Center) return {origin, origin};
    if (handle.kind == GizmoHandle::Kind::Plane)
        return {origin + (u + v) * 0.3F, origin + u * 0.5F + v * 0.3F, origin + (u + v) * 0.5F,
                origin + u * 0.3F + v * 0.5F, origin + (u + v) * 0.3F};
    if (mode_ != GizmoMode::Rotate)
        return {origin + axisOf(handle.axis) * (size_ * 0.18F), origin + axisOf(handle.axis) * size_};
    // The near half of the ring or, if it faces the eye, all of it.
    const Vec3 near = across(towardEye_, axisOf(handle.axis));
    const Vec3 middle = unitOr(near, axisOf(handle.axis + 1)) * size_;
    const float sweep = glm::length(near) < 0.3F ? 360 : 200;
    std::vector<Vec3> arc;
    for (int corner = -20; corner <= 20; ++corner) {
        const SinCos turn = sinCosDegrees(sweep * float(corner) / 40);
        arc.push_back(origin + middle * turn.cos + glm::cross(axisOf(handle.axis), middle) * turn.sin);
    }
    return arc;
}

Vec3 Gizmo::pointOn(GizmoHandle handle) const {
    const std::vector<Vec3> outline = outlineOf(handle);
    if (handle.kind == GizmoHandle::Kind::Plane) return (outline[0] + outline[2]) / 2.F;
    return mode_ == GizmoMode::Rotate ? outline[outline.size() * 3 / 8] : outline.back();
}

std::optional<GizmoHandle> Gizmo::handleAt(Vec2 pixel) const {
    std::optional<GizmoHandle> nearest;
    float least = handlePixels;
    for (const GizmoHandle handle : handles()) {
        std::vector<Vec3> outline = outlineOf(handle);
        // A diagonal makes the inside of a plane's square count.
        if (handle.kind == GizmoHandle::Kind::Plane) outline.push_back(outline[2]);
        for (std::size_t at = 1; at < outline.size(); ++at) {
            const float miss = pixelsToLine(pixel, view_.project(outline[at - 1]).value_or(Vec2(-99)),
                                            view_.project(outline[at]).value_or(Vec2(-99)));
            if (miss >= least) continue;
            least = miss;
            nearest = handle;
        }
    }
    return nearest;
}

void Gizmo::draw(std::optional<GizmoHandle> lit, DebugLines& debugLines) const {
    if (mode_ == GizmoMode::Rotate && !handles().empty())
        debugLines.pen(LineStyle::Faint).ellipse(axes_.origin, view_.eye.x * size_, view_.eye.y * size_);
    for (const GizmoHandle handle : handles()) {
        const LineStyle own = handle.kind == GizmoHandle::Kind::Center ? LineStyle::Quiet
                                                                       : LineStyle(int(LineStyle::AxisX) + handle.axis);
        const LineStyle lineStyle = handle == lit ? LineStyle::Handle : own;
        const std::vector<Vec3> outline = outlineOf(handle);
        if (handle.kind == GizmoHandle::Kind::Center)
            debugLines.pen(lineStyle, 11).dot(axes_.origin);
        else if (handle.kind == GizmoHandle::Kind::Axis && mode_ == GizmoMode::Move)
            debugLines.pen(lineStyle, 2.5F).arrow(outline.front(), outline.back(), view_);
        else
            debugLines.pen(lineStyle, handle.kind == GizmoHandle::Kind::Axis ? 2.5F : 1.75F).polyline(outline);
        if (handle.kind == GizmoHandle::Kind::Axis && mode_ == GizmoMode::Scale)
            debugLines.pen(lineStyle, 11).dot(outline.back());
    }
}

std::optional<Vec3> Gizmo::reachAt(GizmoHandle handle, Vec2 pixel) const {
    const Ray ray = view_.rayAt(pixel);
    const std::optional<Vec3> point =
        handle.kind == GizmoHandle::Kind::Axis
            ? ray.nearestOn(axes_.origin, axisOf(handle.axis))
            : ray.meet(axes_.origin, handle.kind == GizmoHandle::Kind::Plane ? axisOf(handle.axis) : view_.eye.z);
    // Toward the horizon a pixel is a very long way.
    if (!point || view_.depthOf(*point) <= 0 || glm::distance(*point, axes_.origin) > 200 * size_) return std::nullopt;
    return *point - axes_.origin;
}

float Gizmo::degreesBetween(GizmoHandle handle, Vec2 from, Vec2 to) const {
    const Vec3 axis = axisOf(handle.axis);
    const std::optional<Vec3> start = reachAt({GizmoHandle::Kind::Plane, handle.axis}, from);
    const std::optional<Vec3> end = reachAt({GizmoHandle::Kind::Plane, handle.axis}, to);
    if (start && end && std::abs(glm::dot(axis, towardEye_)) > 0.25F)
        return glm::degrees(std::atan2(glm::dot(glm::cross(*start, *end), axis), glm::dot(*start, *end)));
    // Seen edge on, the ring's near side rolls under the pointer.
    const Vec3 drag = view_.eye.x * (to.x - from.x) + view_.eye.y * (from.y - to.y);
    return glm::degrees(glm::dot(drag, unitOr(glm::cross(axis, towardEye_), Vec3(0))) / pixels);
}

TransformChange Gizmo::dragged(GizmoHandle handle, Vec2 from, Vec2 to, bool snaps, const TransformChange& last) const {
    TransformChange change{.pivot = axes_.origin, .axis = axisOf(handle.axis)};
    if (mode_ == GizmoMode::Rotate) {
        change.degrees = inSteps(last.degrees + std::remainder(degreesBetween(handle, from, to) - last.degrees, 360.F),
                                 snaps ? degreeStep : 0.1F);
        return change;
    }
    const std::optional<Vec3> start = reachAt(handle, from);
    const std::optional<Vec3> end = reachAt(handle, to);
    if (!start || !end) return last;
    const float factor = handle.kind == GizmoHandle::Kind::Center
                             ? std::exp((to.x - from.x + from.y - to.y) / (2 * pixels))
                             : glm::dot(*end, *start) / std::max(lengthSquared(*start), 1e-12F);
    for (int axis = 0; axis < 3; ++axis) {
        if (handle.kind != GizmoHandle::Kind::Center &&
            (axis == handle.axis) != (handle.kind == GizmoHandle::Kind::Axis))
            continue;
        // Along the world's axes it snaps to the grid, and along others by whole steps.
        const float before = axes_.x.x == 1 && axes_.y.y == 1 ? axes_.origin[axis] : 0;
        const float move = glm::dot(*end - *start, axisOf(axis));
        if (mode_ == GizmoMode::Move)
            change.offset += axisOf(axis) * (snaps ? inSteps(before + move, meterStep) - before : move);
        else
            change.factors[axis] = snaps ? std::max(inSteps(factor, factorStep), factorStep) : std::max(factor, 0.01F);
    }
    return change;
}

}  // namespace covey
