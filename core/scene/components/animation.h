#pragma once

#include <string>
#include <vector>

#include "core/schema/fields/keyframes.h"

namespace covey {

struct TypeDescriptor;

struct Track {
    std::string field;
    Keyframes keys;
    bool isImported = false;

    static const TypeDescriptor& descriptor();
};

struct Animation {
    bool loop = false;
    std::vector<Track> tracks;

    /// The time of its last key.
    double length() const;
    /// In seconds; 0 unless it loops.
    double period() const { return loop ? length() : 0; }
    /// Where the scene's time falls among its keys.
    double timeAt(double seconds) const { return wrapped(seconds, period()); }
    static double wrapped(double seconds, double period);
    /// For one of its tracks that has a key.
    KeyCurve curveOf(const Track& track) const;
    /// Null if no track of that field has a key.
    const Track* find(std::string_view field) const;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
