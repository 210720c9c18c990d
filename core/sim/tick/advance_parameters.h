#pragma once

#include "core/sim/compile/derive.h"
#include "core/sim/world/world_state.h"

namespace covey {

/// Begins a tick: gives the parameters the values that they have at its end.
void advanceParameters(WorldState& world, Deriver& deriver);

/// Writes into the parameters how far actions have moved entities. False if none can.
bool applySlides(WorldState& world);

}  // namespace covey
