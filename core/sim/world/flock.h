#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/sim/events.h"
#include "core/sim/world/flock_parameters.h"
#include "core/sim/world/nav_state.h"
#include "core/sim/world/plan.h"

namespace covey {

struct LayeredFlock;

/// A state or a fact that a game has set for one member.
struct MemberOverride {
    std::uint64_t index = 0;  ///< The member's.
    std::uint64_t name = 0;   ///< The key of the state's id, or of the fact's name.
    double value = 0;         ///< Of a fact.

    void listParts(auto& part) {
        part("index", index);
        part("name", name);
        part("value", value);
    }
};

/// The one member's, of a list that is sorted by index.
inline auto overridesOf(std::span<const MemberOverride> all, std::uint32_t index) {
    return std::ranges::equal_range(all, index, {}, &MemberOverride::index);
}

/// The running state of one entity's members. Its arrays go by slot, hold only the living, and change order every tick.
struct Flock {
    /// A member that is to respawn.
    struct Absent {
        std::int64_t backAt = 0;  ///< A tick.
        std::uint32_t index = 0;
        bool isAnywhere = false;  ///< At a new random place in its spawner.
        Vec3 home{0};             ///< Of one that an action spawned: where that put its spawner.
    };

    /// In `keptNeighbors`, after the last of a member that has too few.
    static constexpr std::uint32_t noNeighbor = UINT32_MAX;
    static constexpr std::uint32_t mostTicksInOrder = 8;

    explicit Flock(const FlockPlan& structure)
        : plan(&structure), now(&structure.attributes), before(&structure.attributes) {}

    const FlockPlan* plan;
    FlockParameters parameters;
    FlockNavigation navigation;

    Members now;
    Members before;                    ///< At the start of the last tick.
    std::vector<std::uint32_t> index;  ///< Which member is in the slot.
    std::vector<std::uint8_t> jumped;  ///< Whether it got from `before` to `now` without passing between them.
    std::size_t leaderSlot = 0;        ///< Where the living member with the lowest index is.
    /// If its slots are in the order of a tree of neighbors: for how many more ticks that order will do.
    std::uint32_t ticksInOrder = 0;
    /// For flyers that keep their nearest for a few ticks: the slots of each one's, slot by slot. Otherwise it is
    /// empty.
    std::vector<std::uint32_t> keptNeighbors;
    AffineTransform vacantPlace;  ///< Where its riders are while it has no members.
    std::uint32_t born = 0;       ///< The index of the next new member.
    std::vector<Absent> absent;
    std::int64_t startTick = 0;  ///< The run's first, unless an edit started it again.

    Vec3 move{0};  ///< This and the pointer are as in Control.
    std::optional<Vec3> pointer;
    std::vector<std::uint64_t> held;     ///< The keys of the buttons that are down.
    std::vector<std::uint64_t> pressed;  ///< The buttons that went down since the last tick, even if they are up again.

    // Both are sorted by index.
    std::vector<MemberOverride> stateOrders;  ///< The states that members are to enter in the next tick.
    std::vector<MemberOverride> heldFacts;    ///< These take the place of what the rules find.

    /// Whether its members have been let go of, and are to be read from its take when they are needed.
    bool isUnread = false;
    std::optional<Problem> takeFault;  ///< The first that reading it has met.

    // Neither of these is part of the simulation.
    std::vector<std::shared_ptr<const PastMembers>> past;  ///< Up to this tick, while a layer delays any.
    std::shared_ptr<const LayeredFlock> layered;           ///< Null unless it has layers.

    std::size_t count() const { return index.size(); }
    /// With its layers.
    const Flock& shown() const;
    /// Leaves it unread. Its arrays keep their memory.
    void forgetMembers();
    /// Where a member is and how its body is turned, in `now` or `before`.
    AffineTransform poseIn(const Members& members, std::size_t slot) const;
    AffineTransform leaderIn(const Members& members) const {
        return count() == 0 ? vacantPlace : poseIn(members, leaderSlot);
    }
    void setControl(const Control& control);
};

/// A flock as its layers show it. Its members have the slots that they have in the flock, and after those come any who
/// are gone there and are delayed.
struct LayeredFlock {
    Flock flock;
    std::vector<std::uint32_t> hidden;        ///< Indexes, rising.
    std::vector<std::uint32_t> withOwnSteps;  ///< Those whose footwork the layers decide. Indexes, rising.
    std::vector<Vec2> scales;                 ///< By slot: at the start of the tick, and at its end.
};

inline const Flock& Flock::shown() const { return layered ? layered->flock : *this; }

}  // namespace covey
