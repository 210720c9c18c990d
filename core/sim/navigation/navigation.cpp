// When the snapshots that routes are planned on are renewed. A change is taken up in the tick in which it happens,
// unless another was a moment ago. So what moves all the time costs a few renewals a second, and not one in each tick.

#include "core/sim/navigation/navigation.h"

#include <algorithm>

#include "core/sim/navigation/snapshots.h"

namespace covey {
namespace {

// The least seconds between two renewals.
constexpr float geometrySeconds = 0.5F;
constexpr float targetSeconds = 0.25F;
constexpr float crowdSeconds = 1;
/// For a change that is far from a flock and its targets.
constexpr float distantSeconds = 4;

/// A search costs more among more obstacles, so there it is made less often, by up to 8 times.
std::int64_t ticksBetween(const WorldState& world, float seconds) {
    const float slowing = std::clamp(float(world.plan->obstacles.size()) / 250, 1.F, 8.F);
    return std::max<std::int64_t>(world.plan->ticksIn(seconds * slowing), 1);
}

Aabb boundsOfFlock(const WorldState& world, const Flock& flock) {
    const Vec3 first =
        flock.count() > 0 ? flock.before[Members::Position][0] : world.entity(flock.plan->entity).start.origin;
    Aabb bounds{first, first};
    for (std::size_t slot = 0; slot < flock.count(); ++slot)
        bounds = bounds.joined(Aabb::around(first, flock.before[Members::Position][slot]));
    return bounds;
}

/// Whether it is where the flock's routes are likely to lead.
bool isNearRoutes(const WorldState& world, const Flock& flock, const Aabb& change) {
    Aabb bounds = boundsOfFlock(world, flock);
    for (const FlockNavigation::OfGoal& goal : flock.navigation.goals)
        for (const NavTarget& target : goal.destination ? goal.destination->targets : std::span<const NavTarget>())
            bounds = bounds.joined({target.position, target.position});
    return change.overlaps(
        bounds.grown(largestPart(bounds.high - bounds.low) / 2 + 50 * flock.parameters.largestRadius()));
}

/// True if there is a new geometry.
bool renewWorld(WorldState& world, const TickContext& context) {
    WorldNavigation& state = world.navigation;
    const Obstacles& obstacles = context.solids().obstacles();

    if (world.tick % ticksBetween(world, crowdSeconds) == 0) {
        const auto largest = std::ranges::max_element(world.flocks, {}, [](const Flock& flock) {
            return flock.plan->navigates && flock.plan->isSolid ? flock.count() : 0;
        });
        const float radius = std::max(largest->parameters.largestRadius(), smallestWalker);
        // They are measured for the largest flock that heeds them, and only where there are walls.
        const bool isHeeded = largest->plan->navigates && largest->plan->isSolid && !world.plan->obstacles.empty();
        state.blockers = isHeeded ? findBlockers(context, radius) : std::vector<NavZone>();
        state.jams = isHeeded ? findJams(context, radius) : nullptr;
    }
    if (state.geometry && (world.tick - state.capturedAt < ticksBetween(world, geometrySeconds) ||
                           geometryKey(world, obstacles, state.blockers) == state.geometry->key))
        return false;
    state.geometry = captureGeometry(world, obstacles, state.blockers);
    state.capturedAt = world.tick;
    return true;
}

}  // namespace

std::size_t sizeFor(std::span<const NavMeasures> sizes, float radius) {
    std::size_t size = 0;
    while (size + 1 < sizes.size() && sizes[size + 1].radius >= radius) ++size;
    return size;
}

std::shared_ptr<const NavMesh> presentMesh(const WorldState& world, const Flock& flock, float radius, bool isAtEnd) {
    SolidsInPlace solids;
    if (isAtEnd)
        solids.surveyBetweenTicks(world);
    else
        solids.survey(world);
    std::shared_ptr<const NavGeometry> geometry = captureGeometry(world, solids.obstacles(), world.navigation.blockers);
    if (flock.plan->carriesObstacle) geometry = withoutOwnObstacles(*geometry, flock.plan->entity);
    std::vector<NavMeasures> sizes;
    findNavMeasures(world, flock, sizes);
    return NavMesh::of(*world.plan->assets, std::move(geometry), sizes[sizeFor(sizes, radius)]);
}

void Navigation::survey(WorldState& world, const TickContext& context) {
    const bool isUsed = std::ranges::any_of(world.plan->flocks, &FlockPlan::navigates);
    flocks_.resize(isUsed ? world.flocks.size() : 0);
    if (!isUsed) {
        world.navigation = {};
        return;
    }
    const bool isNew = renewWorld(world, context);
    for (std::size_t at = 0; at < world.flocks.size(); ++at) {
        Flock& flock = world.flocks[at];
        if (!flock.plan->navigates) continue;
        renewGeometry(world, flock, isNew);
        flock.navigation.goals.resize(flock.plan->goals.size());
        for (std::size_t goal = 0; goal < flock.plan->goals.size(); ++goal) {
            const std::optional<RouteRequest>& request = flock.parameters.goals[goal].route;
            FlockNavigation::OfGoal& state = flock.navigation.goals[goal];
            if (!request || state.key != flock.plan->goals[goal].key) state = {flock.plan->goals[goal].key};
            if (!request) continue;
            renewDestination(world, flock, goal);
            if (const auto first = context.nearest(request->targetIndex, state.lastPlace.value_or(Vec3(0)), noMember))
                state.lastPlace = first->position;
        }
        bind(world, flock.navigation, flocks_[at]);
    }
}

void Navigation::renewGeometry(const WorldState& world, Flock& flock, bool isNew) {
    FlockNavigation& state = flock.navigation;
    const std::shared_ptr<const NavGeometry>& present = world.navigation.geometry;
    const std::int64_t age = world.tick - state.adoptedAt;
    if (!state.geometry || world.tick % ticksBetween(world, geometrySeconds) == 0) {
        findNavMeasures(world, flock, sizes_);
        state.sizes = sizes_;
    }
    if (state.geometry && (state.adoptedKey == present->key || (!isNew && age < world.plan->ticksIn(distantSeconds))))
        return;
    std::shared_ptr<const NavGeometry> own =
        flock.plan->carriesObstacle ? withoutOwnObstacles(*present, flock.plan->entity) : present;
    if (state.geometry && age < world.plan->ticksIn(distantSeconds) &&
        !isNearRoutes(world, flock, changedBounds(*state.geometry, *own)))
        return;
    if (!state.geometry || state.geometry->key != own->key) state.geometry = std::move(own);
    state.adoptedKey = present->key;
    state.adoptedAt = world.tick;
}

void Navigation::renewDestination(const WorldState& world, Flock& flock, std::size_t goal) {
    FlockNavigation::OfGoal& state = flock.navigation.goals[goal];
    const RouteRequest& request = known(flock.parameters.goals[goal].route);
    if (state.destination && world.tick % ticksBetween(world, targetSeconds) != 0) return;
    listTargets(world, world.plan->targetIndexes[request.targetIndex], &Flock::before, targets_);
    Destination next = destinationOf(world, flock, request.stopDistance);
    if (const Destination* last = state.destination.get(); last && last->targets == targets_ &&
                                                           last->stopDistance == next.stopDistance &&
                                                           last->speed == next.speed && last->jams == next.jams)
        return;
    next.targets = targets_;
    next.askers = boundsOfFlock(world, flock);
    state.destination = std::make_shared<const Destination>(std::move(next));
    state.plannedAt = world.tick;
}

void Navigation::bind(const WorldState& world, const FlockNavigation& state, OfFlock& own) {
    const bool hasNewMeshes = own.geometry != state.geometry || own.sizes != state.sizes;
    if (hasNewMeshes) {
        own.geometry = state.geometry;
        own.sizes = state.sizes;
        own.meshes.resize(own.sizes.size());
        for (std::size_t size = 0; size < own.sizes.size(); ++size)
            own.meshes[size] = NavMesh::of(*world.plan->assets, own.geometry, own.sizes[size]);
    }
    own.goals.resize(state.goals.size());
    for (std::size_t at = 0; at < state.goals.size(); ++at) {
        OfGoal& goal = own.goals[at];
        if (!hasNewMeshes && goal.destination == state.goals[at].destination) continue;
        goal.destination = state.goals[at].destination;
        goal.finders.resize(goal.destination ? own.meshes.size() : 0);
        for (std::size_t size = 0; size < goal.finders.size(); ++size)
            goal.finders[size] = std::make_unique<RouteFinder>(own.meshes[size], goal.destination);
    }
}

void Navigation::noteFailures(WorldState& world) const {
    for (std::size_t at = 0; at < flocks_.size(); ++at) {
        if (!world.plan->flocks[at].navigates) continue;
        for (const std::shared_ptr<const NavMesh>& mesh : flocks_[at].meshes)
            if (const std::optional<Vec3> place = mesh->failure()) world.navigation.unbuiltTile = place;
    }
}

RouteFinder& Navigation::finderFor(std::size_t flock, std::size_t goal, float radius) const {
    return *flocks_[flock].goals[goal].finders[sizeFor(flocks_[flock].sizes, radius)];
}

const NavMesh& Navigation::meshFor(std::size_t flock, float radius) const {
    return *flocks_[flock].meshes[sizeFor(flocks_[flock].sizes, radius)];
}

}  // namespace covey
