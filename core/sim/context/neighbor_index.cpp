// Builds the grids, trees and totals that a tick's searches need. Each holds positions from the start of the tick.
// Which ones exist depends only on the goals that are active, and their contents never depend on who is looking.

#include "core/sim/context/neighbor_index.h"

#include "core/base/workers.h"
#include "core/sim/profile.h"

namespace covey {

namespace {

/// Building a tree costs about as much as this many scans.
constexpr std::size_t mostScans = 32;

void addHits(const Flock& flock, const Members& members, std::vector<QueryHit>& points) {
    for (std::uint32_t slot = 0; slot < flock.count(); ++slot)
        points.push_back(
            {members[Members::Position][slot], slot, {std::uint32_t(flock.plan->entity), flock.index[slot]}});
}

/// Returns the largest radius among them.
float listHits(const WorldState& world, const TargetIndexPlan& plan, std::vector<QueryHit>& points) {
    float largest = 0;
    points.clear();
    for (const EntityIndex entity : plan.entities) {
        if (const Flock* flock = world.flockOf(entity)) {
            addHits(*flock, flock->before, points);
            largest = std::max(largest, flock->parameters.largestRadius());
        } else if (const Attachment& attachment = world.entity(entity).attachment; world.isPresent(attachment)) {
            points.push_back({world.place(attachment, &Flock::before).origin, 0, {std::uint32_t(entity), 0}});
        }
    }
    return largest;
}

void addTotals(const Members& members, NeighborTotals& totals) {
    totals.count += double(members.count());
    for (std::size_t slot = 0; slot < members.count(); ++slot) {
        totals.position += members[Members::Position][slot];
        totals.velocity += members[Members::Velocity][slot];
        totals.heading += members[Members::Heading][slot];
    }
}

void sortCoordinates(const WorldState& world, std::span<const std::size_t> flocks, const PeriodicBox& box,
                     NeighborTotals& totals) {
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

void surveyGrid(const WorldState& world, std::span<const std::size_t> flocks, NeighborGrid& neighborGrid,
                Workers& workers) {
    if (!neighborGrid.cellSize) {
        neighborGrid.totals = {.coordinates = std::move(neighborGrid.totals.coordinates)};
        for (std::vector<float>& coordinates : neighborGrid.totals.coordinates) coordinates.clear();
        for (const std::size_t flock : flocks) addTotals(world.flocks[flock].before, neighborGrid.totals);
        if (neighborGrid.box) sortCoordinates(world, flocks, *neighborGrid.box, neighborGrid.totals);
        return;
    }
    std::size_t count = 0;
    for (const std::size_t flock : flocks) count += world.flocks[flock].count();
    neighborGrid.joined.resize(count);
    std::size_t filled = 0;
    for (const std::size_t flock : flocks) {
        const Members& members = world.flocks[flock].before;
        for (std::size_t column = 0; column < neighborGrid.joined.columns(); ++column)
            std::ranges::copy(members.column(column), neighborGrid.joined.column(column).subspan(filled).begin());
        filled += members.count();
    }
    neighborGrid.grid.sort(neighborGrid.joined, *neighborGrid.cellSize, neighborGrid.sorted, workers);
}

}  // namespace

const NeighborGrid* NeighborIndex::Group::find(std::optional<float> cellSize,
                                               const std::optional<PeriodicBox>& box) const {
    const std::span inUse = std::span(neighborGrids).first(used);
    const auto found = std::ranges::find_if(inUse, [&](const NeighborGrid& neighborGrid) {
        return neighborGrid.cellSize == cellSize && (cellSize || neighborGrid.box == box);
    });
    return found == inUse.end() ? nullptr : &*found;
}

void NeighborIndex::survey(WorldState& world, Workers& workers, Stopwatch& watch) {
    const Plan& plan = *world.plan;
    ownGrids_.resize(plan.flocks.size());
    groups_.resize(plan.groups.size());
    targetIndexes_.resize(plan.targetIndexes.size());
    for (Group& group : groups_) group.used = 0;
    for (TargetIndex& targetIndex : targetIndexes_) targetIndex.need = TargetIndex::Need::None;

    for (std::size_t flock = 0; flock < plan.flocks.size(); ++flock) {
        sortSlots(world.flocks[flock], ownGrids_[flock], world.tick, workers);
        watch.lap(System::Sorting, plan.flocks[flock].entity);
    }
    for (const Flock& flock : world.flocks) noteNeeds(world, flock, workers);
    buildTargetIndexes(world, workers);
}

void NeighborIndex::surveyTargets(const WorldState& world, std::span<const std::size_t> needed, Workers& workers) {
    targetIndexes_.resize(world.plan->targetIndexes.size());
    for (TargetIndex& targetIndex : targetIndexes_) targetIndex.need = TargetIndex::Need::None;
    for (const std::size_t at : needed) targetIndexes_[at].need = TargetIndex::Need::Search;
    buildTargetIndexes(world, workers);
}

void NeighborIndex::buildTargetIndexes(const WorldState& world, Workers& workers) {
    const Plan& plan = *world.plan;
    for (std::size_t at = 0; at < targetIndexes_.size(); ++at) {
        TargetIndex& targetIndex = targetIndexes_[at];
        if (targetIndex.need == TargetIndex::Need::None || targetIndex.need == TargetIndex::Need::Built) continue;
        targetIndex.largestRadius = listHits(world, plan.targetIndexes[at], targetIndex.tree.points());
        targetIndex.tree.build(targetIndex.need == TargetIndex::Need::Sums || plan.targetIndexes[at].askers > mostScans,
                               workers);
    }
}

void NeighborIndex::sortSlots(Flock& flock, Grid& grid, std::int64_t tick, Workers& workers) {
    std::ranges::fill(flock.jumped, 0);
    std::span<const std::uint32_t> sources;
    if (const std::optional<float> cellSize = flock.parameters.ownCellSize) {
        grid.sort(flock.now, *cellSize, flock.before, workers);
        sources = grid.sources();
    } else if (flock.parameters.isSortedByTree) {
        sources = sortByTree(flock, targetIndexes_[known(flock.plan->ownTargetIndex)], workers);
    } else if (flock.parameters.walking && !flock.plan->replay && flock.count() > 1000 && tick % 64 == 0) {
        // Walkers keep their neighbors for a while, and look at them fastest if those lie together in memory.
        grid.sort(flock.now, 16 * std::max(flock.parameters.agent.radius, smallestWalker), flock.before, workers);
        sources = grid.sources();
    } else {
        std::swap(flock.now, flock.before);
        return;
    }
    oldIndex_ = flock.index;
    std::ranges::transform(sources, flock.index.begin(), [&](std::uint32_t source) { return oldIndex_[source]; });
    flock.leaderSlot = std::size_t(std::ranges::find(sources, flock.leaderSlot) - sources.begin());
}

std::span<const std::uint32_t> NeighborIndex::sortByTree(Flock& flock, TargetIndex& targetIndex, Workers& workers) {
    std::vector<QueryHit>& points = targetIndex.tree.points();
    points.clear();
    addHits(flock, flock.now, points);
    targetIndex.tree.build(true, workers);
    targetIndex.largestRadius = flock.parameters.largestRadius();
    targetIndex.need = TargetIndex::Need::Built;
    sources_.resize(points.size());
    for (std::uint32_t slot = 0; slot < points.size(); ++slot) sources_[slot] = std::exchange(points[slot].slot, slot);
    flock.before.gather(flock.now, sources_, workers);
    return sources_;
}

void NeighborIndex::noteNeeds(const WorldState& world, const Flock& flock, Workers& workers) {
    const auto need = [&](std::size_t targetIndex, TargetIndex::Need what) {
        targetIndexes_[targetIndex].need = std::max(targetIndexes_[targetIndex].need, what);
    };
    const FlockPlan& plan = *flock.plan;
    for (const std::size_t targetIndex : plan.mind.targetIndexes) need(targetIndex, TargetIndex::Need::Search);
    for (std::size_t goal = 0; !targetIndexes_.empty() && goal < plan.goals.size(); ++goal)
        for (const std::size_t targetIndex : plan.goals[goal].targetIndexes)
            if (flock.parameters.goals[goal].isActive) need(targetIndex, TargetIndex::Need::Search);

    for (const NeighborQuery& query : flock.parameters.queries) {
        if (query.targetIndex) need(*query.targetIndex, TargetIndex::Need::Sums);
        Group& group = groups_[query.group];
        const std::optional<PeriodicBox> box = world.periodicBoxOf(flock, query);
        if (query.targetIndex || query.isOwnGrid || plan.order == Order::InTurn || group.find(query.cellSize, box))
            continue;
        if (group.used == group.neighborGrids.size()) group.neighborGrids.emplace_back();
        NeighborGrid& neighborGrid = group.neighborGrids[group.used++];
        neighborGrid.cellSize = query.cellSize;
        neighborGrid.box = box;
        surveyGrid(world, world.plan->groups[query.group], neighborGrid, workers);
    }
}

}  // namespace covey
