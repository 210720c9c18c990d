#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct Counter : Comparing {
    std::string counter;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

struct ValueIs : Comparing {
    std::string name;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::Counter::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Counter>::kind("counter", "Counter",
                                                       "Compares one of the member's counters with a number.");
        fields.add(&Counter::counter, "counter", "Counter", "The counter to compare.")
            .names(TextKind::Counter)
            .headsItem();
        return comparing(fields);
    }();
    return descriptor;
}

inline const TypeDescriptor& when::ValueIs::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<ValueIs>::kind("value", "Value",
                                                       "Compares a counter, a fact or a property with a number.");
        fields.add(&ValueIs::name, "name", "Variable", "The counter, fact or property to compare.")
            .names(TextKind::Value)
            .headsItem();
        return comparing(fields);
    }();
    return descriptor;
}

}  // namespace covey
