#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct Wander : GoalBase {
    float speed = 2;
    float turnRate = 120;
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Goal> compile(Linker& linker);
};

inline const TypeDescriptor& Wander::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = speedGoalFields<Wander>("wander", "Wander", "Roams, turning this way and that.");
        fields.add(&Wander::turnRate, "turnRate", "Turn rate", "The fastest that a member turns while wandering.")
            .unit("°/s")
            .limits(0, 3600)
            .slider(0, 360);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
