#include "core/sim/actions/push/push_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

class PushAction : public Action {
public:
    explicit PushAction(std::optional<std::size_t> targetIndex) : targetIndex_(targetIndex) {}

    void apply(const Batch& batch, Decision& decision) const override {
        const auto& fields = batch.fields<act::Push>(decision.member);
        const std::size_t member = decision.member;
        const Vec3 position = batch.position(member);
        Vec3 source = decision.other.value_or(Other{{}, position}).position;
        if (targetIndex_)
            source =
                batch.context->nearest(*targetIndex_, position, batch.id(member)).value_or(QueryHit{position}).position;
        const Vec3 away = unitOr((position - source) * batch.parameters->agent.freeAxes(), -batch.heading(member));

        Throw& thrown = batch.attribute(known(batch.plan->columns.thrown), member);
        if (thrown.ticksLeft == 0) thrown.speedBefore = glm::length(batch.velocity(member));
        thrown.ticksLeft = std::int32_t(std::max<std::int64_t>(batch.context->plan().ticksIn(fields.seconds), 1));
        thrown.spin = fields.spin * batch.dt;
        thrown.launch = away * (fields.distance / (float(thrown.ticksLeft) * batch.dt));
        batch.report(member, "push");
    }

private:
    std::optional<std::size_t> targetIndex_;
};

}  // namespace

std::unique_ptr<Action> act::Push::compile(Linker& linker) const {
    if (!linker.flock().hasBodies) return nullptr;
    linker.columns().thrown = linker.column<Throw>("thrown");
    return std::make_unique<PushAction>(linker.targetIfAny(target));
}

}  // namespace covey
