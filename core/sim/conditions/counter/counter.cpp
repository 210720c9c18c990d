#include "core/sim/compile/linker.h"
#include "core/sim/conditions/counter/counter_fields.h"

namespace covey {
namespace {

template <class Kind>
class ComparingCondition : public Condition {
public:
    explicit ComparingCondition(std::optional<NamedValue> value) : value_(value) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        for (Candidate& one : candidates)
            one.holds = value_ && compares(value_->of(batch, one.member), batch.fields<Kind>(one.member));
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        return value_ ? "it is " + inWords(value_->of(batch, one.member)) : "none is chosen";
    }

private:
    std::optional<NamedValue> value_;
};

}  // namespace

std::unique_ptr<Condition> when::Counter::compile(Linker& linker) const {
    const std::optional<std::size_t> position = linker.counter(counter);
    return std::make_unique<ComparingCondition<Counter>>(
        position ? std::optional(NamedValue(linker.flock().mind.counters[*position].column)) : std::nullopt);
}

std::unique_ptr<Condition> when::ValueIs::compile(Linker& linker) const {
    return std::make_unique<ComparingCondition<ValueIs>>(name.empty() ? std::nullopt
                                                                      : std::optional(NamedValue(linker, name)));
}

}  // namespace covey
