#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/geometry/placed_mesh.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {

struct WorldState;

/// An obstacle during one tick.
struct PlacedObstacle {
    EntityIndex entity = 0;
    std::optional<EntityIndex> carrier;  ///< Whose members it does not stop.
    Solid solid;                         ///< Unless it is a mesh.
    std::optional<PlacedMesh> mesh;
    Aabb bounds;  ///< Of all the space that it passes through.
    /// Takes a point that is fixed to it from where it was to where it is. Nothing if it stands still.
    std::optional<AffineTransform> motion;

    std::optional<Solid::Hit> sweep(Vec3 from, Vec3 move) const {
        return mesh ? mesh->sweep(from, move) : solid.sweep(from, move);
    }
    std::optional<Solid::Exit> gapTo(Vec3 point, float reach) const {
        return mesh ? mesh->gapTo(point, reach) : solid.gapTo(point, reach);
    }
};

/// The first hit of a move on any of them.
std::optional<Solid::Hit> sweepAll(std::span<const PlacedObstacle* const> obstacles, Vec3 from, Vec3 move);

/// The obstacles that are on, and the volumes.
class SolidsInPlace {
public:
    /// As the tick begins. Carried obstacles are put where they are headed, which is where other carriers meet them.
    void survey(const WorldState& world);
    /// Once the flocks that carry obstacles have moved, moves those with them.
    void catchUp(const WorldState& world);

    std::span<const PlacedObstacle> obstacles() const { return obstacles_; }

    /// Those that may reach into the box and can stop members of `entity`, in the order of their ids.
    void findNear(const Aabb& box, EntityIndex entity, std::vector<const PlacedObstacle*>& near) const;
    /// Whether a body rests against the obstacle of one of these entities, which are sorted.
    bool touches(std::span<const EntityIndex> entities, Vec3 center, float radius, Vec3 axes) const;
    /// Whether an obstacle that belongs to neither entity is between the points.
    bool hides(Vec3 from, Vec3 to, EntityIndex viewer, EntityIndex seen) const;
    /// By position in the Plan's list.
    const std::optional<Solid>& volume(std::size_t which) const { return volumes_[which]; }

private:
    std::vector<PlacedObstacle> obstacles_;
    std::vector<std::optional<Solid>> volumes_;
};

}  // namespace covey
