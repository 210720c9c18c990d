#include "core/sim/loop/track_obstacles.h"

#include "core/sim/collision/confine.h"

namespace covey {

TrackObstacles::TrackObstacles(const LoopRecording& recording, const RecordedFlock& flock, const LoopTrack& track)
    : recording_(&recording),
      flock_(&flock),
      track_(&track),
      axes_(flock.parameters.agent.freeAxes()),
      box_{Vec3(-everywhere), Vec3(everywhere)} {
    if (const std::optional<Bounds>& bounds = flock.parameters.bounds; bounds && !bounds->isPeriodic()) {
        box_ = allowedBy(flock.parameters.agent, *bounds, flock.boundsCenter);
        const auto isWithin = [&](const Knot& knot) { return box_.grown(track.radius).squaredTo(knot.position) == 0; };
        if (std::ranges::all_of(track.knots, isWithin)) roundAxes_ = roundAxesOf(flock.parameters, *bounds);
    }
    box_.low.y = std::max(box_.low.y, flock.floor);
    // Bounds may move, and a member may begin outside them.
    for (const Knot& knot : track.knots) box_ = box_.joined({knot.position, knot.position});
}

Vec3 TrackObstacles::inBounds(Vec3 point) const {
    point = glm::clamp(point, box_.low, box_.high);
    if (roundAxes_ == Vec3(0)) return point;
    const RoundWall wall(point - box_.center(), (box_.high - box_.low) / 2.F, roundAxes_);
    return wall.gap < 0 ? point + wall.outward * wall.gap : point;
}

const PlacedObstacle* TrackObstacles::blockerOf(std::size_t knot, Vec3 from, Vec3 move) const {
    from = flock_->wrapped(from);
    const PlacedObstacle* first = nullptr;
    obstaclesAt(knot).forEach(Aabb::around(from, from + move), [&](const PlacedObstacle& obstacle) {
        if (obstacle.carrier == flock_->entity || (first && first->rank() < obstacle.rank())) return;
        if (obstacle.mesh ? obstacle.mesh->blocks(from, move)
                          : obstacle.solid.contains(from) || obstacle.solid.blocks(from, move))
            first = &obstacle;
    });
    return first;
}

const PlacedObstacle* TrackObstacles::blockerAfter(std::size_t knot, Vec3 shift) const {
    const Vec3 from = track_->pointAt(std::ptrdiff_t(knot));
    return blockerOf(knot, from + shift, track_->pointAt(std::ptrdiff_t(knot) + 1) - from);
}

Vec3 TrackObstacles::pushOf(std::size_t knot, Vec3 point, float margin, EntityIndex* nearest) const {
    point = flock_->wrapped(point);
    const PlacedObstacle* deepest = nullptr;
    Solid::Exit exit{margin, Vec3(0)};
    obstaclesAt(knot).forEach(Aabb{point, point}.grown(margin), [&](const PlacedObstacle& obstacle) {
        const std::optional<Solid::Exit> gap =
            obstacle.carrier == flock_->entity ? std::nullopt : obstacle.gapTo(point, margin);
        // One that keeps to a plane is not pushed off a floor.
        if (!gap || lengthSquared(gap->direction * axes_) < 0.5F) return;
        if (gap->distance < exit.distance ||
            (deepest && gap->distance == exit.distance && obstacle.rank() < deepest->rank()))
            std::tie(deepest, exit) = std::pair(&obstacle, *gap);
    });
    if (deepest && nearest) *nearest = deepest->entity;
    return exit.direction * axes_ * (margin - exit.distance);
}

bool TrackObstacles::isOnDetour(std::size_t knot) const {
    if (detours_.empty()) return false;
    const Detour& detour = detours_[knot % track_->size()];
    return glm::dot(detour.normal, track_->points[knot % track_->size()]) < detour.level - track_->radius / 2;
}

Vec3 TrackObstacles::allowed(std::size_t knot, Vec3 point) const {
    if (!detours_.empty()) {
        const Detour& detour = detours_[knot];
        point += detour.normal * std::max(detour.level - glm::dot(detour.normal, point), 0.F);
    }
    if (!flock_->collides || isOnDetour(knot)) return inBounds(point);
    // The spline cuts its control points' corners a little. Knots may be far apart, so it looks between them too.
    const float margin = 1.1F * track_->radius;
    const auto at = std::ptrdiff_t(knot);
    const Vec3 back = (track_->pointAt(at - 1) - track_->points[knot]) / 2.F;
    const Vec3 ahead = (track_->pointAt(at + 1) - track_->points[knot]) / 2.F;
    const Vec3 place = flock_->wrapped(point);
    const Aabb reach = Aabb::around(place + back, place + ahead).joined({place, place}).grown(margin);
    if (obstaclesAt(knot).any(reach, [](const PlacedObstacle& /*any*/) { return true; }))
        for (const Vec3 offset : {back, ahead, Vec3(0)}) point += pushOf(knot, point + offset, margin);
    return inBounds(point);
}

void TrackObstacles::planDetours() {
    if (!flock_->collides) return;
    const std::size_t knots = track_->size();
    // A mesh has no inside, so its way out is taken to be the next crossing within this time.
    const auto meshReach = std::min(std::size_t(2 / recording_->secondsApart()), knots / 2);
    for (std::size_t first = 0; first < knots; ++first) {
        const PlacedObstacle* blocker = blockerAfter(first);
        if (!blocker) continue;
        std::size_t last = first;
        for (std::size_t next = first + 1; next < first + knots / 2 && next <= last + (blocker->mesh ? meshReach : 1);
             ++next)
            if (blockerAfter(next)) last = next;
        if (!isOnDetour(first) && !isOnDetour(last + 1)) planDetour(first, last + 1, *blocker);
        first = last;
    }
}

void TrackObstacles::planDetour(std::size_t first, std::size_t last, const PlacedObstacle& blocker) {
    const Vec3 way = unitOr((track_->pointAt(std::ptrdiff_t(last)) - track_->points[first]) * axes_, {1, 0, 0});
    const Vec3 left = unitOr(glm::cross(flock_->parameters.agent.levelUp(), way), anyPerpendicular(way));
    const Vec3 top = glm::cross(way, left);
    const auto isClear = [&](Vec3 shift) {
        for (std::size_t knot = first; knot < last; ++knot) {
            const Vec3 point = track_->pointAt(std::ptrdiff_t(knot)) + shift;
            if (blockerAfter(knot, shift) || glm::distance(inBounds(point), point) > track_->radius) return false;
        }
        return true;
    };
    const float farthest = glm::distance(blocker.bounds.low, blocker.bounds.high) + 4 * track_->radius;
    const int sides = axes_ == Vec3(1) ? 8 : 2;
    float next = std::max(track_->radius / 2, farthest * 1e-4F);
    while (next < 1.3F * farthest) {
        const float distance = std::exchange(next, next * 1.25F);
        for (int side = 0; side < sides; ++side) {
            // To the left and the right first.
            const SinCos turn =
                sinCosDegrees(180.0 * (side % 2) + std::array{0, 45, -45, 90}.at(std::size_t(side / 2)));
            const Vec3 normal = left * turn.cos + top * turn.sin;
            if (!isClear(normal * distance)) continue;
            detours_.resize(track_->size());
            for (std::size_t knot = first; knot <= last; ++knot) {
                const std::size_t own = knot % track_->size();
                detours_[own] = {normal, glm::dot(normal, track_->points[own]) + distance + track_->radius};
            }
            return;
        }
    }
}

std::optional<TrackObstacles::Hit> TrackObstacles::firstHit(float radiusShare) const {
    constexpr int pieces = 4;
    Vec3 from = track_->positionAt(0);
    for (std::size_t knot = 0; flock_->collides && knot < track_->size(); ++knot) {
        for (int piece = 1; piece <= pieces; ++piece) {
            const double time = double(knot) + double(piece) / pieces;
            const std::size_t nearestKnot = knot + (2 * piece > pieces ? 1 : 0);
            const Vec3 to = track_->positionAt(time);
            Hit hit{float(time) * recording_->secondsApart()};
            if (const PlacedObstacle* blocker = blockerOf(nearestKnot, from, to - from))
                return Hit{hit.seconds, blocker->entity};
            if (radiusShare > 0 && pushOf(nearestKnot, to, radiusShare * track_->radius, &hit.obstacle) != Vec3(0))
                return hit;
            from = to;
        }
    }
    return std::nullopt;
}

}  // namespace covey
