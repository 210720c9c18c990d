#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/sim/world/flock.h"
#include "core/sim/world/obstacle_set.h"

namespace covey {

struct WorldState;

/// The first hit of a move on any of them.
std::optional<Solid::Hit> sweepAll(std::span<const PlacedObstacle* const> obstacles, Vec3 from, Vec3 move);

/// The obstacles that are on, and the volumes.
class SolidsInPlace {
public:
    /// As the tick begins. Carried obstacles are put where they are headed, which is where other carriers meet them.
    void survey(const WorldState& world);
    /// Once the flocks that carry obstacles have moved, moves those with them.
    void catchUp(const WorldState& world) { placeChanged(world, true); }

    /// The obstacles alone, as the last tick has left them.
    void surveyBetweenTicks(const WorldState& world);

    const Obstacles& obstacles() const { return obstacles_; }
    /// The entity's, or null. Of those that ride on members, the one with the lowest index.
    const PlacedObstacle* find(EntityIndex entity) const;

    /// Those that may reach into the box and can stop members of `entity`, in the order of their ids.
    void findNear(const Aabb& box, EntityIndex entity, std::vector<const PlacedObstacle*>& near) const;
    /// Whether more than `most` may reach into the box.
    bool exceeds(const Aabb& box, std::size_t most) const {
        return obstacles_.any(box, [&](const PlacedObstacle& /*obstacle*/) { return most-- == 0; });
    }
    /// Whether a body rests against the obstacle of one of these entities, which are sorted.
    bool touches(std::span<const EntityIndex> entities, Vec3 center, float radius, Vec3 axes) const;
    /// Whether an obstacle that belongs to neither entity is between the points.
    bool hides(Vec3 from, Vec3 to, EntityIndex viewer, std::optional<EntityIndex> seen) const;
    /// Whether any such obstacle may reach into the box.
    bool mayHide(const Aabb& box, EntityIndex viewer, std::optional<EntityIndex> seen) const;
    /// Whether one convex obstacle hides all of these points, and so all that lies between them.
    bool hidesAll(Vec3 from, std::span<const Vec3> points, EntityIndex viewer, std::optional<EntityIndex> seen) const;
    /// The first of those on the way, and the share of the way at which it is met.
    std::optional<std::pair<float, EntityIndex>> firstHiding(Vec3 from, Vec3 to, EntityIndex viewer,
                                                             std::optional<EntityIndex> seen) const;
    /// By position in the Plan's list.
    const std::optional<Solid>& volume(std::size_t which) const { return volumes_[which]; }

private:
    /// `switches` is the moment at which it reads which are on.
    void placeChanged(const WorldState& world, bool haveCarriersMoved, Members Flock::* switches = &Flock::before);
    void addCarried(const WorldState& world, EntityIndex entity, const Flock& carriers, bool haveMoved,
                    const Members& switches);

    Obstacles obstacles_;
    std::vector<std::optional<Solid>> volumes_;
};

}  // namespace covey
