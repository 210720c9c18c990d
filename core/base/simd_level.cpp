#include "core/base/simd_level.h"

#if defined(_MSC_VER) && defined(_M_X64)
#include <windows.h>
#endif

namespace covey {

std::string_view nameOf(SimdLevel level) {
    constexpr std::array names{"scalar", "sse4", "avx2", "avx512", "neon", "wasm"};
    return names.at(std::size_t(level));
}

bool isSupported(SimdLevel level) {
    switch (level) {
        case SimdLevel::Scalar: return true;
#if defined(_MSC_VER) && defined(_M_X64)
        case SimdLevel::Avx2: return IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE);
        case SimdLevel::Sse4: return IsProcessorFeaturePresent(PF_SSE4_2_INSTRUCTIONS_AVAILABLE);
#elif defined(__x86_64__)
        // These are the instructions that Highway lets the compiler choose by itself at each level.
        case SimdLevel::Sse4: return __builtin_cpu_supports("sse4.2") != 0;
        case SimdLevel::Avx2: return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
        case SimdLevel::Avx512:
            return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                   __builtin_cpu_supports("avx512bw");
#elif defined(__aarch64__) || defined(_M_ARM64)
        case SimdLevel::Neon: return true;
#elif defined(__wasm_simd128__)
        case SimdLevel::Wasm: return true;
#endif
        default: return false;
    }
}

SimdLevel bestSimdLevel() {
    SimdLevel best = SimdLevel::Scalar;
    for (const SimdLevel level : simdLevels)
        if (isSupported(level)) best = level;
    return best;
}

}  // namespace covey
