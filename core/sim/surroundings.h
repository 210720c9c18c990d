#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/sim/neighbors/grid.h"
#include "core/sim/neighbors/neighbor_sums.h"

namespace covey {

struct World;

/// What agents see of the world during one tick: how it was when the tick began.
class Surroundings {
public:
    struct MemberId {
        EntityIndex entity = 0;
        std::uint32_t index = 0;
        auto operator<=>(const MemberId&) const = default;
    };

    /// Begins a tick: moves each flock's `now` to `before`, in cell order, and surveys them all.
    void survey(World& world, Workers& workers);

    void sumNeighbors(const Batch& batch, const Reach& reach, NeighborSums& sums) const;
    /// The position of the nearest of a target's members, other than the asker.
    std::optional<Vec3> nearest(std::size_t target, Vec3 position, MemberId asker) const;
    /// In the world. What rides on many members is on member 0.
    Placement place(const Mount& mount) const;

private:
    struct Crowd {
        Grid grid;
        Members joined;  ///< Unless the crowd is a flock's own: all its flocks, one after another.
        Members sorted;
        CrowdTotals totals;
    };
    struct TargetPoint {
        Vec3 position;
        MemberId id;
    };

    void beginTick(const FlockPlan& plan, Flock& flock, Workers& workers);
    void surveyCrowd(const CrowdPlan& plan, Crowd& crowd, Workers& workers) const;
    void listTarget(const std::vector<EntityIndex>& entities, std::vector<TargetPoint>& points) const;

    const World* world_ = nullptr;
    std::vector<Crowd> crowds_;
    std::vector<std::vector<TargetPoint>> targets_;
    std::vector<std::uint32_t> oldIndex_;
};

}  // namespace covey
