#include "core/sim/collision/solids_in_place.h"

#include <algorithm>
#include "core/sim/world.h"

namespace covey {

void SolidsInPlace::survey(const World& world) {
    const Plan& plan = *world.plan;
    obstacles_.clear();
    for (const EntityIndex index : plan.obstacles) {
        const ResolvedEntity& entity = plan.entity(index);
        if (!world.isOn(index, Switchable::Obstacle, &Flock::before)) continue;
        if (const auto solid =
                Solid::placed(entity->obstacle.value_or(Obstacle{}), world.place(entity.mount, &Flock::before)))
            obstacles_.push_back({index, entity.mount.carrier, *solid, solid->bounds()});
    }
    volumes_.clear();
    for (const EntityIndex index : plan.volumes) {
        const ResolvedEntity& entity = plan.entity(index);
        volumes_.push_back(world.isPresent(entity.mount) ? Solid::placed(entity->volume.value_or(Volume{}),
                                                                         world.place(entity.mount, &Flock::before))
                                                         : std::nullopt);
    }
}

void SolidsInPlace::catchUp(const World& world) {
    for (PlacedObstacle& obstacle : obstacles_) {
        const Flock* carriers = obstacle.carrier ? world.flockOf(*obstacle.carrier) : nullptr;
        if (!carriers) continue;
        const ResolvedEntity& entity = world.plan->entity(obstacle.entity);
        const Placement was = carriers->leaderIn(carriers->before);
        const Placement is = carriers->leaderIn(carriers->now);
        if (is == was) continue;
        obstacle.solid =
            Solid::placed(entity->obstacle.value_or(Obstacle{}), is * entity.mount.local).value_or(obstacle.solid);
        obstacle.bounds = obstacle.bounds.joined(obstacle.solid.bounds());
        if (carriers->jumped[carriers->leaderSlot] == 0) obstacle.motion = is * was.inverse();
    }
}

void SolidsInPlace::findNear(const Aabb& box, EntityIndex entity, std::vector<const PlacedObstacle*>& near) const {
    near.clear();
    for (const PlacedObstacle& obstacle : obstacles_)
        if (obstacle.bounds.overlaps(box) && obstacle.carrier != entity) near.push_back(&obstacle);
}

bool SolidsInPlace::hides(Vec3 from, Vec3 to, EntityIndex viewer, EntityIndex seen) const {
    const Aabb line = Aabb::around(from, to);
    return std::ranges::any_of(obstacles_, [&](const PlacedObstacle& obstacle) {
        return obstacle.bounds.overlaps(line) && obstacle.carrier != viewer && obstacle.carrier != seen &&
               obstacle.entity != seen && obstacle.solid.blocks(from, to - from);
    });
}

}  // namespace covey
