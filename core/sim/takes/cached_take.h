#pragma once

#include "core/scene/loading.h"
#include "core/sim/world/take.h"

namespace covey {

/// A track of a cache, at a scene's tick rate. A tick that falls on a frame has that frame's bits, and one between two
/// is interpolated. Outside its range the members stand still, unless it is of a loop, which repeats.
class CachedTake : public Take {
public:
    CachedTake(LockedTrack source, double tickRate);

    const CacheTrack& track() const override { return source_.description(); }
    std::optional<Problem> read(std::int64_t tick, std::vector<MemberRow>& rows) const override;
    bool hasDrift() const override { return driftTrack_.has_value(); }
    std::optional<Problem> readDrifts(std::int64_t tick, std::vector<DriftRow>& rows) const override;
    std::optional<TrackEntry> summaryAt(std::int64_t tick) const override;

private:
    /// Where a tick falls.
    struct Moment {
        /// The last frame that is not after it.
        std::size_t lastFrame() const { return share == 1 ? frame : frame - 1; }

        std::size_t frame = 0;  ///< The first at or after it.
        float share = 1;        ///< Of the way from the frame before.
        bool isOutside = false;
    };
    Moment momentOf(std::int64_t tick) const;
    std::optional<Problem> interpolate(std::int64_t tick, std::vector<MemberRow>& rows) const;
    std::optional<Problem> takeOffDrift(std::int64_t tick, std::vector<MemberRow>& rows) const;

    LockedTrack source_;
    std::optional<std::size_t> driftTrack_;
    double framesInTick_;
};

}  // namespace covey
