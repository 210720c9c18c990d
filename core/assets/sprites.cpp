#include "core/assets/sprites.h"

#include <algorithm>
#include <map>
#include "core/base/random.h"

namespace covey {
namespace {

// Each takes a point of the square from -1 to 1, with y up.

float softBall(Vec2 at) { return std::max(1 - glm::dot(at, at), 0.F); }
float bell(float distance) { return std::exp(-distance * distance); }

float dotAt(Vec2 at) { return softBall(at) * softBall(at); }

float glowAt(Vec2 at) { return 0.85F * dotAt(at * glowReach) * softBall(at * glowReach) + 0.09F * dotAt(at); }

float sparkAt(Vec2 at) {
    const auto ray = [](float along, float aside) {
        const float left = std::max(1 - std::abs(along), 0.F);
        return left * left * bell(aside / (0.02F + 0.07F * left));
    };
    return ray(at.x, at.y) + ray(at.y, at.x) + bell(glm::length(at) / 0.17F) + 0.2F * dotAt(at * 1.4F);
}

float cloudNoise(Vec2 at, int octave) {
    const Vec2 cell = glm::floor(at);
    const Vec2 share = glm::smoothstep(Vec2(0), Vec2(1), at - cell);
    const auto corner = [&](float x, float y) {
        return Random().of(octave).of(std::int64_t(cell.x + x)).of(std::int64_t(cell.y + y)).unit();
    };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), share.x), glm::mix(corner(0, 1), corner(1, 1), share.x),
                    share.y);
}

float smokeAt(Vec2 at) {
    float billows = 0;
    for (int octave = 0; octave < 4; ++octave) {
        const auto fineness = float(2U << unsigned(octave));
        billows += cloudNoise(at * fineness * 1.1F + 40.3F, octave) / fineness;
    }
    return glm::smoothstep(0.F, 1.F, softBall(at) * (2.3F * billows - 0.35F));
}

float ringAt(Vec2 at) {
    const float distance = glm::length(at);
    const float inside = distance < 0.86F ? 0.3F * distance * distance * distance : 0;
    return std::max(bell((distance - 0.86F) / 0.06F), inside) + 0.7F * bell(glm::distance(at, {-0.38F, 0.42F}) / 0.13F);
}

float streakAt(Vec2 at) { return bell(at.x / 0.2F) * dotAt({0, at.y}) * (0.85F + 0.35F * at.y); }

float discAt(Vec2 at) {
    const float distance = glm::length(at);
    return glm::smoothstep(0.97F, 0.85F, distance) * (0.78F + 0.25F * distance * distance);
}

}  // namespace

SpriteMask builtInSprite(std::string_view name) {
    const std::map<std::string_view, float (*)(Vec2)> painters{{glowSprite, glowAt}, {"spark", sparkAt},
                                                               {"smoke", smokeAt},   {"ring", ringAt},
                                                               {"streak", streakAt}, {"disc", discAt}};
    const auto paint = painters.contains(name) ? painters.at(name) : dotAt;
    SpriteMask mask;
    for (int row = 0; row < SpriteMask::side; ++row) {
        for (int column = 0; column < SpriteMask::side; ++column) {
            const Vec2 at = (Vec2(column, SpriteMask::side - 1 - row) + 0.5F) * (2.F / SpriteMask::side) - 1.F;
            mask.opacity.push_back(std::uint8_t(std::lround(255 * std::clamp(paint(at), 0.F, 1.F))));
        }
    }
    return mask;
}

}  // namespace covey
