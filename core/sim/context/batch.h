#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/base/simd_level.h"
#include "core/sim/context/command_buffer.h"
#include "core/sim/members/compensation.h"

namespace covey {

class ObstacleAvoidance;
class Navigation;
class NeighborCache;
class TickContext;
struct CollisionScratch;
struct Explanation;
struct Steering;

/// Members are steered this many at a time, so that each pass finds the last one's results in the cache.
inline constexpr std::size_t batchSize = 512;

/// A number for each member of a batch, with room for a whole register to be stored at the last.
template <class T>
using BatchColumn = std::array<T, batchSize + maxLanes>;

struct BatchVectors {
    alignas(64) BatchColumn<float> x{};
    alignas(64) BatchColumn<float> y{};
    alignas(64) BatchColumn<float> z{};

    Vectors<float> view() { return {x.data(), y.data(), z.data()}; }
    ConstVectors view() const { return {x.data(), y.data(), z.data()}; }
};

/// What each member of a batch can do in this tick, by its state and its own variation.
struct AgentLimits {
    alignas(64) BatchColumn<float> minSpeed{};
    alignas(64) BatchColumn<float> maxSpeed{};
    alignas(64) BatchColumn<float> cruiseSpeed{};  ///< Only of those that fly or swim.
    alignas(64) BatchColumn<float> maxAcceleration{};
    alignas(64) BatchColumn<float> turnSin{};
    alignas(64) BatchColumn<float> turnCos{};
    alignas(64) BatchColumn<float> turnRate{};  ///< Radians a second.
    alignas(64) BatchColumn<float> radius{};
};

/// What a walker's goals say in one tick, beside their pushes.
struct Wish {
    /// A key that all have who go to the same target, and about how far it has to go. They settle who goes first.
    std::uint32_t stream = 0;
    float remaining = everywhere;  ///< It is infinite unless a goal leads to a target.
    MemberId quarry = noMember;    ///< The agent that it is after, and so does not give way to.
    /// The entities, in order, that it gives way to even if they are not solid. Null unless a goal avoids agents.
    const std::vector<EntityIndex>* avoided = nullptr;
    float lookAhead = 0;  ///< This, in seconds, and the weight `avoidance` are that goal's.
    float avoidance = 0;
    bool isLed = false;      ///< Whether any goal leads it anywhere. If not, it stops.
    bool isSilent = false;   ///< Whether the goal in hand has said that it does not.
    bool isDriven = false;   ///< Whether a player steers it.
    bool isShutOut = false;  ///< Whether it waits for a way to open.
};

/// Consecutive slots of one flock in one tick. A pass writes nothing but these slots of `now`, its command buffer and
/// its own scratch.
struct Batch {
    const FlockPlan* plan = nullptr;
    const FlockParameters* parameters = nullptr;
    const ResolvedEntity* entity = nullptr;  ///< With this tick's values.
    Flock* flock = nullptr;
    std::size_t flockIndex = 0;
    std::size_t first = 0;
    std::size_t count = 0;
    std::int64_t tick = 0;  ///< From the start of the pre-roll.
    float dt = 0;
    SimdLevel simd = SimdLevel::Scalar;
    const TickContext* context = nullptr;
    CommandBuffer* commands = nullptr;
    Probe* probe = nullptr;  ///< Only the batch that has its member may write to it.
    const Navigation* navigation = nullptr;
    const MemberRow* rows = nullptr;  ///< By slot, at the end of the tick. Null unless the flock has a take.
    // The thread's working memory, which is set as the tick gets to it.
    const AgentLimits* limits = nullptr;
    ObstacleAvoidance* avoidance = nullptr;  ///< Null unless a goal avoids obstacles.
    NeighborCache* neighbors = nullptr;
    const Steering* steering = nullptr;
    CollisionScratch* collision = nullptr;
    Wish* wishes = nullptr;              ///< For each member. Null unless they walk.
    Explanation* explanation = nullptr;  ///< Set for a batch of one, whose decisions are to be put in words.
    bool isOfCheck = false;              ///< Then its members are as their layers show them.

    // The goal, condition, action or term in hand.
    const void* item = nullptr;
    const Bindings* bindings = nullptr;  ///< Null if it has none.
    mutable bool isCopied = false;       ///< Whether `fields` has made its copy of the item.
    std::size_t goal = 0;                ///< A goal's position in the plan's list.
    std::size_t term = 0;                ///< A term's position among those of all the flock's rules.
    const float* weights = nullptr;      ///< For each member.

