#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct TargetState : AboutTarget {
    std::string state;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::TargetState::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            DescriptorBuilder<TargetState>::kind("targetState", "Target's state", "The target is in a state.");
        addTarget(fields);
        fields.add(&TargetState::state, "state", "State", "The state that the target is in.")
            .names(TextKind::AnyonesState)
            .headsItem();
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
