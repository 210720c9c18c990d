#pragma once

#include "core/sim/batch.h"

namespace covey {

/// Toward its spot, for one that is coming in.
void pushFor(const Batch& batch, const LandPlan& goal, BatchVectors& push);

/// After the motion: brings those that are close down on their spots, holds them there, and sends them off again.
/// `batch.weights` are the goal's.
void workLanding(const Batch& batch, const LandPlan& goal);

/// After `orient`: those that sit turn level.
void sitLevel(const Batch& batch, const LandPlan& goal);

}  // namespace covey
