#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/playback/frame.h"
#include "core/playback/replay.h"
#include "core/sim/stepper.h"

namespace covey {

/// Which moments of a run an export holds. They are counted from tick 0, so the pieces of a split bake join up.
struct BakeRange {
    std::int64_t from = 0;
    std::int64_t last = 0;
    std::int64_t every = 1;     ///< Keeps the ticks that this divides.
    std::optional<double> fps;  ///< Instead of ticks: the frames of this rate that fall in the range.
};

/// Runs a fresh world and hands over each moment with its time in seconds, until `take` returns false.
void bake(World world, Stepper& stepper, Replay replay, const BakeRange& range,
          const std::function<bool(const Frame&, double)>& take);

}  // namespace covey
