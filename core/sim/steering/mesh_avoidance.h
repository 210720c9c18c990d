#pragma once

#include "core/geometry/placed_mesh.h"

namespace covey {

struct FlockParameters;

/// Where a member means to go.
struct AvoidanceQuery {
    Vec3 position;
    Vec3 direction;  ///< This and the heading are unit vectors.
    Vec3 heading;
    float range;
    float margin;  ///< That it means to keep from its center.
    const FlockParameters* flock;
};

/// The direction, bent along the mesh if it would come too close.
Vec3 wayPast(const PlacedMesh& mesh, const AvoidanceQuery& query);

/// Outward from the mesh, for a flyer whose center is within `margin` of it. Its length is 1 at `clearance` further in.
Vec3 pressureFrom(const PlacedMesh& mesh, Vec3 position, float margin, float clearance);

}  // namespace covey
