#include "core/sim/actions/counters/counters_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

class SetCounterAction : public Action {
public:
    explicit SetCounterAction(Column<double> column) : column_(column) {}

    void apply(const Batch& batch, Decision& decision) const override {
        batch.attribute(column_, decision.member) = batch.fields<act::SetCounter>().value;
    }

private:
    Column<double> column_;
};

class AddToCounterAction : public Action {
public:
    explicit AddToCounterAction(Column<double> column) : column_(column) {}

    void apply(const Batch& batch, Decision& decision) const override {
        // To nine decimals, so that ten times 0.1 is 1.
        constexpr double stepsInOne = 1e9;
        double& count = batch.attribute(column_, decision.member);
        count = std::round(std::clamp(count + batch.fields<act::AddToCounter>().value, -largestNumber, largestNumber) *
                           stepsInOne) /
                stepsInOne;
    }

private:
    Column<double> column_;
};

}  // namespace

std::unique_ptr<Action> act::SetCounter::compile(Linker& linker) const {
    const std::optional<Column<double>> column = linker.counter(counter);
    return column ? std::make_unique<SetCounterAction>(*column) : nullptr;
}

std::unique_ptr<Action> act::AddToCounter::compile(Linker& linker) const {
    const std::optional<Column<double>> column = linker.counter(counter);
    return column ? std::make_unique<AddToCounterAction>(*column) : nullptr;
}

}  // namespace covey
