#pragma once

#include <cstdint>

#include "core/run/runner.h"

namespace covey {

/// Paces a run by a display's clock. Ticks are fixed, so the display's rate changes only when they are seen.
class DisplayClock {
public:
    /// How far the displayed moment is through the run's last tick, from 0 to 1.
    float blend() const { return float(1 - ticksAhead_); }

    /// Moves the displayed moment on, but not past `lastTick`. If `keepGoing` cuts it short, the time that is left is
    /// dropped, and the result is false: under load a run slows down, and skips no tick.
    bool advance(Runner& runner, double seconds, std::int64_t lastTick, const Runner::KeepGoing& keepGoing = {});
    /// Displays the end of the last tick.
    void showWholeTick() { ticksAhead_ = 0; }
    /// Displays a moment that may lie between two ticks. Returns the tick that the run must be at for that.
    std::int64_t showMoment(double seconds, double tickRate);

private:
    double ticksAhead_ = 0;  ///< How far the run is ahead of the displayed moment, from 0 to 1.
};

}  // namespace covey
