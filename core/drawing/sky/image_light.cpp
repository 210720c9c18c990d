#include "core/drawing/sky/image_light.h"

#include <cmath>
#include <numbers>
#include <vector>

namespace covey {
namespace {

/// Light from one patch of the sphere.
struct SkyPatch {
    Vec3 direction{0};
    Vec3 radiance{0};
    float solidAngle = 0;
};

/// From a place in the square from -1 to 1 to a point on the octahedron, whose top is in the middle.
Vec3 octahedronPoint(Vec2 place) {
    const float up = 1 - std::abs(place.x) - std::abs(place.y);
    if (up >= 0) return {place.x, up, place.y};
    return {std::copysign(1 - std::abs(place.y), place.x), up, std::copysign(1 - std::abs(place.x), place.y)};
}

/// A square grid of patches, row by row.
std::vector<SkyPatch> patchesOf(const RadianceFunction& radiance, int size) {
    std::vector<SkyPatch> patches;
    for (int at = 0; at < size * size; ++at) {
        const Vec3 point = octahedronPoint((Vec2(glm::ivec2(at % size, at / size)) + 0.5F) * 2.F / float(size) - 1.F);
        const float length = glm::length(point);
        patches.push_back(
            {point / length, radiance(point / length), 4 / (float(size * size) * length * length * length)});
    }
    return patches;
}

/// Each patch of the result is `factor` by `factor` of those given.
std::vector<SkyPatch> mergedPatches(const std::vector<SkyPatch>& patches, int size, int factor) {
    const int fewer = size / factor;
    std::vector<SkyPatch> merged(std::size_t(fewer) * std::size_t(fewer));
    for (int at = 0; at < size * size; ++at) {
        const SkyPatch& part = patches[std::size_t(at)];
        const int into = at / size / factor * fewer + at % size / factor;
        SkyPatch& whole = merged[std::size_t(into)];
        whole = {whole.direction + part.direction, whole.radiance + part.radiance * part.solidAngle,
                 whole.solidAngle + part.solidAngle};
    }
    for (SkyPatch& patch : merged)
        patch = {glm::normalize(patch.direction), patch.radiance / patch.solidAngle, patch.solidAngle};
    return merged;
}

/// By the GGX lobe of a surface that is seen head on.
Vec3 blurredAlong(Vec3 direction, float roughness, const std::vector<SkyPatch>& patches) {
    const float alphaSquared = roughness * roughness * roughness * roughness;
    glm::vec4 sum(0);
    for (const SkyPatch& patch : patches) {
        const float cosine = glm::dot(direction, patch.direction);
        if (cosine <= 0) continue;
        const float spread = (1 + cosine) / 2 * (alphaSquared - 1) + 1;
        sum += glm::vec4(patch.radiance, 1) * (cosine * patch.solidAngle / (spread * spread));
    }
    return Vec3(sum) / sum.w;
}

Irradiance irradianceOf(const std::vector<SkyPatch>& patches) {
    // To second order, max(c, 0) is 3/32 + c/2 + 15 c²/32.
    Irradiance irradiance;
    for (const auto& [direction, radiance, solidAngle] : patches) {
        glm::mat4 form(glm::outerProduct(direction, direction) * (15.F / 32));
        form[3] = {direction / 2.F, 3.F / 32};
        for (int channel = 0; channel < 3; ++channel)
            irradiance.forms.at(std::size_t(channel)) +=
                form * (radiance[channel] * solidAngle / std::numbers::pi_v<float>);
    }
    return irradiance;
}

/// One level of the reflections, which is worked out at the few texels that its blur needs.
class ReflectionMap {
public:
    ReflectionMap(int size, const RadianceFunction& radiance) : size_(size) {
        for (int at = 0; at < size * size; ++at)
            texels_.push_back(radiance(
                glm::normalize(octahedronPoint(Vec2(glm::ivec2(at % size, at / size)) * 2.F / float(size - 1) - 1.F))));
    }

    /// `place` is from 0 to 1.
    Vec3 at(Vec2 place) const {
        const Vec2 exact = place * float(size_ - 1);
        const glm::ivec2 low = glm::min(glm::ivec2(exact), size_ - 2);
        const Vec2 share = exact - Vec2(low);
        const auto along = [&](int row) {
            const int first = row * size_ + low.x;
            return glm::mix(texels_[std::size_t(first)], texels_[std::size_t(first) + 1], share.x);
        };
        return glm::mix(along(low.y), along(low.y + 1), share.y);
    }

private:
    int size_;
    std::vector<Vec3> texels_;
};

}  // namespace

Irradiance Irradiance::between(Vec3 below, Vec3 above) {
    Irradiance irradiance;
    for (int channel = 0; channel < 3; ++channel) {
        // As in any real light's form, the constant is 3/8 of the mean, which low quality relies on.
        const float mean = (above + below)[channel] / 2;
        glm::mat4& form = irradiance.forms.at(std::size_t(channel)) = glm::mat4(mean * 5 / 8);
        form[3] = {0, (above - below)[channel] / 2, 0, mean * 3 / 8};
    }
    return irradiance;
}

Vec3 Irradiance::at(Vec3 normal) const {
    const glm::vec4 point(normal, 1);
    return glm::max(
        Vec3(glm::dot(point, forms[0] * point), glm::dot(point, forms[1] * point), glm::dot(point, forms[2] * point)),
        0.F);
}

ImageLight::ImageLight(const RadianceFunction& radiance, int size) {
    const std::vector<SkyPatch> patches = patchesOf(radiance, size);
    irradiance = irradianceOf(patches);
    std::vector<ReflectionMap> maps{{size, radiance}};
    for (int level = 1; level < levels; ++level) {
        const int across = std::min(size, level == 1 ? 64 : 16);
        const std::vector<SkyPatch> coarse = mergedPatches(patches, size, size / across);
        maps.emplace_back(across,
                          [&](Vec3 direction) { return blurredAlong(direction, float(level) / (levels - 1), coarse); });
    }
    reflections = halfFloatImage({size, levels * size}, [&](int column, int row) {
        return maps[std::size_t(row / size)].at(Vec2(glm::ivec2(column, row % size)) / float(size - 1));
    });
}

Image halfFloatImage(glm::ivec2 size, const std::function<Vec3(int column, int row)>& colorAt) {
    std::vector<glm::u16vec4> texels;
    for (int row = 0; row < size.y; ++row)
        for (int column = 0; column < size.x; ++column) texels.push_back(halfFloatsOf({colorAt(column, row), 1}));
    return {size.x, std::move(texels)};
}

}  // namespace covey
