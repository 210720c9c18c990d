#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "core/base/random.h"
#include "core/base/trig.h"
#include "core/scene/resolved_scene.h"
#include "core/sim/members.h"
#include "core/sim/steering/route.h"

namespace covey {

// A Plan is a scene compiled for running: names have become positions in its lists. It never changes.

/// The members of some flocks, as others look at them.
struct CrowdPlan {
    std::vector<std::size_t> flocks;
    /// The longest reach that its grid serves, which may be infinite. Without a grid only its totals are known.
    std::optional<float> cellSize;
    bool isOwn = false;  ///< Whether its grid is the order of its one flock.
};

/// One look at a crowd, shared by all the goals of a flock that need it.
struct Reach {
    std::size_t crowd = 0;
    float radius = 0;                  ///< May be infinite.
    std::optional<float> cosHalfView;  ///< Nothing if it sees all round.
    bool seesSelf = false;             ///< Whether the crowd holds the flock that looks.
    bool needsRepulsion = false;
    std::optional<Members::Quantity> flow;  ///< What is summed to align with.
};

enum class FlockingRule : std::uint8_t { Separate, Align, Cohere };

struct FlockingPlan {
    FlockingRule rule = FlockingRule::Separate;
    Response response = Response::Natural;
    std::size_t reach = 0;
};

struct SeekPlan {
    std::size_t target = 0;
};

struct FollowPlan {
    std::shared_ptr<const Route> route;  ///< In the space of `carrier`'s first member, or the world's.
    std::optional<EntityIndex> carrier;
    float lookAhead = 0;
    std::size_t progressColumn = 0;
};

struct GoalPlan {
    std::string_view id;
    float weight = 1;
    std::variant<FlockingPlan, SeekPlan, FollowPlan> kind;
};

struct BoundsPlan {
    Bounds box;
    Mount space;  ///< What `box.center` is relative to.
};

/// An entity with members.
struct FlockPlan {
    EntityIndex entity = 0;
    Agent agent;
    Blend blend = Blend::Sum;
    Order order = Order::Together;
    std::vector<GoalPlan> goals;  ///< Only those that can push.
    std::vector<Reach> reaches;
    std::optional<BoundsPlan> bounds;
    std::optional<SinCos> maxTurn;  ///< In one tick.
    std::optional<std::size_t> ownCrowd;
    std::size_t columns = Members::firstMemory;
    Random parting;  ///< Which way members on one point leave it.
    Random whims;    ///< How members vary their place and pace on a path.
};

struct EmitterPlan {
    EntityIndex entity = 0;
    const Emitter* emitter = nullptr;
    std::optional<std::size_t> flock;  ///< Whose members carry it.
    Placement local;                   ///< Relative to a member, or to the world.
    Placement aim;                     ///< Turns +Z into the emitter's direction.
    float cosHalfSpread = 1;
    Random random;
};

struct Plan {
    std::shared_ptr<const ResolvedScene> scene;
    float dt = 0;  ///< Seconds in a tick.
    // Flocks and emitters are in the order of their entities' ids.
    std::vector<FlockPlan> flocks;
    std::vector<EmitterPlan> emitters;
    std::vector<CrowdPlan> crowds;
    std::vector<std::vector<EntityIndex>> targets;
    std::vector<std::optional<std::size_t>> flockOf;  ///< By entity.

    const ResolvedEntity& entity(EntityIndex index) const { return scene->entities[index]; }
    /// Where the riders of an empty flock are.
    Placement placeWithoutMembers(std::size_t flock) const {
        return {.origin = entity(flocks[flock].entity).start.origin};
    }
    /// The flock on whose members it rides.
    std::optional<std::size_t> flockUnder(const Mount& mount) const {
        return mount.carrier ? flockOf[*mount.carrier] : std::nullopt;
    }
};

std::shared_ptr<const Plan> compile(std::shared_ptr<const ResolvedScene> scene);

}  // namespace covey
