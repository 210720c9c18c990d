#include "core/edit/walkers/upright_box.h"

#include <cmath>
#include <utility>

#include "core/edit/walkers/walker_scale.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {

std::optional<UprightBox> UprightBox::of(const ResolvedEntity& entity, const AffineTransform& place) {
    const std::optional<Obstacle>& obstacle = entity->obstacle;
    if (!obstacle || obstacle->shape != SolidShape::Box || !std::isfinite(place.inverse().meanScale()))
        return std::nullopt;
    for (int up = 0; up < 3; ++up) {
        UprightBox box{place, obstacle->size, (up + 2) % 3, up, (up + 1) % 3};
        // The sine of about a degree.
        constexpr float lean = 0.02F;
        if (std::abs(box.direction(box.along).y) > lean || std::abs(box.direction(box.through).y) > lean) continue;
        if (box.meters(box.through) > box.meters(box.along)) std::swap(box.along, box.through);
        return box;
    }
    return std::nullopt;
}

Vec3 UprightBox::offsetOf(Vec3 point) const {
    return place.inverse().point(point) * Vec3(glm::length(place.x), glm::length(place.y), glm::length(place.z));
}

bool UprightBox::isTall(const WalkerScale& scale) const { return meters(up) > scale.height / 4; }

bool UprightBox::isWall(const WalkerScale& scale) const {
    return isTall(scale) && meters(through) < 0.75F * scale.doorWidth();
}

}  // namespace covey
