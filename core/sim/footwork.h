#pragma once

#include <algorithm>
#include <cstdint>

namespace covey {

/// How a member has stepped, from which a figure with strides of any length gets its phase. No motion depends on it,
/// and it is not in the state hash. Distances are in meters, and shrink as it goes backward.
struct Footwork {
    /// The length of its steps, as a share of a full walk's.
    float stepShare() const { return std::min(gait, 1.F); }
    float runShare() const { return std::max(gait - 1, 0.F); }

    double distance = 0;
    /// How far full walking strides would have taken it, had it made as many as it has. This and `ran` count from its
    /// last stand.
    double walked = 0;
    double ran = 0;
    /// 0 as it stands, 1 at a full walk and 2 at a run. It changes gradually, even when the velocity jumps.
    float gait = 0;
    std::uint32_t hasBegun = 0;  ///< 0 until the member's first tick.

    void listParts(auto& part) {
        part("distance", distance);
        part("walked", walked);
        part("ran", ran);
        part("gait", gait);
        part("hasBegun", hasBegun);
    }
};

}  // namespace covey
