#include "core/io/export/bake/trs.h"

namespace covey {

Trs Trs::of(const AffineTransform& placement) {
    const Vec3 front = unitOr(placement.z, unitOr(glm::cross(placement.x, placement.y), modelFront));
    // A thing may be flat along any axis.
    Vec3 up = across(unitOr(placement.y, unitOr(glm::cross(front, placement.x), worldUp)), front);
    up = lengthSquared(up) > 1e-6F ? glm::normalize(up) : anyPerpendicular(front);
    const Vec3 side = glm::cross(up, front);
    const Trs trs{placement.origin,
                  glm::quat_cast(glm::mat3(side, up, front)),
                  {glm::dot(placement.x, side), glm::dot(placement.y, up), glm::dot(placement.z, front)}};
    return trs.on({}, 1);
}

Trs Trs::on(const AffineTransform& rigid, float size) const {
    const glm::quat turn = glm::normalize(glm::quat_cast(glm::mat3(rigid.x, rigid.y, rigid.z)) * rotation);
    return {rigid.point(position * size) + 0.F, turn.w < 0 ? -turn : turn, scale * size};
}

AffineTransform Trs::affine() const {
    const glm::mat3 turn = glm::mat3_cast(rotation);
    return {turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z, position};
}

bool Trs::canHold(const AffineTransform& placement) {
    const auto isSquare = [](Vec3 a, Vec3 b) {
        return glm::dot(a, b) * glm::dot(a, b) <= 1e-6F * lengthSquared(a) * lengthSquared(b);
    };
    return isSquare(placement.x, placement.y) && isSquare(placement.y, placement.z) &&
           isSquare(placement.z, placement.x);
}

}  // namespace covey
