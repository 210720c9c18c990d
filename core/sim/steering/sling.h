#pragma once

#include "core/sim/batch.h"

namespace covey {

/// Holds each member at its start or where it is pulled to, launches it when it is let go, and brings it back.
void workSling(const Batch& batch, const SlingPlan& sling);

}  // namespace covey
