#include "core/drawing/sky/sky.h"

#include <cmath>

#include "core/base/color_space.h"
#include "core/drawing/sky/panorama.h"
#include "core/drawing/sky/panorama_light.h"
#include "core/present/atmosphere.h"
#include "core/present/lights.h"

namespace covey {
namespace {

/// Procedural skies are smooth, and keys may change them in every frame.
constexpr int proceduralSize = 16;

Image skyTableOf(const RadianceFunction& radiance) {
    constexpr int columns = 64;
    constexpr int rows = 65;
    return halfFloatImage({columns, rows}, [&](int column, int row) {
        // The inverse of `skyTableAlong` in sky.glsl.
        const float side = (float(column) + 0.5F) / columns * 4 - 2;
        const float x = 1 - std::abs(side);
        const Vec2 level = glm::normalize(Vec2(x, std::copysign(1 - std::abs(x), side)));
        const float root = float(row) / (rows - 1) * 2 - 1;
        const float y = root * std::abs(root);
        return radiance({level.x * std::sqrt(1 - y * y), y, level.y * std::sqrt(1 - y * y)});
    });
}

/// The inverse of the film curve in film.glsl, so that a gradient's colors are shown as they were picked.
Vec3 beforeFilmCurve(Vec3 shown) {
    constexpr float knee = 0.8F;
    constexpr float white = 8.5F;
    const Vec3 over = glm::max(shown - knee, 0.F) / (1 - knee);
    const Vec3 root = glm::sqrt((1.F - over) * (1.F - over) + 4.F * over / (white * white));
    return glm::min(shown, knee) + (1 - knee) * (root - (1.F - over)) * (white * white / 2);
}

/// All that a procedural sky depends on. Colors are sRGB.
struct SkyRecipe {
    SkyType type = SkyType::Gradient;
    Vec3 zenith{0};
    Vec3 horizon{0};
    Vec3 towardSun{0};
    float clouds = 0;
    Vec3 bounce{-1};  ///< The linear light that the ground shows by the sun; below 0 without a ground.
    Vec3 ground{0};
    Vec3 water{-1};  ///< Below 0 unless the eye is under water.
    bool hasFilmCurve = false;

    std::vector<float> key() const {
        std::vector numbers{float(type), clouds, float(hasFilmCurve)};
        for (const Vec3 part : {zenith, horizon, towardSun, bounce, ground, water})
            numbers.insert(numbers.end(), {part.x, part.y, part.z});
        return numbers;
    }

    Vec3 seen(Vec3 direction) const {
        if (type == SkyType::Atmosphere) return atmosphereRadiance(direction, towardSun);
        const Vec3 shown =
            glm::convertSRGBToLinear(glm::mix(zenith, horizon, std::pow(1 - std::abs(direction.y), 4.F)));
        return hasFilmCurve ? beforeFilmCurve(shown) : shown;
    }
};

/// A gradient is a backdrop in any colors, even black, so it lights with a fixed brightness and a share of its hue.
Irradiance gradientIrradiance(const Irradiance& real) {
    const auto tinted = [&](Vec3 fill, Vec3 normal) {
        const Vec3 light = real.at(normal) + 0.02F;
        const Vec3 hue = light / std::max({light.r, light.g, light.b});
        const Vec3 color = fill * glm::mix(Vec3(1), hue, 0.3F);
        return color * (luminanceOf(fill) / luminanceOf(color));
    };
    return Irradiance::between(tinted({0.13F, 0.14F, 0.19F}, -worldUp), tinted({0.3F, 0.33F, 0.4F}, worldUp));
}

/// As `waterRadiance` in water.glsl, with the light that comes straight down through the surface.
Vec3 underWaterRadiance(Vec3 color, Vec3 direction) {
    return color * std::exp2(2 * direction.y) + 0.5F * glm::smoothstep(0.5F, 0.9F, direction.y) + 0.04F;
}

std::shared_ptr<const Sky> proceduralSky(const SkyRecipe& recipe) {
    const bool isGradient = recipe.type == SkyType::Gradient;
    const Vec3 skylight =
        (recipe.seen(worldUp) + recipe.seen({0.9F, 0.436F, 0}) + recipe.seen({-0.9F, 0.436F, 0})) / 3.F;
    const auto lighting = [&](Vec3 direction) {
        if (recipe.water.r >= 0) return underWaterRadiance(glm::convertSRGBToLinear(recipe.water), direction);
        if (direction.y < 0 && recipe.bounce.r >= 0)
            return isGradient ? recipe.ground : recipe.bounce + recipe.ground * skylight;
        const Vec3 clear = recipe.seen(direction);
        // Clouds and haze are whiter than the sky behind them.
        return glm::mix(clear, Vec3(1.6F * luminanceOf(skylight)), isGradient ? 0 : 0.25F + 0.65F * recipe.clouds);
    };
    auto sky = std::make_shared<Sky>(
        Sky{ImageLight(lighting, proceduralSize), skyTableOf([&](Vec3 direction) { return recipe.seen(direction); })});
    if (!isGradient) return sky;
    if (recipe.water.r < 0) sky->light.irradiance = gradientIrradiance(sky->light.irradiance);
    const Vec3 most = glm::max(recipe.seen(worldUp), recipe.seen({1, 0, 0}));
    sky->brightest = std::max({most.r, most.g, most.b, 1.F});
    return sky;
}

std::shared_ptr<const Sky> environmentSky(const Panorama& panorama) {
    Image coarse = panorama.coarse;
    const std::optional<Sky::Sun> sun = extractSun(coarse);
    const auto radiance = [&](Vec3 direction) { return panoramaAlong(coarse, direction); };
    // Fog takes the mean color round each direction, and none of the detail.
    const auto blurred = [&](Vec3 direction) {
        Vec3 sum(0);
        for (int at = 0; at < 27; ++at)
            sum += radiance(glm::normalize(direction + Vec3(glm::ivec3(at % 3, at / 3 % 3, at / 9) - 1) *
                                                           Vec3(0.15F, 0.05F, 0.15F)));
        return sum / 27.F;
    };
    return std::make_shared<const Sky>(Sky{ImageLight(radiance, 256), skyTableOf(blurred), panorama.image, sun});
}

}  // namespace

std::shared_ptr<const Sky> Sky::of(const DrawList& list, const ImageDecoder& images, bool isUnderWater) {
    const Settings& settings = list.parameters.settings();
    if (!settings.environment.empty() && !isUnderWater)
        if (const std::shared_ptr<const Panorama> panorama = images.panorama(*list.assets, settings.environment))
            return list.assets->derived<Sky>(panorama, 1, [&] { return environmentSky(*panorama); });

    SkyRecipe recipe{.type = settings.sky, .ground = linearOf(settings.groundColor)};
    if (settings.ground) recipe.bounce = Vec3(0);
    if (settings.sky == SkyType::Gradient) {
        recipe.zenith = channelsOf(settings.skyColor);
        recipe.horizon = channelsOf(settings.horizonColor);
        recipe.hasFilmCurve = settings.toneMapping == ToneMapping::Film;
    } else {
        const LightSample sun = sunOf(list);
        recipe.towardSun = sun.eye.z;
        recipe.clouds = settings.clouds;
        if (settings.ground)
            recipe.bounce =
                recipe.ground * linearOf(sun.light.color) * sun.light.intensity * std::max(sun.eye.z.y, 0.F);
    }
    if (isUnderWater) recipe.water = channelsOf(settings.fogColor);
    return list.assets->derived<Sky>(recipe.key(), 8, [&] { return proceduralSky(recipe); });
}

}  // namespace covey
