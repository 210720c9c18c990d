// How a World begins, and how it carries on into an edited scene. Entities are matched by id, and attributes by key.

#pragma once

#include <memory>

#include "core/sim/world/world_state.h"

namespace covey {

/// With its parameters as they are at this tick, and all that follows from them, but with no members, cloth or cameras.
WorldState emptyWorld(std::shared_ptr<const Plan> plan, std::int64_t tick, const WorldState* earlier);

/// At the plan's first tick. With `earlier`, what a game has moved in that run stays where it was put.
WorldState startedWorld(std::shared_ptr<const Plan> plan, const WorldState* earlier = nullptr);

/// At the tick that `old` is at, with its members, particles and cloth. If `restartsEdited`, the members of an entity
/// whose start has been edited begin again.
WorldState migratedWorld(WorldState old, std::shared_ptr<const Plan> plan, bool restartsEdited);

}  // namespace covey
