#include "core/sim/neighbors/neighbor_sums.h"

#include "core/sim/context/surroundings.h"

namespace covey {

namespace {

void sumNeighbors(const Batch& batch, const Reach& reach, NeighborSums& sums) {
    const NeighborIndex& index = batch.surroundings->neighbors();
    const WorldState& world = batch.surroundings->world();
    const std::optional<PeriodicBox> box = world.periodicBoxOf(*batch.flock, reach);
    const auto sumOver = [&](const Grid& grid, const Members& sorted) {
        sumOverGrid(batch, reach, grid, sorted, sums);
        if (box) sumAcrossWalls(batch, reach, *box, grid, sorted, sums);
    };
    if (reach.roster)
        sumNearest(batch, reach, index.roster(*reach.roster), world, sums);
    else if (batch.plan->order == Order::InTurn)
        sumInTurn(batch, reach, world, sums);
    else if (reach.isOwnGrid)
        sumOver(index.ownGrid(batch.flockIndex), batch.flock->before);
    else if (const Crowd& crowd = index.crowdFor(reach, box); crowd.cellSize)
        sumOver(crowd.grid, crowd.sorted);
    else
        sumFromTotals(batch, reach, crowd.totals, sums);
}

}  // namespace

void NeighborCache::clear(const Batch& batch, Stopwatch& watch) {
    const std::size_t reaches = batch.parameters->reaches.size();
    if (sums_.size() < reaches) sums_.resize(reaches);
    isSummed_.assign(reaches, 0);
    watch_ = &watch;
}

const NeighborSums& NeighborCache::sumsOf(const Batch& batch, std::size_t reach) {
    if (std::exchange(isSummed_[reach], 1) == 0) {
        watch_->lap(System::Goals);
        sumNeighbors(batch, batch.parameters->reaches[reach], sums_[reach]);
        watch_->lap(System::Neighbors);
    }
    return sums_[reach];
}

}  // namespace covey
