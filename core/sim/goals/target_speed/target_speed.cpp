// Target speed: speeds up or slows down along the heading.

#include "core/sim/compile/linker.h"
#include "core/sim/goals/target_speed/target_speed_fields.h"
#include "core/sim/steering/response.h"

namespace covey {

namespace {

class TargetSpeedGoal : public Goal {
public:
    void push(const Batch& batch, BatchVectors& push) const override {
        pushEach(batch, push, [&](std::size_t member) {
            const float speed = batch.fields<TargetSpeed>(member).speed;
            // That blend never changes a speed.
            return batch.plan->blend == Blend::Direction ? Vec3(0)
                                                         : pushToward(batch, member, batch.heading(member), speed);
        });
    }
};

}  // namespace

std::unique_ptr<Goal> TargetSpeed::compile(Linker& /*linker*/) { return std::make_unique<TargetSpeedGoal>(); }

}  // namespace covey
