#include "core/base/color.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace covey {

std::optional<Color> Color::parse(std::string_view text) {
    if ((text.size() != 7 && text.size() != 9) || text.front() != '#') return std::nullopt;
    unsigned hex = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(&text[1], end, hex, 16).ptr != end) return std::nullopt;
    return text.size() == 7 ? rgb(hex) : rgb(hex >> 8U, float(hex & 255U) / 255);
}

std::string Color::text() const {
    const auto byte = [](float channel) { return std::lround(channel * 255); };
    const std::string opaque = fmt::format("#{:02x}{:02x}{:02x}", byte(r), byte(g), byte(b));
    return byte(a) == 255 ? opaque : fmt::format("{}{:02x}", opaque, byte(a));
}

}  // namespace covey
