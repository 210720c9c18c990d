#pragma once

#include "core/sim/compile/linker.h"

namespace covey {

/// Gives the flock in hand its take, if it is locked or the Plan's loop has one for it.
void linkTake(Linker& linker, FlockPlan& flock);
/// For a flock with a take, once its mind is compiled.
void compileReplay(Linker& linker, FlockPlan& flock);
/// Finds the takes that nothing watches, once all that can react to a flock is compiled.
void findUnwatchedTakes(Plan& plan);

}  // namespace covey
