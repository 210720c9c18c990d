#include "core/sim/context/surroundings.h"

namespace covey {

void Surroundings::survey(WorldState& world, Workers& workers, Stopwatch& watch) {
    world_ = &world;
    neighbors_.survey(world, workers, watch);
    solids_.survey(world);
    air_.survey(world);
    mailbox_.sort(world.messages, workers);
    watch.lap(System::Sorting);
}

Sighting Surroundings::sightingOf(const NearestList::Entry& entry) const {
    const Flock* flock = world_->flockOf(entry.id.entity);
    return {flock ? flock->before[Members::Position][entry.slot] : place(world_->entity(entry.id.entity).mount).origin,
            entry.slot, entry.id};
}

Vec3 Surroundings::velocityOf(const Sighting& sighting) const {
    if (const Flock* own = world_->flockOf(sighting.id.entity)) return own->before[Members::Velocity][sighting.slot];
    const Mount& mount = world_->entity(sighting.id.entity).mount;
    if (const Flock* carriers = world_->flockUnder(mount))
        return carriers->before[Members::Velocity][carriers->leaderSlot];
    return mount.localBefore ? (mount.local.origin - mount.localBefore->origin) / plan().dt : Vec3(0);
}

float Surroundings::radiusOf(const Sighting& sighting) const {
    const Flock* flock = world_->flockOf(sighting.id.entity);
    return flock ? flock->parameters.radiusOf(sighting.id.index) : 0;
}

const StatePlan* Surroundings::stateOf(const Sighting& sighting) const {
    const Flock* flock = world_->flockOf(sighting.id.entity);
    if (!flock) return nullptr;
    const std::optional<MachinePlan>& machine = flock->plan->machine;
    return machine ? &machine->states[flock->plan->stateOf(flock->before, sighting.slot)] : nullptr;
}

}  // namespace covey
