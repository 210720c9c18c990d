#include "core/sim/context/neighbor_index.h"

#include "core/base/workers.h"
#include "core/sim/profile.h"

namespace covey {

namespace {

/// Building a tree costs about as much as this many scans.
constexpr std::size_t mostScans = 32;

void addSightings(const Flock& flock, const Members& members, std::vector<Sighting>& points) {
    for (std::uint32_t slot = 0; slot < flock.count(); ++slot)
        points.push_back(
            {members[Members::Position][slot], slot, {std::uint32_t(flock.plan->entity), flock.index[slot]}});
}

/// Returns the largest radius among them.
float listSightings(const WorldState& world, const RosterPlan& plan, std::vector<Sighting>& points) {
    float largest = 0;
    points.clear();
    for (const EntityIndex entity : plan.entities) {
        if (const Flock* flock = world.flockOf(entity)) {
            addSightings(*flock, flock->before, points);
            largest = std::max(largest, flock->parameters.largestRadius());
        } else if (const Mount& mount = world.entity(entity).mount; world.isPresent(mount)) {
            points.push_back({world.place(mount, &Flock::before).origin, 0, {std::uint32_t(entity), 0}});
        }
    }
    return largest;
}

void addTotals(const Members& members, CrowdTotals& totals) {
    totals.count += double(members.count());
    for (std::size_t slot = 0; slot < members.count(); ++slot) {
        totals.position += members[Members::Position][slot];
        totals.velocity += members[Members::Velocity][slot];
        totals.heading += members[Members::Heading][slot];
    }
}

void sortCoordinates(const WorldState& world, std::span<const std::size_t> flocks, const PeriodicBox& box,
                     CrowdTotals& totals) {
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<float>& coordinates = totals.coordinates.at(axis);
        for (const std::size_t flock : box.size()[axis] > 0 ? flocks : flocks.first(0)) {
            const Members& members = world.flocks[flock].before;
            for (std::size_t slot = 0; slot < members.count(); ++slot)
                if (const Vec3 position = members[Members::Position][slot]; box.contains(position))
                    coordinates.push_back(position[axis]);
        }
        std::ranges::sort(coordinates);
    }
}

void surveyCrowd(const WorldState& world, std::span<const std::size_t> flocks, Crowd& crowd, Workers& workers) {
    if (!crowd.cellSize) {
        crowd.totals = {.coordinates = std::move(crowd.totals.coordinates)};
        for (std::vector<float>& coordinates : crowd.totals.coordinates) coordinates.clear();
        for (const std::size_t flock : flocks) addTotals(world.flocks[flock].before, crowd.totals);
        if (crowd.box) sortCoordinates(world, flocks, *crowd.box, crowd.totals);
        return;
    }
    std::size_t count = 0;
    for (const std::size_t flock : flocks) count += world.flocks[flock].count();
    crowd.joined.resize(count);
    std::size_t filled = 0;
    for (const std::size_t flock : flocks) {
        const Members& members = world.flocks[flock].before;
        for (std::size_t column = 0; column < crowd.joined.columns(); ++column)
            std::ranges::copy(members.column(column), crowd.joined.column(column).subspan(filled).begin());
        filled += members.count();
    }
    crowd.grid.sort(crowd.joined, *crowd.cellSize, crowd.sorted, workers);
}

}  // namespace

const Crowd* NeighborIndex::Group::find(std::optional<float> cellSize, const std::optional<PeriodicBox>& box) const {
    const std::span inUse = std::span(crowds).first(used);
    const auto found = std::ranges::find_if(
        inUse, [&](const Crowd& crowd) { return crowd.cellSize == cellSize && (cellSize || crowd.box == box); });
    return found == inUse.end() ? nullptr : &*found;
}

