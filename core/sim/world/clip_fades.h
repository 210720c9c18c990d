// Remembers what each member's model played last, so that every change of clip can be a cross-fade. The column is for
// the picture only: nothing in a tick reads it, and the state hash leaves it out.

#pragma once

#include <utility>
#include <vector>

#include "core/sim/clip_cue.h"
#include "core/sim/members/attributes.h"

namespace covey {

struct Components;
struct Flock;

/// Of a flock that is drawn as a model.
class ClipFades {
public:
    /// After the flock's goals have been compiled.
    ClipFades(const Components& has, FlockPlan& flock);

    /// At the end of a tick of `dt` seconds. A new cue waits until the fade before it is over, so no pose ever jumps.
    void advance(Flock& flock, std::size_t first, std::size_t count, float dt) const;
    /// `lag` seconds before the end of the last tick.
    ClipFade at(const Flock& flock, std::size_t slot, float lag) const;

private:
    ClipCue cueOf(const Flock& flock, std::size_t slot, ClipCue::Pace last) const;

    Column<PackedOptional<ClipFade>> column_;  ///< Nothing until a member's first tick.
    std::vector<std::uint32_t> namesByState_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> namesByGoal_;  ///< The first is a `GoalPlan::key`.
};

}  // namespace covey
