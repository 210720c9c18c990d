#include "core/sim/compile/linker.h"
#include "core/sim/conditions/time_in_state/time_in_state_fields.h"

namespace covey {

namespace {

class TimeInStateCondition : public Condition {
public:
    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        const std::int64_t ticks = batch.context->plan().ticksIn(batch.fields<when::TimeInState>().seconds);
        for (Candidate& one : candidates)
            one.holds = batch.attribute(known(batch.plan->machine).column, one.member).ticks >= ticks;
    }
};

}  // namespace

std::unique_ptr<Condition> when::TimeInState::compile(Linker& /*linker*/) {
    return std::make_unique<TimeInStateCondition>();
}

}  // namespace covey
