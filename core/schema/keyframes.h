#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>
#include "core/schema/value.h"

namespace covey {

/// How a value gets from a key to the next.
enum class Easing : std::uint8_t { Smooth, Linear, Ease, EaseIn, EaseOut, Hold };
inline constexpr std::array<std::string_view, 6> easingNames{"smooth", "linear", "ease", "easeIn", "easeOut", "hold"};

struct Keyframe {
    double time = 0;
    Value value;  ///< A number, two or three of them, or a color.
    Easing easing = Easing::Smooth;
};

/// Times never fall.
using Keyframes = std::vector<Keyframe>;

/// There is a key at least. The result never lies outside the two keys around it.
Value interpolated(const Keyframes& keys, double time);

}  // namespace covey
