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
        addCenter(fields, &Circle::target, "Flock's center");
        fields.add(&Circle::radius, "radius", "Radius", "The radius of the circle, measured horizontally.")
            .unit("m")
            .limits(0.001)
            .slider(0.5, 40);
        fields
            .add(&Circle::width, "width", "Band width",
                 "Members may go anywhere in a band this wide around the circle.")
            .unit("m")
            .limits(0)
            .slider(0, 20);
        fields.add(&Circle::clockwise, "clockwise", "Clockwise",
                   "Circles clockwise, as seen from above or in a side view.");
        fields
            .add(&Circle::speed, "speed", "Speed",
                 "How fast members go round. If empty, it is their cruise speed, or else their max speed.")
            .unit("m/s")
            .limits(0)
            .slider(0, 30)
            .noneMeans("Automatic");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
