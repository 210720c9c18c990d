#include "core/drawing/sky/panorama_light.h"

#include <cmath>
#include <numbers>

#include <glm/trigonometric.hpp>

#include "core/base/color_space.h"

namespace covey {
namespace {

constexpr float halfTurn = std::numbers::pi_v<float>;

/// Calls `visit` with each texel, its direction and its solid angle.
template <class Visit>
void eachTexel(std::span<glm::vec4> texels, glm::ivec2 size, const Visit& visit) {
    for (int row = 0; row < size.y; ++row) {
        const auto down = [&](float offset) { return halfTurn * (float(row) + offset) / float(size.y); };
        const float step = 2 * halfTurn / float(size.x);
        const std::span line = texels.subspan(std::size_t(row) * std::size_t(size.x));
        for (int column = 0; column < size.x; ++column) {
            const float round = step * (float(column) + 0.5F) - halfTurn;
            visit(line[std::size_t(column)],
                  Vec3(std::sin(down(0.5F)) * std::cos(round), std::cos(down(0.5F)),
                       std::sin(down(0.5F)) * std::sin(round)),
                  step * (std::cos(down(0)) - std::cos(down(1))));
        }
    }
}

}  // namespace

Vec3 panoramaAlong(const Image& coarse, Vec3 direction) {
    const glm::ivec2 size = coarse.size();
    const Vec2 exact = Vec2(0.5F + std::atan2(direction.z, direction.x) / (2 * halfTurn),
                            std::acos(std::clamp(direction.y, -1.F, 1.F)) / halfTurn) *
                           Vec2(size) -
                       0.5F;
    const glm::ivec2 low(glm::floor(exact));
    const Vec2 share = exact - Vec2(low);
    const auto along = [&](int row) {
        const int within = std::clamp(row, 0, size.y - 1);
        return glm::mix(coarse.at<glm::vec4>((low.x + size.x) % size.x, within),
                        coarse.at<glm::vec4>((low.x + 1) % size.x, within), share.x);
    };
    return glm::mix(along(low.y), along(low.y + 1), share.y);
}

std::optional<Sky::Sun> extractSun(Image& coarse) {
    std::vector rest(coarse.texels<glm::vec4>().begin(), coarse.texels<glm::vec4>().end());
    float mean = 0;
    float most = 0;
    Vec3 brightest(0);
    eachTexel(rest, coarse.size(), [&](const glm::vec4& texel, Vec3 direction, float solidAngle) {
        mean += luminanceOf(texel) * solidAngle / (4 * halfTurn);
        if (luminanceOf(texel) > most) std::tie(most, brightest) = std::pair(luminanceOf(texel), direction);
    });
    const float threshold = 8 * mean;
    Vec3 color(0);
    Vec3 toward(0);
    eachTexel(rest, coarse.size(), [&](glm::vec4& texel, Vec3 direction, float solidAngle) {
        if (luminanceOf(texel) <= threshold || glm::dot(direction, brightest) < 0.94F) return;
        const Vec3 excess = Vec3(texel) * (1 - threshold / luminanceOf(texel));
        texel -= glm::vec4(excess, 0);
        color += excess * (solidAngle / halfTurn);
        toward += direction * (luminanceOf(excess) * solidAngle / halfTurn);
    });
    if (luminanceOf(color) <= 0.1F * mean) return std::nullopt;
    coarse = Image(coarse.size().x, std::move(rest));
    // The mean direction of a disc of radius r has the length (1 + cos r) / 2.
    const float radius = std::acos(std::clamp(2 * glm::length(toward) / luminanceOf(color) - 1, -1.F, 1.F));
    return Sky::Sun{glm::normalize(toward), color, std::max(glm::degrees(2 * radius), 0.5F)};
}

}  // namespace covey
