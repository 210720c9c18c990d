// Moves flocks by their takes. A replayed flock's slots are in the order of its members' indexes, as a take's rows are.

#pragma once

#include "core/sim/locomotion/locomotion.h"

namespace covey {

/// Puts each member where `Batch::rows` has it.
class ReplayedLocomotion : public Locomotion {
public:
    void move(const Batch& batch) const override;
};

/// Gives a slot all that a member has from its row: its motion, its state and its first attributes.
void startFromRow(const WorldState& world, const Flock& flock, const MemberRow& row, Members& members,
                  std::size_t slot);

/// Gives members whose `indexes` rise the drift that the flock's take has at a tick.
void loadDrift(const Flock& flock, std::int64_t tick, std::span<const std::uint32_t> indexes, Members& members);

/// A tick's work on the replayed flocks. It keeps only working memory.
class Replay {
public:
    /// Gives a flock the members that its take has at the world's tick. Those that it has already keep their
    /// attributes.
    void load(WorldState& world, Flock& flock);
    /// The same for each flock that is unread.
    void loadUnread(WorldState& world);

    /// Before a tick. Unless it `isSeen`, the flocks that nothing watches let go of their members.
    void prepare(WorldState& world, bool isSeen);
    /// By slot, the rows at the end of that tick. Null unless the flock is replayed.
    const MemberRow* rowsOf(std::size_t flock) const { return flocks_[flock].bySlot; }
    /// Once the tick is counted: adds and removes members, as the takes do.
    void finish(WorldState& world);

private:
    struct Rows {
        std::vector<MemberRow> read;
        std::vector<MemberRow> matched;  ///< In use only if the members change in this tick.
        const MemberRow* bySlot = nullptr;
    };

    std::vector<Rows> flocks_;
};

}  // namespace covey
