#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct LookAround : GoalBase {
    LookAround() { onlyTurns = true; }
    float angle = 140;
    float seconds = 4;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

inline const TypeDescriptor& LookAround::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = goalFields<LookAround>("lookAround", "Look around",
                                             "Turns to the left and the right whenever it stands still.");
        fields.add(&LookAround::angle, "angle", "Angle", "The full angle of the sweep from left to right.")
            .unit("°")
            .limits(0, 360)
            .slider(0, 360);
        fields.add(&LookAround::seconds, "seconds", "Sweep time", "How long it takes to look both ways and come back.")
            .unit("s")
            .limits(0.1, 1e4)
            .slider(1, 10);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
