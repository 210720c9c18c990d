#include "app/render/lighting.h"

#include <glm/trigonometric.hpp>

#include "app/render/shadow_atlas.h"
#include "app/render/sky/noise_image.h"
#include "app/render/snapshot/render_snapshot.h"
#include "core/base/color_space.h"
#include "core/present/lights.h"

namespace covey {
namespace {

/// A light as it is drawn.
struct ShownLight {
    LightSample sample;
    Vec3 color{0};  ///< Linear, and times the intensity.
    float clearance = 0;

    bool isDirectional() const { return sample.light.type == LightType::Directional; }
    /// The tangent of half of the angle that it fills.
    float spread() const { return std::tan(glm::radians(sample.light.softness) / 2); }
};

/// From the panorama's space to the world.
AffineTransform skyTurnOf(const Settings& settings) {
    return AffineTransform::from({}, {0, settings.environmentRotation, 0}, Vec3(1));
}

/// The sun, if there is one, is first.
std::vector<ShownLight> shownLightsOf(const RenderSnapshot& snapshot) {
    const DrawList& list = *snapshot.list;
    const Settings& settings = list.parameters.settings();
    std::vector<ShownLight> lights;
    const auto add = [&](const LightSample& sample, float clearance) {
        lights.push_back({sample, linearOf(sample.light.color) * sample.light.intensity, clearance});
    };
    for (std::size_t at = 0; at < std::min<std::size_t>(list.lights.size(), maxLights); ++at)
        add(list.lights[at], snapshot.meshes.clearances[at]);
    // An atmosphere always shows a sun, so that must shine.
    const bool lacksSun =
        settings.sky == SkyType::Atmosphere && std::ranges::none_of(lights, &ShownLight::isDirectional);
    if ((lights.empty() || lacksSun) && snapshot.sky->panorama.isNull()) add(keyLight(), 0);
    if (const std::optional<Sky::Sun>& sun = snapshot.sky->sun) {
        const Vec3 toward = skyTurnOf(settings).vector(sun->toward);
        lights.push_back({{.light = {.softness = sun->degrees},
                           .eye = AffineTransform::facing({}, toward, anyPerpendicular(toward))},
                          sun->color * settings.skyStrength * settings.ambientLight});
    }
    std::ranges::stable_partition(lights, &ShownLight::isDirectional);
    return lights;
}

glm::vec4 tileOf(const ShadowMap& map) {
    return {map.firstTile.x(), map.firstTile.y(), map.firstTile.width(), map.halfWidth};
}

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

void Lighting::show(const RenderSnapshot& snapshot, const Viewpoint& viewpoint) {
    const Settings& settings = snapshot.list->parameters.settings();
    const LightTotals totals = showLights(snapshot, viewpoint);
    showSky(snapshot, viewpoint, totals);
    toPicture_ = toQt(viewpoint.projection() * matrixOf(viewpoint.eye().inverse()));
    hasGround_ = settings.ground && !viewpoint.isTransparent;
    groundIsWater_ = settings.groundType == GroundType::Water;
    fogVariant_ = settings.fog > 0 ? "-fog" : "";
    if (snapshot.underWater) fogVariant_ = "-water";
    variant_ = QString(viewpoint.quality == RenderQuality::Low ? "" : "-full") + (totals.lamps > 0 ? "-lamps" : "") +
               fogVariant_;
    if (snapshot.underWater || groundIsWater_ || settings.clouds > 0) noise_.show(noiseImage(), {});
    emit changed();
}

Lighting::LightTotals Lighting::showLights(const RenderSnapshot& snapshot, const Viewpoint& viewpoint) {
    const Settings& settings = snapshot.list->parameters.settings();
    ShadowAtlas atlas(snapshot.meshes, viewpoint, settings.ground);
    LightTotals totals;
    std::vector<std::array<glm::vec4, 6>> rows;
    glm::mat4 sun(glm::vec4(worldUp, 0), glm::vec4(0), glm::vec4(0), glm::vec4(0));
    glm::mat4 cascades(0);
    const std::vector<ShownLight> lights = shownLightsOf(snapshot);
    for (const ShownLight& light : lights) {
        const bool isSun = &light == lights.data() && light.isDirectional();
        const ShadowMap map = atlas.add(light.sample, isSun, light.clearance);
        if (light.isDirectional()) totals.onGround += light.color * std::max(map.eye.z.y, 0.F);
        if (!isSun) {
            rows.push_back(lampRowOf(light, map));
            continue;
        }
        sun[0] = {map.eye.z, light.spread()};
        sun[1] = {light.color, 0};
        sunSpace_ = toQt(matrixOf(map.eye.inverse()));
        for (int at = 0; at < 3 && !map.cascades.empty(); ++at)
            cascades[at] = map.cascades[std::min(std::size_t(at), map.cascades.size() - 1)];
        cascades[3] = tileOf(map);
    }
    totals.lamps = int(rows.size());
    if (!rows.empty())
        lamps_.show(QImage(reinterpret_cast<const uchar*>(rows.data()), 6, totals.lamps, QImage::Format_RGBA32FPx4),
                    ImageTexture::exact());

    // Time wraps after an hour, since a float cannot hold more to a millisecond.
    sun[2] = {std::exp2(settings.exposure), int(settings.toneMapping), std::fmod(snapshot.list->timeInLoop(), 3600),
              viewpoint.sample.index};
    sun[3] = {totals.lamps, viewpoint.sample.count > 3 ? -1 : 0, double(settings.round.period) / settings.tickRate, 0};
    sun_ = toQt(sun);
    cascades_ = toQt(cascades);
    atlasSize_ = atlas.size();
    while (tiles_.size() < atlas.tiles().size()) tiles_.emplace_back().setParent(this);
    for (std::size_t at = 0; at < atlas.tiles().size(); ++at) {
        const ShadowTile& tile = atlas.tiles()[at];
        tiles_[at].show(tile.eye, tile.projection, tile.area);
    }
    if (const int count = int(atlas.tiles().size()); std::exchange(tileCount_, count) != count) emit tileCountChanged();
    return totals;
}

void Lighting::showSky(const RenderSnapshot& snapshot, const Viewpoint& viewpoint, const LightTotals& totals) {
    const Settings& settings = snapshot.list->parameters.settings();
    const Sky& sky = *snapshot.sky;
    const bool isSubmerged = snapshot.underWater && viewpoint.view.eye.origin.y < settings.waterLevel;
    const ImageLight& light = isSubmerged ? snapshot.underWater->light : sky.light;
    const bool hasPanorama = !sky.panorama.isNull();
    const bool isGradient = !hasPanorama && settings.sky == SkyType::Gradient;
    const Texture smooth{.wrap = {Texture::Wrap::Repeat, Texture::Wrap::Clamp}, .hasMipmaps = false};
    skyTable_.show(sky.table, smooth);
    reflections_.show(light.reflections, smooth);
    panorama_.show(sky.panorama, smooth);

    const float ambient = settings.skyStrength * settings.ambientLight;
    const AffineTransform turn = skyTurnOf(settings);
    const glm::mat4 toImage = hasPanorama && !isSubmerged ? matrixOf(turn.inverse()) : glm::mat4(1);
    for (int channel = 0; channel < 3; ++channel)
        irradiance_[channel] =
            toQt(glm::transpose(toImage) * light.irradiance.forms.at(std::size_t(channel)) * toImage * ambient);

    const bool isWater = settings.fogType == FogType::Water;
    weather_ =
        toQt(glm::mat4{{extinctionOf(settings), isWater ? settings.waterLevel : 1 / settings.fogHeight.value_or(1e9F)},
                       {linearOf(settings.fogColor), settings.skyStrength},
                       {toImage[0].x, toImage[2].x, ambient, 0},
                       {hasPanorama ? turn.x.x : 1, hasPanorama ? turn.x.z : 0, turn.x.x, turn.x.z}});

    // Under a gradient the ground is a backdrop too: where nothing shades it, it shows the color that was picked.
    const Vec3 color = linearOf(settings.groundColor);
    const bool keepsColor = isGradient && !snapshot.underWater && settings.groundType == GroundType::Matte;
    const bool hasDisc = !hasPanorama && !isGradient;
    const LightSample sun = sunOf(*snapshot.list);
    backdrop_ =
        toQt(glm::mat4{{color, keepsColor ? 140 : 4e4F},
                       {keepsColor ? 1.F / (light.irradiance.at(worldUp) + totals.onGround) : Vec3(1), hasPanorama},
                       {sun.eye.z, hasPanorama ? 0 : settings.clouds},
                       {linearOf(sun.light.color), hasDisc}});
    skyVariant_ = hasDisc || settings.clouds > 0 ? "-detailed" : "";
    if (hasPanorama) skyVariant_ = "-panorama";
}

}  // namespace covey
