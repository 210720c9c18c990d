#include "core/sim/compile/linker.h"
#include "core/sim/conditions/counter/counter_fields.h"

namespace covey {

namespace {

class CounterCondition : public Condition {
public:
    CounterCondition(const when::Counter& fields, Linker& linker) : column_(linker.counter(fields.counter)) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        using enum when::Counter::Comparison;
        const auto& fields = batch.fields<when::Counter>();
        const auto compares = [&](double count) {
            if (count == fields.value) return fields.is != Below && fields.is != Above;
            return count < fields.value ? fields.is == Below || fields.is == AtMost
                                        : fields.is == Above || fields.is == AtLeast;
        };
        for (Candidate& one : candidates) one.holds = column_ && compares(batch.attribute(*column_, one.member));
    }

private:
    std::optional<Column<double>> column_;
};

}  // namespace

std::unique_ptr<Condition> when::Counter::compile(Linker& linker) const {
    return std::make_unique<CounterCondition>(*this, linker);
}

}  // namespace covey
