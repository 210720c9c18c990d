#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/run/runner.h"
#include "core/sim/frame.h"
#include "core/sim/stepper.h"

namespace covey {

/// Which moments of a run an export holds. They are counted from tick 0, so the pieces of a split bake join up.
struct BakeRange {
    std::int64_t from = 0;
    std::int64_t last = 0;
    std::int64_t every = 1;     ///< Keeps the ticks that this divides.
    std::optional<double> fps;  ///< Instead of ticks: the frames of this rate that fall in the range.
};

/// The moments of a range, numbered from 0.
class SampleTimes {
public:
    SampleTimes(const BakeRange& range, double tickRate);

    std::size_t count() const { return std::size_t(end_ - first_); }
    /// Frames or ticks since tick 0, and how many of them make a second.
    std::int64_t codeOf(std::size_t moment) const { return (first_ + std::int64_t(moment)) * codesApart_; }
    double codesPerSecond() const { return codesPerSecond_; }
    double secondsOf(std::size_t moment) const { return double(codeOf(moment)) / codesPerSecond_; }
    /// The first at or after it.
    std::int64_t tickOf(std::size_t moment) const { return tickAt(first_ + std::int64_t(moment)); }
    /// How far through that tick it is.
    float blendOf(std::size_t moment) const;

private:
    // These count the moments from tick 0.
    std::int64_t tickAt(std::int64_t number) const;
    std::int64_t firstFrom(std::int64_t tick) const;

    double ticksApart_;
    std::int64_t codesApart_;
    double codesPerSecond_;
    std::int64_t first_;
    std::int64_t end_;
};

/// Takes a run from its start through the range, and hands over each moment with its time in seconds, until `take`
/// returns false. `afterTick` sees every tick of the range, is called often on the way to it, and can stop the run
/// likewise.
void bake(Runner& runner, const BakeRange& range, const std::function<bool(const Frame&, double)>& take,
          const std::function<bool(const World&)>& afterTick = {});

/// How much of a run up to that tick is done, from 0 to 1.
double shareRun(const World& world, std::int64_t lastTick);

}  // namespace covey
