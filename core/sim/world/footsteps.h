#pragma once

#include <cstddef>

#include "core/sim/footwork.h"
#include "core/sim/members/attributes.h"

namespace covey {

struct Flock;

/// Keeps the Footwork of a flock that is drawn as something with legs.
class Footsteps {
public:
    /// To each flock that the built-in walker is drawn on, or that has a model and keeps to the level.
    static void addTo(Plan& plan);
    /// `height` is the figure's, in meters. One that `jogs` may keep to a gait between a walk and a run.
    Footsteps(FlockPlan& flock, float height, bool jogs);

    /// At the end of a tick of `dt` seconds.
    void advance(Flock& flock, std::size_t first, std::size_t count, float dt) const;
    /// `blend` runs from 0, the start of the last tick, to 1, its end.
    Footwork at(const Flock& flock, std::size_t slot, float blend) const;

private:
    /// The gait that suits a speed in m/s, forward or backward, for one whose gait is `last`.
    float gaitAt(const Flock& flock, std::size_t slot, float speed, float last) const;
    /// For a member that has had no tick yet.
    Footwork firstOf(const Flock& flock, std::size_t slot, float speed) const;

    Column<Footwork> column_;
    float height_;
    bool jogs_;
};

}  // namespace covey
