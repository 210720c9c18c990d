#pragma once

#include <array>

#include "core/drawing/instance_row.h"
#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

class SpriteAtlas;

/// Particles are drawn in a pass for each way of combining them with what is behind, in this order: to add
/// or cover, to screen, to darken, and to multiply twice.
inline constexpr std::size_t particlePasses = 4;

struct ParticleRows {
    std::array<std::vector<InstanceRow>, particlePasses> passes;
    bool dependsOnEye = false;
};

/// `hidden` goes by entity. `towardEye` is a unit vector, by which particles that cover others are put back to front.
ParticleRows packParticles(const DrawList& list, const std::vector<bool>& hidden, const SpriteAtlas& atlas,
                           Vec3 towardEye);

}  // namespace covey
