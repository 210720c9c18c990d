// The attributes that more than one part of the simulation reads. One that a single module needs is declared there.

#pragma once

#include <array>
#include <cstdint>

#include "core/base/math/vec.h"
#include "core/sim/events.h"
#include "core/sim/members/attributes.h"

namespace covey {

/// Where a member is in its state machine.
struct StateRecord {
    enum class Entry : std::uint32_t {  // NOLINT(performance-enum-size): a column has no padding.
        Pending,                        ///< Until its first tick, in which it enters the first state.
        AtBirth,
        ByTransition,
    };

    std::uint32_t state = 0;
    std::int32_t ticks = 0;  ///< Since it entered. It stops at the largest value, which is past any timer's limit.
    Entry entry = Entry::Pending;
    std::uint32_t transition = 0;  ///< The position, as they are written, of the one that it came by.

    void listParts(auto& part) {
        part("state", state, Domain::State);
        part("ticks", ticks);
        part("entry", entry, Entry::ByTransition);
        part("transition", transition);
    }
};

/// What a member has in one of its memories.
struct Recollection {
    enum class Kind : std::uint32_t {  // NOLINT(performance-enum-size): a column has no padding.
        Nothing,
        Place,
        Member,  ///< Wherever it goes, for as long as it lives.
    };

    Kind kind = Kind::Nothing;
    Vec3 place{0};
    MemberId member;

    void listParts(auto& part) {
        part("kind", kind, Kind::Member);
        part("place", place);
        part("member", member);
    }
};

/// How far actions have shifted and turned an entity without members from where it is written.
struct Slide {
    /// It eases in and out.
    Vec3 between(const std::array<Vec3, 2>& ends) const {
        const float share = ticks == 0 ? 1 : float(ticksDone) / float(ticks);
        return share == 1 ? ends[1] : glm::mix(ends[0], ends[1], share * share * (3 - 2 * share));
    }

    // Where its last move began, and where that ends.
    std::array<Vec3, 2> positions{Vec3(0), Vec3(0)};
    std::array<Vec3, 2> rotations{Vec3(0), Vec3(0)};
    std::int32_t ticks = 0;
    std::int32_t ticksDone = 0;

    void listParts(auto& part) {
        part("positions", positions);
        part("rotations", rotations);
        part("ticks", ticks);
        part("ticksDone", ticksDone);
    }
};

/// The EntityIndex of the obstacle that a member touches, if there is any.
struct Touch : PackedOptional<std::uint32_t> {
    using PackedOptional::PackedOptional;

    void listParts(auto& part) { PackedOptional::listParts(part, Domain::Entity); }
};

/// Which way a member went round an obstacle in the last tick.
enum class Side : std::uint8_t { None, Right, Left, Up, Down };
constexpr Side lastOf(Side /*any*/) { return Side::Down; }

/// A member's flight from a push.
struct Throw {
    std::int32_t ticksLeft = 0;
    float spin = 0;               ///< Degrees a tick.
    float speedBefore = 0;        ///< In m/s.
    PackedOptional<Vec3> launch;  ///< Its velocity, in the tick of the push.

    void listParts(auto& part) {
        part("ticksLeft", ticksLeft);
        part("spin", spin);
        part("speedBefore", speedBefore);
        part("launch", launch);
    }
};

/// A member of a slingshot.
struct Sling {
    PackedOptional<float> stretch;    ///< In meters, while something pulls.
    std::int32_t flightTicks = 0;     ///< Until it is back; 0 while it is in the sling.
    std::uint32_t hasBeenPulled = 0;  ///< By the user.

    void listParts(auto& part) {
        part("stretch", stretch);
        part("flightTicks", flightTicks);
        part("hasBeenPulled", hasBeenPulled);
    }
};

/// What a goal that lands wants of a member in this tick, in place of its steered motion.
struct Perch {
    enum class Move : std::uint32_t {  // NOLINT(performance-enum-size): a column has no padding.
        None,
        Fly,  ///< At the velocity `vector`, to come down or take off.
        Sit,  ///< At the place `vector`.
    };

    Move move = Move::None;
    Vec3 vector{0};
    std::uint32_t goal = 0;  ///< The `GoalPlan::key` of the one that it sits for.

    void listParts(auto& part) {
        part("move", move, Move::Sit);
        part("vector", vector);
        part("goal", goal);
    }
};

/// What goals that hold a member in the air want of it in this tick, in place of its steered motion.
struct Hover {
    void add(Vec3 wanted, float weight) {
        acceleration += wanted * weight;
        share += weight;
    }

    Vec3 acceleration{0};   ///< A weighted sum.
    float share = 0;        ///< The sum of the weights. From 1 on, its own locomotion has no say.
    float secondsLeft = 0;  ///< It is above 0 while it is held, and until it is under way again.

    void listParts(auto& part) {
        part("acceleration", acceleration);
        part("share", share);
        part("secondsLeft", secondsLeft);
    }
};

/// Why a member turns. A turn gives way to a more urgent one.
enum class Urgency : std::uint32_t {  // NOLINT(performance-enum-size): a column has no padding.
    Leisure,
    Pursuit,
    Escape,  ///< The only kind that swimmers copy.
};

/// A turn that a member has begun, or copied from a neighbor.
struct CopiedTurn {
    Vec3 heading{0};          ///< A unit vector, to which it turns.
    float strength = 0;       ///< From 1 where it began. It is 0 once the turn is over.
    std::uint32_t stamp = 0;  ///< The tick in which its first member began it, from 1.
    std::int32_t age = 0;     ///< Ticks since this member began it, and below 0 until it has reacted.
    Urgency urgency = Urgency::Leisure;

    void listParts(auto& part) {
        part("heading", heading);
        part("strength", strength);
        part("stamp", stamp);
        part("age", age);
        part("urgency", urgency, Urgency::Escape);
    }
};

/// Where a body points when that is not where it is going.
struct Facing {
    PackedOptional<Vec3> front;  ///< A unit vector; nothing while it points along its heading.
    float turnRate = 0;          ///< Degrees a second, of the last goal that turned it.

    void listParts(auto& part) {
        part("front", front);
        part("turnRate", turnRate);
    }
};

/// Where the goals want a body to point in this tick.
struct FacingRequest {
    Vec3 direction{0};  ///< A weighted sum; zero if none does.
    float turnRate = 0;

    void listParts(auto& part) {
        part("direction", direction);
        part("turnRate", turnRate);
    }
};

}  // namespace covey
