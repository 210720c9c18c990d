// What a navigation mesh answers about places and straight lines.

#include <algorithm>

#include "core/base/sort.h"
#include "core/sim/navigation/nav_mesh.h"

namespace covey {
namespace {

/// The share of the line at which it leaves a polygon.
double exitShare(const Polygon& outline, Point from, Point way, double tolerance) {
    double least = infinity;
    forEachEdge(outline, [&](Point a, Point b) {
        const double closing = cross(way, b - a);
        // A line that runs along an edge does not leave by it.
        if (closing <= 0 || closing * closing <= tolerance * tolerance * lengthSquared(b - a)) return;
        least = std::min(least, cross(b - a, from - a) / closing);
    });
    return std::max(least, 0.0);
}

}  // namespace

std::optional<NavMesh::Spot> NavMesh::nearest(Vec3 place, double dropWeight) const {
    const Point point = pointOf(place);
    std::optional<Spot> best;
    double least = infinity;
    const auto offer = [&](const Cell& cell) {
        const Spot spot{&cell, nearestIn(cell.patch->outline, point)};
        const double rise = measures_.walks() ? spot.height() - place.y : 0;
        const double distance = glm::distance(spot.point, point) + 2 * std::max(rise - measures_.step, 0.0) +
                                dropWeight * std::max(-rise - measures_.step, 0.0);
        if (distance < std::exchange(least, std::min(least, distance))) best = spot;
    };
    // It looks further only while something further could be better, and as far as 2,000 radii.
    double reach = 0.12 * measures_.radius;
    for (int round = 0; round < 8 && (round == 0 || least > reach / 4); ++round) {
        const Rect rect = Rect{point, point}.grown(std::min(reach, least));
        forEachLeaf(root_, rect, [&](const Node& leaf) {
            for (const Cell& cell : leaf.cells)
                if (cell.patch->bounds.overlaps(rect)) offer(cell);
        });
        reach *= 4;
    }
    return best;
}

std::vector<NavMesh::Spot> NavMesh::spotsNear(Point point, double reach) const {
    std::vector<Spot> spots;
    const Rect rect = Rect{point, point}.grown(reach);
    forEachLeaf(root_, rect, [&](const Node& leaf) {
        for (const Cell& cell : leaf.cells) {
            if (!cell.patch->bounds.overlaps(rect)) continue;
            const Spot spot{&cell, nearestIn(cell.patch->outline, point)};
            if (glm::distance(spot.point, point) <= reach) spots.push_back(spot);
        }
    });
    return spots;
}

NavMesh::Spot NavMesh::castRay(const Spot& start, Point to) const {
    constexpr int mostCells = 64;
    const Point way = to - start.point;
    const double slack = 4 * tolerance() * glm::length(way);
    Spot at = start;
    const Portal* last = nullptr;
    for (int cells = 0; cells < mostCells && at.cell->patch->cost == 1; ++cells) {
        const double share = exitShare(at.cell->patch->outline, start.point, way, tolerance());
        if (share >= 1) return {at.cell, to};
        at.point = start.point + way * share;
        if (glm::distance(at.point, to) < 8 * tolerance()) return {at.cell, to};
        const Portal* nearest = nullptr;
        double least = 16 * tolerance() * tolerance();
        for (const Portal* portal : portalsOf(*at.cell)) {
            // One who leaves by it has one end on either side, or is within rounding of that.
            const double side = portal->cells[0] == at.cell ? 1 : -1;
            const double left = cross(way, portal->to - at.point) * side;
            const double right = cross(way, portal->from - at.point) * side;
            if (left < -slack || right > slack || left <= right || portal == last || portal->link) continue;
            const double squared = lengthSquared(nearestOnSegment(portal->from, portal->to, at.point) - at.point);
            if (squared < std::exchange(least, std::min(least, squared))) nearest = portal;
        }
        if (!nearest) break;
        at.cell = &nearest->beyond(*at.cell);
        last = nearest;
    }
    return at;
}

std::vector<NavMesh::Edge> NavMesh::edgesNear(Point point, double reach) const {
    std::vector<Edge> edges;
    const Rect shown = Rect{point, point}.grown(reach);
    for (const Spot& spot : spotsNear(point, reach)) {
        const auto add = [&](Point from, Point to, Stretch part, bool isPortal) {
            for (int axis = 0; axis < 2; ++axis) {
                part.keepPositive(from[axis] - shown.low[axis], to[axis] - shown.low[axis]);
                part.keepPositive(shown.high[axis] - from[axis], shown.high[axis] - to[axis]);
            }
            if ((part.to - part.from) * glm::distance(from, to) < 8 * tolerance()) return;
            edges.push_back({Spot{spot.cell, glm::mix(from, to, part.from)}.position(),
                             Spot{spot.cell, glm::mix(from, to, part.to)}.position(), isPortal});
        };
        forEachEdge(spot.cell->patch->outline, [&](Point from, Point to) {
            const auto shareOf = [&](Point at) { return glm::dot(at - from, to - from) / lengthSquared(to - from); };
            const auto isOnEdge = [&](Point at) {
                return glm::distance(nearestOnSegment(from, to, at), at) < 4 * tolerance();
            };
            std::vector<Stretch> open{{1, 1}};
            for (const Portal* portal : portalsOf(*spot.cell))
                if (!portal->link && isOnEdge(portal->from) && isOnEdge(portal->to))
                    open.push_back({std::min(shareOf(portal->from), shareOf(portal->to)),
                                    std::max(shareOf(portal->from), shareOf(portal->to))});
            sortRange(open, {}, &Stretch::from);
            double done = 0;
            for (const Stretch& stretch : open) {
                add(from, to, {done, stretch.from}, false);
                add(from, to, stretch, true);
                done = std::max(done, stretch.to);
            }
        });
    }
    return edges;
}

}  // namespace covey
