#pragma once

#include <cstdint>
#include <optional>
#include <vector>
#include "core/sim/air.h"
#include "core/sim/collision/solids_in_place.h"
#include "core/sim/neighbors/grid.h"
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/neighbors/point_tree.h"
#include "core/sim/profile.h"
#include "core/sim/states/mailbox.h"
#include "core/sim/world.h"

namespace covey {

/// What agents see of the world during one tick: how it was when the tick began.
class Surroundings {
public:
    /// Begins a tick: moves each flock's `now` to `before`, near members in near slots, and surveys them all.
    void survey(World& world, Workers& workers, Stopwatch& watch);
    /// Once the flocks that carry obstacles have moved.
    void moveObstacles() { solids_.catchUp(*world_); }

    const World& world() const { return *world_; }
    const Plan& plan() const { return *world_->plan; }
    const SolidsInPlace& solids() const { return solids_; }
    const Air& air() const { return air_; }
    const Mailbox& mailbox() const { return mailbox_; }
    const PointTree& roster(std::size_t which) const { return rosters_[which]; }

    void sumNeighbors(const Batch& batch, const Reach& reach, NeighborSums& sums) const;

    /// The nearest of a roster, other than the asker, that is closer than `distance` and that `accepts(sighting)`.
    template <class Accepts>
    std::optional<Sighting> nearest(std::size_t roster, Vec3 position, MemberId asker, float distance,
                                    const Accepts& accepts) const {
        const PointTree& tree = rosters_[roster];
        if (!tree.reaches(position, distance)) return std::nullopt;
        NearestList list(1, distance);
        tree.search(position, list, [&](const Sighting& other) { return other.id != asker && accepts(other); });
        if (list.entries().empty()) return std::nullopt;
        return sightingOf(list.entries().front());
    }
    std::optional<Sighting> nearest(std::size_t roster, Vec3 position, MemberId asker,
                                    float distance = everywhere) const {
        return nearest(roster, position, asker, distance, [](const Sighting&) { return true; });
    }

    Sighting sightingOf(const NearestList::Entry& entry) const;
    /// Of one without members, that of what it rides on.
    Vec3 velocityOf(const Sighting& sighting) const;
    float radiusOf(const Sighting& sighting) const;
    std::string_view stateOf(const Sighting& sighting) const;
    Placement place(const Mount& mount) const { return world_->place(mount, &Flock::before); }

private:
    struct Crowd {
        Grid grid;
        Members joined;  ///< Unless the crowd is a flock's own: all its flocks, one after another.
        Members sorted;
        CrowdTotals totals;
    };

    void beginTick(const FlockPlan& plan, Flock& flock, Workers& workers);
    std::span<const std::uint32_t> sortByTree(const FlockPlan& plan, Flock& flock, PointTree& tree, Workers& workers);
    void surveyCrowd(const CrowdPlan& plan, Crowd& crowd, Workers& workers) const;
    void surveyRoster(const RosterPlan& plan, PointTree& tree, Workers& workers) const;

    const World* world_ = nullptr;
    std::vector<Crowd> crowds_;
    std::vector<PointTree> rosters_;
    SolidsInPlace solids_;
    Air air_;
    Mailbox mailbox_;
    std::vector<std::uint32_t> oldIndex_;
    std::vector<std::uint32_t> sources_;
};

}  // namespace covey
