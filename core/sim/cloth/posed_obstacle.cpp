#include "core/sim/cloth/posed_obstacle.h"

#include <algorithm>
#include <cmath>

namespace covey {
namespace {

bool isFinite(const AffineTransform& map) { return std::isfinite(map.meanScale() + lengthSquared(map.origin)); }

}  // namespace

std::optional<PosedObstacle> PosedObstacle::at(const PlacedObstacle& obstacle, float share, float dt) {
    PosedObstacle posed;
    posed.obstacle_ = &obstacle;
    posed.form_ = obstacle.mesh ? ConvexSolid{SolidShape::Mesh, obstacle.mesh->placement()} : obstacle.form;
    posed.bounds_ = obstacle.bounds;
    if (!obstacle.motion) return posed;
    const AffineTransform back = obstacle.motion->inverse();
    // One that ends flat stands still there.
    if (!isFinite(back)) return posed;

    const AffineTransform same;
    const AffineTransform move{same.x - back.x, same.y - back.y, same.z - back.z, -back.origin};
    const float left = 1 - share;
    posed.moves_ = true;
    posed.velocity_ = {move.x / dt, move.y / dt, move.z / dt, move.origin / dt};
    posed.fromEnd_ = {same.x - move.x * left, same.y - move.y * left, same.z - move.z * left, -move.origin * left};
    posed.toEnd_ = posed.fromEnd_.inverse();
    posed.form_.frame = posed.fromEnd_ * posed.form_.frame;
    posed.bounds_ = (obstacle.mesh ? obstacle.mesh->bounds() : obstacle.solid.bounds()).placed(posed.fromEnd_);
    return isFinite(posed.toEnd_) ? std::optional(posed) : std::nullopt;
}

Vec3 PosedObstacle::normalFromEnd(Vec3 normal) const {
    if (!moves_) return normal;
    return unitOr({glm::dot(toEnd_.x, normal), glm::dot(toEnd_.y, normal), glm::dot(toEnd_.z, normal)}, normal);
}

float PosedObstacle::topSpeed() const {
    float most = 0;
    for (int corner = 0; moves_ && corner < 8; ++corner) {
        const Vec3 side(corner % 2, corner / 2 % 2, int(corner >= 4));
        most = std::max(most, glm::length(velocityAt(glm::mix(bounds_.low, bounds_.high, side))));
    }
    return most;
}

bool PosedObstacle::isNear(const Aabb& box, float reach) const {
    if (!bounds_.overlaps(box.grown(reach))) return false;
    const std::optional<PlacedMesh>& mesh = obstacle_->mesh;
    return !mesh || mesh->clearance(toEnd(box.center())) < reach + glm::distance(box.low, box.high) / 2;
}

std::optional<Solid::Exit> PosedObstacle::gapTo(Vec3 point, float reach) const {
    if (!bounds_.overlaps(Aabb{point, point}.grown(reach))) return std::nullopt;
    std::optional<Solid::Exit> gap = obstacle_->gapTo(toEnd(point), reach);
    if (gap) gap->direction = normalFromEnd(gap->direction);
    return gap;
}

}  // namespace covey
