#include "core/drawing/shown_lights.h"

#include "core/base/color_space.h"
#include "core/drawing/sky/sky.h"
#include "core/present/lights.h"

namespace covey {

AffineTransform skyTurnOf(const Settings& settings) {
    return AffineTransform::from({}, {0, settings.environmentRotation, 0}, Vec3(1));
}

std::vector<ShownLight> shownLightsOf(const DrawList& list, const Sky& sky) {
    const Settings& settings = list.parameters.settings();
    std::vector<ShownLight> lights;
    const auto add = [&](const LightSample& sample, std::optional<std::size_t> position) {
        lights.push_back({sample, linearOf(sample.light.color) * sample.light.intensity, position});
    };
    // In a scene within the limits the order stays as it is, so that a switch rearranges no shadow maps.
    const bool ranksByState = list.lights.size() > maxShadowLights;
    const auto rankOf = [&](const Light& light) {
        if (light.type == LightType::Directional) return 0;
        return ranksByState && light.intensity == 0 ? 2 : 1;
    };
    int shadows = 0;
    for (int rank = 0; rank <= 2; ++rank) {
        for (std::size_t at = 0; at < list.lights.size() && lights.size() < maxLights; ++at) {
            if (rankOf(list.lights[at].light) != rank) continue;
            add(list.lights[at], at);
            bool& casts = lights.back().sample.light.shadows;
            casts = casts && ++shadows <= maxShadowLights;
        }
    }
    // An atmosphere always shows a sun, so that must shine.
    const auto firstLamp = [&] { return std::ranges::find(lights, false, &ShownLight::isDirectional); };
    const bool lacksSun = settings.sky == SkyType::Atmosphere && firstLamp() == lights.begin();
    if ((lights.empty() || lacksSun) && sky.panorama.isNull()) {
        add(keyLight(), std::nullopt);
        std::ranges::rotate(lights, lights.end() - 1);
    }
    if (const std::optional<Sky::Sun>& sun = sky.sun) {
        const Vec3 toward = skyTurnOf(settings).vector(sun->toward);
        lights.insert(firstLamp(), {{.light = {.softness = sun->degrees},
                                     .eye = AffineTransform::facing({}, toward, anyPerpendicular(toward))},
                                    sun->color * settings.skyStrength * settings.ambientLight});
    }
    return lights;
}

}  // namespace covey
