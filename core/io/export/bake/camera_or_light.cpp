#include "core/io/export/bake/camera_or_light.h"

#include <numbers>

#include "core/geometry/view.h"
#include "core/io/export/bake/mesh_prototype.h"
#include "core/io/export/bake/surface.h"
#include "core/present/lights.h"
#include "core/present/view/extent.h"
#include "core/present/view/orbit.h"

namespace covey {
namespace {

CameraOrLightSample eyeSampleOf(const AffineTransform& placement, float opening) {
    CameraOrLightSample eyeSample{Trs::of(View::through(placement, {}, {}).eye), opening};
    eyeSample.trs.scale = Vec3(1);
    return eyeSample;
}

}  // namespace

CameraOrLightSample eyeSampleOf(const AffineTransform& placement, const Camera& lens) {
    CameraOrLightSample eyeSample =
        eyeSampleOf(placement, lens.projection == Projection::Orthographic ? lens.height : lens.fieldOfView);
    eyeSample.focus = lens.focus;
    eyeSample.aperture = lens.aperture.value_or(0);
    return eyeSample;
}

CameraOrLightSample eyeSampleOf(const AffineTransform& placement, const Light& light) {
    CameraOrLightSample eyeSample = eyeSampleOf(placement, light.coneAngle);
    eyeSample.color = linearOf(light.color);
    // The viewport's lights do not fall off as a square. These agree with them at the range, where they give
    // half.
    eyeSample.intensity = std::numbers::pi_v<float> * light.intensity *
                          (light.type == LightType::Directional ? 1 : light.range * light.range / 2);
    return eyeSample;
}

CameraOrLight CameraOrLight::standInCamera(const DrawList& start) {
    const Vec2 size(start.scene().settings.aspect(), 1);
    Orbit orbit;
    orbit.frame(sceneExtent(start), size);
    return {Kind::Perspective, std::nullopt, eyeSampleOf(orbit.view(size).eye, orbit.lens)};
}

CameraOrLight CameraOrLight::standInLight() {
    const LightSample key = keyLight();
    return {Kind::Directional, std::nullopt, eyeSampleOf(key.eye, key.light)};
}

CameraOrLight::Kind CameraOrLight::kindOf(const Camera& camera) {
    return camera.projection == Projection::Orthographic ? Kind::Orthographic : Kind::Perspective;
}

CameraOrLight::Kind CameraOrLight::kindOf(const Light& light) {
    return std::array{Kind::Directional, Kind::Point, Kind::Spot}.at(std::size_t(light.type));
}

}  // namespace covey
