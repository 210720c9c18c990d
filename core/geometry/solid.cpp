// Boxes, ellipsoids and cylinders under any affine transform. A query is taken into the space where the shape has unit
// size. There a ray meets flat faces by the slab method (Kay and Kajiya, 1986) and round ones by a quadratic.
// `contains` and `sweep` agree on every point.

#include "core/geometry/solid.h"

#include <algorithm>
#include <limits>

namespace covey {
namespace {

constexpr float thinnestHalf = 5e-4F;
constexpr float endless = std::numeric_limits<float>::infinity();

}  // namespace

std::optional<Solid> Solid::placed(const SolidForm& form, const AffineTransform& placement) {
    const Vec3 x = unitOr(placement.x, unitOr(glm::cross(placement.y, placement.z), Vec3(0)));
    const Vec3 y = unitOr(placement.y, unitOr(glm::cross(placement.z, placement.x), Vec3(0)));
    const Vec3 z = unitOr(placement.z, unitOr(glm::cross(placement.x, placement.y), Vec3(0)));
    if (form.shape == SolidShape::Mesh || std::abs(glm::dot(x, glm::cross(y, z))) < 1e-6F) return std::nullopt;
    Solid solid;
    solid.center_ = placement.origin;
    solid.faces_ = {glm::normalize(glm::cross(y, z)), glm::normalize(glm::cross(z, x)),
                    glm::normalize(glm::cross(x, y))};
    solid.half_ = glm::max(glm::abs(solid.toLocal(placement.vector(form.size / 2.F))), thinnestHalf);
    if (form.shape != SolidShape::Box) solid.round_ = {1, form.shape == SolidShape::Sphere ? 1 : 0, 1};
    return solid;
}

Solid Solid::grown(float margin, Vec3 axes) const {
    const Vec3 freedom{glm::length(faces_.x * axes), glm::length(faces_.y * axes), glm::length(faces_.z * axes)};
    Solid result = *this;
    // A face that lies in the agent's plane gives a little, so that rounding does not put one that stands on it inside.
    result.half_ += freedom * margin - (1.F - freedom) * (thinnestHalf / 2);
    return result;
}

Solid Solid::rounded(float margin, Vec3 axes, Vec3 viewer) const {
    Solid result = grown(margin, axes);
    if (round_ != Vec3(0)) return result;
    const Vec3 local = toLocal(viewer - center_);
    const Vec3 beyond = local - glm::clamp(local, -half_, half_);
    if (int(beyond.x != 0) + int(beyond.y != 0) + int(beyond.z != 0) < 2) return result;
    result.bevel_ = unitOr(faces_.vector(beyond) * axes, Vec3(0));
    if (result.bevel_ != Vec3(0))
        result.bevelLevel_ = glm::dot(glm::abs(faces_.inverse().vector(result.bevel_)), half_) + margin;
    return result;
}

Aabb Solid::bounds() const {
    // Row i of the inverse holds the world's axis i in local terms.
    const AffineTransform edges = faces_.inverse();
    const Vec3 reach{glm::dot(glm::abs(edges.x), half_), glm::dot(glm::abs(edges.y), half_),
                     glm::dot(glm::abs(edges.z), half_)};
    return {center_ - reach, center_ + reach};
}

bool Solid::contains(Vec3 point) const {
    const Vec3 unit = glm::abs(toLocal(point - center_)) / half_;
    return std::max({unit.x, unit.y, unit.z, lengthSquared(unit * round_)}) < 1 &&
           glm::dot(point - center_, bevel_) < bevelLevel_;
}

std::optional<Solid::Stretch> Solid::stretchOf(Vec3 from, Vec3 direction) const {
    const Vec3 start = toLocal(from - center_) / half_;
    const Vec3 step = toLocal(direction) / half_;
    Stretch inside{-endless, endless, -1};
    if (const float stepSquared = lengthSquared(step * round_); stepSquared > 1e-30F) {
        // From the line's closest point to the middle, which keeps its digits where the usual discriminant does not.
        const float closest = -glm::dot(start * round_, step) / stepSquared;
        const float room = 1 - lengthSquared((start + step * closest) * round_);
        if (room <= 0) return std::nullopt;
        const float halfLength = std::sqrt(room / stepSquared);
        inside = {closest - halfLength, closest + halfLength, -1};
    } else if (lengthSquared(start * round_) >= 1) {
        return std::nullopt;
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (round_[axis] != 0) continue;
        if (step[axis] == 0 && std::abs(start[axis]) >= 1) return std::nullopt;
        if (step[axis] == 0) continue;
        const float side = std::copysign(1.F, step[axis]);
        if (const float enter = (-side - start[axis]) / step[axis]; enter > inside.enter)
            inside = {enter, inside.leave, axis};
        inside.leave = std::min(inside.leave, (side - start[axis]) / step[axis]);
    }
    if (bevel_ != Vec3(0)) {
        const float height = glm::dot(from - center_, bevel_) - bevelLevel_;
        const float rate = glm::dot(direction, bevel_);
        if (rate == 0 && height >= 0) return std::nullopt;
        if (rate < 0 && -height / rate > inside.enter) inside = {-height / rate, inside.leave, bevelFace};
        if (rate > 0) inside.leave = std::min(inside.leave, -height / rate);
    }
    return inside.enter <= inside.leave ? std::optional(inside) : std::nullopt;
}

Vec3 Solid::normalAt(Vec3 point, int face) const {
    if (face == bevelFace) return bevel_;
    const Vec3 local = toLocal(point - center_);
    Vec3 slope = local / half_ / half_ * round_;
    if (face >= 0) {
        slope = Vec3(0);
        slope[face] = local[face] < 0 ? -1 : 1;
    }
    const float steepest = std::max({std::abs(slope.x), std::abs(slope.y), std::abs(slope.z), 1e-30F});
    return unitOr(faces_.vector(slope / steepest), faces_.x);
}

std::optional<Solid::Hit> Solid::sweep(Vec3 from, Vec3 move) const {
    const std::optional<Stretch> inside = stretchOf(from, move);
    // `contains` has the last word on a start that rounding could put on either side.
    if (!inside || inside->enter >= 1 || inside->enter + inside->leave <= 0 || contains(from)) return std::nullopt;
    const float share = std::max(inside->enter, 0.F);
    const Vec3 normal = normalAt(from + move * share, inside->face);
    return Hit{share, glm::dot(normal, move) > 0 ? -normal : normal};
}

bool Solid::blocks(Vec3 from, Vec3 move) const {
    const std::optional<Stretch> inside = stretchOf(from, move);
    return inside && inside->enter < 1 && inside->enter + inside->leave > 0 && !contains(from);
}

Solid::Sightlines::Sightlines(const Solid& solid, Vec3 from)
    : solid_(solid),
      start_(solid.toLocal(from - solid.center_) / solid.half_),
      straightEnter_(lengthSquared(start_ * solid.round_) < 1 ? -endless : endless),
      farthest_(solid.contains(from) ? -endless : 1) {
    for (int axis = 0; axis < 3; ++axis) {
        levels_[axis] = solid.round_[axis] == 0 ? 1 : endless;
        parallelEnter_[axis] = std::abs(start_[axis]) < levels_[axis] ? -endless : endless;
    }
}

std::optional<Solid::Exit> Solid::gapTo(Vec3 point, float reach) const {
    const Solid shell = rounded(reach, Vec3(1), point);
    if (!shell.contains(point)) return std::nullopt;
    const Exit exit = shell.exitFrom(point, Vec3(1));
    return Exit{reach - exit.distance, exit.direction};
}

Solid::Exit Solid::exitFrom(Vec3 point, Vec3 axes, const Aabb* preferred) const {
    Exit best{endless, Vec3(0)};
    bool isPreferred = false;
    const auto offer = [&](Vec3 normal) {
        if (lengthSquared(normal * axes) < 1e-8F) return;
        const Vec3 direction = glm::normalize(normal * axes);
        const std::optional<Stretch> inside = stretchOf(point, direction);
        const float distance = inside ? std::max(inside->leave, 0.F) : 0;
        const Vec3 end = point + direction * distance;
        const bool endsWell = !preferred || (glm::clamp(end, preferred->low, preferred->high) - end) * axes == Vec3(0);
        if (endsWell == isPreferred ? distance >= best.distance : isPreferred) return;
        best = {distance, direction};
        isPreferred = endsWell;
    };
    offer(bevel_);
    if (round_ != Vec3(0)) offer(normalAt(point, -1));
    for (int face = 0; face < 3; ++face)
        if (round_[face] == 0 || !isPreferred) offer(normalAt(point, face));
    for (int face = 0; face < 3 && !isPreferred; ++face) offer(-normalAt(point, face));
    return best;
}

}  // namespace covey
