#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace covey {

/// The keys that a scene can name, beside the letters A to Z and the digits.
inline constexpr std::array<std::string_view, 10> namedKeys{"Up",    "Down", "Left",  "Right", "Space",
                                                            "Enter", "Tab",  "Shift", "Ctrl",  "Backspace"};

/// The key's name as Covey spells it, if the text is that in any case.
std::optional<std::string> keyNamed(std::string_view text);

}  // namespace covey
