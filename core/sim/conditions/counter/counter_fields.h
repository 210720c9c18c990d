#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct Counter : ConditionBase {
    enum class Comparison : std::uint8_t { AtMost, Below, Equal, Above, AtLeast };
    std::string counter;
    Comparison is = Comparison::AtMost;
    double value = 0;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::Counter::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            DescriptorBuilder<Counter>::kind("counter", "Counter", "One of its counters compares so with a number.");
        fields.add(&Counter::counter, "counter", "Counter", "Which of its counters.")
            .names(TextKind::Counter)
            .headsItem();
        fields.choice(&Counter::is, "is", "Is", "How the counter stands to the value.",
                      {{"atMost", "At most"},
                       {"below", "Below"},
                       {"equal", "Equal to"},
                       {"above", "Above"},
                       {"atLeast", "At least"}});
        fields.add(&Counter::value, "value", "Value", "The number that it is compared with.").slider(0, 10);
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
