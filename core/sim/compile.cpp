#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/plan.h"

namespace covey {
namespace {

constexpr float everywhere = std::numeric_limits<float>::infinity();

const FlockingGoal* asFlocking(const Goal& goal) {
    return std::visit(
        []<class Kind>(const Kind& kind) -> const FlockingGoal* {
            if constexpr (std::is_base_of_v<FlockingGoal, Kind>) return &kind;
            return nullptr;
        },
        goal);
}

class Compiler {
public:
    explicit Compiler(Plan& plan) : plan_(&plan), scene_(plan.scene.get()) {}

    void run() {
        std::size_t flocks = 0;
        for (const ResolvedEntity& entity : scene_->entities)
            plan_->flockOf.push_back(entity->hasMembers() ? std::optional(flocks++) : std::nullopt);
        for (EntityIndex index = 0; index < scene_->entities.size(); ++index) {
            entity_ = &scene_->entities[index];
            if (entity_->components->hasMembers()) addFlock(index);
            if (const auto& emitter = entity_->components->emitter) addEmitter(index, *emitter);
        }
    }

private:
    void addFlock(EntityIndex index) {
        const Components& has = *entity_->components;
        flock_ = &plan_->flocks.emplace_back(FlockPlan{index, has.agent.value_or(Agent{})});
        flock_->parting = Random(scene_->settings.seed, entity_->id, "parting");
        flock_->whims = Random(scene_->settings.seed, entity_->id, "whims");
        if (const auto rate = flock_->agent.maxTurnRate; rate && *rate < 180 * scene_->settings.tickRate)
            flock_->maxTurn = sinCosDegrees(*rate / scene_->settings.tickRate);
        if (has.bounds)
            flock_->bounds = {*has.bounds, entity_->parent ? scene_->entities[*entity_->parent].mount : Mount{}};
        if (!has.behavior) return;
        behavior_ = &*has.behavior;
        flock_->blend = behavior_->blend;
        flock_->order = behavior_->order;
        for (const Goal& goal : behavior_->goals)
            std::visit(
                [&](const auto& kind) {
                    if (kind.weight != 0) addGoal(kind);
                },
                goal);
        keepInCellOrder();
    }

    void addGoal(const Separate& goal) { addFlocking(goal, FlockingRule::Separate); }
    void addGoal(const Align& goal) { addFlocking(goal, FlockingRule::Align); }
    void addGoal(const Cohere& goal) { addFlocking(goal, FlockingRule::Cohere); }

    void addGoal(const Seek& goal) {
        const auto [known, isNew] = targets_.try_emplace(keyOf(goal.target), plan_->targets.size());
        if (isNew) plan_->targets.push_back(scene_->named(*entity_, goal.target));
        flock_->goals.push_back({goal.id, goal.weight, SeekPlan{known->second}});
    }

    void addGoal(const FollowPath& goal) {
        const std::optional<EntityIndex> index = scene_->lookUp(*entity_, goal.path);
        if (!index) return;
        const ResolvedEntity& owner = scene_->entities[*index];
        const Mount mount = owner.geometryMount();
        const Path path = owner->path.value_or(Path{});
        std::vector<Vec3> line = path.polyline(mount.local);
        if (!goal.forward) std::ranges::reverse(line);
        // Seen along the axis that a plane holds, the path is flat.
        if (!mount.carrier)
            for (Vec3& point : line) point *= flock_->agent.freeAxes();
        auto route = std::make_shared<const Route>(std::move(line), path.closed, path.radius * mount.local.meanScale(),
                                                   flock_->agent, goal.weight);
        if (route->isEmpty()) return;
        flock_->goals.push_back(
            {goal.id, goal.weight, FollowPlan{route, mount.carrier, goal.lookAhead, flock_->columns++}});
    }

