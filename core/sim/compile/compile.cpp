#include <algorithm>
#include <glm/trigonometric.hpp>
#include "core/assets/figure.h"
#include "core/sim/collision/placed_mesh.h"
#include "core/sim/compile/linker.h"

namespace covey {
namespace {

Limits limitsIn(const State& state, const Agent& agent, double tickRate) {
    Limits limits{state.minSpeed.value_or(agent.minSpeed), state.maxSpeed.value_or(agent.maxSpeed),
                  state.maxAcceleration.value_or(agent.maxAcceleration)};
    // Where a state's speed contradicts the agent's other one, the state has its way.
    if (state.minSpeed) limits.maxSpeed = std::max(limits.maxSpeed, limits.minSpeed);
    limits.minSpeed = std::min(limits.minSpeed, limits.maxSpeed);
    if (const auto rate = state.maxTurnRate ? state.maxTurnRate : agent.maxTurnRate; rate && *rate < 180 * tickRate) {
        limits.turnRate = glm::radians(*rate);
        limits.maxTurn = sinCosDegrees(*rate / tickRate);
    }
    return limits;
}

FlockPlan flockPlanOf(const ResolvedScene& scene, EntityIndex index) {
    const ResolvedEntity& entity = scene.entities[index];
    const Components& has = *entity.components;
    FlockPlan flock{index, has.agent.value_or(Agent{})};
    if (has.stateMachine)
        for (const State& state : has.stateMachine->states)
            flock.limits.push_back(limitsIn(state, flock.agent, scene.settings.tickRate));
    if (flock.limits.empty()) flock.limits.push_back(limitsIn({}, flock.agent, scene.settings.tickRate));
    if (has.bounds) flock.bounds = {*has.bounds, entity.parent ? scene.entities[*entity.parent].mount : Mount{}};
    flock.isPuppet = entity.isPuppet();
    flock.births = Random(scene.seedOf(entity), entity.id, "spawn");
    flock.variety = Random(scene.seedOf(entity), entity.id, "variety");
    flock.parting = Random(scene.seedOf(entity), entity.id, "parting");
    flock.whims = Random(scene.seedOf(entity), entity.id, "whims");
    return flock;
}

void addObstacle(Plan& plan, EntityIndex index, const Obstacle& obstacle) {
    plan.obstacles.push_back(index);
    if (obstacle.shape != SolidShape::Mesh) return;
    if (const Loaded<Figure> figure = figureOf(obstacle.mesh, obstacle.node))
        plan.meshes[index] = CollisionMesh::of(*figure);
}

void addGait(const Components& has, FlockPlan& flock) {
    if (flock.agent.walks && flock.agent.plane == Plane::Xz)
        flock.walking = {Linker::remember(flock, "footing", WalkingPlan::adrift), flock.agent.stepHeight,
                         sinCosDegrees(flock.agent.maxSlope)};
    std::vector<std::optional<float>> speeds(flock.limits.size(),
                                             has.appearance ? has.appearance->clipSpeed : std::nullopt);
    bool hasSpeed = speeds.front().has_value();
    for (std::size_t at = 0; has.stateMachine && at < has.stateMachine->states.size(); ++at) {
        const State& state = has.stateMachine->states[at];
        if (!state.clip.empty() || state.clipSpeed) speeds[at] = state.clipSpeed;
        hasSpeed = hasSpeed || state.clipSpeed;
    }
    if (hasSpeed) flock.stride = {Linker::remember(flock, "stride", 0), std::move(speeds)};
}

void addEmitter(Plan& plan, EntityIndex index, const Emitter& emitter) {
    EmitterPlan& added = plan.emitters.emplace_back(*plan.scene, index, emitter);
    added.flock = plan.flockUnder(plan.entity(index).mount);
    added.switchColumn = plan.switchColumn(index, Switchable::Emitter);
    if (added.flock && emitter.isTimed())
        added.clockColumn = Linker::remember(plan.flocks[*added.flock], "clock " + plan.entity(index).id, 0);
}

void addCamera(Plan& plan, EntityIndex index, const Camera& camera) {
    const ResolvedEntity& entity = plan.entity(index);
    CameraPlan rig{index, plan.scene->named(entity, camera.follow), plan.scene->named(entity, camera.lookAt)};
    if (rig.followed.empty() && rig.watched.empty()) return;
    for (const EntityIndex followed : rig.followed)
        rig.followedStart +=
            (plan.scene->unanimated ? plan.scene->unanimated : plan.scene)->entities[followed].start.origin /
            float(rig.followed.size());
    rig.easing = plan.dt / (camera.lag + plan.dt);
    plan.cameras.push_back(std::move(rig));
}

void listEntities(Plan& plan) {
    const std::vector<ResolvedEntity>& entities = plan.scene->entities;
    for (EntityIndex index = 0; index < entities.size(); ++index) {
        const Components& has = *entities[index].components;
        plan.flockOf.push_back(has.hasMembers() ? std::optional(plan.flocks.size()) : std::nullopt);
        if (has.hasMembers()) plan.flocks.push_back(flockPlanOf(*plan.scene, index));
        if (has.obstacle) addObstacle(plan, index, *has.obstacle);
        if (has.volume) plan.volumes.push_back(index);
        if (has.wind) plan.winds.push_back(index);
        if (has.sound || has.music) plan.audible.push_back(index);
        if (has.cloth) plan.cloths.emplace_back(index, *has.cloth, plan.dt);
    }
    for (const EntityIndex obstacle : plan.obstacles)
        if (const auto carrier = plan.flockUnder(entities[obstacle].mount))
            plan.flocks[*carrier].carriesObstacle = true;
}

}  // namespace

std::shared_ptr<const Plan> compile(std::shared_ptr<const ResolvedScene> scene) {
    auto plan = std::make_shared<Plan>();
    plan->dt = float(1 / scene->settings.tickRate);
    plan->scene = std::move(scene);
    const std::vector<ResolvedEntity>& entities = plan->scene->entities;

    listEntities(*plan);
    Linker linker(*plan);
    for (FlockPlan& flock : plan->flocks) {
        if (!plan->obstacles.empty()) flock.touchColumn = Linker::remember(flock, "touch", FlockPlan::noTouch);
        const std::optional<StateMachine>& machine = entities[flock.entity]->stateMachine;
        if (machine && !machine->states.empty()) compileMachine(linker, flock, *machine);
        addGait(*entities[flock.entity].components, flock);
        compileGoals(linker, flock);
    }
    for (EntityIndex index = 0; index < entities.size(); ++index) {
        const Components& has = *entities[index].components;
        if (has.emitter) addEmitter(*plan, index, *has.emitter);
        if (has.camera) addCamera(*plan, index, *has.camera);
    }
    return plan;
}

}  // namespace covey
