#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "core/sim/control.h"
#include "core/sim/members.h"

namespace covey {

/// The running state of one entity's members. Its arrays go by slot, hold only the living, and change order every tick.
struct Flock {
    /// A member that is to respawn.
    struct Absent {
        std::int64_t backAt = 0;  ///< A tick.
        std::uint32_t index = 0;
        bool isAnywhere = false;  ///< At a new random place in its spawner.
        Vec3 home{0};             ///< Of one that an action spawned: where that put its spawner.
    };

    Members now;
    Members before;                    ///< At the start of the last tick.
    std::vector<std::uint32_t> index;  ///< Which member is in the slot.
    std::vector<std::uint8_t> jumped;  ///< Whether it got from `before` to `now` without passing between them.
    std::size_t leaderSlot = 0;        ///< Where the living member with the lowest index is.
    Placement vacantPlace;             ///< Where its riders are while it has no members.
    std::uint32_t born = 0;            ///< The index of the next new member.
    std::vector<Absent> absent;
    std::int64_t startTick = 0;  ///< The run's first, unless an edit started it again.

    Control control;
    std::vector<std::string> pressed;  ///< The buttons that went down since the last tick, even if they are up again.

    std::size_t count() const { return index.size(); }
    Placement leaderIn(const Members& members) const {
        return count() == 0 ? vacantPlace : members.placement(leaderSlot);
    }
    void setControl(Control next);
};

/// Finds members' slots by their indexes, for as long as the flock does not change.
class SlotFinder {
public:
    explicit SlotFinder(const Flock& flock);

    std::optional<std::size_t> find(std::uint32_t index) const;
    /// The slots of all, in the order of their indexes.
    std::vector<std::uint32_t> inOrder() const;

private:
    std::uint32_t lowest_ = 0;
    std::vector<std::uint32_t> slots_;  ///< From the lowest index to the highest.
};

}  // namespace covey
