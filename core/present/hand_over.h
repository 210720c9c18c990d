#pragma once

#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// Late in a round of a loop, blends a set's clips, colors and sizes toward those that the next round has for it, so
/// that they are the same at the seam. `frame` has a next round.
void handOver(const Frame& frame, const InstanceSet& next, InstanceSet& set);

}  // namespace covey
