#include "core/drawing/light_uniforms.h"

#include <glm/trigonometric.hpp>

#include "core/base/color_space.h"
#include "core/drawing/sky/noise_image.h"
#include "core/present/lights.h"

namespace covey {
namespace {

glm::vec4 tileOf(const ShadowMap& map) { return {Vec2(map.firstTile.corner), map.firstTile.texels, map.halfWidth}; }

/// A row of the lamps' texture, as lamps.glsl reads it.
std::array<glm::vec4, 6> lampRowOf(const ShownLight& lamp, const ShadowMap& map) {
    const Light& light = lamp.sample.light;
    const float cone = glm::radians(light.coneAngle) / 2;
    const bool isSpot = light.type == LightType::Spot;
    return {{{map.eye.origin, lamp.spread()},
             {lamp.color, lamp.isDirectional() ? 0 : 1 / (light.range * light.range)},
             {map.eye.z, isSpot ? std::cos(cone) : -2},
             {map.eye.x, isSpot ? std::cos(0.8F * cone) : -1},
             tileOf(map),
             map.cascades.empty() ? glm::vec4(0) : map.cascades.front()}};
}

/// For each of red, green and blue, per meter. Water takes out first the colors that it does not show.
Vec3 extinctionOf(const Settings& settings) {
    if (settings.fogType == FogType::Air) return Vec3(settings.fog);
    const Vec3 color = channelsOf(settings.fogColor) + 0.01F;
    return settings.fog * (1.F + 1.2F * (1.F - color / std::max({color.r, color.g, color.b})));
}

}  // namespace

LightUniforms::LightUniforms(const PackedScene& packed, const Viewpoint& viewpoint) {
    const Settings& settings = packed.list->parameters.settings();
    const LightTotals totals = takeLights(packed, viewpoint);
    takeSky(packed, viewpoint, totals);
    toPicture = viewpoint.projection() * matrixOf(viewpoint.eye().inverse());
    hasGround = settings.ground && !viewpoint.isTransparent;
    groundIsWater = settings.groundType == GroundType::Water;
    fogVariant = settings.fog > 0 ? "-fog" : "";
    if (packed.underWater) fogVariant = "-water";
    variant = std::string(viewpoint.quality == RenderQuality::Low ? "" : "-full") + (totals.lamps > 0 ? "-lamps" : "") +
              fogVariant;
    if (packed.underWater || groundIsWater || settings.clouds > 0) noise = noiseImage();
}

LightUniforms::LightTotals LightUniforms::takeLights(const PackedScene& packed, const Viewpoint& viewpoint) {
    const Settings& settings = packed.list->parameters.settings();
    ShadowAtlas atlas(packed.meshes, viewpoint, settings.ground);
    LightTotals totals;
    std::vector<glm::vec4> rows;
    sun[0] = {worldUp, 0};
    const std::vector<ShownLight>& lights = packed.lights;
    for (const ShownLight& light : lights) {
        const bool isSun = &light == lights.data() && light.isDirectional();
        const ShadowMap map =
            atlas.add(light.sample, isSun, light.position ? packed.meshes.clearances[*light.position] : 0);
        if (light.isDirectional()) totals.onGround += light.color * std::max(map.eye.z.y, 0.F);
        if (!isSun) {
            std::ranges::copy(lampRowOf(light, map), std::back_inserter(rows));
            ++totals.lamps;
            continue;
        }
        sun[0] = {map.eye.z, light.spread()};
        sun[1] = {light.color, 0};
        sunSpace = matrixOf(map.eye.inverse());
        for (int at = 0; at < 3 && !map.cascades.empty(); ++at)
            cascades[at] = map.cascades[std::min(std::size_t(at), map.cascades.size() - 1)];
        cascades[3] = tileOf(map);
    }
    if (totals.lamps > 0) lamps = Image(6, std::move(rows));

    // Time wraps after an hour, since a float cannot hold more to a millisecond.
    sun[2] = {std::exp2(settings.exposure), int(settings.toneMapping), std::fmod(packed.list->timeInLoop(), 3600),
              viewpoint.sample.index};
    sun[3] = {totals.lamps, viewpoint.sample.count > 3 ? -1 : 0, double(settings.round.period) / settings.tickRate, 0};
    atlasSize = atlas.size();
    tiles = atlas.tiles();
    return totals;
}

void LightUniforms::takeSky(const PackedScene& packed, const Viewpoint& viewpoint, const LightTotals& totals) {
    const Settings& settings = packed.list->parameters.settings();
    const Sky& sky = *packed.sky;
    const bool isSubmerged = packed.underWater && viewpoint.view.eye.origin.y < settings.waterLevel;
    const ImageLight& light = isSubmerged ? packed.underWater->light : sky.light;
    const bool hasPanorama = !sky.panorama.isNull();
    const bool isGradient = !hasPanorama && settings.sky == SkyType::Gradient;
    skyTable = sky.table;
    reflections = light.reflections;
    panorama = sky.panorama;

    const float ambient = settings.skyStrength * settings.ambientLight;
    const AffineTransform turn = skyTurnOf(settings);
    const glm::mat4 toImage = hasPanorama && !isSubmerged ? matrixOf(turn.inverse()) : glm::mat4(1);
    for (std::size_t channel = 0; channel < 3; ++channel)
        irradiance.at(channel) = glm::transpose(toImage) * light.irradiance.forms.at(channel) * toImage * ambient;

    const bool isWater = settings.fogType == FogType::Water;
    weather = glm::mat4{{extinctionOf(settings), isWater ? settings.waterLevel : 1 / settings.fogHeight.value_or(1e9F)},
                        {linearOf(settings.fogColor), settings.skyStrength},
                        {toImage[0].x, toImage[2].x, ambient, 0},
                        {hasPanorama ? turn.x.x : 1, hasPanorama ? turn.x.z : 0, turn.x.x, turn.x.z}};

    // Under a gradient the ground is a backdrop too: where nothing shades it, it shows the color that was picked.
    const Vec3 color = linearOf(settings.groundColor);
    const bool keepsColor = isGradient && !packed.underWater && settings.groundType == GroundType::Matte;
    const bool hasDisc = !hasPanorama && !isGradient;
    const LightSample disc = sunOf(*packed.list);
    backdrop = glm::mat4{{color, keepsColor ? 140 : 4e4F},
                         {keepsColor ? 1.F / (light.irradiance.at(worldUp) + totals.onGround) : Vec3(1), hasPanorama},
                         {disc.eye.z, hasPanorama ? 0 : settings.clouds},
                         {linearOf(disc.light.color), hasDisc}};
    skyVariant = hasDisc || settings.clouds > 0 ? "-detailed" : "";
    if (hasPanorama) skyVariant = "-panorama";
}

}  // namespace covey
