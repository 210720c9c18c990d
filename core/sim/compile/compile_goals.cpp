#include <fmt/format.h>
#include <algorithm>
#include "core/base/hash.h"
#include "core/schema/field.h"
#include "core/sim/compile/linker.h"
#include "core/sim/navigation/nav_mesh.h"
#include "core/sim/neighbors/neighbor_sums.h"

namespace covey {
namespace {

const FlockingGoal* asFlocking(const Goal& goal) {
    return std::visit(
        []<class Kind>(const Kind& kind) -> const FlockingGoal* {
            if constexpr (std::is_base_of_v<FlockingGoal, Kind>) return &kind;
            return nullptr;
        },
        goal);
}

class GoalCompiler {
public:
    GoalCompiler(Linker& linker, FlockPlan& flock)
        : linker_(&linker), plan_(&linker.plan()), entity_(&linker.entityOf(flock)), flock_(&flock) {}

    void run() {
        const Components& has = *entity_->components;
        const std::optional<std::size_t> switched = plan_->switchColumn(flock_->entity, Switchable::Controller);
        if (has.controller && has.controller->mode == ControlMode::Slingshot)
            flock_->sling = {&*has.controller, Linker::remember(*flock_, "stretch", SlingPlan::slack),
                             Linker::remember(*flock_, "flight", 0), Linker::remember(*flock_, "taken", 0), switched};
        else if (has.controller)
            flock_->goals.push_back({std::vector(flock_->limits.size(), 1.F), &*has.controller, switched});
        if (!has.behavior) return;
        behavior_ = &*has.behavior;
        flock_->blend = behavior_->blend;
        flock_->order = behavior_->order;
        for (const Goal& goal : behavior_->goals)
            std::visit(
                [&]<class Kind>(const Kind& kind) {
                    label_ = Kind::table().label;
                    if (canPush(kind)) add(kind);
                },
                goal);
        keepNearMembersInNearSlots();
    }

private:
    std::vector<float> weightsOf(const GoalBase& goal) const {
        std::vector<float> weights(flock_->limits.size(), goal.weight);
        const std::optional<StateMachine>& machine = (*entity_)->stateMachine;
        for (std::size_t state = 0; machine && state < machine->states.size(); ++state) {
            const NamedNumbers& overrides = machine->states[state].weights;
            if (const auto found = overrides.find(goal.id); found != overrides.end()) weights[state] = found->second;
        }
        return weights;
    }

    bool canPush(const GoalBase& goal) const {
        return !goal.muted && std::ranges::any_of(weightsOf(goal), [](float weight) { return weight != 0; });
    }

    void append(const GoalBase& goal, decltype(GoalPlan::kind) kind) {
        flock_->goals.push_back(
            {weightsOf(goal), std::move(kind), plan_->switchColumn(flock_->entity, Switchable::Behavior), label_});
    }

    void add(const Separate& goal) { addFlocking(goal, FlockingRule::Separate); }
    void add(const Align& goal) { addFlocking(goal, FlockingRule::Align); }
    void add(const Cohere& goal) { addFlocking(goal, FlockingRule::Cohere); }
    void add(const Seek& goal) { addPursuit(goal, {.kind = Pursuit::Seek}); }
    void add(const Flee& goal) { addPursuit(goal, {.kind = Pursuit::Flee}); }
    void add(const Arrive& goal) { addPursuit(goal, arrivalOf(goal)); }
    void add(const Intercept& goal) { addPursuit(goal, {.kind = Pursuit::Intercept, .lookAhead = goal.lookAhead}); }
    void add(const Evade& goal) { addPursuit(goal, {.kind = Pursuit::Evade, .lookAhead = goal.lookAhead}); }
    void add(const TargetSpeed& goal) { append(goal, &goal); }

    void add(const Wander& goal) {
        // Not keyed by the goal's id, so that two wander goals in different states hand over without a jerk.
        append(goal, WanderPlan{&goal, Random(plan_->scene->seedOf(*entity_), entity_->id, "wander")});
    }

    static PursuitPlan arrivalOf(const Arrive& goal) {
        return {.kind = Pursuit::Arrive, .stopDistance = goal.stopDistance, .speed = goal.speed.value_or(everywhere)};
    }

    /// The first of several that lie together.
    std::size_t columnsFor(std::string_view kind, const GoalBase& goal, std::size_t count) {
        const std::size_t first = Linker::remember(*flock_, fmt::format("{} {} 0", kind, goal.id), 0);
        for (std::size_t at = 1; at < count; ++at)
            Linker::remember(*flock_, fmt::format("{} {} {}", kind, goal.id, at), 0);
        return first;
    }

    void add(const Navigate& goal) {
        append(goal, NavigatePlan{aimed(goal, arrivalOf(goal)), goal.tracks, NavMesh::of(*plan_, *flock_),
                                  columnsFor("navigate", goal, NavigatePlan::Columns)});
    }

    void add(const Land& goal) {
        LandPlan land{&goal, {}, Random(plan_->scene->seedOf(*entity_), entity_->id, "land")};
        for (const EntityIndex perch : plan_->scene->named(*entity_, goal.target))
            land.perches.push_back({perch, plan_->entity(perch)->path.value_or(Path{}).polyline({})});
        if (land.perches.empty()) return;
        land.column = columnsFor("land", goal, LandPlan::Columns);
        append(goal, std::move(land));
    }

    void add(const AvoidObstacles& goal) {
        if (plan_->obstacles.empty()) return;
        flock_->sideColumn = Linker::remember(*flock_, "side", 0);
        append(goal, &goal);
    }

    void add(const AvoidAgents& goal) {
        append(goal,
               AvoidAgentsPlan{goal.among.empty() ? linker_->allAgents(*flock_) : linker_->agents(*flock_, goal.among),
                               goal.lookAhead});
    }

