#pragma once

#include <span>
#include "core/sim/states/decide.h"

namespace covey {

// `column` is the machine's thrown column.

/// Replaces the motion of those that are in flight from a push.
void flyThrown(const Batch& batch, std::size_t column, std::span<const Throw> throws);
/// Replaces their headings, and counts the tick off their flight.
void spinThrown(const Batch& batch, std::size_t column);

}  // namespace covey
