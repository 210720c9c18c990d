#pragma once

#include <optional>
#include <vector>
#include "core/sim/batch.h"

namespace covey {

/// The member that met a transition's conditions.
struct Other {
    MemberId id;
    Vec3 position{0};
};

/// A member of a batch that an action has just pushed.
struct Throw {
    std::size_t member = 0;
    Vec3 velocity{0};
};

/// One member, as it decides.
struct Decision {
    const Batch* batch = nullptr;
    const MachinePlan* machine = nullptr;
    std::vector<Throw>* throws = nullptr;
    std::size_t member = 0;
    std::optional<Other> other;
    bool isLeaving = false;

    /// Also sets `other`, if the condition holds of one and none has yet.
    bool holds(const ConditionPlan& condition);
    void carryOut(const ActionPlan& action);
};

/// Lets each member take the first of its state's transitions that holds. One a tick at most, so no cycle can hang.
void decide(const Batch& batch, const MachinePlan& machine, std::vector<Throw>& throws);

}  // namespace covey
