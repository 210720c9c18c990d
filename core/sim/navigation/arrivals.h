#pragma once

#include "core/sim/navigation/nav_mesh.h"

namespace covey {

/// A place at which a target counts as reached.
struct Arrival {
    NavMesh::Spot spot;
    double cost = 0;  ///< In meters of route. It makes a second best count only if the best cannot be reached.
};

/// The ground under the target or, where no body can be, the ground beside it. None if that is too far from it.
std::vector<Arrival> arrivalsAt(const NavMesh& mesh, const NavTarget& target, float stopDistance);

}  // namespace covey
