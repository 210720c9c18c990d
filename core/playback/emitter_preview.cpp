#include "core/playback/emitter_preview.h"

#include <algorithm>
#include "core/sim/particles/emission.h"

namespace covey {
namespace {

/// Between the death of an effect's last particle and its next showing.
constexpr float pauseSeconds = 0.4F;

bool isPreviewed(const ResolvedScene& scene, EntityIndex index, const std::vector<std::string>& ids) {
    if (!scene.entities[index]->emitter) return false;
    for (std::optional<EntityIndex> at = index; at; at = scene.entities[*at].parent) {
        if (std::ranges::find(ids, scene.entities[*at].id) != ids.end()) return true;
        if (scene.entities[*at]->hasMembers()) break;
    }
    return false;
}

/// How many the first action that bursts this emitter asks for.
int burstSizeOf(const Plan& plan, EntityIndex emitter) {
    for (const FlockPlan& flock : plan.flocks) {
        if (!flock.machine) continue;
        for (const StatePlan& state : flock.machine->states)
            for (const std::vector<ActionPlan>* actions : {&state.onEnter, &state.onExit})
                for (const ActionPlan& action : *actions)
                    if (const auto* burst = std::get_if<act::Burst>(action.written); burst && action.entity == emitter)
                        return burst->count;
    }
    return 0;
}

}  // namespace

bool EmitterPreview::appliesTo(const ResolvedScene& scene, const std::vector<std::string>& ids) {
    for (EntityIndex index = 0; index < scene.entities.size() && !ids.empty(); ++index)
        if (isPreviewed(scene, index, ids)) return true;
    return false;
}

EmitterPreview::EmitterPreview(World start, const std::vector<std::string>& ids) : world_(std::move(start)) {
    solids_.survey(world_);
    air_.survey(world_);
    for (std::size_t emitter = 0; emitter < world_.plan->emitters.size(); ++emitter)
        if (isPreviewed(*world_.plan->scene, world_.plan->emitters[emitter].entity, ids)) emitters_.push_back(emitter);
}

void EmitterPreview::carryOn(EmitterPreview earlier) {
    ticksAhead_ = earlier.ticksAhead_;
    for (const std::size_t was : earlier.emitters_) {
        const EmitterPlan& old = earlier.world_.plan->emitters[was];
        for (const std::size_t emitter : emitters_) {
            const EmitterPlan& plan = world_.plan->emitters[emitter];
            if (world_.plan->entity(plan.entity).id != earlier.world_.plan->entity(old.entity).id ||
                plan.emitter->space != old.emitter->space)
                continue;
            Particles& particles = world_.particles[emitter] = std::move(earlier.world_.particles[was]);
            particles.isOverBudget = false;
            if (plan.flock) dropOrphans(plan, world_.flocks[*plan.flock], particles);
        }
    }
}

void EmitterPreview::advance(double seconds) {
    ticksAhead_ -= seconds * world_.plan->scene->settings.tickRate;
    // Under load it slows down.
    for (int ticks = 0; ticksAhead_ < 0 && ticks < 30; ++ticks) {
        for (const std::size_t emitter : emitters_) tick(emitter);
        ticksAhead_ += 1;
    }
    ticksAhead_ = std::max(ticksAhead_, 0.0);
}

void EmitterPreview::tick(std::size_t emitter) {
    const EmitterPlan& plan = world_.plan->emitters[emitter];
    Particles& particles = world_.particles[emitter];
    Flock* carriers = plan.flock ? &world_.flocks[*plan.flock] : nullptr;
    if (const std::optional<float> last = plan.emitter->lastBirth();
        last && particles.ticks > world_.plan->ticksIn(*last + plan.emitter->lifetime.most + pauseSeconds))
        particles.ticks = 0;
    if (carriers && plan.clockColumn)
        std::ranges::fill(carriers->now.column(*plan.clockColumn), float(particles.ticks));
    // One whose members have yet to be born shows where it is written.
    Emission emission = carriers && carriers->count() == 0 ? Emission(plan, particles, solids_, air_)
                                                           : Emission(world_, emitter, solids_, air_);
    const bool isStart = particles.ticks == 0;
    emission.tick();
    if (isStart)
        emission.burst(carriers && carriers->count() > 0 ? carriers->leaderSlot : 0,
                       burstSizeOf(*world_.plan, plan.entity));
}

}  // namespace covey
