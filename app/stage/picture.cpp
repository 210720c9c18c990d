#include "app/stage/picture.h"

#include <algorithm>
#include <numbers>

#include "app/stage/instance_row.h"

namespace covey {
namespace {

/// Where a member is in its wingbeat, in radians. Each has its own pace, so a flock never beats as one.
float beatPhase(const Mesh& mesh, double time, Random random) {
    const double beats = time * mesh.beatsPerSecond * random.between(0.85F, 1.15F);
    return float(2 * std::numbers::pi * (beats - std::floor(beats) + random.unit()));
}

/// The shader's data: the phase, and how much of the swing to show.
void packShapes(const Frame& frame, const ResolvedEntity& entity, const Appearance& look, QByteArray& rows) {
    const Placement local = entity.mount.local * Placement::from({}, {}, Vec3(shapeRadius(entity)));
    const Flock* flock = frame.flockUnder(entity.mount);
    if (!flock) {
        InstanceRow(local, look.color, {}).appendTo(rows);
        return;
    }
    const Mesh& mesh = meshOf(look.shape);
    const Random randoms(0, entity.id, "beat");
    const double time = frame.time();
    for (std::size_t slot = 0; slot < flock->count(); ++slot) {
        // A walker that stands keeps its legs still; wings and tails never rest.
        const float effort = look.shape == Shape::Walker ? std::min(glm::length(frame.velocity(*flock, slot)), 1.F) : 1;
        InstanceRow(frame.member(*flock, slot) * local, look.color,
                    {beatPhase(mesh, time, randoms.of(flock->index[slot])), effort, 0, 0})
            .appendTo(rows);
    }
}

/// The shader's data: the size, and 1 if it covers what is behind it or 0 if it adds to it.
InstanceRow rowOf(const SeenParticle& particle, bool covers) {
    return {{.origin = particle.position}, particle.color, {particle.size, covers ? 1 : 0, 0, 0}};
}

}  // namespace

Picture::Picture(std::shared_ptr<const World> snapshot, float tickBlend, Vec3 towardEye)
    : world(std::move(snapshot)), blend(tickBlend) {
    const Frame seen = frame();
    for (const ResolvedEntity& entity : seen.scene().entities)
        if (const std::optional<Appearance> look = appearanceOf(entity))
            packShapes(seen, entity, *look, shapes.at(std::size_t(look->shape)));

    struct Placed {
        float nearness;
        std::uint32_t particle;
        bool covers;
        auto operator<=>(const Placed&) const = default;
    };
    std::vector<SeenParticle> all;
    std::vector<Placed> order;
    for (std::size_t emitter = 0; emitter < seen.plan().emitters.size(); ++emitter) {
        const bool covers = seen.plan().emitters[emitter].emitter->blend == ParticleBlend::Alpha;
        dependsOnEye = dependsOnEye || covers;
        seen.seeParticles(emitter, all);
        for (std::size_t i = order.size(); i < all.size(); ++i)
            order.push_back({glm::dot(all[i].position, towardEye), std::uint32_t(i), covers});
    }
    // Light adds up the same in any order.
    if (dependsOnEye) std::ranges::sort(order);
    particles.reserve(std::ssize(order) * qsizetype{sizeof(InstanceRow)});
    for (const Placed& placed : order) rowOf(all[placed.particle], placed.covers).appendTo(particles);
}

}  // namespace covey
