// For plain loops that the compiler can turn into SIMD by itself. It never reorders or fuses their arithmetic, so the
// bits are the same at every level, and the same as without.

#pragma once

#include <cstddef>

#include "core/base/simd_level.h"

namespace covey {

#if defined(__GNUC__) && defined(__x86_64__)
#define COVEY_LOOP_FOR(instructions) [[gnu::target(instructions), gnu::flatten]]
#else
#define COVEY_LOOP_FOR(instructions)
#endif

namespace detail {

template <class Work>
inline void loopWithoutAliases(std::size_t count, Work work) {
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#elif defined(__GNUC__)
#pragma GCC ivdep
#endif
    for (std::size_t i = 0; i < count; ++i) work(i);
}

template <class Work>
COVEY_LOOP_FOR("sse2")
void loopPlainly(std::size_t count, const Work& work) {
    loopWithoutAliases(count, work);
}
template <class Work>
COVEY_LOOP_FOR("avx2")
void loopWithAvx2(std::size_t count, const Work& work) {
    loopWithoutAliases(count, work);
}
template <class Work>
COVEY_LOOP_FOR("avx512vl,avx512dq,avx512bw")
void loopWithAvx512(std::size_t count, const Work& work) {
    loopWithoutAliases(count, work);
}

}  // namespace detail

/// Calls `work(i)` for each `i` below `count`, many at once. No call may read what another writes. It is quick only if
/// `work` has its numbers and pointers by value, calls only what is inline, and could take both ways of each branch.
template <class Work>
void vectorized([[maybe_unused]] SimdLevel simd, std::size_t count, const Work& work) {
#if defined(__GNUC__) && defined(__x86_64__)
    if (simd == SimdLevel::Avx512) return detail::loopWithAvx512(count, work);
    if (simd == SimdLevel::Avx2) return detail::loopWithAvx2(count, work);
#endif
    detail::loopPlainly(count, work);
}

}  // namespace covey
