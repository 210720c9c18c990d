#include "core/io/export/bake/bake_range.h"

#include <cmath>

namespace covey {
namespace {

/// In ticks. A frame that is this close to a tick is on it.
constexpr double tickAllowance = 1e-6;

}  // namespace

SampleTimes::SampleTimes(const BakeRange& range, double tickRate)
    : ticksApart_(range.fps ? tickRate / *range.fps : double(range.every)),
      codesApart_(range.fps ? 1 : range.every),
      codesPerSecond_(range.fps.value_or(tickRate)),
      first_(firstFrom(range.from)),
      end_(std::max(first_, firstFrom(range.last + 1))) {}

std::int64_t SampleTimes::tickAt(std::int64_t number) const {
    return std::int64_t(std::ceil(double(number) * ticksApart_ - tickAllowance));
}

std::int64_t SampleTimes::firstFrom(std::int64_t tick) const {
    auto number = std::int64_t(std::floor(double(tick - 1) / ticksApart_));
    // Only a range with a pre-roll has moments before time 0.
    if (tick >= 0) number = std::max<std::int64_t>(number, 0);
    while (tickAt(number) < tick) ++number;
    return number;
}

float SampleTimes::blendOf(std::size_t moment) const {
    const double early = double(tickOf(moment)) - double(first_ + std::int64_t(moment)) * ticksApart_;
    return early < tickAllowance ? 1.F : float(1 - early);
}

void bake(Runner& runner, const BakeRange& range, const std::function<bool(const Frame&, double)>& take,
          const std::function<bool(const World&)>& afterTick) {
    const World& world = runner.world();
    const SampleTimes sampleTimes(range, world.scene().settings.tickRate);
    const auto goesOn = [&] { return !afterTick || afterTick(world); };
    if (!runner.closeLoop(goesOn)) return;
    // Nothing is recorded before the range, so locked takes need not be read for that.
    if (sampleTimes.count() > 0 && !runner.runTo(sampleTimes.tickOf(0) - 1, goesOn)) return;
    for (std::size_t moment = 0; moment < sampleTimes.count(); ++moment) {
        while (world.tick() < sampleTimes.tickOf(moment)) {
            runner.runTo(world.tick() + 1);
            if (!goesOn()) return;
        }
        if (!take(Frame(world, sampleTimes.blendOf(moment)), sampleTimes.secondsOf(moment))) return;
    }
}

double shareRun(const World& world, std::int64_t lastTick) {
    const std::int64_t first = world.scene().settings.firstTick();
    return double(world.tick() - first) / double(std::max<std::int64_t>(lastTick - first, 1));
}

}  // namespace covey
