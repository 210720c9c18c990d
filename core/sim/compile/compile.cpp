// Makes a Plan of a resolved scene. It reads no number that keys can change, and goes through the entities in their
// order.

#include "core/sim/compile/compile.h"

#include "core/assets/posed_mesh.h"
#include "core/base/sort.h"
#include "core/geometry/model_fit.h"
#include "core/sim/collision/floor.h"
#include "core/sim/compile/compile_mind.h"
#include "core/sim/compile/compile_replay.h"
#include "core/sim/compile/linker.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/steering/controller.h"
#include "core/sim/steering/copied_turns.h"

namespace covey {

namespace {

void migrateTouch(Touch& touch, const Migration& edit) {
    const std::optional<EntityIndex> same = touch ? edit.to->scene().find(edit.from->idOf(*touch)) : std::nullopt;
    touch = same ? std::uint32_t(*same) : Touch();
}

void compileGoals(Linker& linker, FlockPlan& flock) {
    const Components& has = *linker.entity().components;
    const bool isDriven = has.controller && !flock.isKeyframed;
    if (has.controller && isDriven && has.controller->mode == ControlMode::Slingshot)
        flock.columns.sling = linker.column<Sling>("sling");
    else if (isDriven)
        flock.goals.push_back({.module = std::make_shared<ControllerGoal>(),
                               .writtenFields = &known(has.controller),
                               .label = Controller::descriptor().label,
                               .switchColumn = linker.plan().switchColumn(flock.entity, Switchable::Controller)});
    if (!has.behavior) return;

    if (!flock.isKeyframed) std::tie(flock.blend, flock.order) = std::tie(has.behavior->blend, has.behavior->order);
    for (const Item<GoalBase>& goal : has.behavior->goals) {
        std::shared_ptr<Goal> module =
            goal->muted || (flock.isKeyframed && !goal->onlyTurns) ? nullptr : compileItem(goal, linker);
        std::vector<std::size_t> targetIndexes = linker.takeTargetIndexes();
        if (!module) continue;
        std::vector<std::optional<Binding>> weights =
            bindingsByState(linker, &State::weights, "weights", goal->id, module->bindings.copyOf("weight"));
        if (std::ranges::none_of(weights, [](const std::optional<Binding>& own) { return own.has_value(); }))
            weights.clear();
        std::erase_if(module->bindings.all, [](const Binding& one) { return one.slot.is("weight"); });

        const std::optional<NeighborQuery> query = module->neighborQuery(goal.record(), flock.blend);
        flock.hasOwnRadii |= query && query->ownRadius;
        if (query && query->targetIndex) {
            flock.ownTargetIndex = linker.agents({});
            linker.takeTargetIndexes();
        }
        flock.goals.push_back({std::move(module), std::size_t(&goal - has.behavior->goals.data()), goal.record(),
                               std::uint32_t(keyOf(goal->id)),
                               goal->name.empty() ? goal.descriptor().label : goal->name,
                               linker.plan().switchColumn(flock.entity, Switchable::Behavior), std::move(targetIndexes),
                               std::move(weights)});
    }
}

/// By the columns that its goals and actions have asked for.
void chooseLocomotion(Linker& linker, FlockPlan& flock) {
    std::vector<std::shared_ptr<const Locomotion>>& list = flock.locomotion;
    const bool hasRotationKeys = linker.entity().hasKeysFor("transform.rotation");
    if (flock.isKeyframed) {
        list.push_back(std::make_shared<KeyedLocomotion>(hasRotationKeys));
        if (flock.columns.facing && !hasRotationKeys) list.push_back(std::make_shared<FacingLocomotion>());
        return;
    }
    static const auto steered = std::make_shared<const SteeredLocomotion>();
    static const auto walking = std::make_shared<const WalkingLocomotion>();
    if (flock.flies)
        list.push_back(std::make_shared<FlyingLocomotion>());
    else if (flock.swims())
        list.push_back(std::make_shared<SwimmingLocomotion>());
    else
        list.push_back(flock.columns.walk ? std::shared_ptr<const Locomotion>(walking) : steered);
    if (flock.columns.crossing) list.push_back(std::make_shared<CrossingLocomotion>());
    if (flock.columns.hover) list.push_back(std::make_shared<HoveringLocomotion>());
    if (flock.columns.perch) list.push_back(std::make_shared<PerchedLocomotion>());
    if (flock.columns.thrown) list.push_back(std::make_shared<ThrownLocomotion>());
    if (flock.columns.sling)
        list.push_back(
            std::make_shared<SlingshotLocomotion>(linker.plan().switchColumn(flock.entity, Switchable::Controller)));
    // On a spawner, keys turn where members are born.
    if (hasRotationKeys && !linker.entity()->spawner && !linker.entity().isSpawned) {
        linker.needFacing();
        list.push_back(std::make_shared<KeyedFacingLocomotion>());
    } else if (flock.columns.facing) {
        list.push_back(std::make_shared<FacingLocomotion>());
    }
}

bool hasClipSpeed(const Components& has) {
    return (has.appearance && has.appearance->clipSpeed) ||
           (has.stateMachine && std::ranges::any_of(has.stateMachine->states,
                                                    [](const State& state) { return state.clipSpeed.has_value(); }));
}

bool limitsTurns(const Components& has) {
    return (has.agent && has.agent->maxTurnRate) ||
           (has.stateMachine && std::ranges::any_of(has.stateMachine->states,
                                                    [](const State& state) { return state.maxTurnRate.has_value(); }));
}

/// For one that neither walks nor is moved by keys. With both components it flies.
void addFlightOrSwimming(Linker& linker, FlockPlan& flock) {
    const Components& has = *linker.entity().components;
    if (!has.flight && !has.swimming) return;
    flock.flies = has.flight.has_value();
    if (!flock.flies) flock.columns.kick = linker.column<float>("kick");
    if (flock.replay) return;
    flock.wheeling = linker.random("wheeling");
    flock.columns.delayedSteering = linker.vectorColumn("delayed steering");
    flock.columns.copiedTurn = linker.column<CopiedTurn>("copied turn");
    linker.survey<TurnSpreading>();
}

/// Where a member is born decides whether the ground stops it, so the column is left out only if none can be above.
void addFloor(Linker& linker, FlockPlan& flock) {
    const ResolvedEntity& entity = linker.plan().start.entity(flock.entity);
    if (!linker.scene().settings.ground || entity->agent.value_or(Agent{}).plane == Plane::Xz) return;
    // An edit of its radius restarts nothing, and so must not take the column away.
    const bool mayStartAbove = lowestStartOf(*entity.components, entity.start) > 0;
    const bool mayBeBornElsewhere =
        entity.isSpawned || entity->stateMachine || entity->spawner.value_or(Spawner{}).rate;
    // The initial value is for those who are alive when an edit turns the ground on.
    if (mayStartAbove || mayBeBornElsewhere)
        flock.columns.isAboveGround = linker.column<bool>(
            "above ground", entity.isSpawned || startsAboveGround(*entity.components, entity.start));
}

/// In meters.
float drawnHeightOf(const ResolvedEntity& entity, AssetStore& assets) {
    if (!entity->isAsTallAsModel()) return entity->walkerHeight();
    const Appearance& look = known(entity->appearance);
    const Loaded<PosedMesh> model = posedMeshOf(assets, look.model, look.node, look.hiddenNodes);
    return model ? heightOfModel(entity, **model) : entity->walkerHeight();
}

void compileFlock(Linker& linker, FlockPlan& flock) {
    linker.beginFlock(flock);
    flock.variety = linker.random("variety");
    linkTake(linker, flock);
    if (!flock.hasBodies) {
        compileMind(linker, flock);
        if (flock.replay) compileReplay(linker, flock);
        flock.locomotion = {std::make_shared<AttachedLocomotion>()};
        return;
    }
    const ResolvedEntity& entity = linker.entity();
    const Agent agent = entity->agent.value_or(Agent{});
    flock.isMany = entity.isMany();
    flock.isSolid = agent.solid;
    flock.isKeyframed = entity.isKeyframed();
    // These names seed the random numbers, so changing one changes the motion.
    flock.births = linker.random("spawn");
    flock.tieBreaks = linker.random("parting");
    flock.pathNoise = linker.random("whims");

    if (!linker.plan().obstacles.empty() && (agent.collides || agent.isWalker()))
        flock.columns.touch = linker.column<Touch>("touch", {}, Reset::AtBirth, migrateTouch);
    if (agent.isWalker()) {
        flock.columns.footing = linker.column<PackedOptional<float>>("footing");
        flock.columns.walk = linker.column<Walk>("walk");
        flock.columns.intent = linker.vectorColumn("intent");
        flock.drawnHeightInRadii =
            drawnHeightOf(entity, *linker.plan().assets) / std::max(agent.radius, smallestWalker);
    } else if (!flock.isKinematic() && (agent.solid || (flock.columns.touch && agent.plane != Plane::None)) &&
               limitsTurns(*linker.plan().start.entity(flock.entity).components)) {
        linker.needFacing();
    }
    if (!agent.isWalker() && !flock.isKeyframed) {
        addFlightOrSwimming(linker, flock);
        if (!flock.replay) addFloor(linker, flock);
    }
    // Keys may be all that gives it one.
    if (hasClipSpeed(*linker.plan().start.entity(flock.entity).components))
        flock.columns.stride = linker.column<float>("stride");
    compileMind(linker, flock);
    if (flock.replay) {
        compileReplay(linker, flock);
    } else {
        if (agent.isWalker() || !linker.plan().winds.empty())
            flock.columns.drift = flock.attributes.addVisual<Vec3>("drift", Reset::EachTick);
        compileGoals(linker, flock);
        chooseLocomotion(linker, flock);
    }
    if (const std::optional<Appearance>& look = entity->appearance; look && !look->model.empty())
        flock.clipFades = ClipFades(*entity.components, flock);
}

/// Gives an exertion to the members that a built-in creature is drawn on, or a model that flies.
void addExertions(Plan& plan) {
    for (const ResolvedEntity& entity : plan.scene().entities) {
        const std::optional<Appearance>& look = entity->appearance;
        const std::optional<std::size_t> carrier = plan.flockUnder(entity.attachment);
        if (!look || !carrier) continue;
        if (look->model.empty() ? isCreature(look->shape) : plan.flocks[*carrier].isAnimal())
            plan.flocks[*carrier].columns.exertion = plan.flocks[*carrier].attributes.addVisual<Exertion>("exertion");
    }
}

/// Adds the solid flocks to those that goals have asked for, if any member looks about it for them.
void completeCrowd(Plan& plan) {
    const bool isWatched = std::ranges::any_of(
        plan.flocks, [](const FlockPlan& flock) { return flock.isSolid && (flock.columns.walk || flock.navigates); });
    for (std::size_t at = 0; isWatched && at < plan.flocks.size(); ++at)
        if (plan.flocks[at].isSolid) plan.crowd.push_back(at);
    sortRange(plan.crowd);
    plan.crowd.erase(std::ranges::unique(plan.crowd).begin(), plan.crowd.end());
}

void placeObstacles(Plan& plan) {
    WrittenObstacles written;
    for (const auto& [entity, mesh] : plan.meshes) written.meshes.push_back(mesh);
    for (const EntityIndex index : plan.obstacles) {
        const ResolvedEntity& entity = plan.scene().entities[index];
        if (const auto carrier = plan.flockUnder(entity.attachment)) {
            plan.flocks[*carrier].carriesObstacle = true;
            plan.carriedObstacles.push_back(index);
        } else if (const auto placed = PlacedObstacle::placed(index, known(entity->obstacle), plan.meshOf(index),
                                                              entity.attachment.local)) {
            written.obstacles.push_back(*placed);
            written.key += placed->key();
        }
    }
    written.index();
    plan.writtenObstacles = std::make_shared<const WrittenObstacles>(std::move(written));
}

void addObstacle(Plan& plan, EntityIndex index, const Obstacle& obstacle) {
    plan.obstacles.push_back(index);
    if (obstacle.shape != SolidShape::Mesh) return;
    if (const Loaded<PosedMesh> posedMesh = posedMeshOf(*plan.assets, obstacle.mesh, obstacle.node))
        plan.meshes[index] = CollisionMesh::of(*plan.assets, *posedMesh);
}

void addCamera(Plan& plan, EntityIndex index, const Camera& camera) {
    const ResolvedEntity& entity = plan.scene().entities[index];
    CameraPlan rig{index, plan.scene().named(entity, camera.follow), plan.scene().named(entity, camera.lookAt)};
    if (rig.followed.empty() && rig.watched.empty()) return;
    for (const EntityIndex followed : rig.followed)
        rig.followedStart += plan.start.entity(followed).start.origin / float(rig.followed.size());
    plan.cameras.push_back(std::move(rig));
}

void addWind(Plan& plan, EntityIndex index, const Wind& wind) {
    const ResolvedScene& scene = plan.scene();
    WindPlan& added = plan.winds.emplace_back(WindPlan{index, scene.lookUp(scene.entities[index], wind.volume)});
    const std::optional<EntityIndex> path = scene.lookUp(scene.entities[index], wind.path);
    if (!path || scene.entities[*path]->path.value_or(Path{}).points.empty()) return;
    added.path = path;
    added.route = plan.routes.try_emplace({*path}, plan.routes.size()).first->second;
}

void linkEmitter(Linker& linker, Plan& plan, EmitterPlan& emitter) {
    const ResolvedEntity& entity = plan.scene().entities[emitter.entity];
    emitter.flock = plan.flockUnder(entity.attachment);
    emitter.switchColumn = plan.switchColumn(emitter.entity, Switchable::Emitter);
    if (emitter.flock || emitter.switchColumn) {
        emitter.switcher = plan.mindOf[known(entity.switcher())];
        emitter.clockColumn = plan.flocks[known(emitter.switcher)].attributes.add<std::int32_t>("clock " + entity.id);
    }
    if (!entity.mind) return;
    emitter.mind = known(plan.mindOf[*entity.mind]);
    linker.beginFlock(plan.flocks[emitter.mind]);
    const Bindings own = linker.bindingsOf(&known(entity->emitter), emitter.entity);
    emitter.rate = own.copyOf("rate");
    emitter.lifetime = own.copyOf("lifetime");
    emitter.speed = own.copyOf("speed");
    if (emitter.rate && emitter.flock)
        emitter.dueColumn = plan.flocks[*emitter.flock].attributes.add<double>("due " + entity.id);
}

void listEntities(Plan& plan) {
    const ResolvedScene& scene = plan.scene();
    for (EntityIndex index = 0; index < scene.entities.size(); ++index) {
        const ResolvedEntity& entity = scene.entities[index];
        const Components& has = *entity.components;
        plan.flockOf.push_back(has.hasMembers() ? std::optional(plan.flocks.size()) : std::nullopt);
        plan.mindOf.push_back(entity.mind == index ? std::optional(plan.flocks.size()) : std::nullopt);
        if (entity.mind == index) plan.flocks.push_back({index, has.hasMembers()});
        plan.hasMemories |= has.stateMachine && !has.stateMachine->memories.empty();
        if (has.emitter) plan.emitters.push_back({index, Random(scene.settings.seed, entity.seedId, "particles")});
        if (has.obstacle) addObstacle(plan, index, *has.obstacle);
        if (has.camera) addCamera(plan, index, *has.camera);
        if (has.volume) plan.volumes.push_back(index);
        if (has.link) plan.links.push_back(index);
        if (has.wind) addWind(plan, index, *has.wind);
        if (has.cloth) plan.cloths.push_back(index);
    }
    placeObstacles(plan);
}

}  // namespace

std::shared_ptr<const Plan> compile(std::shared_ptr<const ResolvedScene> scene, std::shared_ptr<AssetStore> assets,
                                    std::shared_ptr<const LoopMotion> loop) {
    auto plan = std::make_shared<Plan>(std::move(scene), std::move(assets));
    plan->loop = std::move(loop);
    listEntities(*plan);
    Linker linker(*plan);
    for (FlockPlan& flock : plan->flocks) compileFlock(linker, flock);
    completeCrowd(*plan);
    addExertions(*plan);
    Footsteps::addTo(*plan);
    for (EmitterPlan& emitter : plan->emitters) linkEmitter(linker, *plan, emitter);
    findUnwatchedTakes(*plan);
    for (FlockPlan& flock : plan->flocks) compileChecks(linker, flock);
    plan->checkedIndexes = linker.takeTargetIndexes();
    return plan;
}

}  // namespace covey
