#include "core/sim/actions/move_to/move_to_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {
namespace {

class MoveToAction : public Action {
public:
    void apply(const Batch& batch, Decision& decision) const override {
        const auto& fields = batch.fields<act::MoveTo>(decision.member);
        Slide& slide = batch.attribute(known(batch.plan->columns.slide), decision.member);
        slide = {{slide.between(slide.positions), fields.offset},
                 {slide.between(slide.rotations), fields.rotation},
                 std::int32_t(batch.context->plan().ticksIn(fields.seconds))};
    }
};

}  // namespace

std::unique_ptr<Action> act::MoveTo::compile(Linker& linker) {
    if (linker.flock().hasBodies) return nullptr;
    linker.columns().slide = linker.column<Slide>("slide");
    return std::make_unique<MoveToAction>();
}

}  // namespace covey
