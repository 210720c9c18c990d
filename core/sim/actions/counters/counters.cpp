#include "core/sim/actions/counters/counters_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

class SetCounterAction : public Action {
public:
    explicit SetCounterAction(Column<float> column) : column_(column) {}

    void apply(const Batch& batch, Decision& decision) const override {
        batch.attribute(column_, decision.member) = batch.fields<act::SetCounter>().value;
    }

private:
    Column<float> column_;
};

class AddToCounterAction : public Action {
public:
    explicit AddToCounterAction(Column<float> column) : column_(column) {}

    void apply(const Batch& batch, Decision& decision) const override {
        float& count = batch.attribute(column_, decision.member);
        count =
            std::clamp(count + batch.fields<act::AddToCounter>().value, float(-largestNumber), float(largestNumber));
    }

private:
    Column<float> column_;
};

}  // namespace

std::unique_ptr<Action> act::SetCounter::compile(Linker& linker) const {
    const std::optional<Column<float>> column = linker.counter(counter);
    return column ? std::make_unique<SetCounterAction>(*column) : nullptr;
}

std::unique_ptr<Action> act::AddToCounter::compile(Linker& linker) const {
    const std::optional<Column<float>> column = linker.counter(counter);
    return column ? std::make_unique<AddToCounterAction>(*column) : nullptr;
}

}  // namespace covey
