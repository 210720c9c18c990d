#include "core/sim/emitter_preview.h"

#include "core/sim/particles/emission.h"
#include "core/sim/world/world_state.h"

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
int burstSizeOf(const WorldState& world, EntityIndex emitter) {
    for (const FlockPlan& flock : world.plan->flocks) {
        if (!flock.machine) continue;
        const ResolvedEntity& entity = world.entity(flock.entity);
        for (const State& state : known(entity->stateMachine).states) {
            for (const std::vector<Item<ActionBase>>* actions : {&state.onEnter, &state.onExit}) {
                for (const Item<ActionBase>& action : *actions) {
                    const std::string id = action.textOf(TextKind::Emitter);
                    if (action.fieldOf(TextKind::Emitter) &&
                        (id.empty() ? flock.entity : world.plan->scene().lookUp(entity, id)) == emitter)
                        return int(action["count"].number());
                }
            }
        }
    }
    return 0;
}

void tickAlone(WorldState& world, std::size_t emitter, int burst, const SolidsInPlace& solids,
               const WindField& windField) {
    const EmitterPlan& plan = world.plan->emitters[emitter];
    const ResolvedEntity& entity = world.entity(plan.entity);
    const Emitter& fields = known(entity->emitter);
    Particles& particles = world.particles[emitter];
    const Flock* carriers = plan.flock ? &world.flocks[*plan.flock] : nullptr;
    if (const std::optional<float> last = fields.lastBirth();
        last && particles.ticks > world.plan->ticksIn(*last + fields.lifetime.most + pauseSeconds))
        particles.ticks = 0;
    if (plan.switcher)
        std::ranges::fill(world.flocks[*plan.switcher].now[plan.clockColumn], std::int32_t(particles.ticks));

    // One whose members have yet to be born shows where it is written.
    Emission emission = carriers && carriers->count() == 0
                            ? Emission({fields, entity.attachment}, plan.random, world.plan->scene().settings.tickRate,
                                       particles, solids, windField, world.plan->scene().settings.ground)
                            : Emission(world, emitter, solids, windField);
    const bool isStart = particles.ticks == 0;
    emission.tick();
    if (isStart) emission.burst(carriers && carriers->count() > 0 ? carriers->leaderSlot : 0, burst);
}

}  // namespace

bool EmitterPreview::appliesTo(const ResolvedScene& scene, const std::vector<std::string>& ids) {
    for (EntityIndex index = 0; index < scene.entities.size() && !ids.empty(); ++index)
        if (isPreviewed(scene, index, ids)) return true;
    return false;
}

EmitterPreview::EmitterPreview(World start, const std::vector<std::string>& ids) : world_(std::move(start)) {
    const std::vector<EmitterPlan>& emitters = world_.state().plan->emitters;
    for (std::size_t emitter = 0; emitter < emitters.size(); ++emitter) {
        if (!isPreviewed(world_.scene(), emitters[emitter].entity, ids)) continue;
        emitters_.push_back(emitter);
        bursts_.push_back(burstSizeOf(world_.state(), emitters[emitter].entity));
    }
}

void EmitterPreview::carryOn(EmitterPreview earlier) {
    ticksAhead_ = earlier.ticksAhead_;
    WorldState& old = earlier.world_.state();
    WorldState& world = world_.state();
    for (const std::size_t was : earlier.emitters_) {
        const ResolvedEntity& former = old.entity(old.plan->emitters[was].entity);
        for (const std::size_t emitter : emitters_) {
            const ResolvedEntity& entity = world.entity(world.plan->emitters[emitter].entity);
            if (entity.id != former.id || known(entity->emitter).space != known(former->emitter).space) continue;
            world.particles[emitter] = std::move(old.particles[was]);
            world.particles[emitter].isOverBudget = false;
            dropOrphans(world, emitter);
        }
    }
}

void EmitterPreview::advance(double seconds) {
    WorldState& world = world_.state();
    SolidsInPlace solids;
    solids.survey(world);
    WindField windField;
    windField.survey(world);
    ticksAhead_ -= seconds * world_.scene().settings.tickRate;
    // Under load it slows down.
    for (int ticks = 0; ticksAhead_ < 0 && ticks < 30; ++ticks) {
        for (std::size_t at = 0; at < emitters_.size(); ++at)
            tickAlone(world, emitters_[at], bursts_[at], solids, windField);
        ticksAhead_ += 1;
    }
    ticksAhead_ = std::max(ticksAhead_, 0.0);
}

std::vector<Particle> sampleParticles(const ResolvedEntity& entity, std::int64_t seed) {
    constexpr int steps = 256;
    constexpr int stepsApart = 8;
    Emitter quiet = known(entity->emitter);
    quiet.rate = 0;
    quiet.bursts.clear();
    const SolidsInPlace none;
    const WindField still;
    Particles particles;
    const auto emission = [&] {
        return Emission({quiet, {.local = entity.start}}, Random(seed, entity.seedId, "particles"),
                        steps / std::max(double{quiet.lifetime.most}, 1e-3), particles, none, still);
    };
    emission().burst(0, 48);
    std::vector<Particle> all;
    for (int step = 0; step < steps; ++step) {
        if (step % stepsApart == 0) std::ranges::copy(particles.living(), std::back_inserter(all));
        emission().tick();
    }
    return all;
}

}  // namespace covey
