#include "core/sim/surroundings.h"

#include <algorithm>
#include <utility>

namespace covey {

namespace {

/// Building a tree costs about as much as this many scans.
constexpr std::size_t mostScans = 32;

void addSightings(EntityIndex entity, const Flock& flock, const Members& members, std::vector<Sighting>& points) {
    for (std::uint32_t slot = 0; slot < flock.count(); ++slot)
        points.push_back({members[Members::Position][slot], slot, {std::uint32_t(entity), flock.index[slot]}});
}

}  // namespace

void Surroundings::survey(World& world, Workers& workers, Stopwatch& watch) {
    world_ = &world;
    const Plan& plan = *world.plan;
    crowds_.resize(plan.crowds.size());
    rosters_.resize(plan.rosters.size());
    for (std::size_t flock = 0; flock < plan.flocks.size(); ++flock) {
        beginTick(plan.flocks[flock], world.flocks[flock], workers);
        watch.lap(System::Sorting, plan.flocks[flock].entity);
    }
    for (std::size_t crowd = 0; crowd < plan.crowds.size(); ++crowd)
        surveyCrowd(plan.crowds[crowd], crowds_[crowd], workers);
    for (std::size_t roster = 0; roster < plan.rosters.size(); ++roster)
        surveyRoster(plan.rosters[roster], rosters_[roster], workers);
    solids_.survey(world);
    air_.survey(world);
    mailbox_.sort(world.messages, workers);
    watch.lap(System::Sorting);
}

void Surroundings::beginTick(const FlockPlan& plan, Flock& flock, Workers& workers) {
    std::ranges::fill(flock.jumped, 0);
    std::span<const std::uint32_t> sources;
    if (plan.ownCrowd) {
        Grid& grid = crowds_[*plan.ownCrowd].grid;
        grid.sort(flock.now, world_->plan->crowds[*plan.ownCrowd].cellSize.value_or(0), flock.before, workers);
        sources = grid.sources();
    } else if (plan.ownRoster) {
        sources = sortByTree(plan, flock, rosters_[*plan.ownRoster], workers);
    } else {
        std::swap(flock.now, flock.before);
        return;
    }
    oldIndex_ = flock.index;
    std::ranges::transform(sources, flock.index.begin(), [&](std::uint32_t source) { return oldIndex_[source]; });
    flock.leaderSlot = std::size_t(std::ranges::find(sources, flock.leaderSlot) - sources.begin());
}

std::span<const std::uint32_t> Surroundings::sortByTree(const FlockPlan& plan, Flock& flock, PointTree& tree,
                                                        Workers& workers) {
    std::vector<Sighting>& points = tree.points();
    points.clear();
    addSightings(plan.entity, flock, flock.now, points);
    tree.build(true, workers);
    sources_.resize(points.size());
    for (std::uint32_t slot = 0; slot < points.size(); ++slot) sources_[slot] = std::exchange(points[slot].slot, slot);
    flock.before.gather(flock.now, sources_, workers);
    return sources_;
}

void Surroundings::surveyCrowd(const CrowdPlan& plan, Crowd& crowd, Workers& workers) const {
    if (plan.isOwn) return;
    if (!plan.cellSize) {
        crowd.totals = {};
        for (const std::size_t flock : plan.flocks) crowd.totals.add(world_->flocks[flock].before);
        return;
    }
    std::size_t count = 0;
    for (const std::size_t flock : plan.flocks) count += world_->flocks[flock].count();
    // Nobody looks at another's up vector or memory.
    crowd.joined.reshape(count, Members::Up);
    std::size_t filled = 0;
    for (const std::size_t flock : plan.flocks) {
        const Members& members = world_->flocks[flock].before;
        for (std::size_t column = 0; column < crowd.joined.columns(); ++column)
            std::ranges::copy(members.column(column), crowd.joined.column(column).subspan(filled).begin());
        filled += members.count();
    }
    crowd.grid.sort(crowd.joined, *plan.cellSize, crowd.sorted, workers);
}

void Surroundings::surveyRoster(const RosterPlan& plan, PointTree& tree, Workers& workers) const {
    if (plan.isOwn) return;
    std::vector<Sighting>& points = tree.points();
    points.clear();
    for (const EntityIndex entity : plan.entities) {
        const Mount& mount = world_->plan->entity(entity).mount;
        if (const Flock* flock = world_->flockOf(entity))
            addSightings(entity, *flock, flock->before, points);
        else if (world_->isPresent(mount))
            points.push_back({place(mount).origin, 0, {std::uint32_t(entity), 0}});
    }
    tree.build(plan.isSummed || plan.askers > mostScans, workers);
}

void Surroundings::sumNeighbors(const Batch& batch, const Reach& reach, NeighborSums& sums) const {
    if (reach.roster) {
        sumNearest(batch, reach, rosters_[*reach.roster], *world_, sums);
        return;
    }
    const CrowdPlan& plan = world_->plan->crowds[reach.crowd];
    const Crowd& crowd = crowds_[reach.crowd];
    if (batch.plan->order == Order::InTurn)
        sumInTurn(batch, reach, plan, *world_, sums);
    else if (plan.cellSize)
        sumOverGrid(batch, reach, crowd.grid, plan.isOwn ? batch.flock->before : crowd.sorted, sums);
    else
        sumFromTotals(batch, reach, crowd.totals, sums);
}

Sighting Surroundings::sightingOf(const NearestList::Entry& entry) const {
    const Flock* flock = world_->flockOf(entry.id.entity);
    return {flock ? flock->before[Members::Position][entry.slot] : place(plan().entity(entry.id.entity).mount).origin,
            entry.slot, entry.id};
}

Vec3 Surroundings::velocityOf(const Sighting& sighting) const {
    const auto& [carrier, local, localBefore] = plan().entity(sighting.id.entity).mount;
    if (!carrier) return localBefore ? (local.origin - localBefore->origin) / plan().dt : Vec3(0);
    const Flock& flock = *world_->flockOf(*carrier);
    return flock.before[Members::Velocity][*carrier == sighting.id.entity ? sighting.slot : flock.leaderSlot];
}

float Surroundings::radiusOf(const Sighting& sighting) const {
    const std::optional<std::size_t> flock = plan().flockOf[sighting.id.entity];
    return flock ? plan().flocks[*flock].agent.radius * plan().flocks[*flock].sizeOf(sighting.id.index) : 0;
}

std::string_view Surroundings::stateOf(const Sighting& sighting) const {
    const std::optional<std::size_t> flock = plan().flockOf[sighting.id.entity];
    return flock ? plan().flocks[*flock].stateIdOf(world_->flocks[*flock].before, sighting.slot) : "";
}

}  // namespace covey
