#include "core/sim/compile/linker.h"
#include "core/sim/conditions/speed/speed_fields.h"

namespace covey {

namespace {

template <class Kind, class Compare>
class SpeedCondition : public Condition {
public:
    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        const float speed = batch.fields<Kind>().speed;
        for (Candidate& one : candidates) one.holds = Compare()(glm::length(batch.velocity(one.member)), speed);
    }
};

}  // namespace

std::unique_ptr<Condition> when::FasterThan::compile(Linker& /*linker*/) {
    return std::make_unique<SpeedCondition<FasterThan, std::greater<>>>();
}

std::unique_ptr<Condition> when::SlowerThan::compile(Linker& /*linker*/) {
    return std::make_unique<SpeedCondition<SlowerThan, std::less<>>>();
}

}  // namespace covey
