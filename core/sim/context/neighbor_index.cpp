// Builds the grids, trees and totals that a tick's searches need. Each holds positions from the start of the tick.
// Which ones exist depends only on the goals that are active, and their contents never depend on who is looking.

#include "core/sim/context/neighbor_index.h"

#include <numeric>

#include "core/base/sort.h"
#include "core/base/workers.h"
#include "core/sim/profile.h"

namespace covey {

namespace {

/// Sorting a tree's points costs about as much as this many looks at each.
constexpr std::size_t mostScans = 8;

void fillHits(const Flock& flock, const Members& members, QueryHit* points, Workers& workers) {
    workers.inRanges(flock.count(), [&](std::size_t first, std::size_t size) {
        const ConstVectors positions = members[Members::Position];
        const auto entity = std::uint32_t(flock.plan->entity);
        for (std::size_t slot = first; slot < first + size; ++slot)
            points[slot] = {positions[slot], std::uint32_t(slot), {entity, flock.index[slot]}};
    });
}

/// Returns the largest radius among them.
float listHits(const WorldState& world, const TargetIndexPlan& plan, std::vector<QueryHit>& points, Workers& workers) {
    float largest = 0;
    std::size_t count = 0;
    // The list is not cleared first, which would take one thread as long as all take to fill it.
    const auto roomFor = [&](std::size_t added) {
        count += added;
        if (points.size() < count) points.resize(count);
        return points.data() + count - added;
    };
    for (const EntityIndex entity : plan.entities) {
        if (const Flock* flock = world.flockOf(entity)) {
            fillHits(*flock, flock->before, roomFor(flock->count()), workers);
            largest = std::max(largest, flock->parameters.largestRadius());
        } else if (const Attachment& attachment = world.entity(entity).attachment; world.isPresent(attachment)) {
            *roomFor(1) = {world.place(attachment, &Flock::before).origin, 0, {std::uint32_t(entity), 0}};
        }
    }
    points.resize(count);
    return largest;
}

/// Puts the values in the order of their slots in `sources`.
template <class T>
void reorder(std::vector<T>& values, std::span<const std::uint32_t> sources, std::vector<T>& spare, Workers& workers) {
    spare.resize(std::max(spare.size(), sources.size()));
    workers.inRanges(sources.size(), [&](std::size_t first, std::size_t size) {
        for (std::size_t slot = first; slot < first + size; ++slot) spare[slot] = values[sources[slot]];
    });
    workers.inRanges(sources.size(),
                     [&](std::size_t first, std::size_t size) { std::copy_n(&spare[first], size, &values[first]); });
}

/// For a flock that has just been sorted by a tree: for how many more ticks the boxes of most leaves stay about as
/// small. Some leaves stand for all.
std::uint32_t ticksInOrderOf(const Members& members, float dt) {
    constexpr float mostGrowth = 0.15F;
    std::array<float, 16> ticks{};
    const std::size_t leaves = members.count() / PointTree::width;
    for (std::size_t sample = 0; leaves > 0 && sample < ticks.size(); ++sample) {
        const auto spreadOf = [&](Members::Quantity quantity) {
            const ConstVectors values = members[quantity].from(sample * leaves / ticks.size() * PointTree::width);
            Aabb box{values[0], values[0]};
            for (std::size_t at = 1; at < PointTree::width; ++at) box = box.joined({values[at], values[at]});
            return largestPart(box.high - box.low);
        };
        ticks.at(sample) = mostGrowth * spreadOf(Members::Position) / (spreadOf(Members::Velocity) * dt + 1e-20F);
    }
    sortRange(ticks);
    return std::uint32_t(std::min(ticks[ticks.size() / 4], float(Flock::mostTicksInOrder)));
}

void addTotals(const Members& members, NeighborTotals& totals, Workers& workers) {
    totals.count += double(members.count());
    totals.parts.assign(members.count() / Workers::rangeSize + 1, {});
    totals.parts.front() = totals;
    workers.inRanges(members.count(), [&](std::size_t first, std::size_t size) {
        MemberSums sums = totals.parts[first / Workers::rangeSize];
        for (std::size_t slot = first; slot < first + size; ++slot) {
            sums.position += members[Members::Position][slot];
            sums.velocity += members[Members::Velocity][slot];
            sums.heading += members[Members::Heading][slot];
        }
        totals.parts[first / Workers::rangeSize] = sums;
    });
    static_cast<MemberSums&>(totals) = totals.parts.front();
    for (const MemberSums& part : std::span(totals.parts).subspan(1)) {
        totals.position += part.position;
        totals.velocity += part.velocity;
        totals.heading += part.heading;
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
        sortRange(coordinates);
    }
}

void surveyGrid(const WorldState& world, std::span<const std::size_t> flocks, NeighborGrid& neighborGrid,
                Workers& workers) {
    if (!neighborGrid.cellSize) {
        static_cast<MemberSums&>(neighborGrid.totals) = {};
        neighborGrid.totals.count = 0;
        for (std::vector<float>& coordinates : neighborGrid.totals.coordinates) coordinates.clear();
        for (const std::size_t flock : flocks) addTotals(world.flocks[flock].before, neighborGrid.totals, workers);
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

void NeighborIndex::survey(WorldState& world, Workers& workers, Stopwatch& watch, SimdLevel simd) {
    const Plan& plan = *world.plan;
    flocks_.resize(plan.flocks.size());
    groups_.resize(plan.groups.size());
    targetIndexes_.resize(plan.targetIndexes.size());
    for (Group& group : groups_) group.used = 0;
    for (TargetIndex& targetIndex : targetIndexes_) targetIndex.need = TargetIndex::Need::None;

    for (std::size_t flock = 0; flock < plan.flocks.size(); ++flock) {
        sortSlots(world.flocks[flock], flocks_[flock], world, workers, simd);
        watch.lap(System::Sorting, plan.flocks[flock].entity);
    }
    for (const Flock& flock : world.flocks) noteNeeds(world, flock, workers);
    buildTargetIndexes(world, workers);
}

void NeighborIndex::surveyTargets(const WorldState& world, std::span<const std::size_t> needed, Workers& workers) {
    targetIndexes_.resize(world.plan->targetIndexes.size());
    for (TargetIndex& targetIndex : targetIndexes_) targetIndex.need = TargetIndex::Need::None;
    for (const std::size_t at : needed) targetIndexes_[at].need = TargetIndex::Need::Wanted;
    buildTargetIndexes(world, workers);
}

void NeighborIndex::buildTargetIndexes(const WorldState& world, Workers& workers) {
    const Plan& plan = *world.plan;
    for (std::size_t at = 0; at < targetIndexes_.size(); ++at) {
        TargetIndex& targetIndex = targetIndexes_[at];
        if (targetIndex.need != TargetIndex::Need::Wanted) continue;
        targetIndex.largestRadius = listHits(world, plan.targetIndexes[at], targetIndex.tree.points(), workers);
        targetIndex.tree.build(plan.targetIndexes[at].askers > mostScans, workers);
    }
}

void NeighborIndex::sortSlots(Flock& flock, OfFlock& own, const WorldState& world, Workers& workers, SimdLevel simd) {
    const std::vector<NeighborQuery>& queries = flock.parameters.queries;
    if (own.reaches.size() < queries.size()) own.reaches.resize(queries.size());
    for (std::size_t query = 0; query < queries.size(); ++query)
        own.reaches[query].resize(queries[query].targetIndex ? flock.count() : 0);
    Grid& grid = own.grid;
    const std::size_t jumps = std::reduce(flock.jumped.begin(), flock.jumped.end(), 0U);
    std::ranges::fill(flock.jumped, 0);
    // A few that have jumped only widen a few boxes.
    const bool isInOrder = flock.ticksInOrder > 0 && flock.parameters.isSortedByTree && !flock.plan->replay &&
                           jumps <= flock.count() / 1024;
    flock.ticksInOrder = isInOrder ? flock.ticksInOrder - 1 : 0;
    const std::uint32_t period = flock.parameters.ticksBetweenLooks;
    const std::size_t kept = period > 1 ? flock.count() * queries[known(flock.parameters.copiedQuery)].nearest : 0;
    own.hasKeptNeighbors = isInOrder && jumps == 0 && kept > 0 && flock.keptNeighbors.size() == kept &&
                           (flock.ticksInOrder + 1) % period != 0;
    flock.keptNeighbors.resize(kept, Flock::noNeighbor);

    std::span<const std::uint32_t> sources;
    if (const std::optional<float> cellSize = flock.parameters.ownCellSize) {
        grid.sort(flock.now, *cellSize, flock.before, workers, simd);
        sources = grid.sources();
    } else if (isInOrder) {
        std::swap(flock.now, flock.before);
        buildOwnTree(flock, flock.before, false, workers);
        return;
    } else if (flock.parameters.isSortedByTree) {
        sources = sortByTree(flock, workers);
        flock.ticksInOrder = ticksInOrderOf(flock.before, world.plan->dt);
    } else if (flock.parameters.walking && !flock.plan->replay && flock.count() > 1000 && world.tick % 64 == 0) {
        // Walkers keep their neighbors for a while, and look at them fastest if those lie together in memory.
        grid.sort(flock.now, 16 * std::max(flock.parameters.agent.radius, smallestWalker), flock.before, workers);
        sources = grid.sources();
    } else {
        std::swap(flock.now, flock.before);
        return;
    }
    reorder(flock.index, sources, spareIndex_, workers);
    for (std::size_t query = 0; query < queries.size(); ++query)
        if (queries[query].targetIndex) reorder(own.reaches[query], sources, spareReaches_, workers);
    const std::size_t leaderWas = flock.leaderSlot;
    flock.leaderSlot = 0;
    workers.inRanges(sources.size(), [&](std::size_t first, std::size_t size) {
        const std::span range = sources.subspan(first, size);
        if (const auto found = std::ranges::find(range, leaderWas); found != range.end())
            flock.leaderSlot = first + std::size_t(found - range.begin());
    });
}

PointTree& NeighborIndex::buildOwnTree(const Flock& flock, const Members& members, bool sorts, Workers& workers) {
    TargetIndex& targetIndex = targetIndexes_[known(flock.plan->ownTargetIndex)];
    targetIndex.tree.points().resize(flock.count());
    fillHits(flock, members, targetIndex.tree.points().data(), workers);
    targetIndex.tree.build(sorts, workers);
    targetIndex.largestRadius = flock.parameters.largestRadius();
    targetIndex.need = TargetIndex::Need::Built;
    return targetIndex.tree;
}

std::span<const std::uint32_t> NeighborIndex::sortByTree(Flock& flock, Workers& workers) {
    std::vector<QueryHit>& points = buildOwnTree(flock, flock.now, true, workers).points();
    sources_.resize(points.size());
    workers.inRanges(points.size(), [&](std::size_t first, std::size_t size) {
        for (std::size_t slot = first; slot < first + size; ++slot)
            sources_[slot] = std::exchange(points[slot].slot, std::uint32_t(slot));
    });
    flock.before.gather(flock.now, sources_, workers);
    return sources_;
}

void NeighborIndex::noteNeeds(const WorldState& world, const Flock& flock, Workers& workers) {
    const auto need = [&](std::size_t targetIndex) {
        targetIndexes_[targetIndex].need = std::max(targetIndexes_[targetIndex].need, TargetIndex::Need::Wanted);
    };
    const FlockPlan& plan = *flock.plan;
    for (const std::size_t targetIndex : plan.mind.targetIndexes) need(targetIndex);
    for (std::size_t goal = 0; !targetIndexes_.empty() && goal < plan.goals.size(); ++goal)
        for (const std::size_t targetIndex : plan.goals[goal].targetIndexes)
            if (flock.parameters.goals[goal].isActive) need(targetIndex);

    for (const NeighborQuery& query : flock.parameters.queries) {
        if (query.targetIndex) need(*query.targetIndex);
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
