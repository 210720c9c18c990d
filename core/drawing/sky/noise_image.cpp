#include "core/drawing/sky/noise_image.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/random.h"
#include "core/base/sort.h"

namespace covey {
namespace {

/// A random point in the unit square, which repeats after `period` cells.
Vec2 pointInCell(glm::ivec2 cell, int period) {
    static const Random random(0, "", "noise");
    const glm::ivec2 wrapped = (cell + period) % period;
    Random own = random.of(std::uint64_t(period)).of(std::uint64_t(wrapped.x)).of(std::uint64_t(wrapped.y));
    const float x = own.unit();
    return {x, own.unit()};
}

/// Perlin's gradient noise, at a place from 0 to 1.
float gradientNoise(Vec2 place, int period) {
    const Vec2 exact = place * float(period);
    const glm::ivec2 cell(glm::floor(exact));
    const Vec2 within = exact - Vec2(cell);
    const Vec2 share = within * within * within * (within * (within * 6.F - 15.F) + 10.F);
    const auto corner = [&](int x, int y) {
        return glm::dot(pointInCell(cell + glm::ivec2(x, y), period) * 2.F - 1.F, within - Vec2(x, y));
    };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), share.x), glm::mix(corner(0, 1), corner(1, 1), share.x),
                    share.y);
}

float fractalNoise(Vec2 place, int period, int octaves) {
    float sum = 0;
    for (float weight = 1; octaves-- > 0; weight *= 0.55F, period *= 2) sum += weight * gradientNoise(place, period);
    return sum;
}

/// Bright along the borders of Worley's cells, which are bent by noise.
float causticNet(Vec2 place) {
    constexpr int period = 7;
    const Vec2 exact =
        glm::fract(place + 0.06F * Vec2(gradientNoise(place, 9), gradientNoise(place, 10))) * float(period);
    std::array<float, 9> distances{};
    for (std::size_t at = 0; at < distances.size(); ++at) {
        const glm::ivec2 cell = glm::ivec2(exact) + glm::ivec2(at % 3, at / 3) - 1;
        distances.at(at) = glm::distance(exact, Vec2(cell) + pointInCell(cell, period));
    }
    sortRange(distances);
    return 0.7F * std::exp(-9 * (distances[1] - distances[0])) + 0.3F * std::exp(-5 * (distances[2] - distances[0]));
}

}  // namespace

const Image& noiseImage() {
    static const Image image = [] {
        constexpr int size = 256;
        const auto placeOf = [](int column, int row) { return Vec2(column % size, row % size) / float(size); };
        std::vector<float> heights;
        heights.reserve(std::size_t{size} * size);
        for (int at = 0; at < size * size; ++at) heights.push_back(fractalNoise(placeOf(at, at / size), 8, 3));
        const auto heightAt = [&](int column, int row) {
            const int at = row % size * size + column % size;
            return heights[std::size_t(at)];
        };
        std::vector<glm::u8vec4> texels;
        for (int row = 0; row < size; ++row) {
            for (int column = 0; column < size; ++column) {
                const Vec2 place = placeOf(column, row);
                const Vec2 slope = Vec2(heightAt(column + 1, row), heightAt(column, row + 1)) - heightAt(column, row);
                const glm::vec4 texel(0.5F + 0.7F * fractalNoise(place, 4, 5), causticNet(place), 0.5F + 5.F * slope);
                texels.emplace_back(glm::clamp(texel, 0.F, 1.F) * 255.F + 0.5F);
            }
        }
        return Image(size, std::move(texels));
    }();
    return image;
}

}  // namespace covey
