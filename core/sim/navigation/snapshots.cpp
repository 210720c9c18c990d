#include "core/sim/navigation/snapshots.h"

#include <algorithm>

#include "core/base/hash.h"
#include "core/base/sort.h"
#include "core/sim/collision/confine.h"

namespace covey {
namespace {

template <class Visit>
void forEachRouteVolume(const WorldState& world, const Visit& visit) {
    for (const EntityIndex index : world.plan->volumes) {
        const ResolvedEntity& entity = world.entity(index);
        const Volume& volume = known(entity->volume);
        if ((volume.barred || volume.cost > 1) && world.isPresent(entity.attachment))
            visit(NavZone{ConvexSolid::of(volume, world.place(entity.attachment, &Flock::before)),
                          volume.barred ? everywhere : volume.cost});
    }
}

template <class Visit>
void forEachLink(const WorldState& world, const Visit& visit) {
    for (const EntityIndex index : world.plan->links) {
        const ResolvedEntity& entity = world.entity(index);
        if (!world.isPresent(entity.attachment)) continue;
        const Link& link = known(entity->link);
        const AffineTransform place = world.place(entity.attachment, &Flock::before);
        visit(NavLink{place.origin, place.point(link.end), link.kind, link.speed});
        if (link.isTwoWay()) visit(NavLink{place.point(link.end), place.origin, link.kind, link.speed});
    }
}

std::uint64_t keyOfZone(const NavZone& zone) {
    return Hash().add(zone.form.shape).add(zone.form.frame).add(zone.cost).value();
}

std::uint64_t keyOfLink(const NavLink& link) {
    return Hash().add(link.from).add(link.to).add(link.kind).add(link.speed.value_or(0)).value();
}

/// Calls `visit(key, bounds)` for each part of the geometry, but for the obstacles that are as the scene was written.
template <class Visit>
void forEachChangeable(const NavGeometry& geometry, const Visit& visit) {
    for (const PlacedObstacle& one : geometry.obstacles.changed.obstacles) visit(one.key(), one.bounds);
    for (const std::vector<NavZone>* zones : {&geometry.volumes, &geometry.blockers})
        for (const NavZone& zone : *zones) visit(keyOfZone(zone), zone.form.bounds());
    for (const NavLink& link : geometry.links) visit(keyOfLink(link), Aabb::around(link.from, link.to));
}

/// Members who turn from their bounds cannot get far into the margin, so the fence stands where its push equals that
/// of their goals. Bounds that wrap are no wall: a target beyond them makes an endless corridor.
NavFence fenceOf(const WorldState& world, const Flock& flock, bool isUpright) {
    const std::optional<Bounds>& bounds = flock.parameters.bounds;
    if (!bounds || bounds->mode == BoundsMode::Wrap) return {};
    const auto laidDown = [&](Vec3 v) { return Vec3(v.x, 0, isUpright ? v.y : v.z); };
    const Aabb box = allowedBy(flock.parameters.agent, *bounds, Vec3(0));
    const Vec3 margin = glm::min(Vec3(bounds->mode == BoundsMode::Turn ? bounds->margin : 0), box.high);
    const Vec3 round = laidDown(roundAxesOf(flock.parameters, *bounds));
    const Vec3 half = laidDown(box.high - margin * (1 - 1 / wallStrength));
    // Bounds may be flat, and a mesh needs some width.
    return {round.x * round.z > 0 ? NavFence::Shape::Ellipse : NavFence::Shape::Rectangle,
            laidDown(world.centerOfBounds(flock)), glm::max(half, 0.05F * flock.parameters.largestRadius())};
}

/// In short pieces, each of which stands for its own nearest point.
void addPathTargets(std::span<const Vec3> line, std::vector<NavTarget>& targets) {
    constexpr float mostPieces = 128;
    float length = 0;
    for (std::size_t at = 1; at < line.size(); ++at) length += glm::distance(line[at - 1], line[at]);
    if (length == 0) targets.push_back({.position = line[0], .isOnPath = true});
    for (std::size_t at = 1; at < line.size() && length > 0; ++at) {
        const Vec3 way = line[at] - line[at - 1];
        const int pieces = int(std::ceil(glm::length(way) / length * mostPieces));
        for (int piece = 0; piece < pieces; ++piece)
            targets.push_back(
                {line[at - 1] + way * ((float(piece) + 0.5F) / float(pieces)), way / float(2 * pieces), 0, true});
    }
}

}  // namespace

void findNavMeasures(const WorldState& world, const Flock& flock, std::vector<NavMeasures>& sizes) {
    constexpr float sizeStep = 1.05F;
    const Agent& agent = flock.parameters.agent;
    const bool isUpright = agent.plane == Plane::Xy;
    // Keys on its start would make a new mesh of every level that they pass.
    const EntityIndex entity = flock.plan->entity;
    const Vec3 start =
        (world.parameters.isMovedByKeys(entity) ? world.plan->start : world.parameters).entity(entity).start.origin;
    sizes.clear();
    float radius = std::max(flock.parameters.largestRadius(), smallestWalker);
    do {
        if (const std::optional<Gait>& gait = flock.parameters.walking)
            sizes.push_back({NavMeasures::Ground::Surfaces, 0, radius, gait->step, gait->waist(radius),
                             gait->top(radius), gait->steepest()});
        else  // It stays at the level where it starts, and only what reaches its middle stops it.
            sizes.push_back({isUpright ? NavMeasures::Ground::Upright : NavMeasures::Ground::Level,
                             start[isUpright ? 2 : 1], radius, 0, 0.02F * radius, 0.2F * radius});
        sizes.back().fence = fenceOf(world, flock, isUpright);
        radius /= sizeStep;
    } while (radius >= std::max(agent.radius * (1 - agent.sizeVariation), smallestWalker));
}

std::uint64_t geometryKey(const WorldState& world, const Obstacles& obstacles, std::span<const NavZone> blockers) {
    std::uint64_t sum = obstacles.key();
    forEachRouteVolume(world, [&](const NavZone& zone) { sum += keyOfZone(zone); });
    forEachLink(world, [&](const NavLink& link) { sum += keyOfLink(link); });
    for (const NavZone& zone : blockers) sum += keyOfZone(zone);
    return sum;
}

std::uint64_t geometryKey(const NavGeometry& geometry) {
    std::uint64_t sum = geometry.obstacles.key();
    for (const std::vector<NavZone>* zones : {&geometry.volumes, &geometry.blockers})
        for (const NavZone& zone : *zones) sum += keyOfZone(zone);
    for (const NavLink& link : geometry.links) sum += keyOfLink(link);
    return sum;
}

std::shared_ptr<const NavGeometry> captureGeometry(const WorldState& world, const Obstacles& obstacles,
                                                   std::vector<NavZone> blockers) {
    const std::uint64_t key = geometryKey(world, obstacles, blockers);
    NavGeometry geometry{.obstacles = obstacles, .blockers = std::move(blockers), .key = key};
    forEachRouteVolume(world, [&](const NavZone& zone) { geometry.volumes.push_back(zone); });
    forEachLink(world, [&](const NavLink& link) { geometry.links.push_back(link); });
    // Meshes are shared by the key, so all that it leaves out must be made the same.
    std::vector<PlacedObstacle>& changed = geometry.obstacles.changed.obstacles;
    std::erase_if(changed, [](const PlacedObstacle& one) { return !one.blocksRoutes; });
    for (PlacedObstacle& one : changed) one.bounds = one.mesh ? one.mesh->bounds() : one.solid.bounds();
    geometry.obstacles.changed.index();
    sortRange(geometry.volumes, {}, keyOfZone);
    sortRange(geometry.blockers, {}, keyOfZone);
    sortRange(geometry.links, {}, keyOfLink);
    return std::make_shared<const NavGeometry>(std::move(geometry));
}

std::shared_ptr<const NavGeometry> withoutOwnObstacles(const NavGeometry& geometry, EntityIndex carrier) {
    NavGeometry rest = geometry;
    std::erase_if(rest.obstacles.changed.obstacles, [&](const PlacedObstacle& obstacle) {
        if (obstacle.carrier == carrier) rest.key -= obstacle.key();
        return obstacle.carrier == carrier;
    });
    rest.obstacles.changed.index();
    return std::make_shared<const NavGeometry>(std::move(rest));
}

Aabb changedBounds(const NavGeometry& before, const NavGeometry& after) {
    // Each part counts for -1 before and for 1 after, so those that are the same cancel.
    std::map<std::uint64_t, std::pair<int, Aabb>> balances;
    const auto count = [&](std::uint64_t key, const Aabb& bounds, int sign) {
        if (key != 0) balances.try_emplace(key, 0, bounds).first->second.first += sign;
    };
    const bool isEdited = before.obstacles.written->key != after.obstacles.written->key;
    for (const int sign : {-1, 1}) {
        const NavGeometry& geometry = sign < 0 ? before : after;
        const std::vector<PlacedObstacle>& written = geometry.obstacles.written->obstacles;
        forEachChangeable(geometry, [&](std::uint64_t key, const Aabb& bounds) { count(key, bounds, sign); });
        for (const std::size_t at : geometry.obstacles.replaced) count(written[at].key(), written[at].bounds, -sign);
        if (isEdited)
            for (const PlacedObstacle& one : written) count(one.key(), one.bounds, sign);
    }
    Aabb changed{Vec3(everywhere), Vec3(-everywhere)};
    for (const auto& [key, balance] : balances)
        if (balance.first != 0) changed = changed.joined(balance.second);
    return changed;
}

Destination destinationOf(const WorldState& world, const Flock& flock, float stopDistance) {
    return {.stopDistance = stopDistance,
            .speed = std::max(flock.parameters.agent.maxSpeed, 1e-6F),
            .jams = flock.plan->isSolid && flock.parameters.walking ? world.navigation.jams : nullptr};
}

bool isPathTarget(const ResolvedEntity& target) {
    return target->path && !target->path->points.empty() && !target->hasMembers();
}

float reachOfTarget(const WorldState& world, EntityIndex entity) {
    const ResolvedEntity& target = world.entity(entity);
    const std::optional<PlacedObstacle> placed =
        target->obstacle
            ? PlacedObstacle::placed(entity, *target->obstacle, world.plan->meshOf(entity), target.attachment.local)
            : std::nullopt;
    if (!placed) return 0;
    const Vec3 size = placed->bounds.high - placed->bounds.low;
    return std::min(size.x, size.z) / 2;
}

void listTargets(const WorldState& world, const TargetIndexPlan& plan, Members Flock::* moment,
                 std::vector<NavTarget>& targets) {
    targets.clear();
    for (const EntityIndex index : plan.entities) {
        const ResolvedEntity& entity = world.entity(index);
        const float reach = reachOfTarget(world, index);
        if (const Flock* flock = world.flockOf(index)) {
            for (std::size_t slot = 0; slot < flock->count(); ++slot)
                targets.push_back({.position = (flock->*moment)[Members::Position][slot], .reach = reach});
        } else if (world.isPresent(entity.attachment) && isPathTarget(entity)) {
            addPathTargets(known(entity->path).polyline(world.place(entity.attachment, moment)), targets);
        } else if (world.isPresent(entity.attachment)) {
            targets.push_back({.position = world.place(entity.attachment, moment).origin, .reach = reach});
        }
    }
}

}  // namespace covey
