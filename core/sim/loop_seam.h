#pragma once

#include <string>

namespace covey {

/// How well one entity's motion has been closed into a loop. Each member's track is a closed curve with no jump in
/// place, velocity or acceleration, so these say what that has cost.
struct LoopSeam {
    std::string entity;
    // The largest in the whole loop, as shares of the agent's limits.
    float speed = 0;
    float acceleration = 0;
    // Means over the loop, as shares of those of the run without it.
    float spacing = 1;  ///< The distance to the nearest neighbor.
    float order = 1;    ///< How alike the members' headings are.
    float pace = 1;     ///< How fast time goes for them.
    float shift = 0;    ///< The mean distance from their own tracks in that run, in meters.

    /// In one line, without the entity.
    std::string text() const;

    bool operator==(const LoopSeam&) const = default;
};

}  // namespace covey
