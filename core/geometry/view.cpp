#include "core/geometry/view.h"

#include <glm/trigonometric.hpp>

namespace covey {

std::optional<Vec3> Ray::meet(Vec3 point, Vec3 normal) const {
    const float approach = glm::dot(direction, normal);
    if (std::abs(approach) < 1e-4F) return std::nullopt;
    const float distance = glm::dot(point - origin, normal) / approach;
    return distance > 0 ? std::optional(origin + direction * distance) : std::nullopt;
}

View View::through(const AffineTransform& placement, const Camera& lens, Vec2 size) {
    const Vec3 back = unitOr(placement.z, modelFront);
    return {AffineTransform::facing(placement.origin, back, unitOr(across(placement.y, back), anyPerpendicular(back))),
            lens, size};
}

float View::heightAt(float depth) const {
    if (lens.projection == Projection::Orthographic) return lens.height;
    return 2 * depth * std::tan(glm::radians(lens.fieldOfView) / 2);
}

std::optional<Vec2> View::project(Vec3 point) const {
    if (depthOf(point) <= 0) return std::nullopt;
    const Vec3 offset = point - eye.origin;
    return size / 2.F + Vec2(glm::dot(offset, eye.x), -glm::dot(offset, eye.y)) / metersPerPixel(point);
}

Ray View::rayAt(Vec2 pixel) const {
    const Vec2 offset = (pixel - size / 2.F) * (heightAt(1) / size.y);
    const Vec3 aside = eye.x * offset.x - eye.y * offset.y;
    if (lens.projection == Projection::Orthographic) return {eye.origin + aside, -eye.z};
    return {eye.origin, glm::normalize(aside - eye.z)};
}

}  // namespace covey
