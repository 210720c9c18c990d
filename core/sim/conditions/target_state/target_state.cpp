#include <fmt/format.h>

#include "core/sim/compile/linker.h"
#include "core/sim/conditions/target_state/target_state_fields.h"
#include "core/sim/context/tick_context.h"

namespace covey {

namespace {

class TargetStateCondition : public Condition {
public:
    TargetStateCondition(const when::TargetState& fields, Linker& linker)
        : targetIndex_(linker.targetIfAny(fields.target)), state_(keyOf(fields.state)) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        for (Candidate& one : candidates) {
            const std::optional<QueryHit> seen = findOther(batch, targetIndex_, one);
            const StatePlan* state = seen ? batch.context->stateOf(*seen) : nullptr;
            one.holds = state != nullptr && state->key == state_;
        }
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        Candidate again{one.member};
        const std::optional<QueryHit> seen = findOther(batch, targetIndex_, again);
        if (!seen) return "there is no such target now";
        const StatePlan* state = batch.context->stateOf(*seen);
        return nameOf(batch.context->world(), seen->id) +
               (state ? fmt::format(" is in “{}”", state->id) : " has no states");
    }

private:
    std::optional<std::size_t> targetIndex_;
    std::uint64_t state_;
};

}  // namespace

std::unique_ptr<Condition> when::TargetState::compile(Linker& linker) const {
    return std::make_unique<TargetStateCondition>(*this, linker);
}

}  // namespace covey
