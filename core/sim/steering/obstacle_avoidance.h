#pragma once

#include <optional>
#include <vector>

#include "core/sim/context/batch.h"
#include "core/sim/context/solids_in_place.h"

namespace covey {

/// Finds ways round obstacles for the members of a batch that avoid them.
///
/// Goals that lead somewhere ask it too. Otherwise one would pull a member into the wall that another pushes it from,
/// and at equal weights they would cancel.
class ObstacleAvoidance {
public:
    enum class Heed : std::uint8_t { All, Moving };

    /// False if no member has a use for it. `allowed` is the box that the batch's bounds keep it in, if it has any.
    bool prepare(const Batch& batch, const std::optional<Aabb>& allowed);

    /// Whether it is so far from all obstacles that it has nothing to ask.
    bool isInTheOpen(std::size_t member) const { return leeway_[member] > 0; }
    /// The clear direction closest to the unit vector `direction`, for one that means to go `distance` at `speed`.
    Vec3 around(const Batch& batch, std::size_t member, Vec3 direction, float speed, float distance, Heed heed);
    /// Outward from the obstacles that it is skimming, by 1 as it touches one. Without this its neighbors would crowd
    /// it onto the surface. It fades as the member slows, so that one can come to rest beside a wall.
    Vec3 pressure(const Batch& batch, std::size_t member, float speed);

private:
    /// As `around`, for a direction and a speed over the ground.
    Vec3 clearTrack(const Batch& batch, std::size_t member, Vec3 direction, float speed, float distance);
    void setMeshesApart();
    void findOwnObstacles(const Batch& batch, std::size_t member);
    bool heeds(const PlacedObstacle& obstacle) const {
        return heed_ == Heed::All || (obstacle.motion && obstacle.blocksRoutes);
    }
    void findShells(const FlockParameters& flock, Vec3 direction, float margin);

    /// Whether its center has a clear way between two obstacles. A walker then slides round the nearer into the gap.
    bool leadsThroughGap(Vec3 direction, float radius) const;
    /// Along the blocker's face to the place that is nearest to its goal, if the way is open there. Otherwise zero.
    Vec3 towardOpening(const Batch& batch, const Solid& blocker, Vec3 direction, float distance, float radius) const;

    /// The penalty for passing the blocker on this side along `clear`: a long way round, or one that leaves the bounds.
    /// It is on the scale of the cosines that rank the sides.
    float costOf(const Solid& blocker, Vec3 side, Vec3 clear) const;

    BatchColumn<float> lookAhead_{};  ///< 0 for a member that does not avoid.
    BatchColumn<Side> lastSide_{};
    BatchColumn<float> leeway_{};  ///< Beyond the furthest that it can look.
    Column<Side> sideColumn_;
    std::optional<Aabb> allowed_;
    std::vector<const PlacedObstacle*> near_;
    std::vector<const PlacedObstacle*> meshes_;  ///< These are not in `near_`.
    std::optional<float> ownReach_;  ///< Where obstacles are many, each member finds its own within this distance.
    // For the member in hand:
    Heed heed_ = Heed::All;
    std::vector<Solid> shells_;
    std::vector<Solid::Sightlines> sightlines_;  ///< To each shell.
    Vec3 position_{0};
    float range_ = 0;
};

/// `direction`, bent round obstacles if the member avoids them.
inline Vec3 wayRound(const Batch& batch, std::size_t member, Vec3 direction, float speed, float distance = everywhere,
                     ObstacleAvoidance::Heed heed = ObstacleAvoidance::Heed::All) {
    return batch.avoidance && !batch.avoidance->isInTheOpen(member)
               ? batch.avoidance->around(batch, member, direction, speed, distance, heed)
               : direction;
}

}  // namespace covey
