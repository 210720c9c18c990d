#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct Roost : GoalBase {
    std::string target;
    float radius = 20;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct Altitude : GoalBase {
    float height = 10;
    float leeway = 0;
    float undulation = 0;
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Goal> compile(Linker& linker);
};

inline const TypeDescriptor& Roost::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            goalFields<Roost>("roost", "Roost", "Roams freely over a round home range, and turns back from beyond it.");
        addCenter(fields, &Roost::target, "Start position");
        fields.add(&Roost::radius, "radius", "Radius", "The radius of the home range, measured horizontally.")
            .unit("m")
            .limits(0)
            .slider(1, 150);
        return fields.finish();
    }();
    return descriptor;
}

inline const TypeDescriptor& Altitude::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = goalFields<Altitude>(
            "altitude", "Altitude",
            "Keeps a height above the ground or obstacles. It does nothing if the agent is locked to XZ.");
        fields.add(&Altitude::height, "height", "Height", "The height that members try to keep.")
            .unit("m")
            .slider(0, 100);
        fields.add(&Altitude::leeway, "leeway", "Tolerance", "How far above or below the height a member may be.")
            .unit("m")
            .limits(0)
            .slider(0, 20);
        fields
            .add(&Altitude::undulation, "undulation", "Undulation",
                 "How far the height rises and falls from place to place, so that a flock swoops and ripples.")
            .unit("m")
            .limits(0)
            .slider(0, 30)
            .perMember(false)
            .constant();
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
