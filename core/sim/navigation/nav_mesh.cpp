// Finds a way with Detour: A* over the polygons, and then the funnel algorithm for the corners. Nothing of a search is
// kept, so an answer depends only on the mesh and the two points, and a checkpoint need hold no corridor.

#include "core/sim/navigation/nav_mesh.h"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <span>
#include <utility>

namespace covey {
namespace {

/// One thread's working memory.
struct Searcher {
    struct Footing {
        dtPolyRef polygon = 0;
        Vec3 point{0};
    };

    /// Looks further and further, so that a wall's far side does not win over a place just beside.
    Footing footingNear(Vec3 point, Vec3 reach) const {
        Footing found;
        for (int tries = 0; found.polygon == 0 && tries < 8; ++tries, reach *= 3)
            query->findNearestPoly(glm::value_ptr(point), glm::value_ptr(reach), &filter, &found.polygon,
                                   glm::value_ptr(found.point));
        return found;
    }

    std::uint64_t serial = 0;
    std::shared_ptr<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor;
    std::vector<Vec3> corners;
    NavMesh::Way way;
};

const dtMeshTile& tileOf(const dtNavMesh& mesh) { return *mesh.getTile(0); }

float levelDistance(Vec3 a, Vec3 b) { return glm::length((a - b) * Vec3(1, 0, 1)); }

}  // namespace

const NavMesh::Way& NavMesh::way(Vec3 from, Vec3 to, int mostCorners) const {
    static thread_local Searcher searcher;
    Way& way = searcher.way;
    way.corners.assign(1, to);
    way.isWhole = true;
    const Vec3 lift = worldUp * radius_;
    const Vec3 start = swapped(from) - lift;
    const Vec3 end = swapped(to) - lift;
    const Aabb line = Aabb::around({start.x, area_.low.y, start.z}, {end.x, area_.high.y, end.z});
    if (!mesh_ || !line.overlaps(area_)) return way;
    if (std::exchange(searcher.serial, serial_) != serial_) {
        // It keeps its memory unless this mesh needs more.
        const int polygons = tileOf(*mesh_).header->polyCount;
        searcher.query->init(mesh_.get(), std::min(polygons + 64, 65535));
        searcher.corridor.resize(std::size_t(polygons));
    }

    const Vec3 reach(2 * radius_ + 2 * cell_, 2 * radius_ + climb_, 2 * radius_ + 2 * cell_);
    const Aabb inner = area_.grown(-radius_ - 2 * cell_);
    const auto within = [&](Vec3 point) {
        return Vec3(std::clamp(point.x, inner.low.x, inner.high.x), point.y,
                    std::clamp(point.z, inner.low.z, inner.high.z));
    };
    const Searcher::Footing first = searcher.footingNear(within(start), reach);
    const Searcher::Footing last = searcher.footingNear(within(end), reach);
    int polygons = 0;
    searcher.query->findPath(first.polygon, last.polygon, glm::value_ptr(first.point), glm::value_ptr(last.point),
                             &searcher.filter, searcher.corridor.data(), &polygons, int(searcher.corridor.size()));
    if (polygons == 0) return way;
    way.isWhole = searcher.corridor[std::size_t(polygons - 1)] == last.polygon &&
                  levelDistance(last.point, within(end)) < reach.x;

    searcher.corners.resize(std::size_t(mostCorners) + 1);
    int count = 0;
    const dtStatus status = searcher.query->findStraightPath(
        glm::value_ptr(first.point), glm::value_ptr(last.point), searcher.corridor.data(), polygons,
        glm::value_ptr(searcher.corners.front()), nullptr, nullptr, &count, mostCorners + 1);
    way.corners.clear();
    for (int at = std::min(1, count - 1); at >= 0 && at < count; ++at)
        way.corners.push_back(swapped(searcher.corners[std::size_t(at)] + lift));
    if (way.corners.empty()) way.corners.push_back(from);
    if (way.isWhole && (!dtStatusDetail(status, DT_BUFFER_TOO_SMALL) || searcher.corners.back() == last.point))
        way.corners.back() = to;
    return way;
}

std::vector<NavMesh::Edge> NavMesh::edges() const {
    std::vector<Edge> edges;
    if (!mesh_) return edges;
    const dtMeshTile& tile = tileOf(*mesh_);
    for (int at = 0; at < tile.header->polyCount; ++at) {
        const dtPoly& polygon = tile.polys[at];
        const auto corner = [&](int which) {
            return swapped(glm::make_vec3(&tile.verts[std::ptrdiff_t{3} * polygon.verts[which % polygon.vertCount]]));
        };
        for (int side = 0; side < polygon.vertCount; ++side)
            if (polygon.neis[side] <= at) edges.push_back({corner(side), corner(side + 1), polygon.neis[side] == 0});
    }
    return edges;
}

}  // namespace covey
