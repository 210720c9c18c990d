// A Plan is the structure of a scene, compiled for running: who exists, who refers to whom, and which columns there
// are. Names have become positions in its lists. It has the Parameters only as they are at time 0. It never changes,
// so every copy of a World shares it.

#pragma once

#include <cassert>
#include <map>

#include "core/base/random.h"
#include "core/scene/parameters/parameters.h"
#include "core/sim/exertion.h"
#include "core/sim/members/members.h"
#include "core/sim/world/attribute_types.h"
#include "core/sim/world/clip_fades.h"
#include "core/sim/world/footsteps.h"
#include "core/sim/world/mind_plan.h"
#include "core/sim/world/take.h"
#include "core/sim/world/walk.h"

namespace covey {

class Action;
class AssetStore;
class Condition;
class Goal;
class Locomotion;
class Survey;
struct CollisionMesh;
struct WrittenObstacles;

/// What stands for the name of an event, a state or a button in a tick.
inline std::uint64_t keyOf(std::string_view name) { return Hash().addText(name).value(); }

/// The value of an optional that the structure of the Plan says is there.
template <class T>
const T& known(const std::optional<T>& value) {
    assert(value);
    return *value;  // NOLINT(bugprone-unchecked-optional-access)
}

/// Entities whose members are searched for the nearest to a point.
struct TargetIndexPlan {
    std::vector<EntityIndex> entities;
    std::size_t askers = 0;  ///< About how many agents search it. For a few, a scan is quicker than building a tree.
    /// If it stands for a memory of the flock that searches it. Then it has no entities.
    std::optional<Column<Recollection>> memory;
};

/// A path as some flocks travel it.
struct PathPlan {
    EntityIndex entity = 0;
    bool isForward = true;
    Plane plane = Plane::None;  ///< A path that rides on nothing is projected onto the flock's plane.

    auto operator<=>(const PathPlan&) const = default;
};

struct GoalPlan {
    std::shared_ptr<const Goal> module;
    /// Its position in the behavior. A controller steers as a goal does, and has none.
    std::optional<std::size_t> item;
    const void* writtenFields = nullptr;  ///< The struct that it was compiled from, in the scene as it was written.
    std::uint32_t key = 0;                ///< Of its id.
    std::string_view label;
    std::optional<Column<bool>> switchColumn;
    std::vector<std::size_t> targetIndexes;       ///< Those that it searches.
    std::vector<std::optional<Binding>> weights;  ///< By state. Empty if members share them in all.
};

struct TransitionPlan {
    std::size_t to = 0;
    std::size_t position = 0;  ///< In the list as it is written.
    std::vector<std::shared_ptr<const Condition>> conditions;
    std::vector<std::uint64_t> events;  ///< The keys of those that it waits for.
};

struct StatePlan {
    std::string_view id;
    std::uint64_t key = 0;
    // By position in the state's lists. One that could never do anything is null.
    std::vector<std::shared_ptr<const Action>> onEnter;
    std::vector<std::shared_ptr<const Action>> onExit;
    std::vector<std::size_t> transitions;  ///< Those that leave it, in order.
};

struct MachinePlan {
    std::vector<StatePlan> states;  ///< Not empty.
    std::vector<TransitionPlan> transitions;

    Column<StateRecord> column;
};

/// By position in its list. A muted one has no conditions.
struct CheckPlan {
    std::vector<std::shared_ptr<const Condition>> conditions;
};

/// The limits of one state that each member has its own of.
struct LimitBindings {
    std::optional<Binding> minSpeed;
    std::optional<Binding> maxSpeed;
    std::optional<Binding> maxAcceleration;
    std::optional<Binding> maxTurnRate;
};

/// An entity with members, or one that has only a mind. That runs as one member without a body, at the entity's place.
struct FlockPlan {
    /// Each is there only if something needs it.
    struct Columns {
        std::optional<Column<Touch>> touch;
        std::optional<Column<PackedOptional<float>>> footing;  ///< The ground's height, once a walker has found it.
        std::optional<Column<PackedOptional<std::uint32_t>>> color;  ///< 0xrrggbb, while an action has set one.
        std::optional<Column<std::int32_t>> blink;                   ///< Ticks left.
        std::optional<Column<float>> stride;                         ///< Seconds of its model's clip.
        std::optional<Column<Exertion>> exertion;                    ///< If what is drawn on its members goes by that.
        std::optional<Column<Vec3>> home;                            ///< See `Flock::Absent::home`.
        std::optional<Column<bool>> isOnItsWay;  ///< Whether it has a long way or a corner still to go, in this tick.
        std::optional<Column<Walk>> walk;        ///< This and the intent go with the footing.
        std::optional<VectorColumn> intent;      ///< The velocity that a walker's goals steer.
        std::optional<VectorColumn> delayedSteering;   ///< The acceleration that a flyer or a swimmer acts on.
        std::optional<Column<CopiedTurn>> copiedTurn;  ///< It goes with the delayed steering.
        std::optional<Column<float>> kick;             ///< How far a swimmer is from one kick to the next, from 0 to 1.
        std::optional<Column<bool>> isAboveGround;     ///< Whether the ground stops it.
        std::optional<Column<Vec3>> drift;  ///< What a wind or its footing adds to its velocity, in this tick.
        std::optional<Column<Crossing>> crossing;
        std::optional<Column<Stay>> stay;
        std::optional<Column<bool>> hasRoute;  ///< Whether a goal navigates it in this tick.
        std::optional<Column<Side>> side;
        std::optional<Column<Throw>> thrown;
        std::optional<Column<Sling>> sling;
        std::optional<Column<Slide>> slide;
        std::optional<Column<Perch>> perch;
        std::optional<Column<Hover>> hover;
        std::optional<Column<Facing>> facing;
        std::optional<Column<FacingRequest>> facingRequest;
    };

