#pragma once

#include "core/sim/flock.h"
#include "core/sim/plan.h"

namespace covey {

/// A flock at its start.
Flock spawn(const Plan& plan, const FlockPlan& flock);

/// Sets what goals remember to what it is at the start.
void forgetGoals(const FlockPlan& flock, Members& members);

}  // namespace covey
