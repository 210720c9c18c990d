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

// Between ticks, for a program that runs the world. `flock` is a position in the plan's list.

/// Adds a template's members as an action does at a member in this place. False, and adds none, if they do not fit.
bool spawnAt(World& world, std::size_t flock, const Placement& place);
void despawnAt(World& world, std::size_t flock, std::size_t slot);
/// A member with a plane is put there too, but moves only within the plane. A walker lands on the ground.
void teleport(World& world, std::size_t flock, std::size_t slot, Vec3 position, std::optional<Vec3> velocity);

}  // namespace covey
