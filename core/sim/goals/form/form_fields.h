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
        auto fields = goalFields<Form>("form", "Form",
                                       "Each member takes a place of its own in a shape, and hovers there. A weight of "
                                       "1 overrules all goals but those that flee.");
        fields
            .add(&Form::target, "target", "Shape",
                 "An entity with a text, a path, a volume, an obstacle or a model. The first of these that it has "
                 "counts.")
            .names(TextKind::Entity);
        fields
            .add(&Form::by, "by", "By",
                 "They keep to their other goals for as long as they can, and are there by then.")
            .unit("s")
            .limits(0, 1e6)
            .slider(0, 30)
            .perMember(false)
            .noneMeans("As soon as they can");
        fields.add(&Form::sway, "sway", "Sway", "How far one that hovers drifts about its place, in its own radii.")
            .limits(0, 1000)
            .slider(0, 5);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
