#pragma once

#include <span>

#include "core/sim/spatial/grid.h"
#include "core/sim/spatial/point_tree.h"
#include "core/sim/world/world_state.h"

namespace covey {

class Stopwatch;
class Workers;

struct MemberSums {
    glm::dvec3 position{0};
    glm::dvec3 velocity{0};
    glm::dvec3 heading{0};
};

/// Sums over some flocks, which answer for all their members in time that does not grow with them.
struct NeighborTotals : MemberSums {
    double count = 0;
    std::vector<MemberSums> parts;  ///< Working memory.
    /// For those who look across a wrap: along each axis, the coordinates of all that are in the box, in order.
    std::array<std::vector<float>, 3> coordinates;
};

/// A group of flocks as others look at it in one tick.
struct NeighborGrid {
    std::optional<float> cellSize;   ///< Without one it has only totals, and with one only a grid.
    std::optional<PeriodicBox> box;  ///< That the totals are for.
    NeighborTotals totals;
    Grid grid;
    // Nobody looks at another's up vector or attributes.
    Members joined{nullptr, Members::Up};  ///< All its flocks, one after another.
    Members sorted{nullptr, Members::Up};
};

/// The grids and trees in which agents find each other during one tick.
///
/// It builds only what an active goal or a state machine will ask for. Flocks share a grid only where the group and
/// the cell size are the same, and never one that orders a flock's slots. So no onlooker changes another's sums.
class NeighborIndex {
public:
    /// Begins a tick: moves each flock's `now` to `before`, near members in near slots, and indexes them.
    void survey(WorldState& world, Workers& workers, Stopwatch& watch, SimdLevel simd);
    /// Builds only these target indexes, from each flock's `before`.
    void surveyTargets(const WorldState& world, std::span<const std::size_t> needed, Workers& workers);

    const PointTree& targetIndex(std::size_t which) const { return targetIndexes_[which].tree; }
    /// Of the members in that target index.
    float largestRadiusIn(std::size_t targetIndex) const { return targetIndexes_[targetIndex].largestRadius; }
    const Grid& ownGrid(std::size_t flock) const { return flocks_[flock].grid; }
    /// For a query of the nearest few, by slot: the square of how far each had to look in the last tick. Each batch
    /// writes its own. They are no part of the state, since any values give the same neighbors.
    std::span<float> reachesOf(std::size_t flock, std::size_t query) const { return flocks_[flock].reaches[query]; }
    /// Whether a flock that keeps its neighbors has them from an earlier tick. If not, its batches find them in this
    /// one.
    bool hasKeptNeighbors(std::size_t flock) const { return flocks_[flock].hasKeptNeighbors; }
    /// For a query that has neither a target index nor its flock's own grid.
    const NeighborGrid& gridFor(const NeighborQuery& query, const std::optional<PeriodicBox>& box) const {
        return *groups_[query.group].find(query.cellSize, box);
    }

private:
    struct TargetIndex {
        enum class Need : std::uint8_t { None, Wanted, Built };

        PointTree tree;
        float largestRadius = 0;
        Need need = Need::None;
    };

    struct OfFlock {
        Grid grid;
        bool hasKeptNeighbors = false;
        mutable std::vector<std::vector<float>> reaches;  ///< By query.
    };

    struct Group {
        const NeighborGrid* find(std::optional<float> cellSize, const std::optional<PeriodicBox>& box) const;

        std::vector<NeighborGrid> neighborGrids;  ///< Beyond `used` they only keep their memory.
        std::size_t used = 0;
    };

    void sortSlots(Flock& flock, OfFlock& own, const WorldState& world, Workers& workers, SimdLevel simd);
    PointTree& buildOwnTree(const Flock& flock, const Members& members, bool sorts, Workers& workers);
    std::span<const std::uint32_t> sortByTree(Flock& flock, Workers& workers);
    void buildTargetIndexes(const WorldState& world, Workers& workers);
    void noteNeeds(const WorldState& world, const Flock& flock, Workers& workers);

    std::vector<OfFlock> flocks_;
    std::vector<Group> groups_;
    std::vector<TargetIndex> targetIndexes_;
    std::vector<std::uint32_t> spareIndex_;
    std::vector<float> spareReaches_;
    std::vector<std::uint32_t> sources_;
};

}  // namespace covey
