#pragma once

#include <cstddef>
#include <functional>

#include "core/base/problem.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {

// Over all the entities that run.
inline constexpr std::size_t maxAgents = 20'000'000;
inline constexpr std::size_t maxParticlesAsked = 50'000'000;
inline constexpr std::size_t maxClothVertices = 20'000'000;

/// Adds an error for each total that is past its limit, at the entity that adds most to it.
void checkTotals(std::size_t entities, const std::function<const ResolvedEntity&(EntityIndex)>& entityAt,
                 Problems& problems);

}  // namespace covey
