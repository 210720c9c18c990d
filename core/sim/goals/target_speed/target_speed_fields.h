#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct TargetSpeed : GoalBase {
    float speed = 2;
    static const Table& table();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

inline const Table& TargetSpeed::table() {
    static const Table table =
        speedGoalFields<TargetSpeed>("targetSpeed", "Target speed", "Speeds up or slows down, without turning.")
            .finish();
    return table;
}

}  // namespace covey
