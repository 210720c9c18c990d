#pragma once

#include "core/sim/batch.h"

namespace covey {

/// The space that a route is in.
struct RouteSpace {
    Vec3 pointOf(Vec3 inWorld) const { return toRoute.point(inWorld * axes); }

    Placement toWorld;
    Placement toRoute;
    Vec3 axes;
};

/// Where each member of a batch is to go next.
struct Guidance {
    BatchVectors direction;  ///< A unit vector in the world, or zero on arrival.
    alignas(64) BatchColumn<float> speed{};
    /// How quickly it has to answer, if its lag is not to carry it out of the corridor.
    alignas(64) BatchColumn<float> seconds{};
};

/// For the members to whom the goal has weight, who must have joined the route. Their progress, in meters from its
/// start, only rises, until a closed route begins again. With `hasWhims` they vary their place and pace.
void guideAlong(const Batch& batch, const FollowPlan& goal, const RouteSpace& space, bool hasWhims, Guidance& guidance);

/// `pushToward`, for each member.
void pushAlong(const Batch& batch, const Guidance& guidance, BatchVectors& push);

}  // namespace covey
