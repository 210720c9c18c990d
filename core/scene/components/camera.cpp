#include "core/scene/components/camera.h"

#include <glm/trigonometric.hpp>

#include "core/base/math/trig.h"
#include "core/schema/fields/descriptor_builder.h"

namespace covey {

float Camera::halfHeight(float aspect) const {
    if (focalLength) return sensorWidth / (2 * *focalLength * aspect);
    const SinCos half = sinCosDegrees(fieldOfView / 2.0);
    return half.sin / half.cos;
}

Camera Camera::withFieldOfView(float aspect) const {
    Camera lens = *this;
    if (focalLength) lens.fieldOfView = 2 * glm::degrees(std::atan(halfHeight(aspect)));
    lens.focalLength.reset();
    return lens;
}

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
            .add(&Camera::focalLength, "focalLength", "Focal length",
                 "A lens, in place of the field of view. The sensor spans the width of the scene's frame.")
            .unit("mm")
            .limits(1, 5000)
            .slider(12, 200)
            .noneMeans("By the field of view")
            .shownWhen("projection", {"perspective"});
        fields.add(&Camera::sensorWidth, "sensorWidth", "Sensor width", "It counts only with a focal length.")
            .unit("mm")
            .limits(1, 200)
            .slider(10, 70)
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
        fields
            .add(&Camera::background, "background", "Picture behind",
                 "A plate to compose against. It is fitted into the frame of the editor's camera view, and is in no "
                 "export.")
            .names(TextKind::Image)
            .noneMeans("None");
        fields.group("In pictures and video");
        fields
            .add(&Camera::shutter, "shutter", "Shutter",
                 "Motion blur. 360 keeps the shutter open for a whole frame, film uses 180, and 0 is no blur.")
            .unit("°")
            .limits(0, 360)
            .slider(0, 360);
        fields
            .add(&Camera::aperture, "aperture", "Aperture",
                 "The f-number of a full-frame camera. The lower it is, the more is out of focus.")
            .limits(0.01, 1000)
            .slider(0.1, 16)
            .noneMeans("All is sharp")
            .shownWhen("projection", {"perspective"});
        fields
            .add(&Camera::focus, "focus", "Focus distance", "How far ahead things are sharp, if there is an aperture.")
            .unit("m")
            .limits(0.01)
            .slider(0.5, 100)
            .shownWhen("projection", {"perspective"});
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
