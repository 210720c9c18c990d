#pragma once

#include "core/sim/context/batch.h"

namespace covey {

/// The space that a route is in.
struct PathSpace {
    Vec3 pointOf(Vec3 inWorld) const { return toRoute.point(inWorld * axes); }

    AffineTransform toWorld;
    AffineTransform toRoute;
    Vec3 axes;
};

/// Where each member of a batch is to go next.
struct Guidance {
    BatchVectors direction;  ///< A unit vector in the world, or zero on arrival.
    alignas(64) BatchColumn<float> speed{};
    /// How quickly it has to answer, if its lag is not to carry it out of the corridor.
    alignas(64) BatchColumn<float> seconds{};
};

/// A batch on its way along a route.
struct Following {
    const ArcLengthPath* route;
    PathSpace space;
    Column<float> progress;  ///< Meters from the route's start. It only rises, until a closed route begins again.
    float lookAhead;         ///< Seconds.
    bool hasWhims;           ///< Whether members vary their place and pace.
};

/// For the members to whom the goal has weight, who must have joined the route.
void guideAlong(const Batch& batch, const Following& following, Guidance& guidance);

/// `pushToward`, for each member.
void pushAlong(const Batch& batch, const Guidance& guidance, BatchVectors& push);

}  // namespace covey
