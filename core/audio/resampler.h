#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>
#include "core/base/math/vec.h"

struct soxr;

namespace covey {

/// Turns a stream of stereo frames into one at the mixer's `sampleRate`. It filters out what that rate cannot hold,
/// which plain interpolation would fold back as tones that are not in the source. It adds no delay.
class Resampler {
public:
    /// `rate` is the source's, in Hz.
    explicit Resampler(int rate);

    /// Fills `frames`. `next` gives the source's frames in turn, and is called somewhat ahead of the output.
    void render(std::span<Vec2> frames, const std::function<Vec2()>& next);

private:
    std::shared_ptr<soxr> filter_;  ///< Null if the rates are the same.
    std::vector<Vec2> waiting_;     ///< Source frames that the filter has not taken yet.
};

}  // namespace covey
