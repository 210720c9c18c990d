#include "core/sim/compile/linker.h"
#include "core/sim/conditions/chance/chance_fields.h"

namespace covey {

namespace {

class ChanceCondition : public Condition {
public:
    explicit ChanceCondition(const Linker& linker)
        : random_(linker.random("chance").of(linker.conditionPosition[0]).of(linker.conditionPosition[1])) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        const float inTick = batch.fields<when::Chance>().perSecond * batch.dt;
        for (Candidate& one : candidates)
            one.holds = random_.of(batch.index(one.member)).of(batch.tick).unit() < inTick;
    }

private:
    Random random_;
};

}  // namespace

std::unique_ptr<Condition> when::Chance::compile(Linker& linker) { return std::make_unique<ChanceCondition>(linker); }

}  // namespace covey
