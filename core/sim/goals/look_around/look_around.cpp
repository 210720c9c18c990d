// Look around: sweeps a standing body to and fro along a sine. It adds no acceleration.

#include "core/sim/compile/linker.h"
#include "core/sim/goals/look_around/look_around_fields.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

/// Below this share of its top speed it stands still.
constexpr float standingShare = 0.05F;

struct Glance {
    PackedOptional<Vec3> ahead;  ///< Where it pointed as it came to stand. Nothing while it moves.
    float phase = 0;             ///< From 0 to 1.

    void listParts(auto& part) {
        part("ahead", ahead);
        part("phase", phase);
    }
};

class LookAroundGoal : public Goal {
public:
    LookAroundGoal(const LookAround& goal, Linker& linker) : glance_(linker.column<Glance>("glance " + goal.id)) {}

    void onInactive(const Batch& batch) const override {
        for (std::size_t member = 0; member < batch.count; ++member)
            if (batch.weights[member] == 0) batch.attribute(glance_, member) = {};
    }

    void push(const Batch& batch, BatchVectors& push) const override {
        pushEach(batch, push, [&](std::size_t member) {
            Glance& glance = batch.attribute(glance_, member);
            // A walker that is only held up still means to go on.
            const Vec3 velocity = batch.plan->isKeyframed ? batch.velocity(member) : batch.steeredVelocities()[member];
            if (glm::length(velocity) > standingShare * batch.limits->maxSpeed[member]) {
                glance = {};
                return Vec3(0);
            }
            const auto& goal = batch.fields<LookAround>(member);
            if (!glance.ahead) glance.ahead = batch.flock->poseIn(batch.flock->before, batch.first + member).z;
            glance.phase = glm::fract(glance.phase + batch.dt / goal.seconds);
            const SinCos turn = sinCosDegrees(goal.angle / 2 * sinCosDegrees(360 * glance.phase).sin);
            const Vec3 left = glm::cross(batch.parameters->agent.levelUp(), *glance.ahead);
            // Fast enough to keep up with the sine, and to turn back to its way as it sets off.
            requestFacing(batch, member, (*glance.ahead * turn.cos + left * turn.sin) * batch.weights[member],
                          std::max(4 * goal.angle / goal.seconds, 360.F));
            return Vec3(0);
        });
    }

    bool hasDestination() const override { return false; }

private:
    Column<Glance> glance_;
};

}  // namespace

std::unique_ptr<Goal> LookAround::compile(Linker& linker) const {
    linker.needFacing();
    return std::make_unique<LookAroundGoal>(*this, linker);
}

}  // namespace covey
