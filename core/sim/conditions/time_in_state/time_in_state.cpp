#include <fmt/format.h>

#include "core/sim/compile/linker.h"
#include "core/sim/conditions/time_in_state/time_in_state_fields.h"

namespace covey {

namespace {

class TimeInStateCondition : public Condition {
public:
    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        const auto ticksOf = [&](const when::TimeInState& fields) {
            return batch.context->plan().ticksIn(fields.seconds);
        };
        const std::int64_t shared = ticksOf(batch.fields<when::TimeInState>());
        for (Candidate& one : candidates)
            one.holds = batch.plan->machine &&
                        batch.attribute(known(batch.plan->machine).column, one.member).ticks >=
                            (batch.bindings ? ticksOf(batch.fields<when::TimeInState>(one.member)) : shared);
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        return fmt::format("{:.2f} s so far",
                           float(batch.attribute(known(batch.plan->machine).column, one.member).ticks) * batch.dt);
    }
};

}  // namespace

std::unique_ptr<Condition> when::TimeInState::compile(Linker& /*linker*/) {
    return std::make_unique<TimeInStateCondition>();
}

}  // namespace covey
