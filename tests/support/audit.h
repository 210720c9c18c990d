#pragma once

#include <cstdint>
#include <vector>

#include "core/sim/world.h"

namespace covey {
struct WorldState;
}

namespace covey::test {

/// Counts faults in the motion of every member, tick by tick. It is here so that it is optimized.
class Audit {
public:
    /// Call after each tick.
    void check(const World& world);

    std::int64_t moves = 0;
    std::int64_t notFinite = 0;
    // Contacts, bounces, pushes, landings and hovering are exempt from the rest.
    std::int64_t outsideSpeeds = 0;
    std::int64_t tooSharp = 0;
    /// Left, right, left, on three ticks in a row, each by more than 15° a second. The direction blend and linear goals
    /// are exempt too.
    std::int64_t zigzags = 0;

private:
    struct Turns {
        Vec3 last{0};
        bool wasFlip = false;
    };

    void check(const WorldState& world, std::size_t flockIndex);

    std::vector<std::vector<Turns>> turns_;  ///< By flock and index.
};

/// Between any two solid agents, by trying every pair, as a share of the distance at which they touch.
float deepestOverlap(const World& world);

}  // namespace covey::test
