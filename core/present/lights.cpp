#include "core/present/lights.h"

#include "core/base/color_space.h"
#include "core/present/atmosphere.h"

namespace covey {
namespace {

bool isDirectional(const LightSample& sample) { return sample.light.type == LightType::Directional; }

}  // namespace

LightSample keyLight() {
    return {.light = {.color = Color::rgb(0xfff3e0), .intensity = 0.85F},
            .eye = AffineTransform::from({}, {-52, -20, 0}, Vec3(1))};
}

LightSample sunOf(const DrawList& list) {
    const auto found = std::ranges::find_if(list.lights, isDirectional);
    return found == list.lights.end() ? keyLight() : *found;
}

void tintSunByAtmosphere(DrawList& list) {
    const Settings& settings = list.parameters.settings();
    const auto sun = std::ranges::find_if(list.lights, isDirectional);
    if (settings.sky == SkyType::Atmosphere && settings.environment.empty() && sun != list.lights.end())
        sun->light.color = colorOfLinear(linearOf(sun->light.color) * sunlightThroughAir(sun->eye.z));
}

}  // namespace covey
