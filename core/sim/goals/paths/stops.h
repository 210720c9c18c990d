#pragma once

#include "core/sim/goals/paths/following.h"

namespace covey {

/// Where a follower is among the stops of its route. The end of a route on which it turns back is one more stop.
struct Patrol {
    enum class Phase : std::uint32_t {  // NOLINT(performance-enum-size): a column has no padding.
        Traveling,
        Approaching,  ///< It heads straight for the stop, and its progress stands still.
        Waiting,
    };

    Phase phase = Phase::Traveling;
    std::uint32_t stop = 0;    ///< The position of the next among the route's. One past the last is the end.
    std::int32_t ticks = 0;    ///< In its phase, unless it is traveling.
    float toGo = everywhere;   ///< Meters along the route to that stop.
    std::uint32_t isBack = 0;  ///< Whether it has turned back, and so is on the reversed route.

    void listParts(auto& part) {
        part("phase", phase, Phase::Waiting);
        part("stop", stop);
        part("ticks", ticks);
        part("toGo", toGo, Domain::Endless);
        part("isBack", isBack, 1);
    }
};

/// Takes one follower from stop to stop.
class StopVisitor {
public:
    StopVisitor(const Batch& batch, std::size_t member, const Following& following, bool turnsBack, Patrol& patrol)
        : batch_(&batch),
          member_(member),
          following_(&following),
          turnsBack_(turnsBack && !following.route->isClosed()),
          patrol_(&patrol) {}

    /// Finds its next stop, from its progress. One that it is on counts only if it is not `leaving` that.
    void aim(bool isLeaving) const;
    /// While it travels: it has gone on from this progress.
    void travelFrom(float earlier) const;
    /// While it does not: the push that brings it to the stop and holds it there. Nothing once its wait is over, when
    /// it either travels again or, with `isBack` changed, has to join the other route at its start.
    std::optional<Vec3> visit() const;

private:
    float& progress() const { return batch_->attribute(following_->progress, member_); }
    ArcLengthPath::Stop stop() const;

    const Batch* batch_;
    std::size_t member_;
    const Following* following_;
    bool turnsBack_;
    Patrol* patrol_;
};

}  // namespace covey
