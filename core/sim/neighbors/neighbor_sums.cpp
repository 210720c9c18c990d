#include "core/sim/neighbors/neighbor_sums.h"

#include "core/sim/context/tick_context.h"

namespace covey {

namespace {

/// For the query at this position in the flock's list.
void sumNeighbors(const Batch& batch, std::size_t position, NeighborSums& sums) {
    const NeighborQuery& query = batch.parameters->queries[position];
    const NeighborIndex& index = batch.context->neighbors();
    const WorldState& world = batch.context->world();
    const std::optional<PeriodicBox> box = world.periodicBoxOf(*batch.flock, query);
    if (!query.ownRadius) std::fill_n(sums.radius.begin(), batch.count, query.radius);
    for (std::size_t member = 0; query.ownRadius && member < batch.count; ++member)
        sums.radius[member] = query.radiusOf(batch.flock->before, batch.first + member);
    const auto sumOver = [&](const Grid& grid, const Members& sorted) {
        sumOverGrid(batch, query, grid, sorted, sums);
        if (box) sumAcrossWalls(batch, query, *box, grid, sorted, sums);
    };
    const bool keeps = batch.parameters->ticksBetweenLooks > 1 && position == batch.parameters->copiedQuery;
    std::uint32_t* kept = keeps ? &batch.flock->keptNeighbors[batch.first * query.nearest] : nullptr;
    if (keeps && index.hasKeptNeighbors(batch.flockIndex))
        sumKept(batch, query, kept, sums);
    else if (query.targetIndex)
        sumNearest(batch, query, index.targetIndex(*query.targetIndex),
                   index.reachesOf(batch.flockIndex, position).subspan(batch.first, batch.count), kept, sums);
    else if (batch.plan->order == Order::InTurn)
        sumInTurn(batch, query, world, sums);
    else if (query.isOwnGrid)
        sumOver(index.ownGrid(batch.flockIndex), batch.flock->before);
    else if (const NeighborGrid& neighborGrid = index.gridFor(query, box); neighborGrid.cellSize)
        sumOver(neighborGrid.grid, neighborGrid.sorted);
    else
        sumFromTotals(batch, query, neighborGrid.totals, sums);
}

}  // namespace

void NeighborCache::clear(const Batch& batch, Stopwatch& watch) {
    const std::size_t queries = batch.parameters->queries.size();
    if (sums_.size() < queries) sums_.resize(queries);
    isSummed_.assign(queries, 0);
    watch_ = &watch;
    // They look even if no goal has a weight now, for the ticks to come.
    if (batch.parameters->ticksBetweenLooks > 1 && !batch.context->neighbors().hasKeptNeighbors(batch.flockIndex))
        sumsOf(batch, known(batch.parameters->copiedQuery));
}

const NeighborSums& NeighborCache::sumsOf(const Batch& batch, std::size_t query) {
    const NeighborQuery& wanted = batch.parameters->queries[query];
    const std::size_t pass = wanted.countedBy.value_or(query);
    if (std::exchange(isSummed_[pass], 1) == 0) {
        watch_->lap(System::Goals);
        sumNeighbors(batch, pass, sums_[pass]);
        watch_->lap(System::Neighbors);
    }
    if (wanted.countedBy) sums_[query].count = sums_[pass].innerCount;
    return sums_[query];
}

}  // namespace covey
