#pragma once

#include <cstddef>
#include <vector>

#include "core/scene/components/agent.h"

namespace covey {

/// A path as one kind of agent travels it: measured, and with the speed that it can carry through each corner.
class Route {
public:
    /// The progress of one that has yet to find its nearest point.
    static constexpr float notJoined = -1;

    /// A closed `line` ends on its first point. `weight` is that of the goal.
    Route(std::vector<Vec3> line, bool isClosed, float radius, const Agent& agent, float weight);

    bool isEmpty() const { return points_.empty(); }
    bool hasSameLine(const Route& other) const { return points_ == other.points_; }

    struct Guidance {
        Vec3 direction;  ///< A unit vector, or zero on arrival.
        float speed;
    };

    /// Where to go next. `progress` is in meters from the start; it only rises, until a closed route begins again.
    /// `whim`, in the cube from -1 to 1, is the place across the corridor that this follower drifts toward.
    Guidance guide(Vec3 position, float speed, Vec3 whim, float lookAhead, float dt, float& progress) const;

private:
    struct Piece {
        Vec3 direction;
        float length;
        float endSpeedSquared;  ///< The most at which an agent may reach its end.
    };
    struct Spot {
        std::size_t piece;
        float distance;  ///< From the route's start.
    };

    void limitSpeeds(float turning);
    float length() const { return starts_.back(); }
    Spot spotAt(float distance) const;
    Vec3 pointAt(Spot spot) const {
        return points_[spot.piece] + pieces_[spot.piece].direction * (spot.distance - starts_[spot.piece]);
    }
    Spot nearestOn(std::size_t piece, Vec3 position) const;
    Spot nearest(Vec3 position) const;
    Spot caughtUp(Spot spot, Vec3 position) const;
    float speedAt(Spot spot, float speed, float strayed) const;

    std::vector<Vec3> points_;
    std::vector<float> starts_;  ///< For each point, meters from the first.
    std::vector<Piece> pieces_;
    bool isClosed_;
    float radius_;
    float maxSpeed_;
    float braking_ = 0;      ///< m/s²
    float arrivalTime_ = 0;  ///< The last stretch is closed at this time constant, in seconds, so as not to overshoot.
};

}  // namespace covey
