#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "core/playback/checkpoints.h"
#include "core/playback/frame.h"
#include "core/playback/replay.h"
#include "core/sim/stepper.h"

namespace covey {

/// Runs a scene against a display's clock. Ticks are fixed, so the display's rate changes only when they are seen.
class Playback {
public:
    /// Asked after each tick; false ends the work early.
    using KeepGoing = std::function<bool()>;

    explicit Playback(std::shared_ptr<const ResolvedScene> scene, StepperOptions options = {}, Replay replay = Replay(),
                      std::size_t checkpointBytes = 0);

    const World& world() const { return world_; }
    /// How far the displayed moment is through the last tick, from 0 to 1.
    float blend() const { return float(1 - ticksAhead_); }

    /// Moves the displayed moment on, but not past `lastTick`. If `keepGoing` cuts it short, the time that is left is
    /// dropped, and the result is false: under load a run slows down, and skips no tick.
    bool advance(double seconds, std::int64_t lastTick, const KeepGoing& keepGoing = {});
    /// Shows the end of `tick`, which is not before the present one. False if `keepGoing` stopped it first.
    bool runTo(std::int64_t tick, const KeepGoing& keepGoing = {});
    /// The same for a moment that may lie between two ticks.
    bool runToMoment(double seconds, const KeepGoing& keepGoing = {});
    /// Shows any tick of a fresh run of the scene as it is now, with the input so far. If `keepGoing` stops it first,
    /// the result is false, and the next call carries on.
    bool seek(std::int64_t tick, const KeepGoing& keepGoing = {});
    /// After this or an edit, a scene with a pre-roll has yet to be run to tick 0.
    void restart();
    /// Carries on from the present state under an edited scene.
    void adopt(std::shared_ptr<const ResolvedScene> scene);

    /// For when ticks will no longer give what they gave: the next seek starts from the beginning.
    void forgetPast();

    // See Replay.
    void control(ControlChange change);
    void tune(PropertyChange change);
    const Replay& replay() const { return replay_; }
    const Recording& recording() const { return replay_.recording(); }

    const Checkpoints& checkpoints() const { return checkpoints_; }
    Stepper& stepper() { return stepper_; }
    /// Called after each tick from 1 on.
    std::function<void(const World&)> onTick;

private:
    World world_;
    Stepper stepper_;
    Replay replay_;
    Checkpoints checkpoints_;
    bool isFresh_ = true;    ///< Whether no edit has been carried into the run.
    double ticksAhead_ = 0;  ///< Of the world, over the displayed moment; below 1.
};

}  // namespace covey
