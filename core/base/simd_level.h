#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace covey {

/// The instruction sets that the kernels are built for. All give the same bits.
enum class SimdLevel : std::uint8_t { Scalar, Sse4, Avx2, Avx512, Neon, Wasm };

inline constexpr std::array simdLevels{SimdLevel::Scalar, SimdLevel::Sse4, SimdLevel::Avx2,
                                       SimdLevel::Avx512, SimdLevel::Neon, SimdLevel::Wasm};

std::string_view nameOf(SimdLevel level);
/// Whether both this build and this processor have it.
bool isSupported(SimdLevel level);
SimdLevel bestSimdLevel();

}  // namespace covey
