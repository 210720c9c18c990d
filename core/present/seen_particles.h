#pragma once

#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// The particles of the entity's emitter, if it has one, in order of birth.
std::vector<SeenParticle> seenParticles(const Frame& frame, EntityIndex entity);

/// How `sampleParticles` look.
std::vector<SeenParticle> sampleSeenParticles(const ResolvedEntity& entity, std::int64_t seed);

}  // namespace covey
