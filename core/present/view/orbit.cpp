#include "core/present/view/orbit.h"

#include <algorithm>

#include <glm/trigonometric.hpp>

#include "core/present/view/extent.h"

namespace covey {
namespace {

constexpr float degreesPerPixel = 0.3F;
constexpr float framingMargin = 1.08F;
constexpr float nearest = 0.2F;
constexpr float farthest = 1e6F;

}  // namespace

Orbit Orbit::from(const View& view, float depth) {
    const AffineTransform& eye = view.eye;
    // Looking straight down, only its right-hand axis tells the yaw.
    return {eye.origin - eye.z * depth, glm::degrees(std::atan2(-eye.x.z, eye.x.x)),
            glm::degrees(std::asin(std::clamp(-eye.z.y, -1.F, 1.F))), depth, view.lens};
}

View Orbit::view(Vec2 size) const {
    AffineTransform eye = AffineTransform::from({}, {pitch, yaw, 0}, Vec3(1));
    eye.origin = target + eye.z * distance;
    return {eye, lens, size};
}

void Orbit::turn(Vec2 drag) {
    yaw = std::remainder(yaw - drag.x * degreesPerPixel, 360.F);
    pitch = std::clamp(pitch - drag.y * degreesPerPixel, -90.F, 90.F);
}

void Orbit::pan(Vec2 drag, Vec2 size) {
    const View seen = view(size);
    target += (seen.eye.y * drag.y - seen.eye.x * drag.x) * seen.metersPerPixel(target);
}

void Orbit::zoom(float factor) {
    const float next = std::clamp(distance * factor, nearest, farthest);
    lens.height *= next / distance;
    distance = next;
}

void Orbit::frame(const Extent& extent, Vec2 size) {
    if (extent.isEmpty()) return;
    target = extent.center();
    const View seen = view(size);
    const float spread = View{.lens = {Projection::Perspective, lens.fieldOfView}}.heightAt(1);
    float needed = 2;
    float height = 1;
    for (const Vec3 point : extent.outline()) {
        const Vec3 offset = point - target;
        const float span =
            2 * framingMargin *
            std::max(std::abs(glm::dot(offset, seen.eye.y)), std::abs(glm::dot(offset, seen.eye.x)) * size.y / size.x);
        height = std::max(height, span);
        needed = std::max(needed, span / spread + glm::dot(offset, seen.eye.z));
    }
    distance = std::min(needed, farthest);
    lens.height = height;
}

}  // namespace covey
