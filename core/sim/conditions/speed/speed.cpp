#include <fmt/format.h>

#include "core/sim/compile/linker.h"
#include "core/sim/conditions/speed/speed_fields.h"

namespace covey {

namespace {

template <class Kind, class Compare>
class SpeedCondition : public Condition {
public:
    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        for (Candidate& one : candidates)
            one.holds = Compare()(glm::length(batch.velocity(one.member)), batch.fields<Kind>(one.member).speed);
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        return fmt::format("it goes at {:.2f} m/s", glm::length(batch.velocity(one.member)));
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
