#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct Draft : GoalBase {
    float spacing = 2.5F;
    float angle = 70;
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Goal> compile(Linker& linker);
};

inline const TypeDescriptor& Draft::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = goalFields<Draft>(
            "draft", "V formation",
            "Flies off the wingtip of the member ahead, as geese do. A V forms behind whoever is in front.");
        fields.add(&Draft::spacing, "spacing", "Spacing", "The distance between members along an arm of the V.")
            .unit("m")
            .limits(0.001, 1e6)
            .slider(0.5, 8);
        fields.add(&Draft::angle, "angle", "Angle", "The angle between the two arms of the V.")
            .unit("°")
            .limits(10, 140)
            .slider(10, 140);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
