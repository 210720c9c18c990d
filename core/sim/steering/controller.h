#pragma once

#include "core/sim/steering/goal.h"
#include "core/sim/steering/guide.h"

namespace covey {

/// Steers by the keys or the pointer, as a goal whose fields are the entity's controller.
class ControllerGoal : public Goal {
public:
    void push(const Batch& batch, BatchVectors& push) const override;
    void drawGuide(const Guide& guide) const override;
    bool hasDestination() const override { return false; }
};

}  // namespace covey
