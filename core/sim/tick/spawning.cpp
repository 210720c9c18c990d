#include "core/sim/tick/spawning.h"

#include <algorithm>
#include <limits>
#include <ranges>
#include <tuple>
#include <utility>

#include "core/sim/collision/floor.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/particles/emission.h"
#include "core/sim/tick/walker_starts.h"

namespace covey {
namespace {

Vec3 localStart(const Spawner& spawner, Plane plane, std::size_t index, Random& random) {
    const Vec3 half = spawner.size / 2.F;
    switch (spawner.shape) {
        case SpawnShape::Box:
        case SpawnShape::Sphere: return randomPlaceIn(spawner, random);
        case SpawnShape::Points: return spawner.points[index];
        case SpawnShape::Ring: break;
    }
    const SinCos turn = sinCosDegrees(360.0 * double(index) / spawner.count);
    return (plane == Plane::Xy ? Vec3{turn.cos, turn.sin, 0} : Vec3{turn.cos, 0, turn.sin}) * half;
}

Vec3 upFor(const Agent& agent, Vec3 heading) {
    return unitOr(across(agent.levelUp(), heading), anyPerpendicular(heading));
}

/// Where a member starts.
struct SpawnPoint {
    AffineTransform space;  ///< Of the spawner.
    AffineTransform turn;   ///< Of the start velocity.
    Random random;
};

/// What is worked out once for many births.
class SpawnScratch {
public:
    /// As `startsAboveGround`, which takes time in the number of a spawner's points.
    bool isAboveGround(const Components& has, const AffineTransform& space) {
        const std::tuple asked(&has, space.x.y, space.y.y, space.z.y, space.origin.y);
        if (std::exchange(asked_, asked) != asked) isAboveGround_ = startsAboveGround(has, space);
        return isAboveGround_;
    }

    WalkerStarts walkerStarts;

private:
    std::tuple<const Components*, float, float, float, float> asked_;
    bool isAboveGround_ = false;
};

/// Appends a member. Its place in the spawner's shape goes by its index, modulo the spawner's count.
void addMember(const WorldState& world, Flock& flock, std::uint32_t index, SpawnPoint spawnPoint,
               SpawnScratch& scratch) {
    const ResolvedEntity& entity = world.entity(flock.plan->entity);
    const std::optional<Spawner>& spawner = entity->spawner;
    const Agent& agent = flock.parameters.agent;
    const Vec3 axes = agent.freeAxes();
    const Vec3 local =
        spawner ? localStart(*spawner, agent.plane, index % entity->members(), spawnPoint.random) : Vec3(0);
    Vec3 velocity = spawnPoint.turn.vector(agent.velocity) * axes +
                    (spawner ? spawnPoint.random.direction(axes) * spawner->speed : Vec3(0));
    const Vec3 heading = unitOr(velocity, unitOr(unitOr(spawnPoint.space.z, modelFront) * axes, {1, 0, 0}));
    // A flyer or a swimmer that is given no velocity is born cruising.
    if (const AnimalLocomotion* animal = flock.parameters.animal(); animal && velocity == Vec3(0)) {
        const StateLimits& limits = flock.parameters.limits.front();
        velocity = heading * animal->cruiseWithin(limits.minSpeed, limits.maxSpeed);
    }
    Vec3 position = spawnPoint.space.point(local);
    if (spawner && flock.parameters.walking &&
        (spawner->shape == SpawnShape::Box || spawner->shape == SpawnShape::Sphere))
        position = scratch.walkerStarts.of(world, flock, index, spawnPoint.space, position, spawnPoint.random);

    const std::size_t slot = flock.count();
    for (Members* members : {&flock.now, &flock.before}) {
        members->resize(slot + 1);
        members->resetAttributes(slot);
        (*members)[Members::Position].set(slot, position);
        (*members)[Members::Velocity].set(slot, velocity);
        (*members)[Members::Heading].set(slot, heading);
        (*members)[Members::Up].set(slot, upFor(agent, heading));
        if (const std::optional<StateMachine>& machine = entity->stateMachine)
            flock.plan->mind.startCounters(machine->counters, index, *members, slot);
        if (const auto facing = flock.plan->columns.facing;
            facing && !spawner && entity.hasKeysFor("transform.rotation"))
            (*members)[*facing][slot].front = unitOr(spawnPoint.space.z * axes, heading);
        if (const std::optional<Column<bool>> isAbove = flock.plan->columns.isAboveGround)
            (*members)[*isAbove][slot] = scratch.isAboveGround(*entity.components, spawnPoint.space);
        if (const std::optional<Column<Vec3>> home = flock.plan->columns.home)
            (*members)[*home][slot] = spawnPoint.space.origin;
    }
    if (slot == 0 || index < flock.index[flock.leaderSlot]) flock.leaderSlot = slot;
    flock.index.push_back(index);
    flock.jumped.push_back(1);
}

/// How many of the entity's own members have been born after this many ticks.
std::size_t dueAfter(const WorldState& world, const Flock& flock, std::int64_t ticks) {
    const ResolvedEntity& entity = world.entity(flock.plan->entity);
    if (!flock.plan->hasBodies) return 1;
    if (entity.isSpawned || flock.plan->replay) return 0;
    const std::optional<Spawner>& spawner = entity->spawner;
    if (!spawner || !spawner->rate) return entity->members();
    return std::size_t(std::min(1 + double(ticks) * *spawner->rate / world.plan->scene().settings.tickRate * (1 + 2e-7),
                                double(entity->members())));
}

void removeMember(Flock& flock, std::size_t slot) {
    const std::size_t last = flock.count() - 1;
    flock.ticksInOrder = 0;
    flock.keptNeighbors.clear();
    flock.now.remove(slot);
    flock.before.remove(slot);
    flock.index[slot] = flock.index[last];
    flock.jumped[slot] = flock.jumped[last];
    flock.index.pop_back();
    flock.jumped.pop_back();
}

class SpawnPass {
public:
    explicit SpawnPass(WorldState& world) : world_(&world), plan_(world.plan.get()) {}

