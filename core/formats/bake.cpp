#include "core/formats/bake.h"

#include <cmath>

namespace covey {

void bake(World world, Stepper& stepper, Replay replay, const BakeRange& range,
          const std::function<bool(const Frame&, double)>& take) {
    // In ticks. A frame that is this close to a tick is on it.
    constexpr double allowance = 1e-6;
    const double tickRate = world.plan->scene->settings.tickRate;
    const double ticksApart = range.fps ? tickRate / *range.fps : double(range.every);
    for (std::int64_t moment = 0;; ++moment) {
        const double exact = double(moment) * ticksApart;
        const auto tick = std::int64_t(std::ceil(exact - allowance));
        if (tick > range.last) return;
        if (tick < range.from) continue;
        while (world.tick < tick) {
            replay.applyDue(world);
            stepper.tick(world);
        }
        const double early = double(tick) - exact;
        const double time = range.fps ? double(moment) / *range.fps : world.time();
        if (!take(Frame(world, early < allowance ? 1.F : float(1 - early)), time)) return;
    }
}

}  // namespace covey
