// What follows from parameters and is too costly to work out in every tick: each flock's FlockParameters, and the
// routes. Each is made again only when a parameter that it depends on has changed, and gives the
// same bits as it would in a World that began with the new value.

#pragma once

#include "core/sim/world/world_state.h"

namespace covey {

/// Keeps only working memory.
class Deriver {
public:
    /// For a World that has a Flock for each of its plan's, and no routes yet.
    void deriveAll(WorldState& world);
    /// For the parameters that have changed since the last call, and the radii that members have their own of.
    /// Unless it has to give a cloth another number of
    /// vertices, it allocates nothing that it has not before.
    void deriveChanged(WorldState& world);

private:
    const Corridor& corridorOf(const WorldState& world, const PathPlan& route);

    Corridor corridor_;
    Corridor scratch_;
};

}  // namespace covey
