// For plain loops that the compiler can turn into SIMD by itself. It never reorders or fuses their arithmetic, so the
// bits are the same at every level, and the same as without.

#pragma once

#include <cstddef>

#include "core/base/math/vectors.h"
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
// A web page's download is kept small instead.
#if defined(__clang__) && !defined(__EMSCRIPTEN__)
#pragma clang loop vectorize(assume_safety)
#elif defined(__GNUC__) && !defined(__clang__)
#pragma GCC ivdep
#endif
    for (std::size_t i = 0; i < count; ++i) work(i);
}

template <class Loop>
COVEY_LOOP_FOR("sse2")
void runPlainly(const Loop& loop) {
    loop();
}
template <class Loop>
COVEY_LOOP_FOR("avx2")
void runWithAvx2(const Loop& loop) {
    loop();
}
template <class Loop>
COVEY_LOOP_FOR("avx512vl,avx512dq,avx512bw")
void runWithAvx512(const Loop& loop) {
    loop();
}

template <class Loop>
void runAt([[maybe_unused]] SimdLevel simd, const Loop& loop) {
#if defined(__GNUC__) && defined(__x86_64__)
    if (simd == SimdLevel::Avx512) return runWithAvx512(loop);
    if (simd == SimdLevel::Avx2) return runWithAvx2(loop);
#endif
    runPlainly(loop);
}

}  // namespace detail

/// Calls `work(i)` for each `i` below `count`, many at once. No call may read what another writes. It is quick only if
/// `work` has its numbers and pointers by value, calls only what is inline, and could take both ways of each branch.
template <class Work>
void vectorized(SimdLevel simd, std::size_t count, const Work& work) {
    detail::runAt(simd, [&] { detail::loopWithoutAliases(count, work); });
}

/// The same with `work(row, i)`, for each `i` below `maxLanes` in one row after another.
template <class Work>
void vectorizedInRows(SimdLevel simd, std::size_t rows, const Work& work) {
    detail::runAt(simd, [&] {
        const Work own = work;
        for (std::size_t row = 0; row < rows; ++row)
            detail::loopWithoutAliases(maxLanes, [&](std::size_t i) { own(row, i); });
    });
}

}  // namespace covey
