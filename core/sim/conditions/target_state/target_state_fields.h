#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct TargetState : AboutTarget {
    std::string state;
    static const Table& table();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const Table& when::TargetState::table() {
    static const Table table = [] {
        auto fields = TableBuilder<TargetState>::kind("targetState", "Target's state", "The target is in a state.");
        addTarget(fields);
        fields.add(&TargetState::state, "state", "State", "The state that the target is in.")
            .names(TextKind::AnyonesState)
            .headsItem();
        return negatable(fields);
    }();
    return table;
}

}  // namespace covey
