#include "app/render/scenery.h"

#include "app/render/qt_types.h"
#include "core/geometry/view.h"
#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

Scenery::Scenery() {
    // QML deletes what a function returns, unless it has a parent.
    for (RenderLight& light : lights_) light.setParent(this);
}

void Scenery::show(const DrawList& list) {
    const Settings& settings = list.parameters.settings();
    skyColor_ = toQt(settings.skyColor);
    horizonColor_ = toQt(settings.horizonColor);
    groundColor_ = toQt(settings.groundColor);
    hasGround_ = settings.ground;
    lightCount_ = 0;
    for (const auto& [entity, light, eye] : list.lights) {
        if (lightCount_ == maxLights) break;
        RenderLight& shown = lights_.at(lightCount_++);
        shown.type = int(light.type);
        shown.position = toQt(eye.origin);
        shown.rotation = rotationOf(eye);
        shown.color = toQt(light.color);
        shown.intensity = light.intensity;
        shown.range = light.range;
        shown.coneAngle = light.coneAngle;
        emit shown.changed();
    }
    emit changed();
}

}  // namespace covey
