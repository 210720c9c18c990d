#pragma once

#include "core/scene/parameters/parameters.h"

namespace covey {

/// A property that a scene exposes to whoever plays it.
struct Slider {
    /// "fleeDistance" is "Flee distance".
    std::string title() const;
    /// Its value at this share of its range, with no more digits than a hand can set.
    double valueAt(double share) const;
    /// From 0 to 1.
    double share() const;

    std::string entity;
    std::string owner;  ///< The entity's name, on the first of its sliders.
    std::string id;
    std::string help;
    double value = 0;
    double min = 0;
    double max = 0;

    bool operator==(const Slider&) const = default;
};

std::vector<Slider> slidersOf(const Parameters& parameters);

}  // namespace covey
