// Builds a navigation mesh with Recast (Mononen, 2009): the obstacles are rasterized into voxels, the walkable ones are
// eroded by the body's radius, and their regions become convex polygons. A mesh never changes. The AssetStore keeps it
// by the obstacles and the measures that it was made of.

#include <atomic>

#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>
#include <glm/gtc/type_ptr.hpp>

#include "core/assets/asset_store.h"
#include "core/base/hash.h"
#include "core/geometry/debug_lines.h"
#include "core/geometry/placed_mesh.h"
#include "core/sim/navigation/nav_mesh.h"
#include "core/sim/navigation/solid_faces.h"
#include "core/sim/world/plan.h"
#include "core/sim/world/world_state.h"

namespace covey {

/// Takes Recast through its steps.
class NavBuilder {
public:
    struct Block {
        SolidForm volume;
        AffineTransform placement;
        std::shared_ptr<const TriangleTree> mesh;
    };

    NavBuilder(const NavMeasures& measures, const std::vector<Block>& blocks)
        : measures_(measures), made_(std::make_shared<NavMesh>()) {
        static std::atomic<std::uint64_t> serials = 0;
        made_->serial_ = ++serials;
        made_->isUpright_ = measures.isUpright != 0;
        made_->radius_ = measures.radius;
        made_->climb_ = measures.climb;
        for (const Block& block : blocks) add(block);
    }

    std::shared_ptr<const NavMesh> build() {
        constexpr float mostCellsAcross = 1200;
        constexpr float mostCellsUp = 4000;
        if (corners_.empty()) return made_;
        Aabb area{corners_[0], corners_[0]};
        for (const Vec3 corner : corners_) area = area.joined({corner, corner});
        const Vec3 size = area.high - area.low;
        const float cell = std::max(measures_.radius / 3, std::max(size.x, size.z) / mostCellsAcross);
        area = area.grown(4 * measures_.radius + 6 * cell);
        area.low.y = std::min(area.low.y, measures_.floor - 1);
        area.high.y = std::max(area.high.y, measures_.floor) + measures_.height;
        const float layer =
            std::max(std::min(cell, measures_.height / 4) / 3, (area.high.y - area.low.y) / mostCellsUp);
        made_->area_ = area;
        made_->cell_ = cell;
        if (hasFloor_) {
            const auto at = [&](float x, float z) { return Vec3(x, measures_.floor, z); };
            corners_.insert(corners_.end(),
                            {at(area.low.x, area.low.z), at(area.low.x, area.high.z), at(area.high.x, area.high.z),
                             at(area.low.x, area.low.z), at(area.high.x, area.high.z), at(area.high.x, area.low.z)});
        }
        if (const auto field = walkableCells(area, cell, layer)) made_->mesh_ = meshOf(*field);
        return made_;
    }

private:
    void add(const Block& block) {
        const auto addCorner = [&](Vec3 local) { corners_.push_back(made_->swapped(block.placement.point(local))); };
        if (block.mesh) {
            for (const Triangle& triangle : block.mesh->triangles())
                for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) addCorner(corner);
            // Terrain that dips below the floor takes its place.
            if (hasTerrain() &&
                block.mesh->bounds().placed(block.placement).low.y < measures_.floor - 3 * measures_.climb - 1)
                hasFloor_ = false;
            return;
        }
        // Flat faces lie inside the curve that they stand for.
        const float around = block.volume.shape == SolidShape::Box ? 0.5F : 0.515F;
        for (const Vec3 corner : facesOfSolid(block.volume.shape))
            addCorner(corner * block.volume.size * Vec3(around, 0.5F, around));
    }

    bool hasTerrain() const { return measures_.cosSlope < 1; }

