#include "core/schema/keyframes.h"

#include <algorithm>
#include "core/schema/codec.h"

namespace covey {
namespace {

/// A single number stands for all of its parts.
double partOfKey(const Keyframe& key, std::size_t part) {
    if (key.value.isText()) {
        const auto color = decoded<Color>(key.value);
        return std::array{color.r, color.g, color.b, color.a}.at(part);
    }
    return part < key.value.items().size() ? key.value.items()[part].number() : key.value.number();
}

/// The harmonic mean of the slopes on either side, which cannot overshoot. It is level at the ends and at a peak.
double slopeAt(const Keyframes& keys, std::size_t at, std::size_t part) {
    if (at == 0 || at + 1 == keys.size()) return 0;
    const auto slopeAfter = [&](std::size_t key) {
        return (partOfKey(keys[key + 1], part) - partOfKey(keys[key], part)) /
               std::max(keys[key + 1].time - keys[key].time, 1e-9);
    };
    const double product = slopeAfter(at - 1) * slopeAfter(at);
    return product > 0 ? 2 * product / (slopeAfter(at - 1) + slopeAfter(at)) : 0;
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

Value interpolated(const Keyframes& keys, double time) {
    const auto next = std::size_t(std::ranges::upper_bound(keys, time, {}, &Keyframe::time) - keys.begin());
    if (next == 0) return keys.front().value;
    const Keyframe& from = keys[next - 1];
    if (next == keys.size() || from.time == time) return from.value;
    const Keyframe& to = keys[next];
    const double span = to.time - from.time;
    const double share = (time - from.time) / span;
    const auto numberAt = [&](std::size_t part) {
        const double start = partOfKey(from, part);
        const double end = partOfKey(to, part);
        double number = start + (end - start) * eased(from.easing, share);
        if (from.easing == Easing::Smooth)
            number += span * share * (1 - share) *
                      (slopeAt(keys, next - 1, part) * (1 - share) - slopeAt(keys, next, part) * share);
        return std::clamp(number, std::min(start, end), std::max(start, end));
    };
    if (from.value.isText())
        return encode(Color{float(numberAt(0)), float(numberAt(1)), float(numberAt(2)), float(numberAt(3))});
    Value::Array numbers(std::max(from.value.items().size(), to.value.items().size()));
    for (std::size_t part = 0; part < numbers.size(); ++part) numbers[part] = numberAt(part);
    if (numbers.size() == 2) numbers[1] = std::max(numbers[0].number(), numbers[1].number());
    return numbers.empty() ? Value(numberAt(0)) : Value(numbers);
}

}  // namespace covey
