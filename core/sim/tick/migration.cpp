#include "core/sim/tick/migration.h"

#include "core/sim/compile/derive.h"
#include "core/sim/context/wind_field.h"
#include "core/sim/locomotion/drift.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/particles/emission.h"
#include "core/sim/takes/layering.h"
#include "core/sim/takes/replay.h"
#include "core/sim/tick/advance_parameters.h"
#include "core/sim/tick/spawning.h"

namespace covey {

namespace {

std::optional<EntityIndex> counterpartOf(EntityIndex entity, const Plan& own, const Plan& other) {
    return other.scene().counterpartOf(entity, own.scene());
}

void loadTakes(WorldState& world) {
    for (Flock& flock : world.flocks)
        if (flock.plan->isReplayed()) Replay().load(world, flock);
}

ClothState flatCloth(const WorldState& world, EntityIndex index) {
    return {known(world.entity(index)->cloth), world.place(world.entity(index).attachment)};
}

/// False if its members begin again.
bool migrateFlock(WorldState& old, WorldState& world, std::size_t at, bool restartsEdited) {
    Flock& flock = world.flocks[at];
    const EntityIndex entity = flock.plan->entity;
    const std::optional<EntityIndex> former = counterpartOf(entity, *world.plan, *old.plan);
    const std::optional<std::size_t> position = former ? old.plan->mindOf[*former] : std::nullopt;
    if (!former || !position || old.plan->flocks[*position].hasBodies != flock.plan->hasBodies) {
        startFlock(world, at);
        return false;
    }
    Flock& was = old.flocks[*position];
    if (restartsEdited && old.entity(*former).startKey != world.entity(entity).startKey) {
        startFlock(world, at);
        std::tie(flock.move, flock.pointer, flock.held, flock.pressed) =
            std::tie(was.move, was.pointer, was.held, was.pressed);
        return false;
    }
    const Migration migration{old.plan.get(), world.plan.get(), was.plan, flock.plan};
    was.now = was.now.migrated(flock.plan->attributes, migration);
    was.before = was.before.migrated(flock.plan->attributes, migration);
    // Where the living were born was not noted, so their home is where they are.
    if (const std::optional<Column<Vec3>> home = flock.plan->columns.home; home && !was.plan->columns.home)
        for (std::size_t slot = 0; slot < was.count(); ++slot) was.now[*home][slot] = was.now[Members::Position][slot];
    for (std::shared_ptr<const PastMembers>& past : was.past)
        past = std::make_shared<const PastMembers>(past->index, past->jumped,
                                                   past->members.migrated(flock.plan->attributes, migration));
    was.takeFault.reset();
    was.plan = flock.plan;
    was.parameters = std::move(flock.parameters);
    flock = std::move(was);
    return true;
}

void migrateParticles(WorldState& old, WorldState& world, const std::vector<bool>& isKept) {
    for (std::size_t at = 0; at < world.particles.size(); ++at) {
        const EmitterPlan& emitter = world.plan->emitters[at];
        const std::optional<EntityIndex> former = counterpartOf(emitter.entity, *world.plan, *old.plan);
        const std::optional<std::size_t> was =
            former ? positionIn(old.plan->emitters, *former, &EmitterPlan::entity) : std::nullopt;
        const ParticleSpace space = known(world.entity(emitter.entity)->emitter).space;
        if (!former || !was || known(old.entity(*former)->emitter).space != space) continue;
        // Local particles belong to members, and so go when those start again.
        if (emitter.flock && space == ParticleSpace::Local && !isKept[*emitter.flock]) continue;
        world.particles[at] = std::move(old.particles[*was]);
        world.particles[at].isOverBudget = false;
        dropOrphans(world, at);
    }
}

void migrateCloths(WorldState& old, WorldState& world) {
    for (const EntityIndex entity : world.plan->cloths) {
        const Cloth& cloth = known(world.entity(entity)->cloth);
        const std::optional<EntityIndex> former = counterpartOf(entity, *world.plan, *old.plan);
        const std::optional<std::size_t> was = former ? positionIn(old.plan->cloths, *former) : std::nullopt;
        if (!was)
            world.clothStates.push_back(flatCloth(world, entity));
        else if (ClothState& clothState = old.clothStates[*was];
                 clothState.columns == cloth.columns && clothState.rows == cloth.rows)
            world.clothStates.push_back(std::move(clothState));
        else
            world.clothStates.emplace_back(cloth, clothState);
    }
}

void migrateCameras(const WorldState& old, WorldState& world) {
    const auto isSame = [&](EntityIndex was, EntityIndex is) {
        return counterpartOf(was, *old.plan, *world.plan) == is;
    };
    for (const CameraPlan& camera : world.plan->cameras) {
        const std::optional<EntityIndex> former = counterpartOf(camera.entity, *world.plan, *old.plan);
        const std::optional<std::size_t> was =
            former ? positionIn(old.plan->cameras, *former, &CameraPlan::entity) : std::nullopt;
        const bool isKept = was && std::ranges::equal(old.plan->cameras[*was].followed, camera.followed, isSame) &&
                            std::ranges::equal(old.plan->cameras[*was].watched, camera.watched, isSame);
        world.cameras.push_back(isKept ? old.cameras[*was] : CameraRig(world, camera));
    }
}

void migrateNavigation(const WorldState& old, WorldState& world) {
    world.navigation = old.navigation;
    world.navigation.unbuiltTile.reset();
    if (!old.navigation.geometry) return;
    // A saved game could not name a mesh that the scene has lost, so no snapshot outlives one.
    const auto isKept = [&](const std::shared_ptr<const CollisionMesh>& mesh) {
        return std::ranges::count(world.plan->writtenObstacles->meshes, mesh->key, &CollisionMesh::key) > 0;
    };
    if (!std::ranges::all_of(old.plan->writtenObstacles->meshes, isKept)) {
        world.navigation.geometry.reset();
        for (Flock& flock : world.flocks) flock.navigation = {};
        return;
    }
    const auto readdressed = [&](const NavGeometry& earlier) {
        NavGeometry geometry = earlier;
        for (PlacedObstacle& obstacle : geometry.obstacles.changed.obstacles)
            if (obstacle.carrier) obstacle.carrier = counterpartOf(*obstacle.carrier, *old.plan, *world.plan);
        return std::make_shared<const NavGeometry>(std::move(geometry));
    };
    world.navigation.geometry = readdressed(*old.navigation.geometry);
    for (Flock& flock : world.flocks)
        if (std::shared_ptr<const NavGeometry>& own = flock.navigation.geometry; own)
            own = own == old.navigation.geometry ? world.navigation.geometry : readdressed(*own);
}

void migrateMessages(const WorldState& old, WorldState& world) {
    // False if its entity is gone.
    const auto readdress = [&](MemberId& id) {
        const std::optional<EntityIndex> entity =
            id == noMember ? noMember.entity : counterpartOf(id.entity, *old.plan, *world.plan);
        id.entity = std::uint32_t(entity.value_or(0));
        return entity.has_value();
    };
    for (Message message : old.messages)
        if (readdress(message.sender) && readdress(message.recipient)) world.messages.push_back(message);
}

}  // namespace

WorldState emptyWorld(std::shared_ptr<const Plan> plan, std::int64_t tick, const WorldState* earlier) {
    WorldState world(std::move(plan));
    world.tick = tick;
    if (earlier) {
        world.parameters.takeMovesOf(earlier->parameters);
        for (EntityMove move : earlier->moves) {
            const std::optional<EntityIndex> entity = counterpartOf(move.entity, *earlier->plan, *world.plan);
            if (!entity || world.plan->flockOf[*entity]) continue;
            move.entity = *entity;
            world.moves.push_back(move);
        }
    }
    world.parameters.applyKeys(world.keyedSeconds(world.tick));
    world.parameters.beginTick();
    world.flocks.reserve(world.plan->flocks.size());
    for (const FlockPlan& flock : world.plan->flocks) world.flocks.emplace_back(flock);
    world.particles.resize(world.plan->emitters.size());
    Deriver().deriveAll(world);
    return world;
}

WorldState startedWorld(std::shared_ptr<const Plan> plan, const WorldState* earlier) {
    const std::int64_t tick = plan->scene().settings.firstTick();
    WorldState world = emptyWorld(std::move(plan), tick, earlier);
    for (std::size_t flock = 0; flock < world.flocks.size(); ++flock) startFlock(world, flock);
    loadTakes(world);
    settle(world);
    WindField windField;
    windField.survey(world);
    startDrift(world, windField);
    for (const CameraPlan& camera : world.plan->cameras) world.cameras.emplace_back(world, camera);
    for (const EntityIndex cloth : world.plan->cloths) world.clothStates.push_back(flatCloth(world, cloth));
    prewarmEmitters(world);
    rememberDelayed(world);
    applyLayers(world);
    return world;
}

WorldState migratedWorld(WorldState old, std::shared_ptr<const Plan> plan, bool restartsEdited) {
    WorldState world = emptyWorld(std::move(plan), old.tick, &old);
    std::vector<bool> isKept(world.flocks.size());
    for (std::size_t flock = 0; flock < world.flocks.size(); ++flock)
        isKept[flock] = migrateFlock(old, world, flock, restartsEdited);
    loadTakes(world);
    if (applySlides(world)) {
        world.parameters.applyKeys(world.keyedSeconds(world.tick));
        world.parameters.beginTick();
        Deriver().deriveChanged(world);
    }
    migrateParticles(old, world, isKept);
    migrateMessages(old, world);
    migrateCameras(old, world);
    migrateCloths(old, world);
    migrateNavigation(old, world);
    settle(world);
    for (Flock& flock : world.flocks) {
        if (!flock.plan->isKeyframed || flock.count() == 0) continue;
        const ResolvedEntity& entity = world.entity(flock.plan->entity);
        flock.now[Members::Position].set(0, entity.start.origin);
        if (entity.hasKeysFor("transform.rotation")) turnAsKeyed(entity, flock.now);
    }
    applyLayers(world);
    world.ticksBefore = old.ticksBefore;
    if (old.roundStart)
        world.roundStart =
            std::make_shared<const WorldState>(migratedWorld(*old.roundStart, world.plan, restartsEdited));
    for (WorldState& next : old.nextRound)
        world.nextRound.push_back(migratedWorld(std::move(next), world.plan, restartsEdited));
    return world;
}

}  // namespace covey
