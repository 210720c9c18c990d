#include "app/stage/scenery.h"

#include "app/stage/qt_types.h"
#include "core/playback/frame.h"
#include "core/playback/view.h"

namespace covey {

Scenery::Scenery() {
    // QML deletes what a function returns, unless it has a parent.
    for (StageLight& light : lights_) light.setParent(this);
}

void Scenery::show(const Frame& frame) {
    const Settings& settings = frame.scene().settings;
    skyColor_ = toQt(settings.skyColor);
    horizonColor_ = toQt(settings.horizonColor);
    groundColor_ = toQt(settings.groundColor);
    hasGround_ = settings.ground;
    lightCount_ = 0;
    for (EntityIndex index = 0; index < frame.scene().entities.size(); ++index) {
        const ResolvedEntity& entity = frame.scene().entities[index];
        const std::optional<Light>& light = entity->light;
        if (!light || lightCount_ == maxLights) continue;
        const Placement rigid = View::through(frame.place(entity.mount), {}, {}).eye;
        StageLight& shown = lights_.at(lightCount_++);
        shown.type = int(light->type);
        shown.position = toQt(rigid.origin);
        shown.rotation = rotationOf(rigid);
        shown.color = toQt(light->color);
        shown.intensity = frame.world().isOn(index, Switchable::Light) ? light->intensity : 0;
        shown.range = light->range;
        shown.coneAngle = light->coneAngle;
        emit shown.changed();
    }
    emit changed();
}

}  // namespace covey
