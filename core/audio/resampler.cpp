#include "core/audio/resampler.h"

#include <soxr.h>
#include <algorithm>
#include <iterator>
#include <new>
#include "core/audio/active_voices.h"

namespace covey {

Resampler::Resampler(int rate) {
    if (rate == sampleRate) return;
    soxr_t filter = soxr_create(rate, sampleRate, 2, nullptr, nullptr, nullptr, nullptr);
    if (!filter) throw std::bad_alloc();
    filter_ = {filter, soxr_delete};
}

void Resampler::render(std::span<Vec2> frames, const std::function<Vec2()>& next) {
    if (!filter_) {
        std::ranges::generate(frames, next);
        return;
    }
    constexpr std::size_t framesAtOnce = 256;
    while (!frames.empty()) {
        std::generate_n(std::back_inserter(waiting_), framesAtOnce - waiting_.size(), next);
        std::size_t taken = 0;
        std::size_t made = 0;
        if (soxr_process(filter_.get(), waiting_.data(), waiting_.size(), &taken, frames.data(), frames.size(), &made))
            throw std::bad_alloc();
        waiting_.erase(waiting_.begin(), waiting_.begin() + std::ptrdiff_t(taken));
        frames = frames.subspan(made);
    }
}

}  // namespace covey
