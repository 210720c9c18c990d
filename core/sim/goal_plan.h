#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <variant>
#include <vector>
#include "core/base/random.h"
#include "core/scene/resolved_scene.h"
#include "core/sim/members.h"
#include "core/sim/steering/route.h"

namespace covey {

/// The members of some flocks, as others look at them.
struct CrowdPlan {
    std::vector<std::size_t> flocks;
    /// The longest reach that its grid serves, which may be infinite. Without a grid only its totals are known.
    std::optional<float> cellSize;
    bool isOwn = false;  ///< Whether its grid is the order of its one flock.
};

/// Entities whose members are searched for the nearest to a point.
struct RosterPlan {
    std::vector<EntityIndex> entities;
    std::size_t askers = 0;  ///< About how many agents search it. For a few, a scan is quicker than building a tree.
    bool isSummed = false;  ///< Then it is always a tree, because sums go in its order and no onlooker may change them.
    bool isOwn = false;     ///< Whether its tree is the order of its one flock.
};

/// One look at a crowd, shared by all the goals of a flock that need it.
struct Reach {
    std::size_t crowd = 0;
    std::optional<std::size_t> roster;  ///< Where the nearest are found, in place of the crowd.
    std::size_t nearest = 0;            ///< How many; 0 for all within the radius.
    float radius = 0;                   ///< May be infinite.
    std::optional<float> cosHalfView;   ///< Nothing if it sees all round.
    bool seesSelf = false;              ///< Whether the crowd holds the flock that looks.
    bool needsRepulsion = false;
    std::optional<Members::Quantity> flow;  ///< What is summed to align with.
};

enum class FlockingRule : std::uint8_t { Separate, Align, Cohere };

struct FlockingPlan {
    FlockingRule rule = FlockingRule::Separate;
    Response response = Response::Natural;
    std::size_t reach = 0;
};

enum class Pursuit : std::uint8_t { Seek, Flee, Arrive, Intercept, Evade };

struct PursuitPlan {
    Pursuit kind = Pursuit::Seek;
    std::size_t roster = 0;
    float range = 0;  ///< May be infinite.
    float lookAhead = 0;
    float stopDistance = 0;
    float speed = std::numeric_limits<float>::infinity();
};

class NavMesh;

struct NavigatePlan {
    /// Counted from `column`. The target and each corner are three numbers.
    enum Column : unsigned char {
        Status = 0,
        Target = 1,
        Corner = Target + 3,
        Beyond = Corner + 3,
        Columns = Beyond + 3
    };
    // What the status column holds.
    static constexpr float idle = 0;
    static constexpr float onItsWay = 1;
    static constexpr float blocked = 2;
    static constexpr float there = 3;

    PursuitPlan pursuit;
    bool tracks = true;
    std::shared_ptr<const NavMesh> mesh;  ///< Null if nothing stands in anyone's way.
    std::size_t column = 0;
};

struct LandPlan {
    /// Counted from `column`. `Wait` is the seconds left of its stay or its time away.
    enum Column : unsigned char { Phase, Wait, Visits, Columns };
    // What the phase column holds.
    static constexpr float coming = 0;
    static constexpr float sitting = 1;
    static constexpr float away = 2;

    struct Perch {
        EntityIndex entity = 0;
        std::vector<Vec3> wire;  ///< Of a path, in its own space.
    };

    const Land* goal = nullptr;
    std::vector<Perch> perches;  ///< Not empty.
    Random random;
    std::size_t column = 0;
};

struct WanderPlan {
    const Wander* goal = nullptr;
    Random random;
};

struct RoutePlan {
    std::shared_ptr<const Route> route;  ///< In the space of `carrier`'s leader, or the world's.
    std::optional<EntityIndex> carrier;
    float lookAhead = 0;
};

struct FollowPlan : RoutePlan {
    std::size_t progressColumn = 0;
};

struct StayPlan : RoutePlan {};

struct AvoidAgentsPlan {
    std::size_t roster = 0;
    float lookAhead = 0;
};

struct GoalPlan {
    std::vector<float> weights;  ///< In each state.
    /// A controller steers as a goal does.
    std::variant<FlockingPlan, PursuitPlan, NavigatePlan, LandPlan, WanderPlan, const TargetSpeed*, FollowPlan,
                 StayPlan, const AvoidObstacles*, AvoidAgentsPlan, const Controller*>
        kind;
    std::optional<std::size_t> switchColumn;
    std::string_view label = "Controller";
};

}  // namespace covey
