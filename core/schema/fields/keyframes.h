#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/schema/json/value.h"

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

/// A number, a range, a vector or a color. A single number fills all four parts.
using Numbers = std::array<double, 4>;

Numbers numbersOf(const Value& value);

/// Keys, ready to be read at any time without touching JSON.
class KeyCurve {
public:
    struct Shape {
        /// Whether the values are points, through which a smooth curve keeps its speed. That may swing it wide along
        /// the level axes. A height, and any other value, stays between its two keys.
        bool isSpatial = false;
        /// Seconds after which the keys begin again, or 0. If they fill that and end as they begin, the curve is smooth
        /// there too.
        double period = 0;
    };

    /// There is a key at least.
    KeyCurve(const Keyframes& keys, Shape shape);
    Numbers at(double time) const;
    /// The same, in the form that the keys have.
    Value valueAt(double time) const;
    /// False if all its keys have one value.
    bool varies() const;
    /// Whether its value jumps after `from`, and by `to`: at the end of a hold, or between two keys at one time.
    bool jumpsBetween(double from, double to) const;

private:
    struct Key {
        double time = 0;
        Numbers value{};
        Numbers slope{};  ///< A second, where a smooth curve passes through it.
        Easing easing = Easing::Smooth;
    };

    std::vector<Key> keys_;
    std::size_t parts_ = 0;  ///< Of the longest list that a key has; 0 if none has a list.
    bool isColor_ = false;
    bool isSpatial_ = false;
};

}  // namespace covey
