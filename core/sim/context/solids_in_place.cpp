// The obstacles and volumes, placed in the world for one tick. They are in the order of their entities, so every search
// meets them in the same order.

#include "core/sim/context/solids_in_place.h"

#include <algorithm>

#include "core/sim/world/world_state.h"

namespace covey {

namespace {

/// False if it has no shape there, and is left as it was.
bool shape(const WorldState& world, const AffineTransform& placement, PlacedObstacle& obstacle) {
    const Plan& plan = *world.plan;
    if (const auto mesh = plan.meshes.find(obstacle.entity); mesh != plan.meshes.end()) {
        const std::optional<PlacedMesh> placed = PlacedMesh::placed(*mesh->second, placement);
        if (placed) obstacle.mesh = placed;
        return placed.has_value();
    }
    const std::optional<Obstacle>& written = world.entity(obstacle.entity)->obstacle;
    const std::optional<Solid> solid = written ? Solid::placed(*written, placement) : std::nullopt;
    if (solid) obstacle.solid = *solid;
    return solid.has_value();
}

Aabb boundsOf(const PlacedObstacle& obstacle) {
    return obstacle.mesh ? obstacle.mesh->bounds() : obstacle.solid.bounds();
}

/// Puts an obstacle where it is once what it rides on, or else the world, has got to `carrier`.
void carry(const WorldState& world, const AffineTransform& carrier, bool hasJumped, PlacedObstacle& obstacle) {
    const ResolvedEntity& entity = world.entity(obstacle.entity);
    const AffineTransform was = world.place(entity.attachment, &Flock::before);
    const AffineTransform is = carrier * entity.attachment.local;
    shape(world, is, obstacle);
    obstacle.bounds = obstacle.bounds.joined(boundsOf(obstacle));
    // One that is scaled flat has no inverse.
    const AffineTransform motion = is * was.inverse();
    const bool isSwept = is != was && !hasJumped && std::isfinite(motion.meanScale());
    obstacle.motion = isSwept ? std::optional(motion) : std::nullopt;
}

}  // namespace

std::optional<Solid::Hit> sweepAll(std::span<const PlacedObstacle* const> obstacles, Vec3 from, Vec3 move) {
    const Aabb line = Aabb::around(from, from + move);
    std::optional<Solid::Hit> first;
    for (const PlacedObstacle* obstacle : obstacles)
        if (const auto hit = obstacle->bounds.overlaps(line) ? obstacle->sweep(from, move) : std::nullopt;
            hit && (!first || hit->share < first->share))
            first = hit;
    return first;
}

void SolidsInPlace::survey(const WorldState& world) {
    const Plan& plan = *world.plan;
    obstacles_.clear();
    for (const EntityIndex index : plan.obstacles) {
        const ResolvedEntity& entity = world.entity(index);
        if (!world.isOn(index, Switchable::Obstacle, &Flock::before)) continue;
        PlacedObstacle obstacle{index, entity.attachment.carrier};
        if (!shape(world, world.place(entity.attachment, &Flock::before), obstacle)) continue;
        obstacle.bounds = boundsOf(obstacle);
        obstacles_.push_back(obstacle);
    }
    for (PlacedObstacle& obstacle : obstacles_) {
        const Flock* carriers = obstacle.carrier ? world.flockOf(*obstacle.carrier) : nullptr;
        if (!carriers && world.entity(obstacle.entity).attachment.localBefore) carry(world, {}, false, obstacle);
        if (!carriers) continue;
        AffineTransform expected = carriers->leaderIn(carriers->before);
        expected.origin += carriers->before[Members::Velocity][carriers->leaderSlot] * plan.dt;
        carry(world, expected, false, obstacle);
    }
    volumes_.clear();
    for (const EntityIndex index : plan.volumes) {
        const ResolvedEntity& entity = world.entity(index);
        volumes_.push_back(
            world.isPresent(entity.attachment)
                ? Solid::placed(entity->volume.value_or(Volume{}), world.place(entity.attachment, &Flock::before))
                : std::nullopt);
    }
}

void SolidsInPlace::catchUp(const WorldState& world) {
    for (PlacedObstacle& obstacle : obstacles_) {
        const Flock* carriers = obstacle.carrier ? world.flockOf(*obstacle.carrier) : nullptr;
        if (carriers)
            carry(world, carriers->leaderIn(carriers->now), carriers->jumped[carriers->leaderSlot] != 0, obstacle);
    }
}

void SolidsInPlace::findNear(const Aabb& box, EntityIndex entity, std::vector<const PlacedObstacle*>& near) const {
    near.clear();
    for (const PlacedObstacle& obstacle : obstacles_)
        if (obstacle.bounds.overlaps(box) && obstacle.carrier != entity) near.push_back(&obstacle);
}

bool SolidsInPlace::touches(std::span<const EntityIndex> entities, Vec3 center, float radius, Vec3 axes) const {
    const float reach = radius + 2e-3F + 1e-6F * glm::length(center);
    return std::ranges::any_of(obstacles_, [&](const PlacedObstacle& obstacle) {
        return obstacle.bounds.overlaps(Aabb{center, center}.grown(2 * reach)) &&
               std::ranges::binary_search(entities, obstacle.entity) &&
               (obstacle.mesh
                    ? obstacle.mesh->gapTo(center, reach, axes.y == 0 ? center.y - radius / 2 : -everywhere).has_value()
                    : obstacle.solid.grown(reach, axes).contains(center));
    });
}

bool SolidsInPlace::hides(Vec3 from, Vec3 to, EntityIndex viewer, EntityIndex seen) const {
    const Aabb line = Aabb::around(from, to);
    return std::ranges::any_of(obstacles_, [&](const PlacedObstacle& obstacle) {
        return obstacle.bounds.overlaps(line) && obstacle.carrier != viewer && obstacle.carrier != seen &&
               obstacle.entity != seen && obstacle.sweep(from, to - from).has_value();
    });
}

}  // namespace covey
