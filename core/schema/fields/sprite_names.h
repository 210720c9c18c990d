#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace covey {

inline constexpr std::array<std::string_view, 6> builtInSprites{"dot", "spark", "smoke", "ring", "streak", "disc"};

inline bool isBuiltInSprite(std::string_view name) {
    return std::ranges::find(builtInSprites, name) != builtInSprites.end();
}

/// Whether the text holds the image itself.
inline bool isDataUrl(std::string_view text) { return text.starts_with("data:"); }

}  // namespace covey
