#pragma once

#include "core/sim/spatial/grid.h"
#include "core/sim/spatial/point_tree.h"
#include "core/sim/world/world_state.h"

namespace covey {

class Stopwatch;
class Workers;

/// Sums over some flocks, which answer for all their members in time that does not grow with them.
struct CrowdTotals {
    double count = 0;
    glm::dvec3 position{0};
    glm::dvec3 velocity{0};
    glm::dvec3 heading{0};
    /// For those who look across a wrap: along each axis, the coordinates of all that are in the box, in order.
    std::array<std::vector<float>, 3> coordinates;
};

/// A group of flocks as others look at it in one tick.
struct Crowd {
    std::optional<float> cellSize;   ///< Without one it has only totals, and with one only a grid.
    std::optional<PeriodicBox> box;  ///< That the totals are for.
    CrowdTotals totals;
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
    void survey(WorldState& world, Workers& workers, Stopwatch& watch);

    const PointTree& roster(std::size_t which) const { return rosters_[which].tree; }
    /// Of the members in that roster.
    float largestRadiusIn(std::size_t roster) const { return rosters_[roster].largestRadius; }
    const Grid& ownGrid(std::size_t flock) const { return ownGrids_[flock]; }
    /// For a reach that has neither a roster nor its flock's own grid.
    const Crowd& crowdFor(const Reach& reach, const std::optional<PeriodicBox>& box) const {
        return *groups_[reach.group].find(reach.cellSize, box);
    }

private:
    struct Roster {
        /// A roster whose members are summed is always a tree, because the sums go in its order.
        enum class Need : std::uint8_t { None, Search, Sums, Built };

        PointTree tree;
        float largestRadius = 0;
        Need need = Need::None;
    };

    struct Group {
        const Crowd* find(std::optional<float> cellSize, const std::optional<PeriodicBox>& box) const;

        std::vector<Crowd> crowds;  ///< Beyond `used` they only keep their memory.
        std::size_t used = 0;
    };

    void sortSlots(Flock& flock, Grid& grid, Workers& workers);
    std::span<const std::uint32_t> sortByTree(Flock& flock, Roster& roster, Workers& workers);
    void noteNeeds(const WorldState& world, const Flock& flock, Workers& workers);

    std::vector<Grid> ownGrids_;  ///< By flock.
    std::vector<Group> groups_;
    std::vector<Roster> rosters_;
    std::vector<std::uint32_t> oldIndex_;
    std::vector<std::uint32_t> sources_;
};

}  // namespace covey
