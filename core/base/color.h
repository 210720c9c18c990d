#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace covey {

/// sRGB and straight alpha, each from 0 to 1.
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    static constexpr Color rgb(unsigned hex, float alpha = 1) {
        return {float(hex >> 16U & 255U) / 255, float(hex >> 8U & 255U) / 255, float(hex & 255U) / 255, alpha};
    }
    /// Reads "#rrggbb" or "#rrggbbaa".
    static std::optional<Color> parse(std::string_view text);
    /// Lower case, and without the alpha if it is opaque.
    std::string text() const;

    Color operator*(const Color& tint) const { return {r * tint.r, g * tint.g, b * tint.b, a * tint.a}; }
    bool operator==(const Color&) const = default;
};

}  // namespace covey
