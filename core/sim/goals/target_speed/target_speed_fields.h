#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct TargetSpeed : GoalBase {
    float speed = 2;
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Goal> compile(Linker& linker);
};

inline const TypeDescriptor& TargetSpeed::descriptor() {
    static const TypeDescriptor descriptor =
        speedGoalFields<TargetSpeed>("targetSpeed", "Target speed", "Speeds up or slows down, without turning.")
            .finish();
    return descriptor;
}

}  // namespace covey