void NeighborIndex::survey(WorldState& world, Workers& workers, Stopwatch& watch) {
    const Plan& plan = *world.plan;
    ownGrids_.resize(plan.flocks.size());
    groups_.resize(plan.groups.size());
    rosters_.resize(plan.rosters.size());
    for (Group& group : groups_) group.used = 0;
    for (Roster& roster : rosters_) roster.need = Roster::Need::None;

    for (std::size_t flock = 0; flock < plan.flocks.size(); ++flock) {
        sortSlots(world.flocks[flock], ownGrids_[flock], workers);
        watch.lap(System::Sorting, plan.flocks[flock].entity);
    }
    for (const Flock& flock : world.flocks) noteNeeds(world, flock, workers);
    for (std::size_t at = 0; at < rosters_.size(); ++at) {
        Roster& roster = rosters_[at];
        if (roster.need == Roster::Need::None || roster.need == Roster::Need::Built) continue;
        roster.largestRadius = listSightings(world, plan.rosters[at], roster.tree.points());
        roster.tree.build(roster.need == Roster::Need::Sums || plan.rosters[at].askers > mostScans, workers);
    }
}

void NeighborIndex::sortSlots(Flock& flock, Grid& grid, Workers& workers) {
    std::ranges::fill(flock.jumped, 0);
    std::span<const std::uint32_t> sources;
    if (const std::optional<float> cellSize = flock.parameters.ownCellSize) {
        grid.sort(flock.now, *cellSize, flock.before, workers);
        sources = grid.sources();
    } else if (flock.parameters.isSortedByTree) {
        sources = sortByTree(flock, rosters_[known(flock.plan->ownRoster)], workers);
    } else {
        std::swap(flock.now, flock.before);
        return;
    }
    oldIndex_ = flock.index;
    std::ranges::transform(sources, flock.index.begin(), [&](std::uint32_t source) { return oldIndex_[source]; });
    flock.leaderSlot = std::size_t(std::ranges::find(sources, flock.leaderSlot) - sources.begin());
}

std::span<const std::uint32_t> NeighborIndex::sortByTree(Flock& flock, Roster& roster, Workers& workers) {
    std::vector<Sighting>& points = roster.tree.points();
    points.clear();
    addSightings(flock, flock.now, points);
    roster.tree.build(true, workers);
    roster.largestRadius = flock.parameters.largestRadius();
    roster.need = Roster::Need::Built;
    sources_.resize(points.size());
    for (std::uint32_t slot = 0; slot < points.size(); ++slot) sources_[slot] = std::exchange(points[slot].slot, slot);
    flock.before.gather(flock.now, sources_, workers);
    return sources_;
}

void NeighborIndex::noteNeeds(const WorldState& world, const Flock& flock, Workers& workers) {
    const auto need = [&](std::size_t roster, Roster::Need what) {
        rosters_[roster].need = std::max(rosters_[roster].need, what);
    };
    const FlockPlan& plan = *flock.plan;
    if (plan.machine)
        for (const std::size_t roster : plan.machine->rosters) need(roster, Roster::Need::Search);
    for (std::size_t goal = 0; goal < plan.goals.size(); ++goal)
        for (const std::size_t roster : plan.goals[goal].rosters)
            if (flock.parameters.goals[goal].isActive) need(roster, Roster::Need::Search);

    for (const Reach& reach : flock.parameters.reaches) {
        if (reach.roster) need(*reach.roster, Roster::Need::Sums);
        Group& group = groups_[reach.group];
        const std::optional<PeriodicBox> box = world.periodicBoxOf(flock, reach);
        if (reach.roster || reach.isOwnGrid || plan.order == Order::InTurn || group.find(reach.cellSize, box)) continue;
        if (group.used == group.crowds.size()) group.crowds.emplace_back();
        Crowd& crowd = group.crowds[group.used++];
        crowd.cellSize = reach.cellSize;
        crowd.box = box;
        surveyCrowd(world, world.plan->groups[reach.group], crowd, workers);
    }
}

}  // namespace covey
