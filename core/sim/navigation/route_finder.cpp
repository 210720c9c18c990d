// Turns a search's corridor into corners: the funnel algorithm (Lee and Preparata, 1984) pulls the way taut, rays cut
// the corners that only the corridor had, and the first is then moved out from its wall where there is room.

#include "core/sim/navigation/route_finder.h"

#include <algorithm>

namespace covey {
namespace {

using Spot = NavMesh::Spot;

/// The corners of the taut way through a corridor, and then its end. False if it stopped short at `most` corners.
bool pullTaut(Point start, const RouteCorridor& corridor, std::size_t most, double tolerance,
              std::vector<Spot>& corners) {
    struct Side {
        Point point;
        std::size_t gate;
    };
    const std::size_t count = corridor.gates.size();
    const auto gateAt = [&](std::size_t at) {
        return at < count ? corridor.gates[at]
                          : RouteCorridor::Gate{corridor.end.point, corridor.end.point, corridor.end.cell};
    };
    corners.clear();
    Point apex = start;
    std::optional<std::array<Side, 2>> sides;  // The left and the right.
    for (std::size_t at = 0; at <= count; ++at) {
        const RouteCorridor::Gate gate = gateAt(at);
        if (!sides) {
            // A gate that the apex is on hides nothing.
            if (glm::distance(nearestOnSegment(gate.left, gate.right, apex), apex) > 2 * tolerance)
                sides = {Side{gate.left, at}, Side{gate.right, at}};
            continue;
        }
        for (const std::size_t side : {0, 1}) {
            const double inward = side == 0 ? -1 : 1;
            const Point point = side == 0 ? gate.left : gate.right;
            const Side other = (*sides)[1 - side];
            if (inward * cross((*sides)[side].point - apex, point - apex) < 0) continue;
            if (inward * cross(other.point - apex, point - apex) <= 0) {
                (*sides)[side] = {point, at};
                continue;
            }
            corners.push_back({gateAt(other.gate).cell, other.point});
            if (corners.size() == most) return false;
            apex = other.point;
            at = other.gate;
            sides.reset();
            break;
        }
    }
    corners.push_back(corridor.end);
    return true;
}

bool isInSight(const NavMesh& mesh, const Spot& from, const Spot& to) {
    const Spot reached = mesh.castRay(from, to.point);
    return reached.point == to.point &&
           std::abs(reached.height() - to.height()) <= mesh.measures().step + mesh.tolerance();
}

/// The first corner, moved away from what it goes round by up to half of the room that there is.
Point withBerth(const NavMesh& mesh, Point from, const Spot& corner, Point next, double most) {
    const Point in = corner.point - from;
    const double berth = std::min(most, glm::length(in) / 2);
    if (berth <= mesh.tolerance()) return corner.point;
    const Point outward = outwardOf(from, corner.point) * (cross(in, next - corner.point) < 0 ? -1.0 : 1.0);
    return (corner.point + mesh.castRay(corner, corner.point + outward * (2 * berth)).point) / 2.0;
}

}  // namespace

bool RouteFinder::routeFrom(RouteSearch& search, std::span<const NavTarget> targets, const Spot& start,
                            const RouteQuery& query, Route& route) const {
    constexpr std::size_t gatesForEachCorner = 12;
    constexpr std::size_t spareCorners = 4;
    static thread_local RouteCorridor corridor;
    static thread_local std::vector<Spot> corners;
    const NavMeasures& measures = mesh_->measures();
    if (!search.find(start, pointOf(measures.swapped(query.heading)), gatesForEachCorner * query.mostCorners, corridor))
        return false;
    route.reaches = true;
    route.target = targets[corridor.target];
    route.shortfall =
        measures.swapped(atHeight(corridor.arrival.point - pointOf(measures.swapped(route.target.position)), 0));
    const bool isComplete =
        pullTaut(start.point, corridor, query.mostCorners + spareCorners, mesh_->tolerance(), corners);
    route.end = isComplete && corridor.isWhole ? Route::End::Target : Route::End::Further;
    if (isComplete && corridor.link) {
        route.end = Route::End::Link;
        route.link = *corridor.link->link;
        route.link.from = corridor.end.position();
        route.link.to = Spot{corridor.link->cells[1], corridor.link->to}.position();
    }

    // A corner that it all but stands on is behind it. One in the open, which a queue can make, is no reason to go
    // there.
    const Point feet = pointOf(measures.swapped(query.feet));
    std::size_t first = 0;
    while (first + 1 < corners.size() && (glm::distance(corners[first].point, feet) < 0.7 * measures.radius ||
                                          isInSight(*mesh_, start, corners[first + 1])))
        ++first;
    if (route.end == Route::End::Target && route.target.isOnPath && first + 1 == corners.size()) {
        const Point along = pointOf(measures.swapped(route.target.along));
        const Spot nearest = mesh_->castRay(
            corridor.end, nearestOnSegment(corridor.end.point - along, corridor.end.point + along, feet));
        route.target.position += measures.swapped(atHeight(nearest.point - corridor.end.point, 0));
        corners.back() = nearest;
    }

    route.corners.clear();
    // One that is well off the mesh, as in a barred volume, first gets onto it.
    if (glm::distance(start.point, feet) > measures.radius) route.corners.push_back(start.position());
    for (std::size_t at = first; at < corners.size() && route.corners.size() < query.mostCorners; ++at) {
        const bool needsBerth = route.corners.empty() && at + 1 < corners.size();
        const Point point = needsBerth ? withBerth(*mesh_, start.point, corners[at], corners[at + 1].point,
                                                   query.berth * measures.radius)
                                       : corners[at].point;
        route.corners.push_back(atHeight(point, corners[at].height()));
        if (route.corners.size() == query.mostCorners && at + 1 < corners.size()) route.end = Route::End::Further;
    }
    // The way round a post is several short legs, which make one turn.
    std::size_t past = first;
    while (past + 1 < corners.size() && glm::distance(corners[past].point, corners[first].point) < 4 * measures.radius)
        ++past;
    route.exit = measures.swapped(unitOr(atHeight(corners[past].point - corners[first].point, 0), Vec3(0)));
    double onward = corridor.beyondEnd;
    for (std::size_t at = first + 1; at < corners.size(); ++at)
        onward += glm::distance(corners[at - 1].point, corners[at].point);
    route.onward = float(onward + glm::distance(corners.back().point, corridor.end.point));
    for (Vec3& corner : route.corners) corner = measures.swapped(corner);
    return true;
}

bool RouteFinder::goesStraight(const Spot& start, const RouteQuery& query, const NavTarget& target,
                               Route& route) const {
    const NavMeasures& measures = mesh_->measures();
    const Vec3 place = measures.swapped(target.position);
    if (target.isOnPath || glm::distance(start.point, pointOf(measures.swapped(query.feet))) > measures.radius)
        return false;
    const Spot reached = mesh_->castRay(start, pointOf(place));
    const double above = measures.walks() ? place.y - reached.height() : 0;
    if (reached.point != pointOf(place) || above < -measures.step || above > measures.top) return false;
    // Open ground has no other way round a queue.
    if (destination_->jams && reached.cell != start.cell &&
        destination_->jams->tollBetween(start.position(), reached.position()) > 0)
        return false;
    route.corners.assign(1, measures.swapped(reached.position()));
    route.end = Route::End::Target;
    route.reaches = true;
    route.target = target;
    route.shortfall = Vec3(0);
    route.onward = 0;
    route.exit = Vec3(0);
    return true;
}

bool RouteFinder::toNearest(const RouteQuery& query, const NavTarget* inLine, Route& route) {
    const std::optional<Spot> start = mesh_->nearest(mesh_->measures().swapped(query.feet));
    return start && ((inLine && goesStraight(*start, query, *inLine, route)) ||
                     routeFrom(shared_, destination_->targets, *start, query, route));
}

void RouteFinder::toTarget(const RouteQuery& query, const NavTarget& target, Route& route) {
    const auto reaches = [&](const Spot& start, const NavTarget& wanted) {
        const std::shared_ptr<Single> single = singleFor(wanted);
        return routeFrom(single->search, {&single->target, 1}, start, query, route);
    };
    const std::optional<Spot> start = mesh_->nearest(mesh_->measures().swapped(query.feet));
    if (start && (goesStraight(*start, query, target, route) || reaches(*start, target))) return;
    if (!start || !reaches(*start, {closestApproach(*start->cell, target.position)})) {
        route.corners.assign(1, query.feet);
        route.shortfall = Vec3(0);
        route.onward = 0;
        route.exit = Vec3(0);
        route.end = Route::End::Target;
    }
    route.reaches = false;
    route.target = target;
}

std::shared_ptr<RouteFinder::Single> RouteFinder::singleFor(const NavTarget& target) {
    constexpr std::size_t mostKept = 256;
    const std::lock_guard lock(mutex_);
    if (singles_.size() > mostKept) singles_.clear();
    std::shared_ptr<Single>& single = singles_[{target.position.x, target.position.y, target.position.z, target.reach}];
    if (!single || single->target != target) single = std::make_shared<Single>(*mesh_, *destination_, target);
    return single;
}

// A best-first flood, which gives up after a while, since the ground that can be reached may have no end.
Vec3 RouteFinder::closestApproach(const NavMesh::Cell& start, Vec3 target) {
    constexpr std::size_t mostCells = 1024;
    constexpr std::size_t mostKept = 65536;
    const std::lock_guard lock(mutex_);
    if (approaches_.size() > mostKept) approaches_.clear();
    const auto [known, isNew] = approaches_.try_emplace({&start, {target.x, target.y, target.z}});
    if (!isNew) return known->second;

    const Vec3 place = mesh_->measures().swapped(target);
    std::vector<Spot> spots;
    std::priority_queue<std::pair<float, std::size_t>> queue;  // The distance is negated.
    std::unordered_set<const NavMesh::Cell*> seen;
    const auto offer = [&](const NavMesh::Cell& cell) {
        if (!seen.insert(&cell).second) return;
        spots.push_back({&cell, nearestIn(cell.patch->outline, pointOf(place))});
        queue.emplace(-glm::distance(spots.back().position(), place), spots.size() - 1);
    };
    offer(start);
    std::pair best = queue.top();
    for (std::size_t done = 0; done < mostCells && !queue.empty(); ++done) {
        // Of places that are as good as equal, the first is kept, so that it does not cross a room for nothing.
        if (queue.top().first > best.first + 0.01F * mesh_->measures().radius) best = queue.top();
        const NavMesh::Cell& cell = *spots[queue.top().second].cell;
        queue.pop();
        for (const NavMesh::Portal* portal : mesh_->portalsOf(cell))
            if (!portal->link) offer(portal->beyond(cell));
    }
    return known->second = mesh_->measures().swapped(spots[best.second].position());
}

}  // namespace covey
