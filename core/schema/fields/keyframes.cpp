// Keys are joined by cubic Hermite curves. The slope at a key depends only on the two straight lines that meet there,
// so moving a key changes nothing beyond its neighbors' neighbors.

#include "core/schema/fields/keyframes.h"

#include <algorithm>

#include "core/schema/fields/codec.h"
#include "core/schema/fields/field.h"

namespace covey {

namespace {

/// The harmonic mean of the slopes on either side, which cannot overshoot, and is level at a peak (Fritsch and
/// Butland, 1984).
double monotoneSlope(double before, double after) {
    return before * after > 0 ? 2 * (before * after) / (before + after) : 0;
}

/// The velocity at a point between two straight moves. It bisects their directions, at the harmonic mean of their
/// speeds, so along a line it is `monotoneSlope`.
Numbers velocityThrough(const Numbers& before, const Numbers& after) {
    // A turn of more than 160 degrees slows down, and one straight back stops, since it has no side to swing round.
    constexpr double sharpestTurn = 0.35;
    const glm::dvec3 in(before[0], before[1], before[2]);
    const glm::dvec3 out(after[0], after[1], after[2]);
    const double speed = monotoneSlope(glm::length(in), glm::length(out));
    if (speed == 0) return {};
    const glm::dvec3 sum = glm::normalize(in) + glm::normalize(out);
    const glm::dvec3 velocity = sum * (speed / std::max(glm::length(sum), sharpestTurn));
    // Its height must not overshoot, or it would dip below the ground. The level axes take over the speed that this
    // costs.
    constexpr double mostGain = 3;
    const double climb = monotoneSlope(in.y, out.y);
    const double level = glm::length(glm::dvec2(velocity.x, velocity.z));
    const double wanted = std::sqrt(std::max(glm::dot(velocity, velocity) - climb * climb, 0.0));
    const double gain = wanted < mostGain * level ? wanted / level : mostGain;
    return {velocity.x * gain, climb, velocity.z * gain, 0};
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

KeyCurve::KeyCurve(const Keyframes& keys, Shape shape)
    : isColor_(keys.front().value.isText()), isSpatial_(shape.isSpatial) {
    for (const auto& [time, value, easing] : keys) {
        keys_.push_back({time, numbersOf(value), {}, easing});
        parts_ = std::max(parts_, value.items().size());
    }
    const auto chordAfter = [&](std::size_t key) {
        Numbers slope{};
        for (std::size_t part = 0; part < slope.size(); ++part)
            slope.at(part) = (keys_[key + 1].value.at(part) - keys_[key].value.at(part)) /
                             std::max(keys_[key + 1].time - keys_[key].time, 1e-9);
        return slope;
    };
    const auto slopeBetween = [&](const Numbers& before, const Numbers& after) {
        if (isSpatial_) return velocityThrough(before, after);
        Numbers slope{};
        std::ranges::transform(before, after, slope.begin(), monotoneSlope);
        return slope;
    };
    for (std::size_t key = 1; key + 1 < keys_.size(); ++key)
        keys_[key].slope = slopeBetween(chordAfter(key - 1), chordAfter(key));
    if (shape.period > 0 && keys_.front().time == 0 && keys_.back().time == shape.period &&
        keys_.front().value == keys_.back().value)
        keys_.front().slope = keys_.back().slope = slopeBetween(chordAfter(keys_.size() - 2), chordAfter(0));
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
        numbers[part] = isSpatial_ && part != 1 ? std::clamp(number, -largestNumber, largestNumber)
                                                : std::clamp(number, std::min(start, end), std::max(start, end));
    }
    return numbers;
}

Value KeyCurve::valueAt(double time) const {
    const auto [x, y, z, w] = at(time);
    if (isColor_) return encode(Color{float(x), float(y), float(z), float(w)});
    if (parts_ == 0) return x;
    return parts_ == 2 ? Value::Array{x, std::max(x, y)} : Value::Array{x, y, z};
}

bool KeyCurve::jumpsBetween(double from, double to) const {
    for (auto key = std::ranges::upper_bound(keys_, from, {}, &Key::time); key != keys_.end() && key->time <= to;
         ++key) {
        if (key == keys_.begin()) continue;
        const Key& last = *(key - 1);
        if (last.value != key->value && (last.easing == Easing::Hold || last.time == key->time)) return true;
    }
    return false;
}

bool KeyCurve::varies() const {
    return std::ranges::any_of(keys_, [&](const Key& key) { return key.value != keys_.front().value; });
}

}  // namespace covey