    void spawn(const CommandBuffer& commands) {
        const Flock& parents = world_->flocks[commands.flock];
        for (const CommandBuffer::Birth& birth : commands.births)
            spawn(birth.flock, parents.poseIn(parents.now, birth.parentSlot));
    }

    bool spawn(std::size_t flockIndex, const AffineTransform& parent) {
        Flock& flock = world_->flocks[flockIndex];
        const FlockPlan& plan = plan_->flocks[flockIndex];
        const ResolvedEntity& source = world_->entity(plan.entity);
        if (plan.replay) return true;
        const std::size_t count = source->members();
        if (flock.count() + count > mostSpawned || count > std::numeric_limits<std::uint32_t>::max() - flock.born)
            return false;
        for (std::size_t i = 0; i < count; ++i, ++flock.born)
            spawnMember(flockIndex, flock.born, {parent * source.start, parent, plan.births.of(flock.born)});
        return true;
    }

    /// `commandBuffers` are all those of one flock.
    void remove(std::span<const CommandBuffer> commandBuffers) {
        if (std::ranges::all_of(commandBuffers,
                                [](const CommandBuffer& commands) { return commands.leavings.empty(); }))
            return;
        const std::size_t flockIndex = commandBuffers.front().flock;
        Flock& flock = world_->flocks[flockIndex];
        if (flock.plan->replay) return;
        flock.vacantPlace = flock.leaderIn(flock.now);
        // From the last slot down, so that filling a gap moves none that has yet to go.
        for (const CommandBuffer& commands : std::views::reverse(commandBuffers)) {
            for (const auto& [slot, ticksAway, returnsAnywhere] : std::views::reverse(commands.leavings)) {
                const std::optional<Column<Vec3>> home = flock.plan->columns.home;
                if (ticksAway)
                    flock.absent.push_back({world_->tick + *ticksAway, flock.index[slot], returnsAnywhere,
                                            home ? flock.now[*home][slot] : Vec3(0)});
                removeMember(flock, slot);
            }
        }
        flock.leaderSlot = std::size_t(std::ranges::min_element(flock.index) - flock.index.begin());
        for (std::size_t emitter = 0; emitter < plan_->emitters.size(); ++emitter)
            if (plan_->emitters[emitter].flock == flockIndex) dropOrphans(*world_, emitter);
    }

