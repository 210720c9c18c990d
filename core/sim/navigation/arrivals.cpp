#include "core/sim/navigation/arrivals.h"

#include "core/sim/collision/ground.h"

namespace covey {
namespace {

/// Whether one who stood at either spot would see the head of one at the other.
bool areInSight(const NavMesh& mesh, const NavMesh::Spot& one, const NavMesh::Spot& other) {
    const NavMeasures& measures = mesh.measures();
    const Vec3 eye = worldUp * (measures.walks() ? 0.9F * measures.top : 0);
    const Vec3 from = measures.swapped(one.position() + eye);
    const Vec3 to = measures.swapped(other.position() + eye);
    return !mesh.geometry().obstacles.any(Aabb::around(from, to), [&](const PlacedObstacle& obstacle) {
        return obstacle.blocksRoutes && obstacle.sweep(from, to - from);
    });
}

}  // namespace

std::vector<Arrival> arrivalsAt(const NavMesh& mesh, const NavTarget& target, float stopDistance) {
    // A marker is often well above its ground, and seldom below it.
    constexpr double dropWeight = 0.25;
    const NavMeasures& measures = mesh.measures();
    const double radius = measures.radius;
    const double secondBest = 200 * radius;
    const Vec3 place = measures.swapped(target.position);
    const Point point = pointOf(place);
    const std::optional<NavMesh::Spot> best = mesh.nearest(place, dropWeight);
    if (!best) return {};

    std::vector<Arrival> arrivals;
    const double gap = glm::distance(best->point, point);
    const double allowed = stopDistance + target.reach;
    if (gap <= allowed + 2.7 * radius) arrivals.push_back({*best, gap});
    // Any side of what it is in or on will do, and so will any place in sight that is as near as the goal asks.
    const bool isOnGround = gap < 0.25 * radius;
    if (!isOnGround || allowed > radius) {
        const double reach =
            std::max(std::min(gap + 0.25 * radius, 2.7 * radius), allowed + (target.reach > 0 ? 1.2 * radius : 0));
        for (const NavMesh::Spot& spot : mesh.spotsNear(point, reach)) {
            const bool isInReach = !measures.walks() || std::abs(spot.height() - place.y) <= measures.top + allowed;
            if (isInReach && spot.cell != best->cell &&
                (!isOnGround || target.reach > 0 || areInSight(mesh, spot, *best)))
                arrivals.push_back({spot, 3 * glm::distance(spot.point, point) + (isOnGround ? secondBest : 0)});
        }
    }
    // One that is under terrain is meant to be on it.
    const std::optional<float> terrain = measures.walks() && best->height() == 0
                                             ? terrainOver(mesh.geometry().obstacles, place, measures.radius)
                                             : std::nullopt;
    if (const auto above = terrain ? mesh.nearest(atHeight(point, *terrain)) : std::nullopt;
        above && glm::distance(above->point, point) <= allowed + 2.7 * radius)
        arrivals.push_back({*above, secondBest});
    return arrivals;
}

}  // namespace covey
