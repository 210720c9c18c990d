#include "core/schema/keyframes.h"

#include <algorithm>

#include "core/schema/codec.h"

namespace covey {

namespace {

/// The harmonic mean of the slopes on either side, which cannot overshoot, and is level at a peak (Fritsch and
/// Butland, 1984).
double monotoneSlope(double before, double after) {
    return before * after > 0 ? 2 * (before * after) / (before + after) : 0;
}

double eased(Easing easing, double share) {
    switch (easing) {
        case Easing::Linear: return share;
        case Easing::EaseIn: return share * share;
        case Easing::EaseOut: return share * (2 - share);
        case Easing::Hold: return 0;
        default: return share * share * (3 - 2 * share);
    }
}

}  // namespace

Numbers numbersOf(const Value& value) {
    if (value.isText()) {
        const auto color = decoded<Color>(value);
        return {color.r, color.g, color.b, color.a};
    }
    Numbers numbers{};
    for (std::size_t part = 0; part < numbers.size(); ++part)
        numbers.at(part) = part < value.items().size() ? value.items()[part].number() : value.number();
    // So that a range of one number and a range of that number twice are equal.
    if (value.items().size() == 2) numbers[2] = numbers[3] = numbers[0];
    return numbers;
}

KeyCurve::KeyCurve(const Keyframes& keys) : isColor_(keys.front().value.isText()) {
    for (const auto& [time, value, easing] : keys) {
        keys_.push_back({time, numbersOf(value), {}, easing});
        parts_ = std::max(parts_, value.items().size());
    }
    const auto slopeAfter = [&](std::size_t key, std::size_t part) {
        return (keys_[key + 1].value.at(part) - keys_[key].value.at(part)) /
               std::max(keys_[key + 1].time - keys_[key].time, 1e-9);
    };
    for (std::size_t key = 1; key + 1 < keys_.size(); ++key)
        for (std::size_t part = 0; part < Numbers().size(); ++part)
            keys_[key].slope.at(part) = monotoneSlope(slopeAfter(key - 1, part), slopeAfter(key, part));
}

Numbers KeyCurve::at(double time) const {
    const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
    if (next == keys_.begin()) return next->value;
    const Key& from = *(next - 1);
    if (next == keys_.end() || from.time == time) return from.value;

    const double span = next->time - from.time;
    const double share = (time - from.time) / span;
    Numbers numbers{};
    for (std::size_t part = 0; part < numbers.size(); ++part) {
        const double start = from.value[part];
        const double end = next->value[part];
        double number = start + (end - start) * eased(from.easing, share);
        // The rest of a cubic Hermite curve.
        if (from.easing == Easing::Smooth)
            number += span * share * (1 - share) * (from.slope[part] * (1 - share) - next->slope[part] * share);
        numbers[part] = std::clamp(number, std::min(start, end), std::max(start, end));
    }
    return numbers;
}

Value KeyCurve::valueAt(double time) const {
    const auto [x, y, z, w] = at(time);
    if (isColor_) return encode(Color{float(x), float(y), float(z), float(w)});
    if (parts_ == 0) return x;
    return parts_ == 2 ? Value::Array{x, std::max(x, y)} : Value::Array{x, y, z};
}

bool KeyCurve::varies() const {
    return std::ranges::any_of(keys_, [&](const Key& key) { return key.value != keys_.front().value; });
}

}  // namespace covey
