#pragma once

#include "core/sim/goals/paths/following.h"

namespace covey {

/// What a follower with a spread has been told in this tick, which it keeps to once all its goals are blended.
struct LaneCourse {
    Vec3 direction{0};  ///< To its aim.
    Vec3 push{0};       ///< The goal's part of the blend.
    float lead = 0;     ///< This, `speedLimit` and `leeway` are as in Guidance.
    float speedLimit = 0;
    float leeway = 0;
    float hold = 0;      ///< From 0 to 1: how far it overrules its other goals.
    float yielding = 0;  ///< From 0 to 1: how far it has let go for a threat or an obstacle. Only this outlasts a tick.

    void listParts(auto& part) {
        part("direction", direction);
        part("push", push);
        part("lead", lead, Domain::Endless);
        part("speedLimit", speedLimit, Domain::Endless);
        part("leeway", leeway, Domain::Endless);
        part("hold", hold);
        part("yielding", yielding);
    }
};

/// For the members to whom the goal has weight.
void setCourses(const Batch& batch, Column<LaneCourse> courses, const Guidance& guidance, const BatchVectors& push);

/// Changes the steering of those whose course has been set in this tick.
void keepLanes(const Batch& batch, Column<LaneCourse> courses, Steering& steering);

}  // namespace covey
