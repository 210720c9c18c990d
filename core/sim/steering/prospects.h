// What a walker would meet in each of a fan of directions. Vectors are as it sees them: x is ahead, along the way that
// it wants, and y is to its right.

#pragma once

#include <array>
#include <span>

#include "core/base/simd_level.h"
#include "core/sim/context/crowd.h"

namespace covey {

inline constexpr std::size_t directionCount = 16;
using ByDirection = std::array<float, directionCount>;

/// The cosines and sines of the directions. The first is straight ahead.
struct Fan {
    static const Fan& usual();

    ByDirection ahead{};
    ByDirection aside{};
};

/// One that the walker may have to give way to.
struct Passerby {
    Vec2 offset;
    Vec2 velocity;
    float reach;    ///< The distance at which they touch.
    float slowest;  ///< The speed below which it does not slow the walker. It is 0 if the walker waits for it.
    float shift;    ///< For the risk of meeting it, it seems this much further left.
    float weight;   ///< Of that risk.
    const Crowd::Body* body;
};

struct ProspectQuery {
    std::span<const Passerby> others;
    float cruising = 0;  ///< The speed that it would go at.
    float timeGap = 0;   ///< This and the next are seconds, above 0.
    float lookAhead = 0;
    bool pushes = true;  ///< If not, it waits for all.
};

struct Prospects {
    ByDirection speeds;        ///< That its time gap allows.
    ByDirection politeSpeeds;  ///< The same, if it pushed nobody.
    ByDirection risks;         ///< The sum of how soon and how squarely it would meet each, from 0 to 1.
};

void findProspects(const ProspectQuery& query, SimdLevel simd, Prospects& prospects);

}  // namespace covey
