#pragma once

#include <hwy/detect_compiler_arch.h>

#include <array>
#include <cstddef>

#include "core/base/simd_level.h"

/// The build of a Highway kernel for a supported SimdLevel. Each Stepper has its own level, so Highway's choice for
/// the whole process is not used. Other processors than x86 have one build, which every level takes.
#if HWY_ARCH_X86_64
#define COVEY_KERNEL(name, level)                                                                         \
    (std::array<decltype(HWY_CHOOSE_FALLBACK(name)), 4>{HWY_CHOOSE_FALLBACK(name), HWY_CHOOSE_SSE4(name), \
                                                        HWY_CHOOSE_AVX2(name), HWY_CHOOSE_AVX3(name)}     \
         .at(std::size_t(level)))
#else
#define COVEY_KERNEL(name, level) (void(level), HWY_STATIC_DISPATCH(name))
#endif
