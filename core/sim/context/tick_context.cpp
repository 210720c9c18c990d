#include "core/sim/context/tick_context.h"

#include <fmt/format.h>

namespace covey {

void TickContext::survey(WorldState& world, Workers& workers, Stopwatch& watch, SimdLevel simd) {
    world_ = &world;
    neighbors_.survey(world, workers, watch, simd);
    crowd_.survey(world, workers);
    surveySurroundings(workers);
    watch.lap(System::Sorting);
}

void TickContext::surveyForChecks(const WorldState& world, Workers& workers) {
    world_ = &world;
    neighbors_.surveyTargets(world, plan().checkedIndexes, workers);
    surveySurroundings(workers);
}

void TickContext::surveySurroundings(Workers& workers) {
    solids_.survey(*world_);
    windField_.survey(*world_);
    mailbox_.sort(world_->messages, workers);
    slots_.resize(plan().hasMemories ? world_->flocks.size() : 0);
    for (std::size_t flock = 0; flock < slots_.size(); ++flock) slots_[flock].assign(world_->flocks[flock].index);
}

QueryHit TickContext::hitOf(const NearestList::Entry& entry) const {
    const Flock* flock = world_->flockOf(entry.id.entity);
    return {
        flock ? flock->before[Members::Position][entry.slot] : place(world_->entity(entry.id.entity).attachment).origin,
        entry.slot, entry.id};
}

std::optional<QueryHit> TickContext::find(MemberId id) const {
    if (const std::optional<std::size_t> flock = plan().flockOf[id.entity]) {
        const std::optional<std::size_t> slot = slots_[*flock].find(id.index);
        return slot ? std::optional(hitOf({0, id, std::uint32_t(*slot)})) : std::nullopt;
    }
    return world_->isPresent(world_->entity(id.entity).attachment) ? std::optional(hitOf({0, id, 0})) : std::nullopt;
}

std::optional<QueryHit> TickContext::find(const Recollection& memory) const {
    if (memory.kind == Recollection::Kind::Member) return find(memory.member);
    return memory.kind == Recollection::Kind::Place ? std::optional(QueryHit{memory.place, 0, noMember}) : std::nullopt;
}

std::optional<QueryHit> TickContext::recalled(std::size_t targetIndex, MemberId asker) const {
    const std::optional<Column<Recollection>>& column = plan().targetIndexes[targetIndex].memory;
    if (!column || asker == noMember) return std::nullopt;
    // Only the asker's own batch gets here, so it can read what that has written in this tick.
    const std::size_t flock = known(plan().mindOf[asker.entity]);
    return find(world_->flocks[flock].now[*column][known(slots_[flock].find(asker.index))]);
}

Vec3 TickContext::velocityOf(const QueryHit& queryHit) const {
    if (queryHit.id == noMember) return Vec3(0);
    if (const Flock* own = world_->flockOf(queryHit.id.entity)) return own->before[Members::Velocity][queryHit.slot];
    const Attachment& attachment = world_->entity(queryHit.id.entity).attachment;
    if (const Flock* carriers = world_->flockUnder(attachment))
        return carriers->before[Members::Velocity][carriers->leaderSlot];
    return attachment.localBefore ? (attachment.local.origin - attachment.localBefore->origin) / plan().dt : Vec3(0);
}

float TickContext::radiusOf(const QueryHit& queryHit) const {
    const Flock* flock = world_->flockOf(queryHit.id);
    return flock ? flock->parameters.radiusOf(queryHit.id.index) : 0;
}

const StatePlan* TickContext::stateOf(const QueryHit& queryHit) const {
    const Flock* flock = queryHit.id == noMember ? nullptr : world_->mindOf(queryHit.id.entity);
    if (!flock) return nullptr;
    const std::optional<MachinePlan>& machine = flock->plan->machine;
    return machine ? &machine->states[flock->plan->stateOf(flock->before, queryHit.slot)] : nullptr;
}

std::string nameOf(const WorldState& world, MemberId id) {
    if (id == noMember) return "the place";
    const ResolvedEntity& entity = world.entity(id.entity);
    return entity.isMany() ? fmt::format("{} {}", entity.label, id.index) : entity.label;
}

}  // namespace covey
