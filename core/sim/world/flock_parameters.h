#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <glm/trigonometric.hpp>

#include "core/base/math/trig.h"
#include "core/base/random.h"
#include "core/scene/components/agent.h"
#include "core/scene/components/bounds.h"
#include "core/scene/components/locomotion.h"
#include "core/scene/components/state_machine.h"
#include "core/sim/members/members.h"
#include "core/sim/world/binding.h"

namespace covey {

/// An agent's limits in one state.
struct StateLimits {
    float minSpeed = 0;
    float maxSpeed = 0;
    float maxAcceleration = 0;
    float turnRate = everywhere;  ///< Radians a second.
    SinCos maxTurn{0, -2};        ///< The largest in a tick. A cosine of -2 means no limit.
};

/// An agent's limits as they are written, with a state's in place of any that it overrides.
struct WrittenLimits {
    WrittenLimits(const Agent& agent, const State& state)
        : minSpeed(state.minSpeed.value_or(agent.minSpeed)),
          maxSpeed(state.maxSpeed.value_or(agent.maxSpeed)),
          maxAcceleration(state.maxAcceleration.value_or(agent.maxAcceleration)),
          maxTurnRate(state.maxTurnRate ? state.maxTurnRate : agent.maxTurnRate),
          isMinSpeedTheStates(state.minSpeed.has_value()) {}

    /// Lowers them to what its agility allows.
    void narrow(const std::optional<Flight>& flight, const std::optional<Swimming>& swimming) {
        if (flight) maxAcceleration = std::min(maxAcceleration, flight->sharpestTurn());
        if (swimming) maxTurnRate = std::min(maxTurnRate.value_or(everywhere), swimming->fastestTurn());
    }

    StateLimits at(double tickRate) const {
        // If a state's limit of speed conflicts with the agent's opposite limit, the state's wins.
        StateLimits limits{minSpeed, isMinSpeedTheStates ? std::max(maxSpeed, minSpeed) : maxSpeed, maxAcceleration};
        limits.minSpeed = std::min(limits.minSpeed, limits.maxSpeed);
        if (maxTurnRate && *maxTurnRate < 180 * tickRate) {
            limits.turnRate = glm::radians(*maxTurnRate);
            limits.maxTurn = sinCosDegrees(*maxTurnRate / tickRate);
        }
        return limits;
    }

    float minSpeed;
    float maxSpeed;
    float maxAcceleration;
    std::optional<float> maxTurnRate;
    bool isMinSpeedTheStates;
};

/// A smaller body collides and finds its way as one of this radius, in meters.
inline constexpr float smallestWalker = 1e-3F;

/// What a walker can climb, and pass under. Its functions are for a member of some radius, and all is in meters.
struct Gait {
    float step = 0;
    SinCos slope;
    float heightInRadii = 2;

    /// The tangent of its greatest slope.
    float steepest() const { return slope.sin / slope.cos; }
    float heightOf(float radius) const { return heightInRadii * radius; }
    /// The height above its feet from which it meets walls. A slope or stair that it can take stays below.
    float waist(float radius) const {
        const float rise = radius * steepest();
        return 0.04F * radius + std::min(step + rise, std::max({heightOf(radius), step, rise}));
    }
    /// The height up to which it meets them.
    float top(float radius) const { return std::max(heightOf(radius), waist(radius) + 0.04F * radius); }
};

/// One search for neighbors, shared by all the goals of a flock that need it.
struct NeighborQuery {
    std::size_t group = 0;                   ///< In the Plan's list.
    std::optional<std::size_t> targetIndex;  ///< Where the nearest are found, in place of the group.
    std::size_t nearest = 0;                 ///< How many; 0 for all within the radius.
    float radius = 0;                        ///< May be infinite.
    /// Set if each member has its own radius, which is read as the tick begins. `radius` is then the largest.
    const Binding* ownRadius = nullptr;
    std::optional<float> cosHalfView;  ///< Nothing if it sees all round.
    bool isOwnGroup = false;           ///< Whether the goal names no others, and so looks among its own flock.
    bool needsRepulsion = false;
    /// Of the nearest few, one that is further than this does not repel. It may be infinite.
    float repulsionRadius = everywhere;
    bool onlyCounts = false;                ///< Whether it needs nothing of them but their number.
    bool wraps = false;                     ///< Whether it looks across the walls of bounds that wrap.
    std::optional<Members::Quantity> flow;  ///< What is summed to align with.

    // These follow from all the flock's goals together.
    std::optional<float> cellSize;  ///< Of the grid, and may be infinite. Without one, the group's totals are enough.
    bool isOwnGrid = false;         ///< Whether that grid is the order of the flock's own slots.
    bool seesSelf = false;          ///< Whether the group holds the flock that looks.
    /// A smaller radius within which the same pass over a grid counts them too, all round, to spare a rule its own.
    std::optional<float> innerRadius;
    std::optional<std::size_t> countedBy;  ///< The query that has this one's radius as its inner one.

