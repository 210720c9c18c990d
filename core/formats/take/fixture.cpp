#include "core/formats/take/fixture.h"

#include <numbers>
#include "core/formats/take/role.h"
#include "core/formats/take/surface.h"
#include "core/playback/extent.h"
#include "core/playback/orbit.h"

namespace covey {
namespace {

Aim aimOf(const Placement& placement, float opening) {
    Aim aim{Stance::of(View::through(placement, {}, {}).eye), opening};
    aim.stance.scale = Vec3(1);
    return aim;
}

Aim aimOf(const Placement& placement, const Camera& lens) {
    return aimOf(placement, lens.projection == Projection::Orthographic ? lens.height : lens.fieldOfView);
}

Aim aimOf(const Placement& placement, const Light& light) {
    Aim aim = aimOf(placement, light.coneAngle);
    aim.color = linearOf(light.color);
    // The stage's lights do not fall off as a square. These agree with them at the range, where they give half.
    aim.intensity = std::numbers::pi_v<float> * light.intensity *
                    (light.type == LightType::Directional ? 1 : light.range * light.range / 2);
    return aim;
}

}  // namespace

std::vector<Fixture> Fixture::allIn(const Frame& start) {
    const ResolvedScene& scene = start.scene();
    std::vector<Fixture> fixtures;
    if (!scene.camera) {
        const Vec2 size(aspect, 1);
        Orbit orbit;
        orbit.frame(sceneExtent(start), size);
        fixtures.push_back({Kind::Perspective, std::nullopt, aimOf(orbit.view(size).eye, orbit.lens)});
    }
    for (EntityIndex entity = 0; entity < scene.entities.size(); ++entity)
        if (const std::optional<Camera>& camera = scene.entities[entity]->camera)
            fixtures.insert(
                entity == scene.camera ? fixtures.begin() : fixtures.end(),
                {camera->projection == Projection::Orthographic ? Kind::Orthographic : Kind::Perspective, entity});
    constexpr std::array kindOfLight{Kind::Directional, Kind::Point, Kind::Spot};
    for (EntityIndex entity = 0; entity < scene.entities.size(); ++entity)
        if (const std::optional<Light>& light = scene.entities[entity]->light)
            fixtures.push_back({kindOfLight.at(std::size_t(light->type)), entity});
    // As in Lights.qml.
    if (fixtures.back().isCamera())
        fixtures.push_back({Kind::Directional, std::nullopt,
                            aimOf(Placement::from({}, {-52, -20, 0}, Vec3(1)),
                                  Light{.color = Color::rgb(0xfff3e0), .intensity = 0.85F})});
    return fixtures;
}

Aim Fixture::aimIn(const Frame& frame) const {
    if (!entity) return standIn;
    const ResolvedEntity& resolved = frame.plan().entity(*entity);
    if (isCamera()) return aimOf(frame.placeOf(*entity), resolved->camera.value_or(Camera{}));
    Aim aim = aimOf(frame.place(resolved.mount), resolved->light.value_or(Light{}));
    if (!frame.world().isOn(*entity, Switchable::Light)) aim.intensity = 0;
    return aim;
}

}  // namespace covey
