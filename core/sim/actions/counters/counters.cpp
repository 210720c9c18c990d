#include "core/sim/actions/counters/counters_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

template <class Kind>
class CounterAction : public Action {
public:
    explicit CounterAction(std::size_t counter) : counter_(counter) {}

    void apply(const Batch& batch, Decision& decision) const override {
        const CounterPlan& counter = batch.plan->mind.counters[counter_];
        double& count = batch.attribute(counter.column, decision.member);
        const double value = batch.fields<Kind>(decision.member).value;
        count = counter.limited(std::is_same_v<Kind, act::SetCounter> ? value : toNineDecimals(count + value),
                                known((*batch.entity)->stateMachine).counters[counter_], batch.flock->now,
                                batch.first + decision.member);
    }

private:
    std::size_t counter_;  ///< In the machine's list.
};

}  // namespace

std::unique_ptr<Action> act::SetCounter::compile(Linker& linker) const {
    const std::optional<std::size_t> position = linker.counter(counter);
    return position ? std::make_unique<CounterAction<SetCounter>>(*position) : nullptr;
}

std::unique_ptr<Action> act::AddToCounter::compile(Linker& linker) const {
    const std::optional<std::size_t> position = linker.counter(counter);
    return position ? std::make_unique<CounterAction<AddToCounter>>(*position) : nullptr;
}

}  // namespace covey
