#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/base/simd_level.h"
#include "core/sim/flock.h"
#include "core/sim/plan.h"

namespace covey {

/// Members are steered this many at a time, so that each pass finds the last one's results in the cache.
inline constexpr std::size_t batchSize = 512;

/// A number for each member of a batch, with room for a whole register to be stored at the last.
template <class T>
using BatchColumn = std::array<T, batchSize + maxLanes>;

struct BatchVectors {
    alignas(64) BatchColumn<float> x{};
    alignas(64) BatchColumn<float> y{};
    alignas(64) BatchColumn<float> z{};

    Vectors<float> view() { return {x.data(), y.data(), z.data()}; }
    ConstVectors view() const { return {x.data(), y.data(), z.data()}; }
};

/// Consecutive slots of one flock in one tick. A pass writes nothing but these slots of `now`, and its own scratch.
struct Batch {
    const FlockPlan* plan = nullptr;
    Flock* flock = nullptr;
    std::size_t flockIndex = 0;
    std::size_t first = 0;
    std::size_t count = 0;
    std::int64_t tick = 0;
    float dt = 0;
    SimdLevel simd = SimdLevel::Scalar;

    // These count from the batch's first member.
    ConstVectors before(Members::Quantity quantity) const { return flock->before[quantity].from(first); }
    Vectors<float> now(Members::Quantity quantity) const { return flock->now[quantity].from(first); }
    std::uint32_t index(std::size_t member) const { return flock->index[first + member]; }
};

}  // namespace covey
