#include "core/sim/context/tick_context.h"

namespace covey {

void TickContext::survey(WorldState& world, Workers& workers, Stopwatch& watch) {
    world_ = &world;
    neighbors_.survey(world, workers, watch);
    solids_.survey(world);
    crowd_.survey(world, workers);
    windField_.survey(world);
    mailbox_.sort(world.messages, workers);
    watch.lap(System::Sorting);
}

QueryHit TickContext::hitOf(const NearestList::Entry& entry) const {
    const Flock* flock = world_->flockOf(entry.id.entity);
    return {
        flock ? flock->before[Members::Position][entry.slot] : place(world_->entity(entry.id.entity).attachment).origin,
        entry.slot, entry.id};
}

Vec3 TickContext::velocityOf(const QueryHit& queryHit) const {
    if (const Flock* own = world_->flockOf(queryHit.id.entity)) return own->before[Members::Velocity][queryHit.slot];
    const Attachment& attachment = world_->entity(queryHit.id.entity).attachment;
    if (const Flock* carriers = world_->flockUnder(attachment))
        return carriers->before[Members::Velocity][carriers->leaderSlot];
    return attachment.localBefore ? (attachment.local.origin - attachment.localBefore->origin) / plan().dt : Vec3(0);
}

float TickContext::radiusOf(const QueryHit& queryHit) const {
    const Flock* flock = world_->flockOf(queryHit.id.entity);
    return flock ? flock->parameters.radiusOf(queryHit.id.index) : 0;
}

const StatePlan* TickContext::stateOf(const QueryHit& queryHit) const {
    const Flock* flock = world_->flockOf(queryHit.id.entity);
    if (!flock) return nullptr;
    const std::optional<MachinePlan>& machine = flock->plan->machine;
    return machine ? &machine->states[flock->plan->stateOf(flock->before, queryHit.slot)] : nullptr;
}

}  // namespace covey
