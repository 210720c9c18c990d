#include "core/sim/world.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/hash.h"
#include "core/scene/animate.h"
#include "core/sim/life.h"
#include "core/sim/particles/emission.h"
#include "core/sim/steering/walking.h"

namespace covey {

World::World(std::shared_ptr<const Plan> compiled)
    : plan(compiled->scene->animated.empty() ? std::move(compiled) : compile(animatedAt(compiled->scene, 0, false))),
      tick(plan->scene->settings.firstTick()),
      particles(plan->emitters.size()) {
    for (const FlockPlan& flock : plan->flocks) flocks.push_back(startingFlock(*plan, flock));
    settle();
    for (const CameraPlan& camera : plan->cameras) cameras.emplace_back(*this, camera);
    for (const ClothPlan& cloth : plan->cloths)
        drapes.emplace_back(*cloth.cloth, place(plan->entity(cloth.entity).mount));
    prewarmEmitters(*this);
}

void World::settle() {
    if (std::ranges::none_of(plan->flocks, [](const FlockPlan& flock) { return flock.walking.has_value(); })) return;
    SolidsInPlace solids;
    solids.survey(*this);
    settleWalkers(*this, solids);
}

Placement World::place(const Mount& mount, Members Flock::* moment) const {
    const Flock* flock = mount.carrier ? flockOf(*mount.carrier) : nullptr;
    const Placement& local = moment == &Flock::before && mount.localBefore ? *mount.localBefore : mount.local;
    return flock ? flock->leaderIn(flock->*moment) * local : local;
}

bool World::isPresent(const Mount& mount) const { return !mount.carrier || flockOf(*mount.carrier)->count() > 0; }

bool World::isOn(EntityIndex entity, Switchable component, Members Flock::* moment) const {
    const Mount& mount = plan->entity(entity).mount;
    const std::optional<std::size_t> column = plan->switchColumn(entity, component);
    if (!mount.carrier || !column || !isPresent(mount)) return isPresent(mount);
    const Flock& flock = *flockOf(*mount.carrier);
    return (flock.*moment).column(*column)[flock.leaderSlot] != 0;
}

std::size_t World::agentCount() const {
    std::size_t count = 0;
    for (const Flock& flock : flocks) count += flock.count();
    return count;
}

std::size_t World::particleCount() const {
    std::size_t count = 0;
    for (const Particles& emitted : particles) count += emitted.living.size();
    return count;
}

std::size_t World::bytes() const {
    std::size_t sum = sizeof(World);
    for (const Flock& flock : flocks)
        sum += sizeof(Flock) + (flock.count() + 2 * maxLanes) * (2 * sizeof(float) * flock.now.columns() + 5);
    for (const Particles& emitted : particles)
        sum += sizeof(Particles) + emitted.living.size() * sizeof(Particle) + emitted.whirls.size() * sizeof(Whirl);
    for (const Drape& drape : drapes) sum += sizeof(Drape) + 4 * sizeof(Vec3) * drape.position.size();
    // Each moment of an animated scene has a plan of its own.
    return sum +
           (plan->scene->unanimated ? plan->scene->entities.size() * (sizeof(ResolvedEntity) + sizeof(FlockPlan)) : 0);
}

Problems World::overruns() const {
    Problems warnings;
    for (std::size_t emitter = 0; emitter < particles.size(); ++emitter)
        if (particles[emitter].isOverBudget)
            warnings.push_back(
                {fmt::format("{}.emitter", plan->entity(plan->emitters[emitter].entity).sourceId()),
                 fmt::format("it reached the budget of {} particles, so some were not born", particleBudget),
                 Severity::Warning});
    return warnings;
}

std::string World::hash() const {
    Hash hash;
    hash.add(tick).addBytes(std::as_bytes(std::span(messages)));
    for (const Flock& flock : flocks) {
        hash.add(flock.born).addBytes(std::as_bytes(std::span(flock.index)));
        for (const auto& [backAt, index, isAnywhere, home] : flock.absent)
            hash.add(backAt).add(index).add(isAnywhere).add(home);
        for (std::size_t column = 0; column < flock.now.columns(); ++column)
            hash.addBytes(std::as_bytes(flock.now.column(column)));
    }
    for (const Particles& emitted : particles)
        hash.add(emitted.born)
            .add(emitted.ticks)
            .add(emitted.due)
            .addBytes(std::as_bytes(std::span(emitted.living)))
            .addBytes(std::as_bytes(std::span(emitted.whirls)));
    for (const Drape& drape : drapes)
        hash.addBytes(std::as_bytes(std::span(drape.position))).addBytes(std::as_bytes(std::span(drape.velocity)));
    return fmt::format("{:016x}", hash.value());
}

}  // namespace covey
