#include "core/run/clock.h"

namespace covey {

namespace {

/// Keeps a sum of frame times that is a whole number of ticks from rounding up to one more.
constexpr double allowance = 1e-6;

}  // namespace

bool DisplayClock::advance(Runner& runner, double seconds, std::int64_t lastTick, const Runner::KeepGoing& keepGoing) {
    const double owed = seconds * runner.world().scene().settings.tickRate - ticksAhead_;
    const double ticks = std::max(std::ceil(owed - allowance), 0.0);
    const std::int64_t wanted = runner.world().tick() + std::int64_t(ticks);
    const bool keptUp = runner.runTo(std::min(wanted, lastTick), keepGoing);
    ticksAhead_ = runner.world().tick() == wanted ? std::max(ticks - owed, 0.0) : 0;
    return keptUp;
}

std::int64_t DisplayClock::showMoment(double seconds, double tickRate) {
    const double exact = seconds * tickRate;
    const double tick = std::ceil(exact - allowance);
    ticksAhead_ = std::clamp(tick - exact, 0.0, 1.0);
    return std::int64_t(tick);
}

}  // namespace covey
