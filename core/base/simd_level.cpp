#include "core/base/simd_level.h"

#include <hwy/targets.h>

namespace covey {

std::string_view nameOf(SimdLevel level) {
    constexpr std::array names{"scalar", "sse4", "avx2", "avx512"};
    return names.at(std::size_t(level));
}

bool isSupported(SimdLevel level) {
    constexpr std::array<std::int64_t, 4> targets{0, HWY_SSE4, HWY_AVX2, HWY_AVX3};
    return level == SimdLevel::Scalar || (hwy::SupportedTargets() & HWY_TARGETS & targets.at(std::size_t(level))) != 0;
}

SimdLevel bestSimdLevel() {
    SimdLevel best = SimdLevel::Scalar;
    for (const SimdLevel level : simdLevels)
        if (isSupported(level)) best = level;
    return best;
}

}  // namespace covey
