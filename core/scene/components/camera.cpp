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
                 "Sets the view by a lens, in place of the field of view. The sensor spans the frame's width.")
            .unit("mm")
            .limits(1, 5000)
            .slider(12, 200)
            .noneMeans("Use field of view")
            .shownWhen("projection", {"perspective"});
        fields
            .add(&Camera::sensorWidth, "sensorWidth", "Sensor width",
                 "The width of the film back. It is used only with a focal length.")
            .unit("mm")
            .limits(1, 200)
            .slider(10, 70)
            .shownWhen("projection", {"perspective"});
        fields
            .add(&Camera::height, "height", "View height",
                 "How much of the world fits from the bottom of the picture to its top.")
            .unit("m")
            .limits(0.001)
            .slider(1, 100)
            .shownWhen("projection", {"orthographic"});
        fields
            .add(&Camera::follow, "follow", "Follow",
                 "The camera moves with the middle of this target, and keeps its starting offset.")
            .names(TextKind::Target)
            .noneMeans("Nothing")
            .effect(Effect::Live);
        fields.add(&Camera::lookAt, "lookAt", "Look at", "The camera turns to face the middle of this target.")
            .names(TextKind::Target)
            .noneMeans("Nothing")
            .effect(Effect::Live);
        fields.add(&Camera::lag, "lag", "Lag", "How long the camera takes to catch up with its target.")
            .unit("s")
            .limits(0, 1000)
            .slider(0, 3)
            .effect(Effect::Live);
        fields
            .add(&Camera::background, "background", "Background plate",
                 "An image to compose against. It shows in the editor's camera view, and is never exported.")
            .names(TextKind::Image)
            .noneMeans("None");
        fields.group("In pictures and video");
        fields
            .add(&Camera::shutter, "shutter", "Shutter angle",
                 "Sets the motion blur: 0 is none, 180 is usual for film, and 360 is a whole frame.")
            .unit("°")
            .limits(0, 360)
            .slider(0, 360);
        fields
            .add(&Camera::aperture, "aperture", "F-stop",
                 "Sets the depth of field, as on a full-frame camera. Lower numbers blur more.")
            .limits(0.01, 1000)
            .slider(0.1, 16)
            .noneMeans("No blur")
            .shownWhen("projection", {"perspective"});
        fields.add(&Camera::focus, "focus", "Focus distance", "The distance that is in focus, if there is an f-stop.")
            .unit("m")
            .limits(0.01)
            .slider(0.5, 100)
            .shownWhen("projection", {"perspective"});
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