    EntityIndex entity = 0;
    bool hasBodies = true;
    Blend blend = Blend::Sum;
    Order order = Order::Together;
    std::vector<GoalPlan> goals;
    std::optional<MachinePlan> machine;
    MindPlan mind;
    std::vector<LimitBindings> ownLimits;  ///< By state. Empty if members share them in all.
    /// How its bodies move. A later one overrides an earlier one, for the members that it has hold of.
    std::vector<std::shared_ptr<const Locomotion>> locomotion;
    AttributeLayout attributes;
    Columns columns;
    std::optional<ClipFades> clipFades;
    std::optional<Footsteps> footsteps;
    float drawnHeightInRadii = 2;      ///< Of a walker, as the scene is written. Keys on its look change no motion.
    std::optional<ReplayPlan> replay;  ///< If a take moves it or, without bodies, gives it its states.
    std::vector<CheckPlan> checks;

    std::optional<std::size_t> ownTargetIndex;  ///< If a goal heeds the nearest few. Its tree may then order the slots.

    bool isMany = false;
    bool isSolid = false;
    bool isKeyframed = false;
    bool isReactedTo = false;  ///< Of a locked one: whether the motion of another depends on it.
    bool flies = false;
    bool carriesObstacle = false;
    bool navigates = false;
    bool hasOwnRadii = false;  ///< Whether each member looks for neighbors within a radius of its own.

    Random births;
    Random variety;    ///< How members differ in size and speed.
    Random tieBreaks;  ///< Which way members on one point leave it.
    Random pathNoise;  ///< How members vary their place and pace on a path.
    Random wheeling;   ///< When and where it turns of its own accord.

    bool swims() const { return columns.kick.has_value(); }
    /// Whether it flies or swims.
    bool isAnimal() const { return flies || swims(); }
    /// Whether a take moves its members.
    bool isReplayed() const { return replay && hasBodies; }
    bool isReadOnDemand() const { return replay && !replay->isWatched; }
    /// Whether keys or a take move it, so that nothing in its way does.
    bool isKinematic() const { return isKeyframed || isReplayed(); }
    bool needsDepenetration() const { return isSolid && !isKinematic(); }
    /// Without a machine it is 0.
    std::size_t stateOf(const Members& members, std::size_t slot) const {
        return machine ? members[machine->column][slot].state : 0;
    }
};

struct EmitterPlan {
    EntityIndex entity = 0;
    Random random;
    std::optional<std::size_t> flock;     ///< Whose members carry it.
    std::optional<std::size_t> switcher;  ///< That flock, or else one without bodies that switches it.
    std::optional<Column<bool>> switchColumn;
    Column<std::int32_t> clockColumn;  ///< Of the switcher: for how many ticks each member has had it on and timed.

    // What each member has its own of, and the flock whose columns that is read from.
    std::optional<Binding> rate;
    std::optional<Binding> lifetime;
    std::optional<Binding> speed;
    std::size_t mind = 0;
    Column<double> dueColumn;  ///< If it is carried and has its own rate: as `Particles::due`, for each member.
};

/// A camera that follows or looks at a target.
struct CameraPlan {
    EntityIndex entity = 0;
    std::vector<EntityIndex> followed;
    std::vector<EntityIndex> watched;
    Vec3 followedStart{0};  ///< At time 0, before a game has moved anything.
};

struct WindPlan {
    EntityIndex entity = 0;
    std::optional<EntityIndex> volume;
    std::optional<EntityIndex> path;  ///< That it flows along, if that has a point.
    std::size_t route = 0;            ///< The path's position among the World's routes.
};

struct Plan {
    Plan(std::shared_ptr<const ResolvedScene> scene, std::shared_ptr<AssetStore> store)
        : start(std::move(scene)), assets(std::move(store)), dt(float(1 / start.settings().tickRate)) {}

