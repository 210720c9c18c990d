// Plays a loop in rounds. Its members repeat by their takes, but particles, cloth, cameras and gaits have a past that
// does not. So for the last part of each round the next one runs beside it, from a copy of how the first one began, and
// takes over bit by bit: it has all new particles, the cloth and the cameras are drawn toward its own, and a Frame lets
// clips be blended with its. At the seam it becomes the world. Every round therefore begins from the very same state.

#pragma once

#include "core/sim/world/world_state.h"

namespace covey {

/// Ends a tick of a closed loop, once both the world and any next round have had it.
void advanceRound(WorldState& world);

}  // namespace covey