    /// For the member in a slot of those that began the tick.
    float radiusOf(const Members& before, std::size_t slot) const {
        // One that is no larger than 0 would not even meet itself.
        return ownRadius ? std::min(std::max(float(ownRadius->at(before, slot)), 1e-6F), radius) : radius;
    }
};

/// What a goal that navigates needs routes for.
struct RouteRequest {
    std::size_t targetIndex = 0;
    float stopDistance = 0;
};

/// What follows from one flock's parameters. It is worked out again, in place, only when one of them changes.
struct FlockParameters {
    struct OfGoal {
        bool isActive = false;  ///< Whether it has a weight in any state. If not, it costs and changes nothing.
        std::optional<std::size_t> query;
        std::optional<RouteRequest> route;
    };

    Agent agent;
    std::optional<Bounds> bounds;
    std::optional<Gait> walking;
    std::optional<Flight> flight;  ///< This and the swimming are set only if it moves so.
    std::optional<Swimming> swimming;
    std::optional<SinCos> maxPitch;  ///< Of a swimmer that keeps to no plane.
    float lag = 0;                   ///< About how many seconds pass between a goal's push and its effect.
    /// A goal that closed a gap in velocity in fewer seconds than this would overshoot.
    float shortestResponse = 0;
    Random variety;                 ///< As in the flock's plan.
    std::uint32_t speedOffset = 0;  ///< A random number of the flock's own.

    // By state.
    std::vector<WrittenLimits> writtenLimits;
    std::vector<StateLimits> limits;
    std::vector<std::optional<float>> clipSpeeds;  ///< Empty unless it has a stride.

    std::vector<OfGoal> goals;
    std::vector<float> weights;   ///< Goal by goal, in each state.
    bool hasDestination = false;  ///< Whether an active goal leads somewhere.

    std::vector<double> rates;  ///< Counter by counter, in each state.
    std::vector<NeighborQuery> queries;
    std::optional<std::size_t> copiedQuery;  ///< The position of the one among whose neighbors its turns spread.
    std::vector<std::optional<std::size_t>>
        termQueries;  ///< The position of the one that each of its rules' terms needs.
    // At most one of these two orders its slots, so that neighbors lie together in memory.
    std::optional<float> ownCellSize;
    bool isSortedByTree = false;
    /// For how many ticks members keep the nearest that they have found for the copied query. It is 1 unless they fly.
    std::uint32_t ticksBetweenLooks = 1;

    /// Null unless it flies or swims.
    const AnimalLocomotion* animal() const {
        if (flight) return &*flight;
        return swimming ? &*swimming : nullptr;
    }
    std::span<const float> weightsOf(std::size_t goal) const {
        return std::span(weights).subspan(goal * limits.size(), limits.size());
    }
    /// What multiplies the member's radius.
    float sizeOf(std::uint32_t index) const {
        return agent.sizeVariation == 0 ? 1 : 1 + agent.sizeVariation * variety.of(index).of(0).between(-1, 1);
    }
    /// The index of the first of those that a walker keeps company with, unless it walks alone. Some blocks of seven
    /// indexes, spread evenly by the golden ratio, are two pairs and a three.
    std::optional<std::uint32_t> groupOf(std::uint32_t index) const {
        const std::uint32_t block = index / 7;
        if (!walking || float(block * 0x9e3779b9U + 0x40000000U) >= agent.company * 0x1.00001p32F) return std::nullopt;
        return index - index % 7 + std::min(index % 7 / 2 * 2, 4U);
    }
    /// What multiplies the member's top speed. Companions have the same. Walkers' are spread evenly, for the slowest
    /// set a crowd's pace, and a few too many of them would change it from seed to seed.
    float speedScaleOf(std::uint32_t index) const {
        if (!walking) return randomSpeedScale(variety, agent.speedVariation, index);
        constexpr std::uint32_t rootOfTwo = 0x6a09e667;  // Its fraction, whose multiples fill a range evenly.
        return 1 - agent.speedVariation * float((groupOf(index).value_or(index) * rootOfTwo + speedOffset) >> 8U) *
                       0x1p-24F;
    }
    static float randomSpeedScale(Random variety, float variation, std::uint32_t index) {
        return 1 - variation * variety.of(index).of(1).unit();
    }
    float radiusOf(std::uint32_t index) const { return agent.radius * sizeOf(index); }
    float largestRadius() const { return agent.radius * (1 + agent.sizeVariation); }
};

}  // namespace covey
