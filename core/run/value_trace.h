#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/run/runner.h"

namespace covey {

/// One member's counter or fact in each tick of a run, for a plot. It notes the ticks that are played, and works out
/// the rest in a copy of the run.
class ValueTrace {
public:
    /// Whose value it is.
    struct Source {
        std::string entity;
        std::optional<std::uint32_t> member;  ///< Without one, the leader.
        std::string name;

        bool operator==(const Source&) const = default;
    };
    /// By tick, from 0. A sample is NaN if it is not known yet, or the member is not alive.
    using Samples = std::vector<float>;

    /// No more are kept. At 60 ticks a second it is an hour.
    static constexpr std::int64_t mostTicks = 216'000;

    explicit ValueTrace(Source source) : source_(std::move(source)) {}

    const Source& source() const { return source_; }
    const Samples& samples() const { return samples_; }

    /// Takes the sample of the world's tick. If that is not the one that it had, the later ones are dropped.
    void note(const World& world);
    /// For when the run will go otherwise from here.
    void dropAfter(std::int64_t tick);

    /// Whether it has every tick up to the runner's present one and the scene's duration.
    bool isComplete(const Runner& runner) const;
    /// Works out one more tick of those. It uses the runner's Stepper.
    void extend(const Runner& runner);

private:
    float sampleOf(const World& world) const;

    Source source_;
    Samples samples_;
    std::int64_t known_ = 0;  ///< How many from the start have no gap.
    std::optional<Runner> copy_;
};

}  // namespace covey
