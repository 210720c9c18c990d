#pragma once

#include <functional>

#include "core/base/random.h"
#include "core/sim/context/solids_in_place.h"
#include "core/sim/navigation/nav_mesh.h"

namespace covey {

/// The ground on which a spawner puts walkers: where a body fits, in the parts that are not cut off.
///
/// A part is the ground that is joined up within some way of the spawner. Parts at the spawner's own height come before
/// others, and those that lead away from it come before roofs and the insides of houses, unless they are only a sliver
/// of it. If none leads away, as in a closed room, the largest parts count.
class SpawnGround {
public:
    /// `draw` gives a random place in the spawner, which `bounds` is round.
    SpawnGround(const WorldState& world, const Flock& flock, const Aabb& bounds,
                const std::function<Vec3(Random&)>& draw);

    /// Where the feet are of one who starts at this place. Nothing if it is no place for one.
    std::optional<Vec3> feetAt(Vec3 place);
    /// Some place that will do, if any is known.
    std::optional<Vec3> anyFeet(Random& random) const;

private:
    struct Part {
        std::size_t samples = 0;
        bool isAtLevel = false;
        bool leadsAway = false;
    };

    std::optional<NavMesh::Spot> spotAt(Vec3 place);
    Part& partOf(const NavMesh::Cell& cell);
    bool accepts(const Part& part) const;

    const Flock* flock_;
    SolidsInPlace solids_;
    std::vector<const PlacedObstacle*> near_;
    std::shared_ptr<const NavMesh> mesh_;  ///< Null if there is no obstacle about.
    Rect surroundings_;
    std::deque<Part> parts_;
    std::unordered_map<const NavMesh::Cell*, Part*> partOf_;
    std::vector<Vec3> goodFeet_;
    bool needsLevel_ = false;
    bool needsWayOut_ = false;
    std::size_t leastSamples_ = 0;
};

}  // namespace covey
