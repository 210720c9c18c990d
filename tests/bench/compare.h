#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

#include <benchmark/benchmark.h>

namespace covey::test {

/// Calls the two by turns, so that both meet the same noise. `ratio` is the time of `with` over that of `without`.
/// The time that is reported is that of `with`, over the `ticks` that it takes. `prepare` comes before each pair, and
/// is not timed.
inline void compare(
    benchmark::State& state, const std::function<void()>& without, const std::function<void()>& with, int ticks = 1,
    const std::function<void()>& prepare = [] {}) {
    using Clock = std::chrono::steady_clock;
    without();
    with();
    std::vector<double> ratios;
    while (state.KeepRunning()) {
        prepare();
        const Clock::time_point start = Clock::now();
        without();
        const Clock::time_point middle = Clock::now();
        with();
        const std::chrono::duration<double> taken = Clock::now() - middle;
        ratios.push_back(taken / (middle - start));
        state.SetIterationTime(taken.count() / ticks);
    }
    std::ranges::sort(ratios);
    state.counters["ratio"] = ratios[ratios.size() / 2];
}

}  // namespace covey::test
