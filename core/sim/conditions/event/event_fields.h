#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct Event : ConditionBase {
    std::string event;
    std::optional<double> atLeast;
    std::optional<double> atMost;

    bool accepts(double value) const { return value >= atLeast.value_or(value) && value <= atMost.value_or(value); }
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::Event::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Event>::kind(
            "event", "Event", "The member receives an event. Number fields can then use its value as $eventValue.");
        fields.add(&Event::event, "event", "Event", "The name of the event.").names(TextKind::Event).headsItem();
        fields.add(&Event::atLeast, "atLeast", "Value at least", "An event with a lower value does not count.")
            .slider(0, 10)
            .noneMeans("Any");
        fields.add(&Event::atMost, "atMost", "Value at most", "An event with a higher value does not count.")
            .slider(0, 10)
            .noneMeans("Any");
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
