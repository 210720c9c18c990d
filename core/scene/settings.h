#pragma once

#include <cstdint>

#include "core/base/color.h"

namespace covey {

struct Table;

struct Settings {
    std::int64_t seed = 1;
    double tickRate = 60;
    double duration = 30;
    double preRoll = 0;
    Color skyColor = Color::rgb(0x101a33);
    Color horizonColor = Color::rgb(0x56668c);
    bool ground = true;
    Color groundColor = Color::rgb(0x232b3b);

    /// Where a run begins: below 0 by the pre-roll.
    std::int64_t firstTick() const;
    /// The tick at which `duration` is reached.
    std::int64_t lastTick() const;

    static const Table& table();
};

}  // namespace covey
