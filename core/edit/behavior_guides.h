#pragma once

#include "core/edit/sketch.h"
#include "core/playback/frame.h"
#include "core/playback/view.h"

namespace covey {

/// Draws what one member perceives and wants: its neighborhoods, its targets and paths, how far ahead it looks, and the
/// distances, views and volumes that would take it out of its state.
void drawBehavior(const Frame& frame, const View& view, std::size_t flock, std::size_t slot, Sketch& sketch);

}  // namespace covey
