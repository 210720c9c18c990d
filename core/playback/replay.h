#pragma once

#include <cstddef>
#include <optional>
#include "core/playback/recording.h"

namespace covey {

struct World;

/// Feeds a run its input. Live input goes through the recording too, so what is saved is exactly what was played.
class Replay {
public:
    /// `script` has been read for `scene`. The scene is needed only if properties are to change.
    explicit Replay(Scene scene = {}, Recording script = {});

    /// Call before each tick.
    void applyDue(World& world);

    // Live input, which takes the world's tick and replaces any that was recorded after it. It is ignored until the
    // script
    // has run out.
    void control(const World& world, ControlChange change);
    /// One that would make the scene invalid is ignored too.
    void tune(World& world, PropertyChange change);

    /// Takes the world back to tick 0. A script begins again; without one, properties stay as they were tuned.
    void restart(World& world);
    /// For when the world has been put back to an earlier tick of this run, whose controls then play again.
    void rewind(std::int64_t tick);
    /// For when an edit has taken the world back to tick 0.
    void forgetControls();

    /// Of this run or, if that has had no input yet, of the last that had.
    const Recording& recording() const { return recording_.controls.empty() && last_ ? *last_ : recording_; }

private:
    bool isScripted() const {
        return nextControl_ < script_.controls.size() || nextProperty_ < script_.properties.size();
    }
    bool apply(const PropertyChange& change, World& world);

    Scene original_;
    Scene tuned_;
    Recording script_;
    Recording recording_;  ///< The script, and the live input after it.
    std::optional<Recording> last_;
    std::size_t nextControl_ = 0;
    std::size_t nextProperty_ = 0;
};

}  // namespace covey
