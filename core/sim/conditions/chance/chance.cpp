#include "core/sim/compile/linker.h"
#include "core/sim/conditions/chance/chance_fields.h"

namespace covey {

namespace {

class ChanceCondition : public Condition {
public:
    explicit ChanceCondition(const Linker& linker)
        : random_(linker.random("chance").of(linker.conditionPosition[0]).of(linker.conditionPosition[1])) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        for (Candidate& one : candidates)
            one.holds = random_.of(batch.index(one.member)).of(batch.tick).unit() <
                        batch.fields<when::Chance>(one.member).perSecond * batch.dt;
    }

    std::string explain(const Batch& /*batch*/, const Candidate& one) const override {
        return one.holds ? "it has come up" : "it has not come up in this tick";
    }

private:
    Random random_;
};

}  // namespace

std::unique_ptr<Condition> when::Chance::compile(Linker& linker) { return std::make_unique<ChanceCondition>(linker); }

}  // namespace covey
