#pragma once

#include <array>
#include <optional>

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

    // These are filled in only with a spread.
    alignas(64) BatchColumn<float> lead{};        ///< Meters to its aim, or fewer if it is far from the route.
    alignas(64) BatchColumn<float> speedLimit{};  ///< What the route allows, before it varies its pace.
    alignas(64) BatchColumn<float> leeway{};      ///< Meters by which other goals may move it out of its lane.
    alignas(64) BatchColumn<float> taper{};       ///< From 1 to 0, as the lanes close in on an end where it stops.
};

/// Each member's lane, which is its place in the corridor's cross section: the sum of two arms that turn opposite ways.
/// These are unit vectors in the route's space, or at first any two arms and no tangent.
struct LaneColumns {
    VectorColumn tangent;  ///< Of the route at its aim. The arms are square to it.
    std::array<VectorColumn, 2> arms;
};

struct Spread {
    float share;  ///< Of the corridor's radius, from 0 to 1.
    LaneColumns columns;
};

/// A batch on its way along a route.
struct Following {
    const ArcLengthPath* route;
    PathSpace space;
    Column<float> progress;  ///< Meters from the route's start. It only rises, until a closed route begins again.
    float lookAhead;         ///< Seconds.
    bool hasWhims;           ///< Whether members vary their place and pace.
    bool passesEnd;          ///< Whether they go through the end of an open route without braking.
    std::optional<Spread> spread;
};

/// For the members to whom the goal has weight, who must have joined the route.
void guideAlong(const Batch& batch, const Following& following, Guidance& guidance);

/// `pushToward`, for each member.
void pushAlong(const Batch& batch, const Guidance& guidance, BatchVectors& push);

}  // namespace covey
