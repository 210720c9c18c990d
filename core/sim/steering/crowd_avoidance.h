#pragma once

#include "core/sim/context/batch.h"

namespace covey {

/// Decides how a walker gives way to those about it: it sets the `aim` of its Walk, and all else that it learns from
/// them. `wanted` is the velocity that it would have alone, and is not zero. `seconds` have passed since it last
/// looked.
void giveWay(const Batch& batch, std::size_t member, Vec2 wanted, float seconds, Walk& walk);

}  // namespace covey
