#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace covey {

/// A white square picture, as its opacity alone, row by row from the top.
struct SpriteMask {
    static constexpr int side = 128;
    std::vector<std::uint8_t> opacity;
};

/// The dot as it is drawn when it adds light: with a halo, which makes it this many times as wide.
inline constexpr std::string_view glowSprite = "glow";
inline constexpr float glowReach = 1.7F;

/// The built-in sprite of this name, or else the dot.
SpriteMask builtInSprite(std::string_view name);

}  // namespace covey
