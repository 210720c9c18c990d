#include "core/present/seen_particles.h"

#include <algorithm>

#include "core/scene/parameters/placed_emitter.h"
#include "core/sim/emitter_preview.h"
#include "core/sim/slot_finder.h"

namespace covey {
namespace {

Color varied(const Emitter& look, const Particle& particle, float life) {
    Color color = look.colorOverLife.at(life);
    if (look.colorVariation == Color{0, 0, 0, 0} && look.endColorVariation == Color{0, 0, 0, 0}) return color;
    const Color first = look.colorOverLife.keys.front().value;
    const Color last = look.colorOverLife.keys.back().value;
    unsigned draw = 0;
    for (float Color::* channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
        const auto offset = [&](const Color& mean, const Color& variation, unsigned which) {
            return std::clamp((2 * particle.share(Trait::Tint, which) - 1) * variation.*channel, -(mean.*channel),
                              1 - mean.*channel);
        };
        const float shift = glm::mix(offset(first, look.colorVariation, draw),
                                     offset(last, look.endColorVariation, look.colorDrifts ? draw + 4 : draw), life);
        color.*channel = std::clamp(color.*channel + shift, 0.F, 1.F);
        ++draw;
    }
    return color;
}

/// All but its place.
SeenParticle lookOf(const Emitter& look, const Particle& particle, float age, float scale) {
    const float life = age / particle.lifetime;
    const float size =
        std::max(look.size.at(particle.share(Trait::Size)) + look.growthRate * age, 0.F) * look.sizeOverLife.at(life) +
        look.growthByEnd.at(particle.share(Trait::Growth)) * life;
    SeenParticle seen{particle.birthNumber, particle.position, std::max(size, 0.F) * scale,
                      varied(look, particle, life)};
    seen.color.a *= std::clamp(look.opacity.at(particle.share(Trait::Opacity)) + look.opacityRate * age, 0.F, 1.F);
    seen.rotation = look.rotation.at(particle.share(Trait::Rotation)) + look.spin.at(particle.share(Trait::Spin)) * age;
    if (const int frames = look.sheetColumns * look.sheetRows; frames > 1) {
        const float start = look.randomFrame ? std::floor(particle.share(Trait::Frame) * float(frames)) : 0;
        const float played =
            look.frameRate ? *look.frameRate * age : std::min(life * float(frames), float(frames) - 0.5F);
        seen.frame = int(std::int64_t(start + played) % frames);
    }
    return seen;
}

/// Moves those in the world's space by as much as layers move the members that gave them off.
class TrailShift {
public:
    TrailShift(const Frame& frame, const Attachment& attachment) : members_(frame.membersUnder(attachment)) {
        if (members_ && members_->hasLayers()) slots_.assign(members_->indexes());
    }

    Vec3 of(const Particle& particle) const {
        const std::optional<std::size_t> slot = slots_.find(particle.member);
        return slot && members_ ? members_->layerShift(*slot) : Vec3(0);
    }

private:
    std::optional<MemberView> members_;
    SlotFinder slots_;
};

void addSeenParticles(const Frame& frame, EntityIndex entity, const Emitter& look, std::vector<SeenParticle>& seen) {
    const Attachment& attachment = frame.entity(entity).attachment;
    const PlacedEmitter source(look, attachment);
    const AffineTransform local = frame.local(attachment);
    // For each slot, the space of its member's particles.
    std::vector<AffineTransform> spaces;
    std::optional<SlotFinder> slots;
    if (look.space == ParticleSpace::Local) spaces = {local};
    if (const std::optional<MemberView> members = frame.membersUnder(attachment);
        look.space == ParticleSpace::Local && members && members->count() > 0) {
        slots.emplace(members->indexes());
        spaces.resize(members->count());
        for (std::size_t slot = 0; slot < members->count(); ++slot) spaces[slot] = members->pose(slot) * local;
    }
    const float scale = source.local.meanScale();
    const float lag = frame.lag();
    const Particles& particles = *frame.particlesOf(entity);
    const TrailShift shift(frame, attachment);
    seen.reserve(seen.size() + particles.count());
    particles.forEach([&](const ParticleBlock& block, std::size_t at) {
        const Particle particle = block[at];
        if (particle.age < lag || (attachment.carrier && frame.hides(*attachment.carrier, particle.member))) return;
        SeenParticle& shown = seen.emplace_back(lookOf(look, particle, particle.age - lag, scale));
        const Vec3 pace =
            block.orbitStates.empty()
                ? particle.velocity - (look.acceleration * source.scale - particle.velocity * look.drag) * (lag / 2)
                : block.orbitStates[at].pace;
        shown.position -= pace * lag;
        shown.velocity = pace;
        // A tail reaches no further back than the birth.
        shown.tail = pace * std::min(look.stretch, particle.age - lag);
        if (spaces.empty()) {
            if (attachment.carrier) shown.position += shift.of(particle);
            return;
        }
        const AffineTransform& space = spaces[slots ? slots->find(particle.member).value_or(0) : 0];
        shown.position = space.point(shown.position);
        shown.tail = space.vector(shown.tail);
        shown.velocity = space.vector(pace);
    });
}

}  // namespace

std::vector<SeenParticle> seenParticles(const Frame& frame, EntityIndex entity) {
    const std::optional<Emitter>& emitter = frame.entity(entity)->emitter;
    if (!emitter) return {};
    std::vector<SeenParticle> seen;
    addSeenParticles(frame, entity, *emitter, seen);
    if (const std::optional<Frame> next = frame.nextRound()) addSeenParticles(*next, entity, *emitter, seen);
    return seen;
}

std::vector<SeenParticle> sampleSeenParticles(const ResolvedEntity& entity, std::int64_t seed) {
    const std::optional<Emitter>& emitter = entity->emitter;
    if (!emitter) return {};
    std::vector<SeenParticle> seen;
    for (const Particle& particle : sampleParticles(entity, seed)) {
        SeenParticle& shown = seen.emplace_back(lookOf(*emitter, particle, particle.age, entity.start.meanScale()));
        if (emitter->space == ParticleSpace::Local) shown.position = entity.start.point(shown.position);
    }
    return seen;
}

}  // namespace covey
