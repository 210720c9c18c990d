#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/base/math/trig.h"
#include "core/base/random.h"
#include "core/scene/components/agent.h"
#include "core/scene/components/bounds.h"
#include "core/sim/members/members.h"

namespace covey {

class NavMesh;

/// An agent's limits in one state.
struct StateLimits {
    float minSpeed = 0;
    float maxSpeed = 0;
    float maxAcceleration = 0;
    float turnRate = everywhere;  ///< Radians a second.
    SinCos maxTurn{0, -2};        ///< The largest in a tick. A cosine of -2 means no limit.
};

/// What a walker can climb.
struct Gait {
    float step = 0;  ///< In meters.
    SinCos slope;

    /// The height above its feet at which it meets walls. A slope or stair that it can take stays below.
    float waist(float radius) const { return step + 0.01F + radius * slope.sin / slope.cos; }
};

/// One search for neighbors, shared by all the goals of a flock that need it.
struct NeighborQuery {
    std::size_t group = 0;                   ///< In the Plan's list.
    std::optional<std::size_t> targetIndex;  ///< Where the nearest are found, in place of the group.
    std::size_t nearest = 0;                 ///< How many; 0 for all within the radius.
    float radius = 0;                        ///< May be infinite.
    std::optional<float> cosHalfView;        ///< Nothing if it sees all round.
    bool isOwnGroup = false;                 ///< Whether the goal names no others, and so looks among its own flock.
    bool needsRepulsion = false;
    bool wraps = false;                     ///< Whether it looks across the walls of bounds that wrap.
    std::optional<Members::Quantity> flow;  ///< What is summed to align with.

    // These follow from all the flock's goals together.
    std::optional<float> cellSize;  ///< Of the grid, and may be infinite. Without one, the group's totals are enough.
    bool isOwnGrid = false;         ///< Whether that grid is the order of the flock's own slots.
    bool seesSelf = false;          ///< Whether the group holds the flock that looks.
};

/// All that a navigation mesh depends on, beside the obstacles. It has no padding.
struct NavMeasures {
    float radius = 0;
    float height = 0;
    float climb = 0;
    float cosSlope = 1;
    float floor = 0;
    float isUpright = 0;

    bool operator==(const NavMeasures&) const = default;
};

/// What follows from one flock's parameters. It is worked out again, in place, only when one of them changes.
struct FlockParameters {
    struct OfGoal {
        bool isActive = false;  ///< Whether it has a weight in any state. If not, it costs and changes nothing.
        std::optional<std::size_t> query;
    };

    Agent agent;
    std::optional<Bounds> bounds;
    std::optional<Gait> walking;
    Random variety;  ///< As in the flock's plan.

    // By state.
    std::vector<StateLimits> limits;
    std::vector<std::optional<float>> clipSpeeds;  ///< Empty unless it has a stride.

    std::vector<OfGoal> goals;
    std::vector<float> weights;   ///< Goal by goal, in each state.
    bool hasDestination = false;  ///< Whether an active goal leads somewhere.

    std::vector<NeighborQuery> queries;
    // At most one of these two orders its slots, so that neighbors lie together in memory.
    std::optional<float> ownCellSize;
    bool isSortedByTree = false;

    NavMeasures navMeasures;
    std::shared_ptr<const NavMesh> navMesh;  ///< Null if it needs none, or nothing stands in anyone's way.

    std::span<const float> weightsOf(std::size_t goal) const {
        return std::span(weights).subspan(goal * limits.size(), limits.size());
    }
    /// What multiplies the member's radius.
    float sizeOf(std::uint32_t index) const {
        return agent.sizeVariation == 0 ? 1 : 1 + agent.sizeVariation * variety.of(index).of(0).between(-1, 1);
    }
    /// What multiplies the member's top speed.
    float speedScaleOf(std::uint32_t index) const { return 1 - agent.speedVariation * variety.of(index).of(1).unit(); }
    float radiusOf(std::uint32_t index) const { return agent.radius * sizeOf(index); }
    float largestRadius() const { return agent.radius * (1 + agent.sizeVariation); }
};

}  // namespace covey
