#pragma once

#include <cstddef>

#include "core/base/problem.h"

namespace covey {

struct ResolvedScene;

// Over all the entities that run.
inline constexpr std::size_t maxAgents = 20'000'000;
inline constexpr std::size_t maxParticlesAsked = 50'000'000;
inline constexpr std::size_t maxClothVertices = 20'000'000;

/// Adds an error for each total that is past its limit, at the entity that adds most to it.
void checkTotals(const ResolvedScene& scene, Problems& problems);

}  // namespace covey
