#include "core/scene/components/camera.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Camera::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Camera> fields(
            "camera", "Camera", "The player looks through the scene's first camera, along its own -Z.", Effect::Visual);
        fields.choice(&Camera::projection, "projection", "Projection",
                      "Orthographic keeps far things their size, for a flat look.",
                      {{"perspective", "Perspective"}, {"orthographic", "Orthographic"}});
        fields
            .add(&Camera::fieldOfView, "fieldOfView", "Field of view",
                 "The angle from the bottom of the picture to its top.")
            .unit("°")
            .limits(1, 170)
            .slider(10, 120)
            .shownWhen("projection", {"perspective"});
        fields
            .add(&Camera::height, "height", "Height",
                 "How much of the world fits from the bottom of the picture to its top.")
            .unit("m")
            .limits(0.001)
            .slider(1, 100)
            .shownWhen("projection", {"orthographic"});
        fields
            .add(&Camera::follow, "follow", "Follow",
                 "It keeps the offset that it starts with from the middle of this target's members.")
            .names(TextKind::Target)
            .noneMeans("Nothing")
            .effect(Effect::Live);
        fields.add(&Camera::lookAt, "lookAt", "Look at", "It turns to face the middle of this target's members.")
            .names(TextKind::Target)
            .noneMeans("Nothing")
            .effect(Effect::Live);
        fields.add(&Camera::lag, "lag", "Lag", "How long it takes to catch up with what it follows or looks at.")
            .unit("s")
            .limits(0, 1000)
            .slider(0, 3)
            .effect(Effect::Live);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
