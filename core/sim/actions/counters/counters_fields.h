#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct CounterChange : ActionBase {
    std::string counter;
    double value = 1;
};

struct SetCounter : CounterChange {
    static const Table& table();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

struct AddToCounter : CounterChange {
    static const Table& table();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

}  // namespace act

template <class Kind>
Table counterTable(std::string_view type, std::string_view label, std::string_view help, std::string_view valueHelp) {
    auto fields = TableBuilder<Kind>::kind(type, label, help);
    fields.add(&act::CounterChange::counter, "counter", "Counter", "Which of its counters.").names(TextKind::Counter);
    fields.add(&act::CounterChange::value, "value", "Value", valueHelp).slider(-10, 10).headsItem();
    return fields.finish();
}

inline const Table& act::SetCounter::table() {
    static const Table table =
        counterTable<SetCounter>("setCounter", "Set counter", "Sets one of its counters.", "The counter's new value.");
    return table;
}

inline const Table& act::AddToCounter::table() {
    static const Table table = counterTable<AddToCounter>(
        "addToCounter", "Add to counter", "Adds to one of its counters.", "What is added; below 0, taken away.");
    return table;
}

}  // namespace covey
