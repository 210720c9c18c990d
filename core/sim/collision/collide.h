#pragma once

#include <span>
#include <vector>

#include "core/sim/collision/walls_around.h"
#include "core/sim/context/batch.h"
#include "core/sim/context/solids_in_place.h"

namespace covey {

/// With more obstacles than this about a batch, each member looks up its own.
inline constexpr std::size_t mostSharedObstacles = 32;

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
    BatchColumn<float> leeway{};
    WallsAround walls;  ///< For a walker.
};

/// The speed that a member keeps along a surface that it meets. One that is landing or sitting keeps none.
float leastSpeedInContact(const Batch& batch, std::size_t member);

/// Takes back as much of each member's move as obstacles stop, slides or bounces it, and reports new contacts.
/// `allowed` is the box that its bounds keep it in, if it has any. Walkers meet obstacles in their own way.
void collide(const Batch& batch, const std::optional<Aabb>& allowed, CollisionScratch& scratch);

}  // namespace covey
