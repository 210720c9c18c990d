// Gives birth to particles (Reeves, 1983). Each is born at its own moment within the tick, at the place where its
// emitter was then, and flies for the rest of the tick, so a fast emitter leaves an even trail. Its random numbers are
// hashed from its birth number, and the living stay in order of birth.

#include "core/sim/particles/emission.h"

#include <algorithm>
#include <atomic>

#include "core/sim/members/compensation.h"
#include "core/sim/particles/launch.h"
#include "core/sim/slot_finder.h"
#include "core/sim/world/world_state.h"

namespace covey {
namespace {

/// From 0 to 1. Members give off particles at different moments, so that a slow flock does not pulse.
double phaseOf(std::uint32_t member) { return double(std::uint32_t(0x80000000U + member * 0x9e3779b9U)) * 0x1p-32; }

const ResolvedEntity& ownerOf(const WorldState& world, std::size_t emitter) {
    return world.entity(world.plan->emitters[emitter].entity);
}

/// Times that users type are not quite whole ticks, as floats.
double inTicks(float seconds, double tickRate) { return std::round(seconds * tickRate * 1024) / 1024; }

}  // namespace

Emission::Emission(const PlacedEmitter& emitter, Random random, double tickRate, Particles& particles,
                   const SolidsInPlace& solids, const WindField& windField, bool hasGround)
    : placed_(emitter),
      random_(random),
      tickRate_(tickRate),
      particles_(&particles),
      integrator_(emitter, tickRate, solids, hasGround, windField, std::nullopt, double(particles.ticks) / tickRate) {}

Emission::Emission(WorldState& world, std::size_t emitter, const SolidsInPlace& solids, const WindField& windField)
    : placed_(known(ownerOf(world, emitter)->emitter), ownerOf(world, emitter).attachment),
      random_(world.plan->emitters[emitter].random),
      tickRate_(world.plan->scene().settings.tickRate),
      particles_(&world.particles[emitter]),
      plan_(&world.plan->emitters[emitter]),
      carriers_(plan_->flock ? &world.flocks[known(plan_->flock)] : nullptr),
      switchers_(plan_->switcher ? &world.flocks[known(plan_->switcher)] : nullptr),
      mind_(plan_->rate || plan_->lifetime || plan_->speed ? &world.flocks[plan_->mind] : nullptr),
      integrator_(placed_, tickRate_, solids, world.plan->scene().settings.ground, windField,
                  ownerOf(world, emitter).attachment.carrier, double(particles_->ticks) / tickRate_),
      isHandingOver_(!world.nextRound.empty()) {
    const Settings& settings = world.plan->scene().settings;
    if (settings.loops() && !plan_->switchColumn)
        roundTicks_ = std::round((world.keyedSeconds(world.tick) + settings.preRoll) * tickRate_);
}

void Emission::advanceParticles(SimdLevel simd) {
    const std::span<ParticleBlock> blocks = particles_->blocks();
    // Each tick begins at the end where the last one stopped, which is still in the cache.
    constexpr std::size_t blocksInTask = 4;
    workers_->forEach((blocks.size() + blocksInTask - 1) / blocksInTask, [&](std::size_t task, std::size_t /*thread*/) {
        for (std::size_t at = task * blocksInTask; at < std::min((task + 1) * blocksInTask, blocks.size()); ++at)
            integrator_.advance(blocks[particles_->ticks % 2 == 0 ? at : blocks.size() - 1 - at],
                                particles_->hasRemainders, float(1 / tickRate_), simd);
    });
    particles_->tidy();
}

void Emission::tick(SimdLevel simd) {
    advanceParticles(simd);
    const double wasDue = particles_->due;
    particles_->due +=
        (carriers_ ? placed_.emitter->rate : ownValue(&EmitterPlan::rate, 0).value_or(placed_.emitter->rate)) /
        tickRate_;
    const bool isTimed = placed_.emitter->isTimed();
    for (std::size_t slot = 0; slot < (switchers_ ? switchers_->count() : 1); ++slot) {
        const bool isOn = !switchers_ || !plan_->switchColumn || switchers_->now[known(plan_->switchColumn)][slot];
        std::int32_t* clock = switchers_ && isTimed ? &switchers_->now[plan_->clockColumn][slot] : nullptr;
        if (isOn && isTimed)
            emitOnSchedule(slot, roundTicks_.value_or(clock ? double(*clock) : double(particles_->ticks)));
        if (clock) *clock = isOn ? std::min(*clock, INT32_MAX - 1) + 1 : 0;
        if (!isOn || isTimed) continue;
        if (const std::optional<float> rate = carriers_ ? ownValue(&EmitterPlan::rate, slot) : std::nullopt) {
            double& due = carriers_->now[plan_->dueColumn][slot];
            const double before = std::exchange(due, due + *rate / tickRate_);
            emitSteadily(slot, before, due);
        } else {
            emitSteadily(slot, wasDue, particles_->due);
        }
    }
    ++particles_->ticks;
}

void Emission::burst(std::size_t slot, int count) {
    emit(sweepOf(slot), std::uint64_t(std::max(count, 0)), [](std::uint64_t /*n*/) { return 1.F; });
}

std::optional<float> Emission::ownValue(std::optional<Binding> EmitterPlan::* binding, std::size_t slot) const {
    if (!mind_ || !(plan_->*binding) || mind_->count() == 0) return std::nullopt;
    return float(known(plan_->*binding).at(mind_->now, mind_ == carriers_ ? slot : 0));
}

Emission::Sweep Emission::sweepOf(std::size_t slot) const {
    const auto ownOrShared = [&](std::optional<Binding> EmitterPlan::* binding, Range shared) {
        const std::optional<float> own = ownValue(binding, slot);
        return own ? Range{*own, *own} : shared;
    };
    Sweep sweep = wayOf(slot);
    sweep.lifetime = ownOrShared(&EmitterPlan::lifetime, placed_.emitter->lifetime);
    sweep.speed = ownOrShared(&EmitterPlan::speed, placed_.emitter->speed);
    return sweep;
}

Emission::Sweep Emission::wayOf(std::size_t slot) const {
    const std::uint32_t member = carriers_ ? carriers_->index[slot] : 0;
    if (placed_.emitter->space == ParticleSpace::Local) return {.member = member};
    if (!carriers_)
        return {placed_.localBefore, placed_.local,
                (placed_.local.origin - placed_.localBefore.origin) * float(tickRate_)};
    const AffineTransform now = carriers_->poseIn(carriers_->now, slot) * placed_.local;
    const Vec3 velocity = carriers_->now[Members::Velocity][slot];
    return {carriers_->jumped[slot] != 0 ? now : carriers_->poseIn(carriers_->before, slot) * placed_.localBefore, now,
            velocity, member};
}

void Emission::emitSteadily(std::size_t slot, double wasDue, double due) {
    const double phase = phaseOf(carriers_ ? carriers_->index[slot] : 0);
    const double from = wasDue + phase;
    const auto last = std::uint64_t(due + phase);
    if (std::uint64_t(from) >= last) return;
    const auto shareOf = [&](std::uint64_t n) {
        return float(std::min((double(std::uint64_t(from) + 1 + n) - from) / (due - wasDue), 1.0));
    };
    emit(sweepOf(slot), last - std::uint64_t(from), std::cref(shareOf));
}

void Emission::emitOnSchedule(std::size_t slot, double ticksOn) {
    const Emitter& emitter = *placed_.emitter;
    const double rate = tickRate_;
    const double sinceDelay = ticksOn - inTicks(emitter.delay, rate);
    const double period = emitter.repeat ? std::max(inTicks(*emitter.repeat, rate), 0.01) : 1e18;
    const double perTick = ownValue(&EmitterPlan::rate, slot).value_or(emitter.rate) / rate;
    const double span = std::min(emitter.duration ? inTicks(*emitter.duration, rate) : period, period);
    const double most = std::min(std::round(span * perTick), emitter.total > 0 ? emitter.total : 1e18);
    const Sweep sweep = sweepOf(slot);
    for (auto round = std::int64_t(std::max(sinceDelay, 0.0) / period); double(round) * period < sinceDelay + 1;
         ++round) {
        // This tick runs from `start` to `start` + 1 in the round. The rate's particle n is due at (n + 0.5) / perTick.
        const double start = sinceDelay - double(round) * period;
        const auto dueBy = [&](double ticks) {
            return std::int64_t(std::clamp(std::ceil(ticks * perTick - 0.5), 0.0, most));
        };
        const std::int64_t first = dueBy(start);
        const auto shareOf = [&](std::uint64_t n) {
            return float(std::clamp((double(first + std::int64_t(n)) + 0.5) / perTick - start, 0.0, 1.0));
        };
        if (!emit(sweep, std::uint64_t(dueBy(start + 1) - first), std::cref(shareOf))) return;
        for (const TimedBurst& burst : emitter.bursts) {
            const double share = inTicks(burst.time, rate) - start;
            const int count = share >= 0 && share < 1 && share + start < period ? burst.count : 0;
            if (!emit(sweep, std::uint64_t(count), [share](std::uint64_t /*n*/) { return float(share); })) return;
        }
    }
}

bool Emission::emit(const Sweep& sweep, std::uint64_t count, const std::function<float(std::uint64_t)>& shareOf) {
    constexpr std::size_t birthsInTask = 256;
    const auto most = std::size_t(placed_.emitter->maxParticles);
    Particles& particles = *particles_;
    // Those that die at birth leave room for another round.
    for (std::uint64_t done = 0; done < count;) {
        if (isHandingOver_) return false;
        if (particles.count() >= most) {
            particles.isOverBudget = particles.isOverBudget || most == particleBudget;
            return false;
        }
        const auto added = std::size_t(std::min<std::uint64_t>(count - done, most - particles.count()));
        const std::size_t first = particles.addSlots(added, !placed_.isBallistic, *workers_);
        std::atomic<std::size_t> alive = 0;
        std::atomic<bool> isFar = false;
        workers_->forEach((added + birthsInTask - 1) / birthsInTask, [&](std::size_t task, std::size_t /*thread*/) {
            std::size_t living = 0;
            for (std::size_t n = task * birthsInTask; n < std::min((task + 1) * birthsInTask, added); ++n) {
                ParticleBlock& block = particles.blocks()[(first + n) / ParticleBlock::capacity];
                const std::size_t slot = (first + n) % ParticleBlock::capacity;
                OrbitState unused;
                const Particle particle = newborn(sweep, particles.born + n, shareOf(done + n),
                                                  placed_.isBallistic ? unused : block.orbitStates[slot]);
                block.set(slot, particle);
                if (particle.age >= particle.lifetime) continue;
                ++living;
                if (needsCompensation(particle.position, float(1 / tickRate_)))
                    isFar.store(true, std::memory_order_relaxed);
            }
            alive += living;
        });
        particles.countAdded(first, added, alive);
        particles.hasRemainders = particles.hasRemainders || isFar;
        particles.born += added;
        done += added;
    }
    return true;
}

Particle Emission::newborn(const Sweep& sweep, std::uint64_t birthNumber, float share, OrbitState& orbitState) const {
    Random random = random_.of(birthNumber);
    Particle particle{.birthNumber = birthNumber, .member = sweep.member};
    particle.lifetime = sweep.lifetime.at(random.unit());
    particle.seed = random.bits();
    const float speed = sweep.speed.at(random.unit()) * placed_.scale;
    const auto [offset, direction] = drawTakeoff(placed_, random);
    particle.position = glm::mix(sweep.before.point(offset), sweep.now.point(offset), share);
    particle.velocity =
        unitOr(glm::mix(sweep.before.vector(direction), sweep.now.vector(direction), share), Vec3(0)) * speed +
        sweep.velocity * placed_.emitter->inheritVelocity;
    if (!placed_.isBallistic)
        orbitState = {glm::mix(sweep.before.origin, sweep.now.origin, share),
                      unitOr(sweep.now.vector(placed_.axis), worldUp)};
    integrator_.fly(particle, orbitState, float((1 - share) / tickRate_));
    return particle;
}

namespace {

/// Puts the particles that members gave off as they stood where those would have been, had they come straight.
void spreadAlongTrails(WorldState& world, std::size_t emitter) {
    const ResolvedEntity& owner = ownerOf(world, emitter);
    const Flock* carriers = world.flockUnder(owner.attachment);
    if (!carriers || known(owner->emitter).space != ParticleSpace::World) return;
    const SlotFinder slots(carriers->index);
    for (ParticleBlock& block : world.particles[emitter].blocks()) {
        for (std::size_t at = 0; at < block.size(); ++at) {
            Particle particle = block[at];
            const Vec3 way = carriers->now[Members::Velocity][slots.find(particle.member).value_or(0)] * particle.age;
            particle.position -= way;
            block.set(at, particle);
            if (!block.orbitStates.empty()) block.orbitStates[at].center -= way;
        }
    }
}

}  // namespace

void prewarmEmitters(WorldState& world) {
    std::optional<SolidsInPlace> solids;
    WindField windField;
    windField.survey(world);
    for (std::size_t emitter = 0; emitter < world.particles.size(); ++emitter) {
        const std::int64_t ticks = world.plan->ticksIn(known(ownerOf(world, emitter)->emitter).prewarm);
        if (ticks > 0 && !solids) solids.emplace().survey(world);
        for (std::int64_t tick = 0; solids && tick < ticks; ++tick) Emission(world, emitter, *solids, windField).tick();
        spreadAlongTrails(world, emitter);
    }
}

void dropOrphans(WorldState& world, std::size_t emitter) {
    const ResolvedEntity& owner = ownerOf(world, emitter);
    const Flock* carriers = world.flockUnder(owner.attachment);
    if (!carriers || known(owner->emitter).space != ParticleSpace::Local) return;
    const SlotFinder slots(carriers->index);
    world.particles[emitter].dropUnless([&](std::uint32_t member) { return slots.find(member).has_value(); });
}

}  // namespace covey
