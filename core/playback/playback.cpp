#include "core/playback/playback.h"

#include <algorithm>
#include <cmath>

namespace covey {

Playback::Playback(std::shared_ptr<const ResolvedScene> scene, StepperOptions options, Replay replay)
    : world_(compile(std::move(scene))), stepper_(options), replay_(std::move(replay)) {}

bool Playback::advance(double seconds, std::int64_t lastTick, const KeepGoing& keepGoing) {
    // The allowance keeps a sum of frame times that is a whole number of ticks from rounding up to one more.
    constexpr double allowance = 1e-6;
    const double owed = seconds * world_.plan->scene->settings.tickRate - ticksAhead_;
    const double ticks = std::max(std::ceil(owed - allowance), 0.0);
    const std::int64_t wanted = world_.tick + std::int64_t(ticks);
    const bool keptUp = runTo(std::min(wanted, lastTick), keepGoing);
    if (world_.tick == wanted) ticksAhead_ = std::max(ticks - owed, 0.0);
    return keptUp;
}

bool Playback::runTo(std::int64_t tick, const KeepGoing& keepGoing) {
    ticksAhead_ = 0;
    while (world_.tick < tick) {
        replay_.applyDue(world_);
        stepper_.tick(world_);
        if (world_.tick < tick && keepGoing && !keepGoing()) return false;
    }
    return true;
}

void Playback::restart() {
    replay_.restart(world_);
    ticksAhead_ = 0;
}

void Playback::adopt(std::shared_ptr<const ResolvedScene> scene) {
    world_.adopt(compile(std::move(scene)));
    if (world_.tick > 0) return;
    ticksAhead_ = 0;
    replay_.forgetControls();
}

}  // namespace covey
