#include "core/sim/actions/blink/blink_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

class BlinkAction : public Action {
public:
    void apply(const Batch& batch, Decision& decision) const override {
        batch.attribute(known(batch.plan->columns.blink), decision.member) =
            std::int32_t(batch.context->plan().ticksIn(batch.fields<act::Blink>(decision.member).seconds));
    }
};

}  // namespace

std::unique_ptr<Action> act::Blink::compile(Linker& linker) {
    linker.columns().blink = linker.column<std::int32_t>("blink");
    return std::make_unique<BlinkAction>();
}

}  // namespace covey
