#pragma once

#include <map>
#include <string>
#include <vector>
#include "core/playback/replay.h"
#include "core/sim/probe.h"
#include "core/sim/stepper.h"
#include "core/sim/world.h"

namespace covey {

/// Whose future is wanted.
struct Watch {
    std::vector<std::string> entities;
    std::optional<std::uint32_t> member;  ///< Of the first entity. Then it alone is watched.
    float seconds = 3;

    bool operator==(const Watch&) const = default;
};

/// What some members are about to do, if nothing is changed.
struct Future {
    std::int64_t tick = 0;  ///< The one that it starts from.
    /// A place for each tick. A member that jumps begins another trail.
    std::vector<std::vector<Vec3>> trails;
    std::optional<Probe> probe;  ///< Of the next tick, if just one member is watched.
};

/// Runs a copy of a World ahead, a tick at a time.
class Forecast {
public:
    /// Of a large selection, this many members are followed.
    static constexpr std::size_t mostTrails = 30;

    Forecast(World world, Replay replay, const Watch& watch);

    bool isDone() const { return trailOf_.empty() || world_.tick >= lastTick_; }
    void step(Stepper& stepper);
    const Future& future() const { return future_; }

private:
    void extendTrails();

    World world_;
    Replay replay_;
    std::int64_t lastTick_;
    std::map<EntityIndex, std::map<std::uint32_t, std::size_t>> trailOf_;  ///< By entity and index.
    Future future_;
};

}  // namespace covey
