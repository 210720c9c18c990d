#pragma once

#include <memory>
#include <optional>

#include "core/geometry/distance_field.h"
#include "core/geometry/solid.h"

namespace covey {

class AssetStore;
struct PosedMesh;

/// Of the mesh at rest.
std::shared_ptr<const TriangleTree> treeOf(AssetStore& assets, const std::shared_ptr<const PosedMesh>& posedMesh);

/// What it takes to collide with a posed mesh at rest, and to avoid it.
struct CollisionMesh {
    static std::shared_ptr<const CollisionMesh> of(AssetStore& assets,
                                                   const std::shared_ptr<const PosedMesh>& posedMesh);

    std::shared_ptr<const TriangleTree> tree;
    DistanceField field;
    std::uint64_t key = 0;  ///< A hash of its triangles.
};

/// A mesh in the world. It is a surface, with no inside.
class PlacedMesh {
public:
    /// Nothing if the placement flattens it.
    static std::optional<PlacedMesh> placed(const CollisionMesh& mesh, const AffineTransform& placement);

    Aabb bounds() const { return mesh_->tree->bounds().placed(placement_); }
    float clearance(Vec3 point) const { return mesh_->field.clearance(inverse_.point(point)) * leastScale_; }
    /// The normal faces the move.
    std::optional<Solid::Hit> sweep(Vec3 from, Vec3 move) const;
    bool blocks(Vec3 from, Vec3 move) const {
        return mesh_->tree->isCrossed(inverse_.point(from), inverse_.vector(move));
    }
    /// From the nearest point within `reach` that is at least as high as `lowest`. Under an uneven scale, a near one.
    std::optional<Solid::Exit> gapTo(Vec3 point, float reach, float lowest = -1e30F) const;

    std::uint64_t meshKey() const { return mesh_->key; }
    /// In the mesh's own space.
    const TriangleTree& tree() const { return *mesh_->tree; }
    const AffineTransform& placement() const { return placement_; }
    /// As `TriangleTree::any`, with the triangles placed in the world.
    template <class Holds>
    bool anyTriangle(const Aabb& box, const Holds& holds) const {
        const Aabb all = bounds();
        const Aabb within{glm::max(box.low, all.low), glm::min(box.high, all.high)};
        const float rounding = 1e-6F * (glm::length(all.low) + glm::length(all.high));
        return box.overlaps(all) &&
               mesh_->tree->any(within.grown(rounding).placed(inverse_), [&](const Triangle& local) {
                   const Triangle world{placement_.point(local.a), placement_.point(local.b),
                                        placement_.point(local.c)};
                   return world.bounds().overlaps(box) && holds(world);
               });
    }

private:
    Vec3 normalOf(Vec3 local) const;

    const CollisionMesh* mesh_ = nullptr;
    AffineTransform placement_;
    AffineTransform inverse_;
    float leastScale_ = 1;
};

}  // namespace covey
