#pragma once

#include "core/sim/loop/loop_recording.h"
#include "core/sim/stepper.h"
#include "core/sim/world.h"

namespace covey {

/// By up to this share of the loop, a track may be played faster or slower so that its ends meet better.
inline constexpr double mostRetiming = 0.2;

/// Runs a scene without its loop, for a little longer than that, and samples some of its flocks at the knots.
class LoopRecorder {
public:
    /// `world` is at its first tick. The entities have members or a state machine.
    LoopRecorder(World world, std::span<const EntityIndex> entities, std::int64_t period);

    bool isDone() const { return next_ >= knotsToRecord_; }
    /// One tick.
    void step(Stepper& stepper);
    double shareDone() const;

    LoopRecording& recording() { return recording_; }

private:
    /// What is kept of a flock from tick to tick.
    struct Followed {
        const Flock* flock = nullptr;
        std::vector<Vec3> unwrapping;  ///< By track: what its wraps have taken off its position.
        bool isOver = false;           ///< Whether something has happened after which it cannot be sampled.
    };

    double tickOf(std::size_t knot) const;
    void begin();
    /// Notes its wraps in the last tick. Returns what has happened that a loop cannot have, if anything.
    std::string follow(const RecordedFlock& recorded, Followed& followed) const;
    void sample(float blend, Workers& workers);
    void measure(Workers& workers);

    World world_;
    LoopRecording recording_;
    std::vector<Followed> followed_;  ///< As the recording's flocks.
    std::size_t knotsToRecord_;
    std::size_t next_ = 0;
};

}  // namespace covey