    /// `fields` points to the struct that the module was compiled from, with this tick's values.
    void take(const void* fields, const Bindings& own) {
        item = fields;
        bindings = own.all.empty() ? nullptr : &own;
        isCopied = false;
    }
    /// The fields of the item in hand, for those that all members share. `Kind` is the struct of its module.
    template <class Kind>
    const Kind& fields() const {
        return *static_cast<const Kind*>(item);
    }
    /// The same with one member's own values. They last until the next call.
    template <class Kind>
    const Kind& fields(std::size_t member) const {
        if (!bindings) return fields<Kind>();
        static thread_local Kind own;
        if (!std::exchange(isCopied, true)) own = fields<Kind>();
        bindings->writeIn(&own, flock->now, first + member);
        return own;
    }

    /// Each member's own value of one of them.
    template <class Kind>
    BatchColumn<float> valuesOf(float Kind::* field) const {
        BatchColumn<float> values;
        std::fill_n(values.begin(), count, fields<Kind>().*field);
        for (std::size_t member = 0; bindings && member < count; ++member) values[member] = fields<Kind>(member).*field;
        return values;
    }

    // These count from the batch's first member.
    ConstVectors before(Members::Quantity quantity) const { return flock->before[quantity].from(first); }
    Vectors<float> now(Members::Quantity quantity) const { return flock->now[quantity].from(first); }
    std::uint32_t index(std::size_t member) const { return flock->index[first + member]; }
    MemberId id(std::size_t member) const { return {std::uint32_t(plan->entity), index(member)}; }
    Vec3 position(std::size_t member) const { return before(Members::Position)[member]; }
    Vec3 velocity(std::size_t member) const { return before(Members::Velocity)[member]; }
    Vec3 heading(std::size_t member) const { return before(Members::Heading)[member]; }
    /// What goals steer, as the tick began: the velocities or, of walkers, those that they intend.
    ConstVectors steeredVelocities() const {
        return plan->columns.intent ? ConstVectors(flock->before[*plan->columns.intent].from(first))
                                    : before(Members::Velocity);
    }
    /// How fast it goes when nothing hurries it.
    float usualSpeed(std::size_t member) const {
        return plan->isAnimal() ? limits->cruiseSpeed[member] : limits->maxSpeed[member];
    }
    /// Of walkers, in this tick.
    Vectors<float> intents() const { return flock->now[known(plan->columns.intent)].from(first); }
    /// For a goal that has a weight, but nowhere to lead the member.
    void wantNothing(std::size_t member) const {
        if (wishes) wishes[member].isSilent = true;
    }
    /// For a goal that leads the member to a target. See Wish.
    void headFor(std::size_t member, std::uint32_t stream, float remaining) const {
        if (!wishes) return;
        wishes[member].stream = stream;
        wishes[member].remaining = remaining;
    }
    /// Attributes are copied to `now` as the tick begins, and change there.
    template <class T>
    T& attribute(Column<T> column, std::size_t member) const {
        return flock->now[column][first + member];
    }
    /// Whether a `push` is still carrying it.
    bool isThrown(std::size_t member) const {
        return plan->columns.thrown && attribute(*plan->columns.thrown, member).ticksLeft > 0;
    }
    /// Sets its velocity, and takes it that far from where it began the tick.
    void moveAt(std::size_t member, Vec3 velocity) const {
        now(Members::Velocity).set(member, velocity);
        moveBy(member, velocity * dt);
    }
    /// From where it began the tick.
    void moveBy(std::size_t member, Vec3 step) const {
        if (!flock->now.hasRemainders()) {
            now(Members::Position).set(member, position(member) + step);
            return;
        }
        Vec3 remainder = before(Members::Remainder)[member];
        now(Members::Position).set(member, compensatedSum(position(member), step, remainder));
        now(Members::Remainder).set(member, remainder);
    }
    Event& report(std::size_t member, std::string_view name, std::string_view detail = {}) const {
        return commands->events.emplace_back(Event{id(member), position(member), name, detail});
    }
    /// For one of `goalEvents`.
    void reportToSelf(std::size_t member, std::string_view name) const {
        report(member, name);
        commands->messages.push_back({keyOf(name), 0, position(member), id(member), id(member), position(member)});
    }
    std::size_t state(std::size_t member) const { return plan->stateOf(flock->now, first + member); }
};

}  // namespace covey
