#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct CounterChange : ActionBase {
    std::string counter;
    double value = 1;
};

struct SetCounter : CounterChange {
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

struct AddToCounter : CounterChange {
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

}  // namespace act

template <class Kind>
TypeDescriptor counterDescriptor(std::string_view type, std::string_view label, std::string_view help,
                                 std::string_view valueHelp) {
    auto fields = DescriptorBuilder<Kind>::kind(type, label, help);
    fields.add(&act::CounterChange::counter, "counter", "Counter", "The counter to change.").names(TextKind::Counter);
    fields.add(&act::CounterChange::value, "value", "Value", valueHelp).slider(-10, 10).headsItem();
    return fields.finish();
}

inline const TypeDescriptor& act::SetCounter::descriptor() {
    static const TypeDescriptor descriptor = counterDescriptor<SetCounter>(
        "setCounter", "Set counter", "Sets one of its counters.", "The counter's new value.");
    return descriptor;
}

inline const TypeDescriptor& act::AddToCounter::descriptor() {
    static const TypeDescriptor descriptor = counterDescriptor<AddToCounter>(
        "addToCounter", "Add to counter", "Adds to one of its counters.", "The amount to add. Below 0, it subtracts.");
    return descriptor;
}

}  // namespace covey
