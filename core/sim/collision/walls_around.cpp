// A move is taken in steps that are too short to put the center through a wall. After each, the body is pushed out of
// the wall that it is deepest in. So it slides over the seam between two walls that are in line.

#include "core/sim/collision/walls_around.h"

#include <algorithm>

namespace covey {

void WallsAround::gather(std::span<const PlacedObstacle* const> obstacles, const Slab& slab, const Rect& reach,
                         double radius) {
    corners_.clear();
    walls_.clear();
    radius_ = radius;
    height_ = slab.ground.height + (slab.low + slab.high) / 2;
    const Aabb box = reach.column(slab.ground.height + slab.low, slab.ground.height + slab.high);
    const auto add = [&](const PlacedObstacle& obstacle) {
        const auto keep = [&](std::size_t first, double rounding) {
            if (corners_.size() > first)
                walls_.push_back({first, corners_.size() - first, radius + rounding, &obstacle});
        };
        if (!obstacle.mesh) {
            const std::size_t first = corners_.size();
            keep(first, addFootprint(obstacle.form, slab, corners_));
            return;
        }
        obstacle.mesh->anyTriangle(box, [&](const Triangle& one) {
            const std::size_t first = corners_.size();
            addFootprint(std::array{glm::dvec3(one.a), glm::dvec3(one.b), glm::dvec3(one.c)}, slab, corners_);
            keep(first, 0);
            return false;
        });
    };
    for (const PlacedObstacle* obstacle : obstacles)
        if (obstacle->motion && obstacle->bounds.overlaps(box)) add(*obstacle);
    moving_ = walls_.size();
    for (const PlacedObstacle* obstacle : obstacles)
        if (!obstacle->motion && obstacle->bounds.overlaps(box)) add(*obstacle);
}

void WallsAround::addEdge(Point from, Point to, Point position, double easing) {
    const double distance = glm::distance(nearestOnSegment(from, to, position), position);
    walls_.push_back({corners_.size(), 2, std::min(radius_, distance + easing)});
    corners_.insert(corners_.end(), {from, to});
}

WallsAround::Gap WallsAround::gapTo(const Wall& wall, Point position) const {
    const std::span hull = std::span(corners_).subspan(wall.first, wall.count);
    const Point offset = position - nearestIn(hull, position);
    if (const double distance = glm::length(offset); distance > 1e-9 * radius_)
        return {distance - wall.margin, offset / distance, &wall};
    // From inside, the way out is through the nearest edge.
    Gap gap{hull.size() == 1 ? -wall.margin : -infinity, {1, 0}, &wall};
    forEachEdge(hull, [&](Point from, Point to) {
        if (from == to) return;
        const Point out = outwardOf(from, to);
        if (const double distance = glm::dot(position - from, out) - wall.margin; distance > gap.distance)
            gap = {distance, out, &wall};
    });
    return gap;
}

WallsAround::Gap WallsAround::leastGap(std::span<const Wall> walls, Point position) const {
    // A mesh's triangles come in no fixed order, so ties must not go by that.
    const auto rankOf = [](const Gap& gap) { return std::tuple(gap.distance, gap.out.x, gap.out.y); };
    Gap least;
    for (const Wall& wall : walls)
        if (const Gap gap = gapTo(wall, position); rankOf(gap) < rankOf(least)) least = gap;
    return least;
}

double WallsAround::pushOut(std::span<const Wall> walls, Point& position, Point carried) {
    constexpr int mostPushes = 6;
    for (int push = 0;; ++push) {
        const Gap gap = leastGap(walls, position);
        if (gap.distance > -1e-6 * radius_ || push == mostPushes) return gap.distance;
        position -= gap.out * gap.distance;
        contacts_.push_back({gap.wall->obstacle, gap.out, carried});
    }
}

Point WallsAround::slideAmong(std::span<const Wall> walls, Point from, Point to, Point carried) {
    constexpr int mostSteps = 64;
    const std::size_t known = contacts_.size();
    Point at = from;
    double gap = pushOut(walls, at, carried);
    Point rest = to - from;
    for (int step = 0; step < mostSteps && rest != Point(0); ++step) {
        const double most = std::max(gap, 0.0) + radius_ / 2;
        const Point advance = lengthSquared(rest) > most * most ? glm::normalize(rest) * most : rest;
        rest -= advance;
        Point next = at + advance;
        const double nextGap = pushOut(walls, next, carried);
        // It goes no further into a gap that is too narrow.
        if (nextGap < std::min(gap, -0.01 * radius_)) return at;
        at = next;
        gap = nextGap;
    }
    return contacts_.size() == known && rest == Point(0) ? to : at;
}

Point WallsAround::slide(Point from, Point to) {
    contacts_.clear();
    for (std::span rest = std::span(walls_).first(moving_); !rest.empty();) {
        const PlacedObstacle* obstacle = rest[0].obstacle;
        const auto others = std::ranges::find_if(rest, [&](const Wall& wall) { return wall.obstacle != obstacle; });
        // As the obstacle sees it, the move begins where the obstacle would have carried the body.
        const Vec3 start = atHeight(from, height_);
        const Point carried = pointOf(obstacle->motion.value_or(AffineTransform{}).point(start) - start);
        to = slideAmong({rest.begin(), others}, from + carried, to, carried);
        rest = {others, rest.end()};
    }
    return slideAmong(std::span(walls_).subspan(moving_), from, to, Point(0));
}

}  // namespace covey