    std::shared_ptr<rcCompactHeightfield> walkableCells(const Aabb& area, float cell, float layer) {
        const int height = std::max(int(std::ceil(measures_.height / layer)), 3);
        // A slope climbs from each cell to the next, too.
        const float rise = cell * std::sqrt(1 - measures_.cosSlope * measures_.cosSlope) / measures_.cosSlope;
        const int climb = int(std::max(measures_.climb, rise) / layer);
        const std::shared_ptr<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
        const glm::ivec3 cells = glm::ceil((area.high - area.low) / cell);
        if (!rcCreateHeightfield(&quiet_, *solid, cells.x, cells.z, glm::value_ptr(area.low), glm::value_ptr(area.high),
                                 cell, layer))
            return nullptr;
        for (std::size_t at = 0; at < corners_.size(); at += 3) {
            const Vec3 normal = unitOr(Triangle{corners_[at], corners_[at + 1], corners_[at + 2]}.normal(), Vec3(0));
            const bool isWalkable = std::abs(normal.y) >= measures_.cosSlope - 1e-4F;
            rcRasterizeTriangle(&quiet_, glm::value_ptr(corners_[at]), glm::value_ptr(corners_[at + 1]),
                                glm::value_ptr(corners_[at + 2]), isWalkable ? RC_WALKABLE_AREA : RC_NULL_AREA, *solid,
                                climb);
        }
        rcFilterLowHangingWalkableObstacles(&quiet_, climb, *solid);
        rcFilterWalkableLowHeightSpans(&quiet_, height, *solid);
        std::shared_ptr<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        const bool isMade = rcBuildCompactHeightfield(&quiet_, height, climb, *solid, *open) &&
                            rcErodeWalkableArea(&quiet_, int(std::ceil(measures_.radius / cell - 0.01F)), *open) &&
                            rcBuildDistanceField(&quiet_, *open) && rcBuildRegions(&quiet_, *open, 0, 16, 400);
        if (!isMade) open.reset();
        return open;
    }

    std::shared_ptr<dtNavMesh> meshOf(rcCompactHeightfield& open) {
        const std::shared_ptr<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        const std::shared_ptr<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        const std::shared_ptr<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        if (!rcBuildContours(&quiet_, open, 1.1F, 120, *contours) ||
            !rcBuildPolyMesh(&quiet_, *contours, DT_VERTS_PER_POLYGON, *polygons) ||
            !rcBuildPolyMeshDetail(&quiet_, *polygons, open, 12 * open.cs, measures_.radius, *detail))
            return nullptr;
        std::fill_n(polygons->flags, polygons->npolys, 1);
        dtNavMeshCreateParams source{.verts = polygons->verts,
                                     .vertCount = polygons->nverts,
                                     .polys = polygons->polys,
                                     .polyFlags = polygons->flags,
                                     .polyAreas = polygons->areas,
                                     .polyCount = polygons->npolys,
                                     .nvp = polygons->nvp,
                                     .detailMeshes = detail->meshes,
                                     .detailVerts = detail->verts,
                                     .detailVertsCount = detail->nverts,
                                     .detailTris = detail->tris,
                                     .detailTriCount = detail->ntris,
                                     .walkableHeight = measures_.height,
                                     .walkableRadius = measures_.radius,
                                     .walkableClimb = measures_.climb,
                                     .cs = open.cs,
                                     .ch = open.ch,
                                     .buildBvTree = true};
        rcVcopy(std::data(source.bmin), std::data(polygons->bmin));
        rcVcopy(std::data(source.bmax), std::data(polygons->bmax));
        unsigned char* data = nullptr;
        int size = 0;
        if (!dtCreateNavMeshData(&source, &data, &size)) return nullptr;
        std::shared_ptr<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
        if (dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA))) return mesh;
        dtFree(data);
        return nullptr;
    }

    NavMeasures measures_;
    std::shared_ptr<NavMesh> made_;
    std::vector<Vec3> corners_;  ///< Three for each triangle.
    bool hasFloor_ = true;
    rcContext quiet_{false};
};

bool NavMesh::holds(const WorldState& world, EntityIndex obstacle) {
    const ResolvedEntity& entity = world.entity(obstacle);
    return entity->obstacle && !entity.attachment.carrier && !world.parameters.isMovedByKeys(obstacle) &&
           !world.parameters.isVariedByKeys(obstacle, Obstacle::descriptor(), "size");
}

std::shared_ptr<const NavMesh> NavMesh::of(const WorldState& world, const NavMeasures& measures) {
    const Plan& plan = *world.plan;
    Hash key;
    key.add(measures);
    std::vector<NavBuilder::Block> blocks;
    std::vector<std::shared_ptr<const TriangleTree>> trees;
    for (const EntityIndex index : plan.obstacles) {
        const ResolvedEntity& entity = world.entity(index);
        const Obstacle& obstacle = known(entity->obstacle);
        const auto mesh = plan.meshes.find(index);
        if (!holds(world, index) || (obstacle.shape == SolidShape::Mesh && mesh == plan.meshes.end())) continue;
        blocks.push_back({obstacle, entity.attachment.local,
                          mesh == plan.meshes.end() ? nullptr : trees.emplace_back(mesh->second->tree)});
        key.add(obstacle.shape).add(obstacle.size).add(entity.attachment.local);
    }
    return blocks.empty() ? nullptr : plan.assets->derived<NavMesh>(std::pair(key.value(), trees), 8, [&] {
        return NavBuilder(measures, blocks).build();
    });
}

}  // namespace covey
