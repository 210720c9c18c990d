#pragma once

#include "core/sim/loop/loop_recording.h"

namespace covey {

/// A flock's closed tracks, as a take that repeats. Bodies are turned and banked to suit their new ways.
std::shared_ptr<const Take> makeLoopTake(const LoopRecording& recording, const RecordedFlock& flock,
                                         const ResolvedEntity& entity);

}  // namespace covey
