#pragma once

#include <QByteArray>
#include <array>
#include "core/playback/frame.h"

namespace covey {

class SpriteAtlas;

/// Particles are drawn in a pass for each way of combining them with what is behind, as Particles.qml lists them.
inline constexpr std::size_t particlePasses = 4;

struct ParticleRows {
    std::array<QByteArray, particlePasses> passes;
    bool dependsOnEye = false;
};

/// `towardEye` is a unit vector, by which particles that cover others are put back to front.
ParticleRows packParticles(const Frame& frame, const SpriteAtlas& atlas, Vec3 towardEye);

}  // namespace covey
