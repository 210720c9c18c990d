// Layers. The simulation never sees them: they are applied to a copy of a flock, which a Frame shows in its place.

#pragma once

#include "core/sim/world/world_state.h"

namespace covey {

/// At the end of a tick: remembers the members that layers delay, for as long as they do.
void rememberDelayed(WorldState& world);

/// Makes `Flock::layered` for each flock, from the world as it is now, and notes where a layer pushes a member into
/// an obstacle.
void applyLayers(WorldState& world);

}  // namespace covey
