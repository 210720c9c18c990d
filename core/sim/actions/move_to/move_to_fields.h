#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct MoveTo : ActionBase {
    Vec3 offset{0};
    Vec3 rotation{0};
    float seconds = 0.6F;

    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Action> compile(Linker& linker);
};

}  // namespace act

inline const TypeDescriptor& act::MoveTo::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<MoveTo>::kind(
            "moveTo", "Move to",
            "Slides and turns an entity that has no agent, such as a door or a lift, with its children.");
        fields.add(&MoveTo::offset, "offset", "Offset", "Where the entity goes, from its start and along its own axes.")
            .unit("m")
            .limits(-1e6, 1e6);
        fields.add(&MoveTo::rotation, "rotation", "Rotation", "This is added to the entity's starting rotation.")
            .unit("°");
        fields.add(&MoveTo::seconds, "seconds", "Duration", "How long the move takes.")
            .unit("s")
            .limits(0, 1e5)
            .slider(0, 5)
            .headsItem();
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
