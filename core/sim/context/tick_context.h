#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/sim/context/crowd.h"
#include "core/sim/context/mailbox.h"
#include "core/sim/context/neighbor_index.h"
#include "core/sim/context/solids_in_place.h"
#include "core/sim/context/wind_field.h"
#include "core/sim/profile.h"
#include "core/sim/slot_finder.h"

namespace covey {

/// What agents see of the world during one tick: how it was when the tick began.
class TickContext {
public:
    /// Begins a tick: moves each flock's `now` to `before`, near members in near slots, and surveys them all.
    void survey(WorldState& world, Workers& workers, Stopwatch& watch, SimdLevel simd = SimdLevel::Scalar);
    /// Only what the conditions of checks need, of a world whose flocks have the moment in both `now` and `before`.
    void surveyForChecks(const WorldState& world, Workers& workers);
    /// Once the flocks that carry obstacles have moved.
    void moveObstacles() { solids_.catchUp(*world_); }

    const WorldState& world() const { return *world_; }
    const Plan& plan() const { return *world_->plan; }
    const SolidsInPlace& solids() const { return solids_; }
    const Crowd& crowd() const { return crowd_; }
    const WindField& windField() const { return windField_; }
    const Mailbox& mailbox() const { return mailbox_; }
    Mailbox& mailbox() { return mailbox_; }
    const NeighborIndex& neighbors() const { return neighbors_; }
    const PointTree& targetIndex(std::size_t which) const { return neighbors_.targetIndex(which); }

    /// The nearest of a target index, other than the asker, that is closer than `distance` and that
    /// `accepts(queryHit)`.
    template <class Accepts>
    std::optional<QueryHit> nearest(std::size_t targetIndex, Vec3 position, MemberId asker, float distance,
                                    const Accepts& accepts) const {
        const PointTree& tree = neighbors_.targetIndex(targetIndex);
        if (tree.isEmpty()) {
            const std::optional<QueryHit> hit = recalled(targetIndex, asker);
            return hit && lengthSquared(hit->position - position) < distance * distance && accepts(*hit) ? hit
                                                                                                         : std::nullopt;
        }
        if (!tree.reaches(position, distance)) return std::nullopt;
        NearestList list(1, distance);
        tree.search(position, list, [&](const QueryHit& other) { return other.id != asker && accepts(other); });
        if (list.entries().empty()) return std::nullopt;
        return hitOf(list.entries().front());
    }
    std::optional<QueryHit> nearest(std::size_t targetIndex, Vec3 position, MemberId asker,
                                    float distance = everywhere) const {
        return nearest(targetIndex, position, asker, distance, [](const QueryHit&) { return true; });
    }

    QueryHit hitOf(const NearestList::Entry& entry) const;
    /// Nothing if it is gone. Only for a plan that has memories.
    std::optional<QueryHit> find(MemberId id) const;
    /// What is in a memory. A place has the id `noMember`.
    std::optional<QueryHit> find(const Recollection& memory) const;
    /// Of one without members, that of what it rides on.
    Vec3 velocityOf(const QueryHit& queryHit) const;
    float radiusOf(const QueryHit& queryHit) const;
    /// Null if it has no state machine.
    const StatePlan* stateOf(const QueryHit& queryHit) const;
    AffineTransform place(const Attachment& attachment) const { return world_->place(attachment, &Flock::before); }
    /// In the world, for a flock that has bounds.
    Vec3 centerOfBounds(const Flock& flock) const { return world_->centerOfBounds(flock); }

private:
    /// All but the neighbors and the crowd.
    void surveySurroundings(Workers& workers);
    /// Nothing unless the target index stands for a memory, and the asker has something in it.
    std::optional<QueryHit> recalled(std::size_t targetIndex, MemberId asker) const;

    const WorldState* world_ = nullptr;
    std::vector<SlotFinder> slots_;  ///< By flock, if the plan has memories.
    NeighborIndex neighbors_;
    SolidsInPlace solids_;
    Crowd crowd_;
    WindField windField_;
    Mailbox mailbox_;
};

/// What the user calls a member: its entity's name and, if that has many, its index.
std::string nameOf(const WorldState& world, MemberId id);

}  // namespace covey
