#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "core/playback/frame.h"
#include "core/playback/replay.h"
#include "core/sim/stepper.h"

namespace covey {

/// Runs a scene against a display's clock. Ticks are fixed, so the display's rate changes only when they are seen.
class Playback {
public:
    /// Asked after each tick; false ends the work early.
    using KeepGoing = std::function<bool()>;

    explicit Playback(std::shared_ptr<const ResolvedScene> scene, StepperOptions options = {},
                      Replay replay = Replay());

    const World& world() const { return world_; }
    /// How far the displayed moment is through the last tick, from 0 to 1.
    float blend() const { return float(1 - ticksAhead_); }

    /// Moves the displayed moment on, but not past `lastTick`. If `keepGoing` cuts it short, the time that is left is
    /// dropped, and the result is false: under load a run slows down, and skips no tick.
    bool advance(double seconds, std::int64_t lastTick, const KeepGoing& keepGoing = {});
    /// Shows the end of `tick`, which is not before the present one. False if `keepGoing` stopped it first.
    bool runTo(std::int64_t tick, const KeepGoing& keepGoing = {});
    void restart();
    /// Carries on from the present state under an edited scene.
    void adopt(std::shared_ptr<const ResolvedScene> scene);

    // See Replay.
    void control(ControlChange change) { replay_.control(world_, std::move(change)); }
    void tune(PropertyChange change) { replay_.tune(world_, std::move(change)); }
    const Recording& recording() const { return replay_.recording(); }

private:
    World world_;
    Stepper stepper_;
    Replay replay_;
    double ticksAhead_ = 0;  ///< Of the world, over the displayed moment; below 1.
};

}  // namespace covey
