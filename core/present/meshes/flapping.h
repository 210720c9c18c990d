#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace covey {

/// How far a flyer is beating its wings, from 0 in a glide to 1. Its wish to glide rises and falls every few seconds,
/// and it beats while its effort outweighs that. `pace` is near 1 and `offset` is from 0 to 1, and both are its own.
inline float beatingShare(float effort, double time, float pace, float offset) {
    constexpr double spellsPerSecond = 0.3;
    constexpr float sharpness = 1 / 0.45F;
    const double spells = std::min(time * spellsPerSecond * pace * pace + offset, 1e15);
    const float wish = std::abs(2 * float(spells - double(std::int64_t(spells))) - 1);
    const float drive = (3 * effort - wish) * sharpness;
    // This keeps it between 0 and 1 with no branch, which would go each way at random.
    const float twice = drive + std::abs(drive);
    return 1 - (2 - twice + std::abs(2 - twice)) / 4;
}

}  // namespace covey
