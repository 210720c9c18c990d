#include "core/formats/take/fixture.h"

#include <numbers>

#include "core/formats/take/role.h"
#include "core/formats/take/surface.h"
#include "core/geometry/view.h"
#include "core/present/extent.h"
#include "core/present/orbit.h"

namespace covey {
namespace {

Aim aimOf(const Placement& placement, float opening) {
    Aim aim{Stance::of(View::through(placement, {}, {}).eye), opening};
    aim.stance.scale = Vec3(1);
    return aim;
}

}  // namespace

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

Fixture Fixture::standInCamera(const DrawList& start) {
    const Vec2 size(aspect, 1);
    Orbit orbit;
    orbit.frame(sceneExtent(start), size);
    return {Kind::Perspective, std::nullopt, aimOf(orbit.view(size).eye, orbit.lens)};
}

Fixture Fixture::standInLight() {
    // As in Lights.qml.
    return {
        Kind::Directional, std::nullopt,
        aimOf(Placement::from({}, {-52, -20, 0}, Vec3(1)), Light{.color = Color::rgb(0xfff3e0), .intensity = 0.85F})};
}

Fixture::Kind Fixture::kindOf(const Camera& camera) {
    return camera.projection == Projection::Orthographic ? Kind::Orthographic : Kind::Perspective;
}

Fixture::Kind Fixture::kindOf(const Light& light) {
    return std::array{Kind::Directional, Kind::Point, Kind::Spot}.at(std::size_t(light.type));
}

}  // namespace covey
