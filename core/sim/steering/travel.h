#pragma once

#include "core/sim/batch.h"

namespace covey {

// The push of each kind of goal that needs no sums over neighbors.

void pushFor(const Batch& batch, const PursuitPlan& goal, BatchVectors& push);
void pushFor(const Batch& batch, const WanderPlan& goal, BatchVectors& push);
void pushFor(const Batch& batch, const TargetSpeed* goal, BatchVectors& push);
void pushFor(const Batch& batch, const Controller* goal, BatchVectors& push);
void pushFor(const Batch& batch, const FollowPlan& goal, BatchVectors& push);
void pushFor(const Batch& batch, const StayPlan& goal, BatchVectors& push);
void pushFor(const Batch& batch, const AvoidObstacles* goal, BatchVectors& push);
void pushFor(const Batch& batch, const AvoidAgentsPlan& goal, BatchVectors& push);

void pushFor(const Batch& batch, const NavigatePlan& goal, BatchVectors& push);

/// To come to rest, relative to a point that moves at `drift`, `shortBy` from it. It goes no faster than `speed`.
Vec3 pushToRest(const Batch& batch, std::size_t member, Vec3 offset, Vec3 drift, float shortBy, float seconds,
                float speed = everywhere);

}  // namespace covey
