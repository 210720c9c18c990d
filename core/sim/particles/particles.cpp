#include "core/sim/particles/particles.h"

#include "core/sim/flock.h"
#include "core/sim/plan.h"

namespace covey {
namespace {

/// Exact for a steady acceleration, so the path does not depend on the tick rate.
void fly(Particle& particle, Vec3 acceleration, float seconds) {
    particle.position += (particle.velocity + acceleration * (seconds / 2)) * seconds;
    particle.velocity += acceleration * seconds;
    particle.age += seconds;
}

/// From 0 to 1. Members give off particles at different moments, so that a slow flock does not pulse.
double phaseOf(std::uint32_t member) { return double(std::uint32_t(0x80000000U + member * 0x9e3779b9U)) * 0x1p-32; }

/// Where an emitter went in one tick.
struct Sweep {
    Placement now;
    Vec3 from{0};
};

Sweep sweepOf(const EmitterPlan& plan, const Flock* carriers, std::size_t slot) {
    if (plan.emitter->space == ParticleSpace::Local) return {};
    if (!carriers) return {plan.local, plan.local.origin};
    const Placement now = carriers->now.placement(slot) * plan.local;
    return {now, carriers->jumped[slot] ? now.origin : carriers->before.placement(slot).point(plan.local.origin)};
}

/// `share` is how far through the tick it is born.
Particle newborn(const EmitterPlan& plan, const Sweep& sweep, float share, Random random) {
    const Emitter& emitter = *plan.emitter;
    Particle particle;
    particle.lifetime = random.between(emitter.lifetime.least, emitter.lifetime.most);
    particle.sizeShare = random.unit();
    const float speed = random.between(emitter.speed.least, emitter.speed.most);
    particle.velocity = unitOr(sweep.now.vector(plan.aim.vector(random.inCone(plan.cosHalfSpread))), Vec3(0)) * speed;
    particle.position = sweep.from + (sweep.now.origin - sweep.from) * share;
    return particle;
}

}  // namespace

void ageParticles(const EmitterPlan& plan, float dt, Particles& particles) {
    const Vec3 acceleration = plan.emitter->acceleration;
    std::size_t kept = 0;
    for (Particle particle : particles.living) {
        fly(particle, acceleration, dt);
        particles.living[kept] = particle;
        kept += particle.age < particle.lifetime ? 1 : 0;
    }
    particles.living.resize(kept);
}

void emitParticles(const EmitterPlan& plan, const Flock* carriers, double tickRate, Particles& particles) {
    const double perTick = plan.emitter->rate / tickRate;
    const double wasDue = particles.due;
    particles.due += perTick;
    std::size_t room = maxParticlesPerEmitter - particles.living.size();
    for (std::size_t slot = 0; slot < (carriers ? carriers->count() : 1); ++slot) {
        const std::uint32_t member = carriers ? carriers->index[slot] : 0;
        const double from = wasDue + phaseOf(member);
        const auto last = std::uint64_t(particles.due + phaseOf(member));
        if (std::uint64_t(from) == last) continue;
        if (carriers && plan.switchColumn && carriers->now.column(*plan.switchColumn)[slot] == 0) continue;
        const Sweep sweep = sweepOf(plan, carriers, slot);
        const Random randoms = plan.random.of(member);
        for (std::uint64_t number = std::uint64_t(from) + 1; number <= last && room > 0; ++number, --room) {
            const auto share = float(std::min((double(number) - from) / perTick, 1.0));
            Particle particle = newborn(plan, sweep, share, randoms.of(number));
            particle.birthNumber = particles.born++;
            particle.member = member;
            fly(particle, plan.emitter->acceleration, float((1 - share) / tickRate));
            if (particle.age < particle.lifetime) particles.living.push_back(particle);
        }
    }
}

void burstParticles(const EmitterPlan& plan, const Flock* carriers, std::size_t slot, int count, Particles& particles) {
    const Sweep sweep = sweepOf(plan, carriers, slot);
    // No member has this index, so a burst shares no numbers with the steady flow.
    const Random randoms = plan.random.of(std::uint64_t{1} << 32U);
    for (; count > 0 && particles.living.size() < maxParticlesPerEmitter; --count) {
        Particle particle = newborn(plan, sweep, 1, randoms.of(particles.born));
        particle.birthNumber = particles.born++;
        particle.member = carriers ? carriers->index[slot] : 0;
        if (particle.lifetime > 0) particles.living.push_back(particle);
    }
}

void dropOrphans(const EmitterPlan& plan, const Flock& carriers, Particles& particles) {
    if (plan.emitter->space != ParticleSpace::Local) return;
    const SlotFinder slots(carriers);
    std::erase_if(particles.living, [&](const Particle& particle) { return !slots.find(particle.member); });
}

}  // namespace covey
