// Face: turns a body toward its target. It adds no acceleration, so other goals can move the body meanwhile.

#include "core/sim/compile/linker.h"
#include "core/sim/goals/face/face_fields.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/response.h"

namespace covey {

namespace {

class FaceGoal : public Goal {
public:
    explicit FaceGoal(std::size_t targetIndex) : targetIndex_(targetIndex) {}

    void push(const Batch& batch, BatchVectors& push) const override {
        pushEach(batch, push, [&](std::size_t member) {
            const auto& goal = batch.fields<Face>(member);
            if (const auto target = batch.context->nearest(targetIndex_, batch.position(member), batch.id(member),
                                                           goal.range.value_or(everywhere))) {
                const Vec3 toward = unitOr(flatOffset(batch, member, target->position), Vec3(0));
                requestFacing(batch, member, toward * batch.weights[member], goal.turnRate);
            }
            return Vec3(0);
        });
    }

    void drawGuide(const Guide& guide) const override { guide.target(targetIndex_, guide.fields<Face>().range); }
    bool hasDestination() const override { return false; }

private:
    std::size_t targetIndex_;
};

}  // namespace

std::unique_ptr<Goal> Face::compile(Linker& linker) const {
    linker.needFacing();
    return std::make_unique<FaceGoal>(linker.target(target));
}

}  // namespace covey
