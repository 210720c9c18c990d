#pragma once

#include <span>

#include <glm/ext/vector_double3.hpp>

#include "core/sim/context/batch.h"

namespace covey {

class Grid;
class NearestList;
class PointTree;
class Stopwatch;
struct NeighborTotals;

/// Agents whose squared distance is below this are on one point.
inline constexpr float stackedSquared = 1e-12F;

/// For each member of a batch, sums over its neighbors j, with d = pj - p. It is never its own neighbor.
struct NeighborSums {
    alignas(64) BatchColumn<float> radius{};  ///< Within which each has looked.
    alignas(64) BatchColumn<float> count{};
    alignas(64) BatchColumn<float> innerCount{};  ///< If the query has an inner radius.
    BatchVectors offset;                          ///< Of d.
    BatchVectors flow;                            ///< Of their velocities or headings, if the query has a flow.
    BatchVectors repulsion;  ///< Of -d · max(1 / |d|² - 1 / repulsionRadius², 0), if the query needs it.
    alignas(64) BatchColumn<float> stacked{};  ///< With `repulsion`: how many are on its very point.
    // Working memory, for a grid and for a tree.
    std::vector<std::uint32_t> candidates;
    AlignedVector<std::byte> search;
};

/// The sums of one batch, each worked out when a goal first asks for it.
class NeighborCache {
public:
    /// Begins a batch. The watch must outlive it.
    void clear(const Batch& batch, Stopwatch& watch);
    /// By position in the flock's list.
    const NeighborSums& sumsOf(const Batch& batch, std::size_t query);

private:
    std::vector<NeighborSums> sums_;
    std::vector<std::uint8_t> isSummed_;
    Stopwatch* watch_ = nullptr;
};

/// Sums over the agents of `sorted` that `grid` finds near.
void sumOverGrid(const Batch& batch, const NeighborQuery& query, const Grid& grid, const Members& sorted,
                 NeighborSums& sums);

/// Adds to those sums what each member sees across the walls of a box.
void sumAcrossWalls(const Batch& batch, const NeighborQuery& query, const PeriodicBox& box, const Grid& grid,
                    const Members& sorted, NeighborSums& sums);
/// For a query that takes in everyone, and needs no repulsion.
void sumFromTotals(const Batch& batch, const NeighborQuery& query, const NeighborTotals& totals, NeighborSums& sums);

/// Sums over the nearest few that the tree finds. `reaches` has, for each member, the square of the distance to the
/// last of them. What it holds before is a guess at that, which changes only how soon they are found. `kept` is null,
/// or gets their slots, as Flock::keptNeighbors has them.
void sumNearest(const Batch& batch, const NeighborQuery& query, const PointTree& tree, std::span<float> reaches,
                std::uint32_t* kept, NeighborSums& sums);
/// The same sums over those slots, as they are now.
void sumKept(const Batch& batch, const NeighborQuery& query, const std::uint32_t* kept, NeighborSums& sums);
/// One member's nearest few, without SIMD.
NearestList nearestInView(const Batch& batch, std::size_t member, const NeighborQuery& query, const PointTree& tree);
/// A position in the World's flocks, and a slot of those that began the tick.
using NeighborSlot = std::pair<std::size_t, std::size_t>;
/// Adds to `neighbors` those of one member, all round it. The query, by its position in the flock's list, has a tree or
/// a grid of finite cells.
void addNeighbors(const TickContext& context, std::size_t flock, std::size_t slot, std::size_t which,
                  std::vector<NeighborSlot>& neighbors);
/// For a batch of one member, by a look at each agent of the group: its own flock as it is now, others as they were.
void sumInTurn(const Batch& batch, const NeighborQuery& query, const WorldState& world, NeighborSums& sums);

}  // namespace covey
