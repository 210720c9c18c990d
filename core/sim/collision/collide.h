#pragma once

#include <vector>
#include "core/sim/batch.h"
#include "core/sim/collision/solids_in_place.h"

namespace covey {

struct CollisionScratch {
    struct Shell {
        const PlacedObstacle* obstacle;
        Solid solid;  ///< Grown by the agent's radius.
        bool isSwept;
    };

    std::vector<const PlacedObstacle*> near;     ///< The batch.
    std::vector<const PlacedObstacle*> further;  ///< A member that is pushed.
    std::vector<Shell> shells;
    bool hasMeshes = false;
};

/// The box around the positions of a batch's members.
Aabb boxAround(const Batch& batch, ConstVectors positions);

/// Takes back as much of each member's move as obstacles stop, slides or bounces it, and reports new contacts.
/// `allowed` is the box that its bounds keep it in, if it has any.
void collide(const Batch& batch, const std::optional<Aabb>& allowed, CollisionScratch& scratch);

}  // namespace covey
