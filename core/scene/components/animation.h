#pragma once

#include <string>
#include <vector>
#include "core/schema/keyframes.h"

namespace covey {

struct Table;

struct Track {
    std::string field;
    Keyframes keys;

    static const Table& table();
};

struct Animation {
    bool loop = false;
    std::vector<Track> tracks;

    /// The time of its last key.
    double length() const;
    /// Where the scene's time falls among its keys.
    double timeAt(double seconds) const;
    /// Null if no track of that field has a key.
    const Track* find(std::string_view field) const;

    static const Table& table();
};

}  // namespace covey
