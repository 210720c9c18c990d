#include "core/drawing/particle_rows.h"

#include <algorithm>

#include <glm/trigonometric.hpp>

#include "core/drawing/sprite_atlas.h"
#include "core/present/seen_particles.h"

namespace covey {
namespace {

/// By ParticleBlend.
constexpr std::array<std::size_t, 7> passOfBlend{0, 0, 1, 2, 3, 2, 0};

/// See particle.vert.
InstanceRow rowOf(const SeenParticle& particle, const Emitter& emitter, const SpriteAtlas::Cell& cell) {
    const auto columns = float(emitter.sheetColumns);
    const auto rows = float(emitter.sheetRows);
    const float width = particle.size * cell.reach;
    const Vec2 frameSize(cell.size / Vec2(columns, rows));
    const Vec2 corner = cell.corner + frameSize * Vec2(glm::ivec2(particle.frame % emitter.sheetColumns,
                                                                  particle.frame / emitter.sheetColumns));
    return {{particle.tail,
             {width, width * cell.aspect * emitter.aspect * columns / rows, glm::radians(particle.rotation)},
             {float(emitter.blend), emitter.stretch > 0 ? 1 : 0, 0},
             particle.position},
            particle.color,
            {corner, frameSize}};
}

}  // namespace

ParticleRows packParticles(const DrawList& list, const std::vector<bool>& hidden, const SpriteAtlas& atlas,
                           Vec3 towardEye) {
    ParticleRows packed;

    std::vector<InstanceRow> firstPass;
    std::vector<std::pair<float, std::uint32_t>> order;
    for (const auto& [entity, seen] : list.particles) {
        const std::optional<Emitter>& fields = list.entity(entity)->emitter;
        if (!fields || seen.empty() || hidden[entity]) continue;
        const Emitter& emitter = *fields;
        const SpriteAtlas::Cell cell = atlas.cellOf(emitter);
        const std::size_t pass = passOfBlend.at(std::size_t(emitter.blend));
        // The other blends give the same in any order.
        packed.dependsOnEye =
            packed.dependsOnEye || emitter.blend == ParticleBlend::Alpha || emitter.blend == ParticleBlend::Replace;
        for (const SeenParticle& particle : seen) {
            if (particle.size <= 0 || particle.color.a <= 0) continue;
            if (pass != 0) {
                packed.passes.at(pass).push_back(rowOf(particle, emitter, cell));
                continue;
            }
            order.emplace_back(glm::dot(particle.position, towardEye), std::uint32_t(firstPass.size()));
            firstPass.push_back(rowOf(particle, emitter, cell));
        }
    }
    if (packed.dependsOnEye) std::ranges::sort(order);
    packed.passes[0].reserve(order.size());
    for (const auto& [nearness, row] : order) packed.passes[0].push_back(firstPass[row]);
    return packed;
}

}  // namespace covey
