#include "core/playback/frame.h"

#include <algorithm>

namespace covey {

double Frame::time() const {
    return world_->tick == 0 ? 0 : (double(world_->tick) - 1 + blend_) / scene().settings.tickRate;
}

Placement Frame::member(const Flock& flock, std::size_t slot) const {
    const Placement now = flock.now.placement(slot);
    if (blend_ == 1 || flock.jumped[slot] != 0) return now;
    const auto blended = [&](Members::Quantity quantity) {
        return glm::mix(flock.before[quantity][slot], flock.now[quantity][slot], blend_);
    };
    const Vec3 front = unitOr(blended(Members::Heading), now.z);
    const Vec3 up = across(blended(Members::Up), front);
    return Placement::facing(blended(Members::Position), front,
                             lengthSquared(up) > 1e-6F ? glm::normalize(up) : anyPerpendicular(front));
}

Vec3 Frame::velocity(const Flock& flock, std::size_t slot) const {
    const Vec3 now = flock.now[Members::Velocity][slot];
    return blend_ == 1 ? now : glm::mix(flock.before[Members::Velocity][slot], now, blend_);
}

const Flock* Frame::flockOf(EntityIndex entity) const {
    const std::optional<std::size_t> flock = plan().flockOf[entity];
    return flock ? &world_->flocks[*flock] : nullptr;
}

Placement Frame::place(const Mount& mount) const {
    const std::optional<std::size_t> index = plan().flockUnder(mount);
    if (!index) return mount.local;
    const Flock& flock = world_->flocks[*index];
    return (flock.count() == 0 ? plan().placeWithoutMembers(*index) : member(flock, flock.leaderSlot)) * mount.local;
}

void Frame::seeParticles(std::size_t emitter, std::vector<SeenParticle>& seen) const {
    const EmitterPlan& source = plan().emitters[emitter];
    const Emitter& look = *source.emitter;
    // For each member's index, the space of its particles.
    std::vector<Placement> spaces;
    if (look.space == ParticleSpace::Local) spaces = {source.local};
    if (look.space == ParticleSpace::Local && source.flock) {
        const Flock& flock = world_->flocks[*source.flock];
        spaces.resize(flock.count());
        for (std::size_t slot = 0; slot < flock.count(); ++slot)
            spaces[flock.index[slot]] = member(flock, slot) * source.local;
    }
    const float scale = source.local.meanScale();
    const float rewind = (1 - blend_) * plan().dt;
    for (const Particle& particle : world_->particles[emitter].living) {
        if (particle.age < rewind) continue;
        const float life = (particle.age - rewind) / particle.lifetime;
        const Vec3 position = particle.position - (particle.velocity - look.acceleration * (rewind / 2)) * rewind;
        const float size = look.size.least + (look.size.most - look.size.least) * particle.sizeShare;
        seen.push_back({particle.birthNumber, spaces.empty() ? position : spaces[particle.member].point(position),
                        size * look.sizeOverLife.at(life) * scale, look.colorOverLife.at(life)});
    }
}

std::vector<std::uint32_t> slotsByIndex(const Flock& flock) {
    std::vector<std::uint32_t> slots(flock.count());
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) slots[flock.index[slot]] = slot;
    return slots;
}

std::optional<std::size_t> slotOf(const Flock& flock, std::uint32_t index) {
    const auto found = std::ranges::find(flock.index, index);
    return found == flock.index.end() ? std::nullopt : std::optional(std::size_t(found - flock.index.begin()));
}

std::optional<Appearance> appearanceOf(const ResolvedEntity& entity) {
    const Appearance look =
        entity->appearance.value_or(Appearance{.shape = entity->hasMembers() ? Shape::Dart : Shape::None});
    return look.shape == Shape::None ? std::nullopt : std::optional(look);
}

float shapeRadius(const ResolvedEntity& entity) {
    return (entity->hasMembers() ? entity->agent.value_or(Agent{}).radius : 0.5F) *
           entity->appearance.value_or(Appearance{}).scale;
}

}  // namespace covey
