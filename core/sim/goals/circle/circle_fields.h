#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct Circle : GoalBase {
    std::string target;
    float radius = 5;
    float width = 0;
    bool clockwise = false;
    std::optional<float> speed;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

inline const TypeDescriptor& Circle::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            goalFields<Circle>("circle", "Circle", "Goes round a target, or mills about the middle of its own flock.");
        addCenter(fields, &Circle::target, "Its flock's middle");
        fields.add(&Circle::radius, "radius", "Radius", "Of the circle, on the level.")
            .unit("m")
            .limits(0.001)
            .slider(0.5, 40);
        fields.add(&Circle::width, "width", "Width", "Of the band about the circle in which any lane will do.")
            .unit("m")
            .limits(0)
            .slider(0, 20);
        fields.add(&Circle::clockwise, "clockwise", "Clockwise", "As it is seen from above, or in a side view.");
        fields.add(&Circle::speed, "speed", "Speed", "How fast it goes round.")
            .unit("m/s")
            .limits(0)
            .slider(0, 30)
            .noneMeans("Its cruise or max speed");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
