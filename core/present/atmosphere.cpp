#include "core/present/atmosphere.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/exponential.hpp>

namespace covey {
namespace {

// Lengths are in kilometers. The coefficients are per kilometer at sea level (Bruneton, 2017).
constexpr float earthRadius = 6360;
constexpr float airHeight = 8;  // Air and haze thin to 37% with each step of their height.
constexpr float hazeHeight = 1.2F;
constexpr Vec3 airScattering{5.8e-3F, 13.5e-3F, 33.1e-3F};
constexpr float hazeScattering = 14e-3F;
/// Ozone is treated as mixed into the air. It keeps the zenith blue at dusk.
constexpr Vec3 airExtinction = airScattering + Vec3(1.0e-3F, 2.8e-3F, 0.13e-3F);

/// How many kilometers at sea level's density lie between a point and space, by Schüler's fit of Chapman's function.
float columnToSpace(float altitude, float cosZenith, float scaleHeight) {
    const float radius = (earthRadius + altitude) / scaleHeight;
    const float horizontal = std::sqrt(radius * std::numbers::pi_v<float> / 2);
    const float upward = horizontal / ((horizontal - 1) * std::abs(cosZenith) + 1) * std::exp(-altitude / scaleHeight);
    if (cosZenith >= 0) return scaleHeight * upward;
    const float lowest = radius * std::sqrt(1 - cosZenith * cosZenith) - earthRadius / scaleHeight;
    return scaleHeight * (2 * horizontal * std::exp(std::min(-lowest, 20.F)) - upward);
}

Vec3 transmittance(float airColumn, float hazeColumn) {
    return glm::exp(-airExtinction * airColumn - hazeScattering * hazeColumn);
}

Vec3 transmittanceToSpace(float altitude, float cosZenith) {
    return transmittance(columnToSpace(altitude, cosZenith, airHeight), columnToSpace(altitude, cosZenith, hazeHeight));
}

}  // namespace

Vec3 sunlightThroughAir(Vec3 towardSun) {
    const Vec3 share =
        glm::min(transmittanceToSpace(0, std::max(towardSun.y, 0.F)) / transmittanceToSpace(0, 0.75F), 1.F);
    // The exposure rises as the light fails, so a low sun loses less brightness than color.
    return share / std::sqrt(share.r) * glm::smoothstep(-0.02F, 0.01F, towardSun.y);
}

Vec3 atmosphereRadiance(Vec3 direction, Vec3 towardSun) {
    constexpr int steps = 14;
    constexpr float top = 50;
    constexpr float forwardness = 0.72F;
    const float rise = std::max(direction.y, 0.F);
    direction = unitOr({direction.x, rise, direction.z}, worldUp);
    const float cosine = glm::dot(direction, towardSun);
    // Phase functions, times 4 pi: Rayleigh's, and Henyey and Greenstein's.
    const float airPhase = 0.75F * (1 + cosine * cosine);
    const float hazePhase =
        (1 - forwardness * forwardness) / std::pow(1 + forwardness * (forwardness - 2 * cosine), 1.5F);
    const float length =
        std::sqrt(earthRadius * earthRadius * rise * rise + top * (2 * earthRadius + top)) - earthRadius * rise;
    // Light that has been scattered before is taken as even: white by day, and the blue of the upper air at dusk.
    const float day = glm::smoothstep(0.F, 0.45F, towardSun.y);
    const Vec3 diffuse = glm::mix(Vec3(0.025F, 0.036F, 0.075F) * std::exp(14 * std::min(towardSun.y, 0.F)),
                                  Vec3(0.5F, 0.56F, 0.7F), day);

    Vec3 radiance(0);
    Vec3 seen(1);
    for (int step = 0; step < steps; ++step) {
        // Steps are short near the eye, where the air is dense.
        const float from = length * std::pow(float(step) / steps, 2.5F);
        const float to = length * std::pow(float(step + 1) / steps, 2.5F);
        const Vec3 point = worldUp * earthRadius + direction * ((from + to) / 2);
        const float altitude = std::max(glm::length(point) - earthRadius, 0.F);
        const float air = std::exp(-altitude / airHeight) * (to - from);
        const float haze = std::exp(-altitude / hazeHeight) * (to - from);
        const Vec3 sunlight = transmittanceToSpace(altitude, glm::dot(glm::normalize(point), towardSun));
        const Vec3 scattered = airScattering * air * (airPhase * sunlight + diffuse) +
                               hazeScattering * haze * (hazePhase * sunlight + diffuse);
        const Vec3 passed = transmittance(air, haze);
        radiance += seen * scattered * (1.F - passed) / (airExtinction * air + hazeScattering * haze + 1e-9F);
        seen *= passed;
    }
    // The glow toward the sun is compressed, as a photograph would have it.
    radiance *= glm::mix(2.6F, 1.15F, glm::smoothstep(0.F, 0.5F, towardSun.y));
    return radiance / (1 + 0.55F * std::max({radiance.r, radiance.g, radiance.b}));
}

}  // namespace covey