    void addDue(std::size_t flockIndex) {
        const FlockPlan& plan = plan_->flocks[flockIndex];
        Flock& flock = world_->flocks[flockIndex];
        // A mind that rides on nobody waits as a newborn.
        if (!plan.hasBodies && !world_->isPresent(world_->entity(plan.entity).attachment)) {
            removeMember(flock, 0);
            addMember(*world_, flock, 0, {world_->spawnerPlace(plan.entity), {}, plan.births.of(0)}, scratch_);
        }
        for (const std::size_t due = dueAfter(*world_, flock, world_->tick - flock.startTick); flock.born < due;
             ++flock.born)
            spawnMember(flockIndex, flock.born, {world_->spawnerPlace(plan.entity), {}, plan.births.of(flock.born)});
        const auto isBack = [&](const Flock::Absent& absent) { return absent.backAt <= world_->tick; };
        for (const Flock::Absent& absent : flock.absent) {
            if (!isBack(absent)) continue;
            const Random own = plan.births.of(absent.index);
            AffineTransform space = world_->spawnerPlace(plan.entity);
            if (plan.columns.home) space.origin = absent.home;
            spawnMember(flockIndex, absent.index, {space, {}, absent.isAnywhere ? own.of(world_->tick) : own});
        }
        std::erase_if(flock.absent, isBack);
    }

private:
    void spawnMember(std::size_t flock, std::uint32_t index, const SpawnPoint& spawnPoint) {
        addMember(*world_, world_->flocks[flock], index, spawnPoint, scratch_);
        world_->events.push_back({{std::uint32_t(plan_->flocks[flock].entity), index},
                                  world_->flocks[flock].now[Members::Position][world_->flocks[flock].count() - 1],
                                  "spawn"});
    }

    WorldState* world_;
    const Plan* plan_;
    SpawnScratch scratch_;
};

}  // namespace

void startFlock(WorldState& world, std::size_t flock) {
    Flock& started = world.flocks[flock];
    const AffineTransform& start = world.entity(started.plan->entity).start;
    const std::size_t count = dueAfter(world, started, 0);
    started.vacantPlace = {.origin = start.origin};
    started.startTick = world.tick;
    // Room for all at once, and no more.
    started.now.resize(count);
    started.before.resize(count);
    SpawnScratch scratch;
    for (; started.born < count; ++started.born)
        addMember(world, started, started.born, {start, {}, started.plan->births.of(started.born)}, scratch);
}

void settle(WorldState& world) {
    if (std::ranges::none_of(world.plan->flocks,
                             [](const FlockPlan& flock) { return flock.columns.footing.has_value(); }))
        return;
    SolidsInPlace solids;
    solids.survey(world);
    settleWalkers(world, solids);
}

void applyBirthsAndDeaths(WorldState& world, std::span<const CommandBuffer> commandBuffers) {
    SpawnPass spawnPass(world);
    for (const CommandBuffer& commands : commandBuffers) spawnPass.spawn(commands);
    while (!commandBuffers.empty()) {
        const auto others = std::ranges::find_if(commandBuffers, [&](const CommandBuffer& commands) {
            return commands.flock != commandBuffers.front().flock;
        });
        spawnPass.remove({commandBuffers.begin(), others});
        commandBuffers = {others, commandBuffers.end()};
    }
    for (std::size_t flock = 0; flock < world.flocks.size(); ++flock) spawnPass.addDue(flock);
}

bool spawnAt(WorldState& world, std::size_t flock, const AffineTransform& place) {
    if (!SpawnPass(world).spawn(flock, place)) return false;
    if (world.plan->flocks[flock].columns.footing) settle(world);
    return true;
}

void despawnAt(WorldState& world, std::size_t flock, std::size_t slot) {
    const CommandBuffer commands{.flock = flock, .leavings = {{slot}}};
    SpawnPass(world).remove({&commands, 1});
}

void teleportMember(WorldState& world, std::size_t flock, std::size_t slot, Vec3 position,
                    std::optional<Vec3> velocity) {
    Flock& moved = world.flocks[flock];
    const Agent& agent = moved.parameters.agent;
    const auto footing = moved.plan->columns.footing;
    moved.jumped[slot] = 1;
    for (Members* members : {&moved.now, &moved.before}) {
        (*members)[Members::Position].set(slot, position);
        if (footing) (*members)[*footing][slot] = {};
        if (!velocity) continue;
        const Vec3 free = *velocity * agent.freeAxes();
        const Vec3 heading = unitOr(free, moved.now[Members::Heading][slot]);
        (*members)[Members::Velocity].set(slot, free);
        (*members)[Members::Heading].set(slot, heading);
        (*members)[Members::Up].set(slot, upFor(agent, heading));
    }
    if (footing) settle(world);
}

}  // namespace covey
