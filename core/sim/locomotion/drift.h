// A member's drift is what a wind, a platform or a slope adds to its own velocity. Only exports go by it.

#pragma once

#include "core/sim/context/batch.h"

namespace covey {

class WindField;

/// How far the wind carries a member in this tick, which becomes its drift. `share` is the tick's seconds times its
/// share of the wind, by axis.
Vec3 carryByWind(const Batch& batch, std::size_t member, Vec3 share);
/// Once they have moved: where a wall, the ground or a perch has held one that drifts, its drift is what was left.
void correctDrift(const Batch& batch);
/// Gives new members that of the wind.
void startDrift(WorldState& world, const WindField& windField);

}  // namespace covey
