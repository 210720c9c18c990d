#pragma once

#include <vector>

#include "core/base/color.h"

namespace covey {

/// Each use draws evenly from between the two.
struct Range {
    float least = 0;
    float most = 0;

    /// `share` is from 0 to 1.
    float at(float share) const { return least + (most - least) * share; }
    bool isZero() const { return least == 0 && most == 0; }

    bool operator==(const Range&) const = default;
};

/// The same where a float is not exact enough, and the limits of a number.
struct Interval {
    double least = 0;
    double most = 0;

    bool operator==(const Interval&) const = default;
};

/// Straight lines between keys, level before the first and after the last. It has a key, and times never fall.
template <class T>
struct Keyed {
    struct Key {
        float time = 0;
        T value{};
    };
    std::vector<Key> keys;

    T at(float time) const;
};

using Curve = Keyed<float>;
using Gradient = Keyed<Color>;

extern template struct Keyed<float>;
extern template struct Keyed<Color>;

}  // namespace covey
