#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/run/runner.h"

namespace covey {

/// Whose motion is to be predicted.
struct Watch {
    std::vector<std::string> entities;
    std::optional<std::uint32_t> member;  ///< Of the first entity. Then it alone is watched.
    float seconds = 3;

    bool operator==(const Watch&) const = default;
};

/// What some members are about to do, if nothing is changed.
struct PredictedTrails {
    std::int64_t tick = 0;  ///< The one that it starts from.
    /// A place for each tick. A member that jumps begins another trail.
    std::vector<std::vector<Vec3>> trails;
    std::optional<Probe> probe;  ///< Of the next tick, if just one member is watched.
};

/// Runs a copy of a run ahead, a tick at a time.
class Forecast {
public:
    /// Of a large selection, this many members are followed.
    static constexpr std::size_t mostTrails = 30;

    /// It shares the runner's Stepper.
    Forecast(const Runner& runner, const Watch& watch);

    bool isDone() const { return trailOf_.empty() || runner_.world().tick() >= lastTick_; }
    void step();
    const PredictedTrails& prediction() const { return prediction_; }

private:
    void extendTrails();

    Runner runner_;
    std::int64_t lastTick_ = 0;
    std::map<std::string, std::map<std::uint32_t, std::size_t>> trailOf_;  ///< By entity and index.
    PredictedTrails prediction_;
};

}  // namespace covey
