// The obstacles and volumes, placed in the world for one tick. Only the obstacles that may have changed are placed
// again, so a large set that stands still costs nothing.

#include "core/sim/context/solids_in_place.h"

#include <algorithm>

#include "core/base/sort.h"
#include "core/sim/world/world_state.h"

namespace covey {

namespace {

bool isOfNeither(const PlacedObstacle& obstacle, EntityIndex one, std::optional<EntityIndex> other) {
    const auto isOf = [&](EntityIndex entity) { return obstacle.entity == entity || obstacle.carrier == entity; };
    return !isOf(one) && !(other && isOf(*other));
}

/// An entity's obstacle on its way from one place to another. Nothing if it has no shape at either.
std::optional<PlacedObstacle> sweptObstacle(const WorldState& world, EntityIndex entity, const AffineTransform& was,
                                            const AffineTransform& is, bool hasJumped) {
    const Obstacle& written = known(world.entity(entity)->obstacle);
    const CollisionMesh* mesh = world.plan->meshOf(entity);
    std::optional<PlacedObstacle> obstacle = PlacedObstacle::placed(entity, written, mesh, is);
    if (!obstacle || is == was) return obstacle;
    const std::optional<PlacedObstacle> before = PlacedObstacle::placed(entity, written, mesh, was);
    // One that is scaled flat has no inverse.
    const AffineTransform motion = is * was.inverse();
    if (!before || hasJumped || !std::isfinite(motion.meanScale())) return obstacle;
    obstacle->bounds = obstacle->bounds.joined(before->bounds);
    obstacle->motion = motion;
    return obstacle;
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
    obstacles_.written = plan.writtenObstacles;
    placeChanged(world, false);
    volumes_.clear();
    for (const EntityIndex index : plan.volumes) {
        const ResolvedEntity& entity = world.entity(index);
        volumes_.push_back(
            world.isPresent(entity.attachment)
                ? Solid::placed(entity->volume.value_or(Volume{}), world.place(entity.attachment, &Flock::before))
                : std::nullopt);
    }
}

void SolidsInPlace::surveyBetweenTicks(const WorldState& world) {
    obstacles_.written = world.plan->writtenObstacles;
    placeChanged(world, true, &Flock::now);
}

void SolidsInPlace::placeChanged(const WorldState& world, bool haveCarriersMoved, Members Flock::* switches) {
    std::vector<PlacedObstacle>& changed = obstacles_.changed.obstacles;
    changed.clear();
    obstacles_.replaced.clear();
    world.parameters.forEachChanged([&](EntityIndex index) {
        const ResolvedEntity& entity = world.entity(index);
        const Attachment& attachment = entity.attachment;
        if (!entity->obstacle || attachment.carrier) return;
        if (const auto written = positionIn(obstacles_.written->obstacles, index, &PlacedObstacle::entity))
            obstacles_.replaced.push_back(*written);
        if (!world.isOn(index, Switchable::Obstacle, switches)) return;
        if (const auto obstacle = sweptObstacle(world, index, attachment.localBefore.value_or(attachment.local),
                                                attachment.local, attachment.hasJumped))
            changed.push_back(*obstacle);
    });
    for (const EntityIndex index : world.plan->switchedObstacles)
        if (const auto written = positionIn(obstacles_.written->obstacles, index, &PlacedObstacle::entity);
            written && !world.isOn(index, Switchable::Obstacle, switches))
            obstacles_.replaced.push_back(*written);
    for (const EntityIndex index : world.plan->carriedObstacles) {
        const Flock& carriers = *world.flockUnder(world.entity(index).attachment);
        addCarried(world, index, carriers, haveCarriersMoved, carriers.*switches);
    }
    sortRange(obstacles_.replaced);
    obstacles_.replaced.erase(std::ranges::unique(obstacles_.replaced).begin(), obstacles_.replaced.end());
    sortRange(changed, {}, &PlacedObstacle::rank);
    obstacles_.changed.index();
}

void SolidsInPlace::addCarried(const WorldState& world, EntityIndex entity, const Flock& carriers, bool haveMoved,
                               const Members& switches) {
    const Attachment& attachment = world.entity(entity).attachment;
    const std::optional<Column<bool>> isOn = world.plan->switchColumn(entity, Switchable::Obstacle);
    for (std::size_t slot = 0; slot < carriers.count(); ++slot) {
        if (isOn && !switches[*isOn][slot]) continue;
        const AffineTransform was = carriers.poseIn(carriers.before, slot);
        AffineTransform is = haveMoved ? carriers.poseIn(carriers.now, slot) : was;
        if (!haveMoved) is.origin += carriers.before[Members::Velocity][slot] * world.plan->dt;
        std::optional<PlacedObstacle> obstacle =
            sweptObstacle(world, entity, was * attachment.localBefore.value_or(attachment.local), is * attachment.local,
                          carriers.jumped[slot] != 0);
        if (!obstacle) continue;
        obstacle->member = carriers.index[slot];
        obstacle->carrier = attachment.carrier;
        obstacles_.changed.obstacles.push_back(*obstacle);
    }
}

const PlacedObstacle* SolidsInPlace::find(EntityIndex entity) const {
    const std::vector<PlacedObstacle>& changed = obstacles_.changed.obstacles;
    const std::vector<PlacedObstacle>& written = obstacles_.written->obstacles;
    if (const auto at = positionIn(changed, entity, &PlacedObstacle::entity)) return &changed[*at];
    const auto at = positionIn(written, entity, &PlacedObstacle::entity);
    return at && !obstacles_.isReplaced(*at) ? &written[*at] : nullptr;
}

void SolidsInPlace::findNear(const Aabb& box, EntityIndex entity, std::vector<const PlacedObstacle*>& near) const {
    near.clear();
    obstacles_.forEach(box, [&](const PlacedObstacle& obstacle) {
        if (obstacle.carrier != entity) near.push_back(&obstacle);
    });
    if (near.size() > 1) sortRange(near, {}, &PlacedObstacle::rank);
}

bool SolidsInPlace::touches(std::span<const EntityIndex> entities, Vec3 center, float radius, Vec3 axes) const {
    const float reach = radius + 2e-3F + 1e-6F * glm::length(center);
    return obstacles_.any(Aabb{center, center}.grown(2 * reach), [&](const PlacedObstacle& obstacle) {
        return std::ranges::binary_search(entities, obstacle.entity) &&
               (obstacle.mesh
                    ? obstacle.mesh->gapTo(center, reach, axes.y == 0 ? center.y - radius / 2 : -everywhere).has_value()
                    : obstacle.solid.rounded(reach, axes, center).contains(center));
    });
}

bool SolidsInPlace::hides(Vec3 from, Vec3 to, EntityIndex viewer, std::optional<EntityIndex> seen) const {
    return obstacles_.any(Aabb::around(from, to), [&](const PlacedObstacle& obstacle) {
        return isOfNeither(obstacle, viewer, seen) && obstacle.sweep(from, to - from).has_value();
    });
}

bool SolidsInPlace::hidesAll(Vec3 from, std::span<const Vec3> points, EntityIndex viewer,
                             std::optional<EntityIndex> seen) const {
    return obstacles_.any(Aabb::around(from, points.front()), [&](const PlacedObstacle& obstacle) {
        return !obstacle.mesh && isOfNeither(obstacle, viewer, seen) &&
               std::ranges::all_of(points, [&](Vec3 to) { return obstacle.sweep(from, to - from).has_value(); });
    });
}

bool SolidsInPlace::mayHide(const Aabb& box, EntityIndex viewer, std::optional<EntityIndex> seen) const {
    return obstacles_.any(box, [&](const PlacedObstacle& obstacle) { return isOfNeither(obstacle, viewer, seen); });
}

std::optional<std::pair<float, EntityIndex>> SolidsInPlace::firstHiding(Vec3 from, Vec3 to, EntityIndex viewer,
                                                                        std::optional<EntityIndex> seen) const {
    std::optional<std::pair<float, EntityIndex>> first;
    obstacles_.forEach(Aabb::around(from, to), [&](const PlacedObstacle& obstacle) {
        const auto hit = isOfNeither(obstacle, viewer, seen) ? obstacle.sweep(from, to - from) : std::nullopt;
        if (hit && (!first || std::pair(hit->share, obstacle.entity) < *first)) first = {hit->share, obstacle.entity};
    });
    return first;
}

}  // namespace covey
