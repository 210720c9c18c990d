#pragma once

namespace covey {

/// How a member has moved of late, which sets the gait of a built-in creature, and when a model glides or bends. Each
/// part changes gradually, even when the velocity jumps. No motion depends on it, and it is not in the state hash.
struct Exertion {
    static constexpr float levelEffort = 0.25F;  ///< That of steady, level flight.

    /// How far it has gone, in its own radii. It goes back to 0 before a float gets too coarse, about once an hour.
    float distance = 0;
    float speed = 0;  ///< In its own radii a second. It is exactly 0 soon after it stops.
    /// From 0, as it dives or slows down, to 1, as it climbs, speeds up, hovers or lands. A swimmer's follows its
    /// kicks.
    float effort = levelEffort;
    float rest = 0;  ///< From 0 in flight to 1 once it has settled on a perch.
    float bend = 0;  ///< Of a swimmer: from -1 in a sharp turn to its right, to 1 in one to its left.

    void listParts(auto& part) {
        part("distance", distance);
        part("speed", speed);
        part("effort", effort);
        part("rest", rest);
        part("bend", bend);
    }
};

}  // namespace covey
