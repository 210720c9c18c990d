// Births and deaths. `flock` is a position in the plan's list.

#pragma once

#include <span>

#include "core/sim/context/command_buffer.h"

namespace covey {

/// Gives a flock that has its parameters, and no members, those that it starts with.
void startFlock(WorldState& world, std::size_t flock);

/// Puts walkers that have no footing on the ground.
void settle(WorldState& world);

/// Ends a tick: takes out those that leave, and adds those that are spawned, due or back. Moves slots.
void applyBirthsAndDeaths(WorldState& world, std::span<const CommandBuffer> commandBuffers);

// Between ticks:

/// Adds a template's members as an action does at a member in this place. False, and adds none, if they do not fit.
bool spawnAt(WorldState& world, std::size_t flock, const AffineTransform& place);
void despawnAt(WorldState& world, std::size_t flock, std::size_t slot);
/// A member with a plane is put there too, but moves only within the plane. A walker lands on the ground.
void teleportMember(WorldState& world, std::size_t flock, std::size_t slot, Vec3 position,
                    std::optional<Vec3> velocity);

}  // namespace covey
