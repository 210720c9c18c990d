#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct Form : GoalBase {
    std::string target;
    std::optional<float> by;
    float sway = 1;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

inline const TypeDescriptor& Form::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = goalFields<Form>("form", "Form shape",
                                       "Each member takes a place of its own in a shape, and hovers there. A weight of "
                                       "1 overrules all goals but those that flee.");
        fields
            .add(&Form::target, "target", "Shape",
                 "The entity to form. Its text, path, volume, obstacle or model is used, in that order of preference.")
            .names(TextKind::Entity);
        fields
            .add(&Form::by, "by", "Arrival time",
                 "Members follow their other goals for as long as they can, and are in place by this time.")
            .unit("s")
            .limits(0, 1e6)
            .slider(0, 30)
            .perMember(false)
            .noneMeans("As soon as possible");
        fields.add(&Form::sway, "sway", "Sway", "How far a member drifts about its place, in body radii.")
            .limits(0, 1000)
            .slider(0, 5);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
