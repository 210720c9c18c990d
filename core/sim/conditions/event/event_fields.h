#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct Event : ConditionBase {
    std::string event;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::Event::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Event>::kind("event", "Event", "An event was sent to it in the last tick.");
        fields.add(&Event::event, "event", "Event", "The name of the event.").names(TextKind::Event).headsItem();
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
