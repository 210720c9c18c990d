#pragma once

#include "core/sim/goals/formation/formation_fields.h"
#include "core/sim/steering/goal.h"

namespace covey {

/// A member's part in a formation.
struct Post {
    PackedOptional<MemberId> leader;  ///< Nothing unless it has followed one in the last tick.
    Vec3 place{0};                    ///< If the leader is a remembered place, which has no id of its own.
    Vec3 offset{0};                   ///< Of the member from the leader then, in the formation's axes.
    std::uint32_t rank = 0;           ///< The number of its slot.
    std::uint32_t count = 0;          ///< Of the slots that were handed out with it. With 0 it has none yet.

    void listParts(auto& part) {
        part("leader", leader);
        part("place", place);
        part("offset", offset);
        part("rank", rank, INT32_MAX);
        part("count", count, INT32_MAX);
    }
};

/// Where a slot is from the leader, with +Z ahead and +Y up.
Vec3 placeOfSlot(const Formation& formation, std::uint32_t rank, std::uint32_t count);
/// A slot's place in single file, from 1 for the one behind the leader.
std::uint32_t placeInFile(const Formation& formation, std::uint32_t rank, std::uint32_t count);

/// Hands out the slots of every formation whose members have changed. Those who follow one leader in one shape are a
/// formation, whatever their entities. They keep their order along it, so their ways do not cross.
class SlotAssignment : public Survey {
public:
    /// `goal` is a position in the flock's behavior.
    void add(std::size_t flock, std::size_t goal, Column<Post> column) { goals_.push_back({flock, goal, column}); }

    void run(WorldState& world, const TickContext& context, Workers& workers) const override;

private:
    struct Entry {
        std::size_t flock;
        std::size_t goal;
        Column<Post> column;
    };

    std::vector<Entry> goals_;
};

}  // namespace covey