    void add(const FollowPath& goal) {
        const std::optional<RoutePlan> route = routeOf(goal, goal.forward);
        if (!route) return;
        const std::string key =
            fmt::format("progress {} {}", goal.id, Hash().addBytes(std::as_bytes(route->route->line())).value());
        append(goal, FollowPlan{*route, Linker::remember(*flock_, key, Route::notJoined)});
    }

    void add(const StayOnPath& goal) {
        if (const std::optional<RoutePlan> route = routeOf(goal, true)) append(goal, StayPlan{*route});
    }

    PursuitPlan aimed(const TargetGoal& goal, PursuitPlan pursuit) {
        pursuit.roster = linker_->target(*flock_, goal.target);
        pursuit.range = goal.range.value_or(everywhere);
        return pursuit;
    }

    void addPursuit(const TargetGoal& goal, const PursuitPlan& pursuit) { append(goal, aimed(goal, pursuit)); }

    std::optional<RoutePlan> routeOf(const PathGoal& goal, bool isForward) const {
        const std::optional<EntityIndex> index = plan_->scene->lookUp(*entity_, goal.path);
        if (!index) return std::nullopt;
        const Mount mount = plan_->entity(*index).geometryMount();
        const Path path = plan_->entity(*index)->path.value_or(Path{});
        Corridor corridor = path.corridor(mount.local);
        if (corridor.line.empty()) return std::nullopt;
        if (!isForward) {
            std::ranges::reverse(corridor.line);
            std::ranges::reverse(corridor.radii);
        }
        // Seen along the axis that a plane holds, the path is flat.
        if (!mount.carrier)
            for (Vec3& point : corridor.line) point *= flock_->agent.freeAxes();
        return RoutePlan{std::make_shared<const Route>(corridor, path.closed), mount.carrier, goal.lookAhead};
    }

    void addFlocking(const FlockingGoal& goal, FlockingRule rule) {
        Reach wanted{.nearest = goal.neighbors == Neighbors::Nearest ? std::size_t(goal.count) : 0,
                     .radius = everywhere};
        if (goal.neighbors == Neighbors::Radius) wanted.radius = goal.radius;
        if (wanted.radius * wanted.radius <= stackedSquared) return;
        if (goal.viewAngle < 360) wanted.cosHalfView = sinCosDegrees(goal.viewAngle / 2).cos;
        const bool repels = rule == FlockingRule::Separate && goal.response == Response::Natural;
        chooseSource(goal, repels, wanted);

        auto reach = std::ranges::find_if(flock_->reaches, [&](const Reach& other) {
            return other.crowd == wanted.crowd && other.roster == wanted.roster && other.nearest == wanted.nearest &&
                   other.radius == wanted.radius && other.cosHalfView == wanted.cosHalfView;
        });
        if (reach == flock_->reaches.end()) reach = flock_->reaches.insert(reach, wanted);
        reach->needsRepulsion = reach->needsRepulsion || repels;
        if (rule == FlockingRule::Align)
            reach->flow = flock_->blend == Blend::Direction ? Members::Heading : Members::Velocity;
        append(goal, FlockingPlan{rule, goal.response, std::size_t(reach - flock_->reaches.begin())});
    }

    /// A tree for the nearest, a grid for a radius, and only totals where they are enough.
    void chooseSource(const FlockingGoal& goal, bool repels, Reach& reach) {
        const bool isTogether = flock_->order == Order::Together;
        if (isTogether && reach.nearest > 0) {
            const std::size_t roster = linker_->agents(*flock_, goal.among);
            plan_->rosters[roster].isSummed = true;
            reach.roster = roster;
            return;
        }
        std::optional<float> cellSize;
        if (isTogether && reach.radius < everywhere)
            cellSize = longestRadiusAmong(goal.among);
        else if (isTogether && (repels || reach.cosHalfView))
            cellSize = everywhere;
        reach.crowd = linker_->crowd(*flock_, goal.among, cellSize);
        reach.seesSelf =
            std::ranges::binary_search(plan_->crowds[reach.crowd].flocks, plan_->flockOf[flock_->entity].value_or(0));
    }

    float longestRadiusAmong(const std::vector<std::string>& among) const {
        float longest = 0;
        for (const Goal& goal : behavior_->goals)
            if (const FlockingGoal* other = asFlocking(goal);
                other && other->neighbors == Neighbors::Radius && other->among == among && canPush(*other))
                longest = std::max(longest, other->radius);
        return longest;
    }

    /// A flock that looks only at shared crowds and rosters still does so fastest in an order of its own.
    void keepNearMembersInNearSlots() {
        if (!entity_->isMany()) return;
        for (const Reach& reach : flock_->reaches) {
            const std::optional<float> cellSize = reach.roster ? std::nullopt : plan_->crowds[reach.crowd].cellSize;
            if (!flock_->ownCrowd && cellSize) linker_->crowd(*flock_, {}, cellSize);
        }
        if (flock_->ownCrowd ||
            std::ranges::none_of(flock_->reaches, [](const Reach& reach) { return reach.roster.has_value(); }))
            return;
        const std::size_t own = linker_->agents(*flock_, {});
        flock_->ownRoster = own;
        plan_->rosters[own].isOwn = true;
    }

    Linker* linker_;
    Plan* plan_;
    const ResolvedEntity* entity_;
    FlockPlan* flock_;
    const Behavior* behavior_ = nullptr;
    std::string_view label_;  ///< Of the goal in hand.
};

}  // namespace

void compileGoals(Linker& linker, FlockPlan& flock) { GoalCompiler(linker, flock).run(); }

}  // namespace covey
