#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/base/hash.h"
#include "core/base/simd_level.h"
#include "core/sim/flock.h"
#include "core/sim/outcome.h"
#include "core/sim/plan.h"

namespace covey {

class Detours;
class Surroundings;
struct Probe;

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
struct Abilities {
    alignas(64) BatchColumn<float> minSpeed{};
    alignas(64) BatchColumn<float> maxSpeed{};
    alignas(64) BatchColumn<float> maxAcceleration{};
    alignas(64) BatchColumn<float> turnSin{};
    alignas(64) BatchColumn<float> turnCos{};
    alignas(64) BatchColumn<float> radius{};
};

/// Consecutive slots of one flock in one tick. A pass writes nothing but these slots of `now`, its outcome and its own
/// scratch.
struct Batch {
    const FlockPlan* plan = nullptr;
    Flock* flock = nullptr;
    std::size_t flockIndex = 0;
    std::size_t first = 0;
    std::size_t count = 0;
    std::int64_t tick = 0;  ///< From the start of the pre-roll.
    float dt = 0;
    SimdLevel simd = SimdLevel::Scalar;
    const Surroundings* surroundings = nullptr;
    Outcome* outcome = nullptr;
    Probe* probe = nullptr;  ///< Only the batch that has its member may write to it.
    // These three are set as `steer` gets to them.
    const Abilities* can = nullptr;
    const float* weights = nullptr;  ///< Of the goal in hand.
    Detours* detours = nullptr;      ///< Null unless a goal avoids obstacles.

    // These count from the batch's first member.
    ConstVectors before(Members::Quantity quantity) const { return flock->before[quantity].from(first); }
    Vectors<float> now(Members::Quantity quantity) const { return flock->now[quantity].from(first); }
    std::uint32_t index(std::size_t member) const { return flock->index[first + member]; }
    MemberId id(std::size_t member) const { return {std::uint32_t(plan->entity), index(member)}; }
    Vec3 position(std::size_t member) const { return before(Members::Position)[member]; }
    Vec3 velocity(std::size_t member) const { return before(Members::Velocity)[member]; }
    Vec3 heading(std::size_t member) const { return before(Members::Heading)[member]; }
    /// Memories are copied to `now` as the tick begins, and change there.
    float& memory(std::size_t column, std::size_t member) const { return flock->now.column(column)[first + member]; }
    Event& report(std::size_t member, std::string_view name, std::string_view detail = {}) const {
        return outcome->events.emplace_back(Event{id(member), position(member), name, detail});
    }
    /// For one of `goalEvents`.
    void reportToSelf(std::size_t member, std::string_view name) const {
        report(member, name);
        outcome->messages.push_back({Hash().addText(name).value(), 0, position(member), id(member), id(member)});
    }
    std::size_t state(std::size_t member) const { return plan->stateOf(flock->now, first + member); }
};

}  // namespace covey