    Parameters start;  ///< At time 0.
    std::shared_ptr<AssetStore> assets;
    float dt;  ///< Seconds in a tick.

    // These are in the order of their entities.
    std::vector<FlockPlan> flocks;
    std::vector<EmitterPlan> emitters;
    std::vector<CameraPlan> cameras;
    std::vector<WindPlan> winds;
    std::vector<EntityIndex> obstacles;
    std::vector<EntityIndex> carriedObstacles;   ///< Those of them that ride on members.
    std::vector<EntityIndex> switchedObstacles;  ///< Those of the rest that an action switches.
    std::vector<EntityIndex> volumes;
    std::vector<EntityIndex> links;
    std::vector<EntityIndex> cloths;

    std::vector<std::vector<std::size_t>> groups;  ///< The sets of flocks among which goals look for neighbors.
    std::vector<std::size_t> crowd;                ///< The flocks that any walker gives way to, in order.
    std::vector<TargetIndexPlan> targetIndexes;
    std::map<PathPlan, std::size_t> routes;  ///< With each one's position in the World's list.
    std::map<EntityIndex, std::shared_ptr<const CollisionMesh>> meshes;  ///< Of the obstacles whose files can be read.
    std::shared_ptr<const WrittenObstacles> writtenObstacles;
    // By entity: its flock if it has members, and its flock if it has members or a mind.
    std::vector<std::optional<std::size_t>> flockOf;
    std::vector<std::optional<std::size_t>> mindOf;
    std::vector<std::shared_ptr<const Survey>> surveys;
    std::vector<std::size_t> checkedIndexes;  ///< The target indexes that checks search.
    std::shared_ptr<const LoopMotion> loop;   ///< Null until the scene's loop has been closed.
    bool hasMemories = false;
    /// For each component that an action switches, the column of its switcher's flock that says whether it is on.
    std::map<std::pair<EntityIndex, Switchable>, Column<bool>> switches;

    const ResolvedScene& scene() const { return start.scene(); }
    const std::string& idOf(EntityIndex entity) const { return scene().entities[entity].id; }
    /// Null unless its obstacle has one.
    const CollisionMesh* meshOf(EntityIndex entity) const {
        const auto found = meshes.find(entity);
        return found == meshes.end() ? nullptr : found->second.get();
    }
    /// The flock on whose members it rides.
    std::optional<std::size_t> flockUnder(const Attachment& attachment) const {
        return attachment.carrier ? flockOf[*attachment.carrier] : std::nullopt;
    }
    std::optional<Column<bool>> switchColumn(EntityIndex owner, Switchable component) const {
        const auto found = switches.find({owner, component});
        return found == switches.end() ? std::nullopt : std::optional(found->second);
    }
    /// How many ticks a flock remembers for the layers that delay its members.
    std::int64_t pastTicksOf(const ResolvedEntity& entity) const {
        const std::optional<Layers>& layers = entity->layers;
        return layers ? ticksIn(layers->totalDelay()) + 3 : 0;
    }
    /// Rounded up, unless they are within a float's error of a whole number, as 0.1 s is of 6 ticks.
    std::int64_t ticksIn(float seconds) const {
        const double ticks = seconds * scene().settings.tickRate;
        return std::int64_t(std::abs(ticks - std::round(ticks)) <= 2e-7 * ticks ? std::round(ticks) : std::ceil(ticks));
    }
};

/// An entity without states has one, which overrides nothing.
inline std::span<const State> statesOf(const ResolvedEntity& entity) {
    static const State only;
    const std::optional<StateMachine>& machine = entity->stateMachine;
    return machine && !machine->states.empty() ? std::span(machine->states) : std::span(&only, 1);
}

/// The position of the entity's in one of a Plan's ordered lists, if it has one.
template <class List, class EntityOf = std::identity>
std::optional<std::size_t> positionIn(const List& list, EntityIndex entity, EntityOf entityOf = {}) {
    const auto found = std::ranges::lower_bound(list, entity, {}, entityOf);
    return found != list.end() && std::invoke(entityOf, *found) == entity
               ? std::optional(std::size_t(found - list.begin()))
               : std::nullopt;
}

}  // namespace covey