    void addFlocking(const FlockingGoal& goal, FlockingRule rule) {
        Reach wanted{0, goal.neighbors == Neighbors::All ? everywhere : goal.radius};
        if (wanted.radius * wanted.radius <= stackedSquared) return;
        if (goal.viewAngle < 360) wanted.cosHalfView = sinCosDegrees(goal.viewAngle / 2).cos;
        const bool repels = rule == FlockingRule::Separate && goal.response == Response::Natural;
        std::optional<float> cellSize;
        if (flock_->order == Order::Together && wanted.radius < everywhere)
            cellSize = longestRadiusAmong(goal.among);
        else if (flock_->order == Order::Together && (repels || wanted.cosHalfView))
            cellSize = everywhere;
        wanted.crowd = crowdOf(goal.among, cellSize);
        wanted.seesSelf = std::ranges::binary_search(plan_->crowds[wanted.crowd].flocks, thisFlock());

        auto reach = std::ranges::find_if(flock_->reaches, [&](const Reach& other) {
            return other.crowd == wanted.crowd && other.radius == wanted.radius &&
                   other.cosHalfView == wanted.cosHalfView;
        });
        if (reach == flock_->reaches.end()) reach = flock_->reaches.insert(reach, wanted);
        reach->needsRepulsion = reach->needsRepulsion || repels;
        if (rule == FlockingRule::Align)
            reach->flow = flock_->blend == Blend::Direction ? Members::Heading : Members::Velocity;
        flock_->goals.push_back(
            {goal.id, goal.weight, FlockingPlan{rule, goal.response, std::size_t(reach - flock_->reaches.begin())}});
    }

    float longestRadiusAmong(const std::vector<std::string>& among) const {
        float longest = 0;
        for (const Goal& goal : behavior_->goals)
            if (const FlockingGoal* other = asFlocking(goal);
                other && other->weight != 0 && other->neighbors == Neighbors::Radius && other->among == among)
                longest = std::max(longest, other->radius);
        return longest;
    }

    /// Crowds are shared only where flocks and cells are the same, so that no onlooker changes another's sums.
    std::size_t crowdOf(const std::vector<std::string>& among, std::optional<float> cellSize) {
        std::string key = among.empty() ? "own " + entity_->id : "";
        for (const std::string& target : among) key += keyOf(target) + ' ';
        const auto [known, isNew] = crowds_.try_emplace({std::move(key), cellSize}, plan_->crowds.size());
        if (!isNew) return known->second;

        CrowdPlan& crowd = plan_->crowds.emplace_back(CrowdPlan{{}, cellSize});
        for (const std::string& target : among)
            for (const EntityIndex named : scene_->named(*entity_, target))
                if (const auto flock = plan_->flockOf[named]) crowd.flocks.push_back(*flock);
        std::ranges::sort(crowd.flocks);
        crowd.flocks.erase(std::unique(crowd.flocks.begin(), crowd.flocks.end()), crowd.flocks.end());
        if (among.empty()) crowd.flocks = {thisFlock()};
        crowd.isOwn = among.empty() && cellSize && *cellSize < everywhere && !flock_->ownCrowd;
        if (crowd.isOwn) flock_->ownCrowd = known->second;
        return known->second;
    }

    /// A flock that looks only at shared crowds still does so fastest with near members in near slots.
    void keepInCellOrder() {
        for (const Reach& reach : flock_->reaches) {
            const std::optional<float> cellSize = plan_->crowds[reach.crowd].cellSize;
            if (!flock_->ownCrowd && cellSize && entity_->components->members() > 1) crowdOf({}, cellSize);
        }
    }

    void addEmitter(EntityIndex index, const Emitter& emitter) {
        const Vec3 direction = unitOr(emitter.direction, worldUp);
        plan_->emitters.push_back({index, &emitter, plan_->flockUnder(entity_->mount), entity_->mount.local,
                                   Placement::facing({}, direction, anyPerpendicular(direction)),
                                   sinCosDegrees(emitter.spread / 2).cos,
                                   Random(scene_->settings.seed, entity_->id, "particles")});
    }

    /// The same for all entities to which the target means the same.
    std::string keyOf(const std::string& target) const {
        const std::optional<EntityIndex> found = scene_->lookUp(*entity_, target);
        return found ? scene_->entities[*found].id : target;
    }

    std::size_t thisFlock() const { return plan_->flocks.size() - 1; }

    Plan* plan_;
    const ResolvedScene* scene_;
    const ResolvedEntity* entity_ = nullptr;
    const Behavior* behavior_ = nullptr;
    FlockPlan* flock_ = nullptr;
    std::map<std::string, std::size_t> targets_;
    std::map<std::pair<std::string, std::optional<float>>, std::size_t> crowds_;
};

}  // namespace

std::shared_ptr<const Plan> compile(std::shared_ptr<const ResolvedScene> scene) {
    auto plan = std::make_shared<Plan>();
    plan->dt = float(1 / scene->settings.tickRate);
    plan->scene = std::move(scene);
    Compiler(*plan).run();
    return plan;
}

}  // namespace covey
