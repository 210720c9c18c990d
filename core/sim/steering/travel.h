#pragma once

#include "core/sim/batch.h"

namespace covey {

class Surroundings;

// The pushes of goals that lead somewhere.

void pushToTarget(const Batch& batch, const SeekPlan& goal, const Surroundings& surroundings, BatchVectors& push);
void pushAlongRoute(const Batch& batch, const FollowPlan& goal, const Surroundings& surroundings, BatchVectors& push);

}  // namespace covey
