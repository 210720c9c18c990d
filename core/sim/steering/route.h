#pragma once

#include <cstddef>
#include <vector>

#include <span>
#include "core/scene/components/path.h"
#include "core/sim/steering/pace.h"

namespace covey {

/// A path as agents travel it: measured, and with the speed that they can carry through each corner.
class Route {
public:
    /// The progress of one that has yet to find its nearest point.
    static constexpr float notJoined = -1;

    /// The corridor has a point at least.
    Route(const Corridor& corridor, bool isClosed);

    std::span<const Vec3> line() const { return points_; }

    struct Middle {
        Vec3 point;
        float radius;
    };
    Middle nearestTo(Vec3 position) const;

    struct Follower {
        Vec3 position;
        float speed;
        Vec3 whim;  ///< In the cube from -1 to 1: the place across the corridor that it drifts toward.
        Pace pace;
    };
    struct Guidance {
        Vec3 direction;  ///< A unit vector, or zero on arrival.
        float speed;
        float seconds;  ///< How quickly it has to answer, if its lag is not to carry it out of the corridor.
    };

    /// Where to go next. `progress` is in meters from the start; it only rises, until a closed route begins again.
    Guidance guide(const Follower& follower, float lookAhead, float dt, float& progress) const;

private:
    struct Piece {
        Vec3 direction;
        float length;
        float endRoom;  ///< Times an acceleration, the square of the most speed at which to reach its end.
        float sight;    ///< How far past its end a follower can aim without cutting out of the corridor.
    };
    /// A ball around some pieces in a row, by which a search skips them.
    struct Stretch {
        Vec3 center;
        float radius;
    };

    struct Spot {
        std::size_t piece;
        float distance;  ///< From the route's start.
    };

    void limitSpeeds();
    void findStretches();
    void placeMilestones();
    float radiusAt(Spot spot) const;
    float length() const { return starts_.back(); }
    Spot spotAt(float distance) const;
    Vec3 pointAt(Spot spot) const {
        return points_[spot.piece] + pieces_[spot.piece].direction * (spot.distance - starts_[spot.piece]);
    }
    Spot nearestOn(std::size_t piece, Vec3 position) const;
    Spot nearest(Vec3 position) const;
    Spot caughtUp(Spot spot, Vec3 position) const;
    float speedAt(Spot spot, const Follower& follower, float strayed) const;

    std::vector<Vec3> points_;
    std::vector<float> starts_;  ///< For each point, meters from the first.
    std::vector<Piece> pieces_;
    std::vector<float> radii_;  ///< For each point.
    std::vector<Stretch> stretches_;
    /// For each of some even steps along it, the piece where that begins.
    std::vector<std::uint32_t> milestones_;
    float milestonesInMeter_ = 0;
    bool isClosed_;
};

}  // namespace covey
