#pragma once

#include <vector>
#include "core/playback/frame.h"

namespace covey {

/// Where the agents are that any of a member's flocking goals count as its neighbors, as the next tick will see them.
std::vector<Vec3> neighborsOf(const World& world, std::size_t flock, std::size_t slot);

/// How a member came to be in its state.
struct Cause {
    std::string_view state;
    double seconds = 0;                     ///< For how long it has been in it.
    std::optional<std::size_t> transition;  ///< The position of the one that it took; nothing if it began there.
};

/// Nothing if it has no state machine.
std::optional<Cause> causeOf(const World& world, std::size_t flock, std::size_t slot);

}  // namespace covey
