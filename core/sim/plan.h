#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>
#include "core/base/trig.h"
#include "core/sim/cloth/cloth_plan.h"
#include "core/sim/goal_plan.h"
#include "core/sim/machine_plan.h"
#include "core/sim/member_id.h"
#include "core/sim/particles/emitter_plan.h"

namespace covey {

// A Plan is a scene compiled for running: names have become positions in its lists. It never changes.

struct CollisionMesh;

inline constexpr float everywhere = std::numeric_limits<float>::infinity();

struct BoundsPlan {
    Bounds box;
    Mount space;  ///< What `box.center` is relative to.
};

/// An agent's limits in one state.
struct Limits {
    float minSpeed = 0;
    float maxSpeed = 0;
    float maxAcceleration = 0;
    float turnRate = everywhere;  ///< Radians a second.
    SinCos maxTurn{0, -2};        ///< In one tick. No turn has a cosine of -2.
};

/// A number that each member keeps from tick to tick.
struct Memory {
    std::string key;  ///< An edit keeps the values of a memory whose key stays the same.
    float initial = 0;

    bool operator==(const Memory&) const = default;
};

struct SlingPlan {
    /// In the stretch column while nothing pulls; otherwise that holds meters.
    static constexpr float slack = -1;

    const Controller* controller = nullptr;
    std::size_t stretchColumn = 0;
    std::size_t flightColumn = 0;  ///< Ticks until it is back; 0 while it is in the sling.
    std::size_t takenColumn = 0;   ///< 1 once the user has pulled it.
    std::optional<std::size_t> switchColumn;
};

struct WalkingPlan {
    /// In the footing column until it has first found the ground; otherwise that holds the ground's height.
    static constexpr float adrift = 1e30F;

    std::size_t footingColumn = 0;
    float step = 0;
    SinCos slope;

    /// The height above its feet at which it meets walls. A slope or stair that it can take stays below.
    float waist(float radius) const { return step + 0.01F + radius * slope.sin / slope.cos; }
};

/// How quickly a model's clip plays: by time, or by the way that the member goes.
struct StridePlan {
    std::size_t column = 0;                    ///< Seconds of the clip.
    std::vector<std::optional<float>> speeds;  ///< In each state.
};

/// An entity with members.
struct FlockPlan {
    /// In the touch column while it touches no obstacle; otherwise that holds the obstacle's EntityIndex.
    static constexpr float noTouch = -1;

    EntityIndex entity = 0;
    Agent agent;
    std::vector<Limits> limits;  ///< In each state; without a machine there is one.
    Blend blend = Blend::Sum;
    Order order = Order::Together;
    std::vector<GoalPlan> goals;  ///< Only those that can push.
    std::vector<Reach> reaches;
    std::optional<MachinePlan> machine;
    std::optional<BoundsPlan> bounds;
    std::optional<SlingPlan> sling;
    std::optional<WalkingPlan> walking;
    std::optional<StridePlan> stride;
    // At most one of these two orders its slots.
    std::optional<std::size_t> ownCrowd;
    std::optional<std::size_t> ownRoster;
    std::vector<Memory> memories;
    std::optional<std::size_t> touchColumn;  ///< If the scene has obstacles.
    std::optional<std::size_t>
        sideColumn;  ///< If it avoids them: which way it went round in the last tick, from 1, or 0.
    std::optional<std::size_t> homeColumn;  ///< If it is spawned and respawns: the first of three for `Absent::home`.
    bool carriesObstacle = false;
    bool isPuppet = false;
    Random births;
    Random variety;  ///< How members differ in size and speed.
    Random parting;  ///< Which way members on one point leave it.
    Random whims;    ///< How members vary their place and pace on a path.

    bool waitsToPart() const { return agent.solid && !isPuppet; }
    std::size_t columns() const { return Members::firstMemory + memories.size(); }
    /// What multiplies the member's radius.
    float sizeOf(std::uint32_t index) const {
        return agent.sizeVariation == 0 ? 1 : 1 + agent.sizeVariation * variety.of(index).of(0).between(-1, 1);
    }
    /// What multiplies the member's top speed.
    float paceOf(std::uint32_t index) const { return 1 - agent.speedVariation * variety.of(index).of(1).unit(); }
    std::size_t stateOf(const Members& members, std::size_t slot) const {
        return machine ? std::size_t(members.column(machine->stateColumn)[slot]) : 0;
    }
    /// Empty if it has no state machine.
    std::string_view stateIdOf(const Members& members, std::size_t slot) const {
        return machine ? machine->states[stateOf(members, slot)].id : "";
    }
};

/// A camera that follows or looks at a target.
struct CameraPlan {
    EntityIndex entity = 0;
    std::vector<EntityIndex> followed;
    std::vector<EntityIndex> watched;
    Vec3 followedStart{0};
    float easing = 1;  ///< The share of its lag that it makes up in a tick.
};

struct Plan {
    std::shared_ptr<const ResolvedScene> scene;
    float dt = 0;  ///< Seconds in a tick.
    // These are in the order of their entities' ids.
    std::vector<FlockPlan> flocks;
    std::vector<EmitterPlan> emitters;
    std::vector<CameraPlan> cameras;
    std::vector<EntityIndex> obstacles;
    std::vector<EntityIndex> volumes;
    std::vector<EntityIndex> winds;
    std::vector<EntityIndex> audible;  ///< Those with a sound or music.
    std::vector<ClothPlan> cloths;
    std::vector<CrowdPlan> crowds;
    std::vector<RosterPlan> rosters;
    std::map<EntityIndex, std::shared_ptr<const CollisionMesh>> meshes;  ///< Of the obstacles whose files can be read.
    std::vector<std::optional<std::size_t>> flockOf;                     ///< By entity.
    /// For each component that an action switches, the column of its carrier's flock that holds 1 or 0.
    std::map<std::pair<EntityIndex, Switchable>, std::size_t> switches;

    const ResolvedEntity& entity(EntityIndex index) const { return scene->entities[index]; }
    /// The flock on whose members it rides.
    std::optional<std::size_t> flockUnder(const Mount& mount) const {
        return mount.carrier ? flockOf[*mount.carrier] : std::nullopt;
    }
    /// Null if the entity has none.
    const EmitterPlan* emitterOf(EntityIndex owner) const {
        const auto found = std::ranges::lower_bound(emitters, owner, {}, &EmitterPlan::entity);
        return found != emitters.end() && found->entity == owner ? &*found : nullptr;
    }
    std::optional<std::size_t> switchColumn(EntityIndex owner, Switchable component) const {
        const auto found = switches.find({owner, component});
        return found == switches.end() ? std::nullopt : std::optional(found->second);
    }
    /// Rounded up, but not for the rounding of the number that the user typed.
    std::int64_t ticksIn(float seconds) const {
        return std::int64_t(std::ceil(seconds * scene->settings.tickRate * (1 - 2e-7)));
    }
};

std::shared_ptr<const Plan> compile(std::shared_ptr<const ResolvedScene> scene);

}  // namespace covey
