#include <algorithm>
#include <utility>
#include "core/scene/animate.h"
#include "core/sim/life.h"
#include "core/sim/particles/emission.h"
#include "core/sim/world.h"

namespace covey {
namespace {

/// The entity of the other plan that has the same id.
std::optional<EntityIndex> counterpartOf(EntityIndex entity, const Plan& own, const Plan& other) {
    return other.scene->find(own.entity(entity).id);
}

/// Positions in the old machine's list become those in the new. One whose state is gone begins in the first.
void renumberStates(Members& members, const MachinePlan& old, const MachinePlan& edited) {
    for (std::size_t slot = 0; slot < members.count(); ++slot) {
        float& state = members.column(edited.stateColumn)[slot];
        const auto same = std::ranges::find(edited.states, old.states[std::size_t(state)].id, &StatePlan::id);
        state = same == edited.states.end() ? 0 : float(same - edited.states.begin());
        if (same == edited.states.end()) members.column(edited.ageColumn)[slot] = MachinePlan::newborn;
    }
}

Members carriedOver(const Members& members, const Plan& old, const FlockPlan& was, const Plan& edited,
                    const FlockPlan& is) {
    Members result;
    result.reshape(members.count(), is.columns());
    for (std::size_t column = 0; column < Members::firstMemory; ++column)
        std::ranges::copy(members.column(column), result.column(column).begin());
    for (std::size_t memory = 0; memory < is.memories.size(); ++memory) {
        const std::span<float> column = result.column(Members::firstMemory + memory);
        const auto same = std::ranges::find(was.memories, is.memories[memory].key, &Memory::key);
        if (same == was.memories.end())
            std::ranges::fill(column, is.memories[memory].initial);
        else
            std::ranges::copy(members.column(Members::firstMemory + std::size_t(same - was.memories.begin())),
                              column.begin());
    }
    if (was.machine && is.machine) renumberStates(result, *was.machine, *is.machine);
    if (!is.touchColumn) return result;
    for (float& touch : result.column(*is.touchColumn)) {
        const auto obstacle =
            touch == FlockPlan::noTouch ? std::nullopt : counterpartOf(EntityIndex(touch), old, edited);
        touch = obstacle ? float(*obstacle) : FlockPlan::noTouch;
    }
    return result;
}

Flock flockAfterEdit(World& world, const Plan& edited, const FlockPlan& is) {
    const Plan& old = *world.plan;
    const std::optional<EntityIndex> entity = counterpartOf(is.entity, edited, old);
    const std::optional<std::size_t> was = entity ? old.flockOf[*entity] : std::nullopt;
    if (!entity || !was || old.entity(*entity).startKey != edited.entity(is.entity).startKey) {
        Flock fresh = startingFlock(edited, is);
        fresh.startTick = world.tick;
        if (was) fresh.control = world.flocks[*was].control;
        return fresh;
    }
    Flock flock = std::move(world.flocks[*was]);
    const bool isNextMoment = old.scene->unanimated && old.scene->unanimated == edited.scene->unanimated;
    if (isNextMoment && old.flocks[*was].memories == is.memories) return flock;
    flock.now = carriedOver(flock.now, old, old.flocks[*was], edited, is);
    flock.before = carriedOver(flock.before, old, old.flocks[*was], edited, is);
    return flock;
}

/// The position in `plans`, a list of the old plan's, of the one that is for the same entity.
template <class Plans>
std::optional<std::size_t> formerPosition(const Plans& plans, EntityIndex entity, const Plan& old, const Plan& edited) {
    const std::optional<EntityIndex> former = counterpartOf(entity, edited, old);
    const auto found = std::ranges::lower_bound(plans, former.value_or(0), {}, &Plans::value_type::entity);
    return found != plans.end() && found->entity == former ? std::optional(std::size_t(found - plans.begin()))
                                                           : std::nullopt;
}

/// The world has its edited plan already, and its drapes are still those of the old one.
std::vector<Drape> drapesAfterEdit(World& world, const Plan& old) {
    std::vector<Drape> kept;
    for (const ClothPlan& is : world.plan->cloths) {
        const std::optional<std::size_t> was = formerPosition(old.cloths, is.entity, old, *world.plan);
        if (!was)
            kept.emplace_back(*is.cloth, world.place(world.plan->entity(is.entity).mount));
        else if (Drape& drape = world.drapes[*was]; drape.columns == is.cloth->columns && drape.rows == is.cloth->rows)
            kept.push_back(std::move(drape));
        else
            kept.emplace_back(*is.cloth, drape);
    }
    return kept;
}

std::vector<Message> readdressed(const std::vector<Message>& messages, const Plan& old, const Plan& edited) {
    std::vector<Message> kept;
    for (Message message : messages) {
        const std::optional<EntityIndex> sender = counterpartOf(message.sender.entity, old, edited);
        const std::optional<EntityIndex> recipient = counterpartOf(message.recipient.entity, old, edited);
        if (!sender || !recipient) continue;
        message.sender.entity = std::uint32_t(*sender);
        message.recipient.entity = std::uint32_t(*recipient);
        kept.push_back(message);
    }
    return kept;
}

}  // namespace

void World::adopt(std::shared_ptr<const Plan> edited) {
    if (tick <= 0 || edited->scene->startKey != plan->scene->startKey)
        *this = World(std::move(edited));
    else
        carryOn(std::move(edited));
}

void World::carryOn(std::shared_ptr<const Plan> edited) {
    carryInto(edited->scene->animated.empty() ? std::move(edited) : compile(animatedAt(edited->scene, time(), false)));
    for (Particles& emitted : particles) emitted.isOverBudget = false;
    settle();
    for (std::size_t flock = 0; flock < flocks.size(); ++flock)
        if (plan->flocks[flock].isPuppet) poseByKeys(plan->entity(plan->flocks[flock].entity), flocks[flock].now);
}

void World::animate() {
    // One more tick after the last key, in which all comes to rest.
    if (tick < 0 || !isAnimatedAfter(*plan->scene, time() - 2 * plan->dt)) return;
    carryInto(compile(animatedAt(plan->scene, double(tick + 1) / plan->scene->settings.tickRate, true)));
}

void World::carryInto(std::shared_ptr<const Plan> edited) {
    std::vector<Flock> keptFlocks;
    for (const FlockPlan& is : edited->flocks) keptFlocks.push_back(flockAfterEdit(*this, *edited, is));
    flocks = std::move(keptFlocks);

    std::vector<Particles> keptParticles(edited->emitters.size());
    for (std::size_t at = 0; at < keptParticles.size(); ++at) {
        const EmitterPlan& is = edited->emitters[at];
        const std::optional<std::size_t> was = formerPosition(plan->emitters, is.entity, *plan, *edited);
        if (!was || plan->emitters[*was].emitter->space != is.emitter->space) continue;
        // Local particles belong to members, and so go when those start again.
        if (is.flock && is.emitter->space == ParticleSpace::Local && flocks[*is.flock].startTick == tick && tick > 0)
            continue;
        keptParticles[at] = std::move(particles[*was]);

        if (is.flock) dropOrphans(is, flocks[*is.flock], keptParticles[at]);
    }
    particles = std::move(keptParticles);
    messages = readdressed(messages, *plan, *edited);
    events.clear();

    const std::shared_ptr<const Plan> old = std::exchange(plan, std::move(edited));
    std::vector<CameraRig> keptCameras;
    for (const CameraPlan& is : plan->cameras) {
        const std::optional<std::size_t> was = formerPosition(old->cameras, is.entity, *old, *plan);
        const bool isSame =
            was && old->cameras[*was].followed == is.followed && old->cameras[*was].watched == is.watched;
        keptCameras.push_back(isSame ? cameras[*was] : CameraRig(*this, is));
    }
    cameras = std::move(keptCameras);
    drapes = drapesAfterEdit(*this, *old);
}

}  // namespace covey
