#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct TimeInState : ConditionBase {
    float seconds = 1;
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Condition> compile(Linker& linker);
};

}  // namespace when

inline const TypeDescriptor& when::TimeInState::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<TimeInState>::kind("timeInState", "Time in state",
                                                           "The member has been in its state for this long.");
        fields.add(&TimeInState::seconds, "seconds", "Time", "How long the member must have been in the state.")
            .unit("s")
            .limits(0, 1e5)
            .slider(0, 10)
            .headsItem();
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
