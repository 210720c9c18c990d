#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/geometry/box_tree.h"
#include "core/geometry/footprint.h"
#include "core/geometry/placed_mesh.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {

/// An obstacle during one tick.
struct PlacedObstacle {
    /// `mesh` is null unless that is its shape. Nothing if it has no shape there.
    static std::optional<PlacedObstacle> placed(EntityIndex entity, const Obstacle& obstacle, const CollisionMesh* mesh,
                                                const AffineTransform& placement);

    EntityIndex entity = 0;
    std::uint32_t member = 0;            ///< The index of the one that it rides on.
    std::optional<EntityIndex> carrier;  ///< Whose members it does not stop.
    Solid solid;                         ///< This and `form` are there unless it is a mesh.
    ConvexSolid form;
    std::optional<PlacedMesh> mesh;
    bool blocksRoutes = true;
    Aabb bounds;  ///< Of all the space that it passes through.
    /// Takes a point that is fixed to it from where it was to where it is. Nothing if it stands still.
    std::optional<AffineTransform> motion;

    /// Searches give obstacles in this order.
    std::pair<EntityIndex, std::uint32_t> rank() const { return {entity, member}; }
    /// A hash of what it is to a route: its shape and place, or 0 if it blocks none.
    std::uint64_t key() const;

    std::optional<Solid::Hit> sweep(Vec3 from, Vec3 move) const {
        return mesh ? mesh->sweep(from, move) : solid.sweep(from, move);
    }
    std::optional<Solid::Exit> gapTo(Vec3 point, float reach) const {
        return mesh ? mesh->gapTo(point, reach) : solid.gapTo(point, reach);
    }
};

/// Obstacles, and a tree over them.
struct ObstacleSet {
    /// After `obstacles` has changed.
    void index() {
        tree.build(obstacles.size(), [&](std::size_t at) { return obstacles[at].bounds; });
    }

    std::vector<PlacedObstacle> obstacles;
    BoxTree tree;
};

/// The obstacles that ride on nothing, as the scene is written. They are placed once, however many there are.
struct WrittenObstacles : ObstacleSet {
    std::uint64_t key = 0;  ///< The sum of theirs.
    /// Of all the scene's obstacles, which point to them.
    std::vector<std::shared_ptr<const CollisionMesh>> meshes;
};

/// All the obstacles of one moment.
struct Obstacles {
    /// Whether `holds(obstacle)` for any whose bounds overlap the box. They come in no order that a result may depend
    /// on.
    template <class Holds>
    bool any(const Aabb& box, const Holds& holds) const {
        return changed.tree.any(box, [&](std::size_t at) { return holds(changed.obstacles[at]); }) ||
               written->tree.any(box, [&](std::size_t at) { return !isReplaced(at) && holds(written->obstacles[at]); });
    }
    template <class Visit>
    void forEach(const Aabb& box, const Visit& visit) const {
        any(box, [&](const PlacedObstacle& obstacle) {
            visit(obstacle);
            return false;
        });
    }
    bool isReplaced(std::size_t at) const { return !replaced.empty() && std::ranges::binary_search(replaced, at); }
    std::size_t count() const { return written->obstacles.size() - replaced.size() + changed.obstacles.size(); }
    /// The sum of their keys.
    std::uint64_t key() const;

    std::shared_ptr<const WrittenObstacles> written;
    ObstacleSet changed;                ///< Those that ride on members, or that keys or commands have reached.
    std::vector<std::size_t> replaced;  ///< The positions, in order, of the written ones that these stand in for.
};

}  // namespace covey
