#pragma once

#include "core/sim/loop/loop_recording.h"

namespace covey {

/// Chooses for each track the recorded moment at which it is most nearly as it began, and stretches it so that the loop
/// ends there. That keeps it on its own way, so it is the gentlest part of closing it. Those who flock together get the
/// same moment, and only those who each go round a circuit get their own.
void retime(LoopRecording& recording);

}  // namespace covey
