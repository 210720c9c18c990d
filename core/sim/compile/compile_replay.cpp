#include "core/sim/compile/compile_replay.h"

#include <ranges>

#include "core/sim/takes/cached_take.h"
#include "core/sim/takes/replay.h"

namespace covey {
namespace {

/// Whether something of the entity's own, or something that rides on it, goes by where its members are in each tick.
bool carriesAnything(const ResolvedEntity& entity) {
    const Components& has = *entity.components;
    return !entity.children.empty() || has.emitter || has.cloth || has.obstacle || has.volume || has.link || has.wind ||
           has.sound;
}

}  // namespace

void linkTake(Linker& linker, FlockPlan& flock) {
    const ResolvedEntity& entity = linker.entity();
    const Settings& settings = linker.scene().settings;
    ReplayPlan replay;
    if (entity.isLocked()) {
        const Result<LockedTrack> locked = lockedTrackOf(entity, *linker.plan().assets);
        if (locked) {
            replay.take = std::make_shared<CachedTake>(*locked, settings.tickRate);
            flock.variety = {locked->description().seed, locked->description().seedId, "variety"};
            replay.hasClips = locked->description().mesh == entity->appearance.value_or(Appearance{}).meshName();
            replay.hasPreRoll = settings.firstTick() == 0 || locked->file->secondsOf(0) < 0 || locked->file->repeats();
        } else {
            replay.fault = locked.problems().front();
        }
    } else if (const std::shared_ptr<const LoopMotion>& loop = linker.plan().loop;
               loop && loop->takes.contains(entity.id)) {
        replay.take = loop->takes.at(entity.id);
    } else {
        return;
    }
    replay.column = flock.attributes.addVisual<Replayed>("replayed");
    if (flock.hasBodies && replay.take && replay.take->hasDrift())
        flock.columns.drift = flock.attributes.addVisual<Vec3>("drift", Reset::EachTick);
    flock.replay = std::move(replay);
}

void compileReplay(Linker& linker, FlockPlan& flock) {
    const Components& has = *linker.entity().components;
    ReplayPlan replay = known(flock.replay);
    replay.states = {0};
    for (const std::string& id :
         replay.take&& has.stateMachine ? replay.take->track().states : std::span<const std::string>())
        replay.states.push_back(std::uint32_t(has.stateMachine ? has.stateMachine->find(id).value_or(0) : 0));
    for (const Item<GoalBase>& goal : has.behavior ? has.behavior->goals : std::span<const Item<GoalBase>>()) {
        if (!goal.fieldOf(TextKind::Clip) || flock.columns.perch) continue;
        flock.columns.perch = flock.attributes.addVisual<Perch>("replayed perch");
        replay.perchGoal = std::uint32_t(keyOf(goal->id));
    }
    flock.replay = std::move(replay);
    if (flock.hasBodies) flock.locomotion = {std::make_shared<ReplayedLocomotion>()};
}

void findUnwatchedTakes(Plan& plan) {
    std::vector<bool> isWatched(plan.flocks.size());
    for (const std::size_t flock : std::views::join(plan.groups)) isWatched[flock] = true;
    for (const TargetIndexPlan& index : plan.targetIndexes)
        for (const EntityIndex entity : index.entities)
            if (const std::optional<std::size_t> flock = plan.flockOf[entity]) isWatched[*flock] = true;
    const bool hasSolids = std::ranges::any_of(
        plan.flocks, [](const FlockPlan& flock) { return flock.needsDepenetration() || flock.navigates; });
    for (std::size_t at = 0; at < plan.flocks.size(); ++at) {
        FlockPlan& flock = plan.flocks[at];
        const ResolvedEntity& entity = plan.scene().entities[flock.entity];
        if (!flock.replay || !entity.isLocked()) continue;
        flock.isReactedTo = isWatched[at] || (flock.isSolid && hasSolids) || flock.carriesObstacle;
        // Clips that are not recorded go by how each member has moved of late.
        const bool needsGaits = flock.replay->hasClips ? flock.footsteps && flock.footsteps->hasLayers()
                                                       : flock.columns.exertion || flock.footsteps || flock.clipFades;
        const bool isOnlyDrawn = !flock.isReactedTo && !carriesAnything(entity) && !plan.scene().settings.loops() &&
                                 !(entity->stateMachine && entity->stateMachine->hasActions()) && flock.mind.isEmpty();
        flock.replay->isWatched = !isOnlyDrawn || needsGaits;
        // They may begin anew whenever it is read, so the state hash leaves them out.
        if (isOnlyDrawn) flock.attributes.makeAllVisual();
    }
}

}  // namespace covey
