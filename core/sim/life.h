#pragma once

#include <span>
#include "core/sim/outcome.h"
#include "core/sim/world.h"

namespace covey {

/// The most living members of a template that actions spawn. At the limit none are born.
inline constexpr std::size_t mostSpawned = 1'000'000;

/// A flock as it is when its members start.
Flock startingFlock(const Plan& plan, const FlockPlan& flock);

/// Puts the one member of a puppet where its keys say.
void poseByKeys(const ResolvedEntity& entity, Members& members);

/// Ends a tick: takes out those that leave, and adds those that are spawned, due or back. Moves slots.
void turnOver(World& world, std::span<const Outcome> outcomes);

}  // namespace covey
