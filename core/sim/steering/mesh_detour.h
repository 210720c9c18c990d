#pragma once

#include "core/sim/collision/placed_mesh.h"

namespace covey {

struct FlockPlan;

/// Where a member means to go.
struct Outlook {
    Vec3 position;
    Vec3 direction;  ///< This and the heading are unit vectors.
    Vec3 heading;
    float range;
    float margin;  ///< That it means to keep from its center.
    const FlockPlan* plan;
};

/// The direction, bent along the mesh if it would come too close.
Vec3 wayPast(const PlacedMesh& mesh, const Outlook& outlook);

}  // namespace covey
