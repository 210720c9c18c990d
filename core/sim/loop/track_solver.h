// Closes one member's track. It looks for the closed curve whose accelerations, velocities and places are nearest to
// the recorded ones, by least squares, among those that keep to its limits and clear of the obstacles. The method is
// that of alternating directions (Boyd and others, 2011): each iteration solves the least squares with a pull toward
// the nearest allowed values, and adds to that pull for as long as it is not enough.

#pragma once

#include "core/sim/loop/cyclic_solver.h"
#include "core/sim/loop/track_obstacles.h"

namespace covey {

/// The weights of the squares of accelerations, velocities and places, in m/s², m/s and m.
struct TrackWeights {
    double acceleration = 0;
    double velocity = 0;
    double place = 0;
};

/// What all tracks' iterations of one stage share.
struct TrackStage {
    /// `pull` weighs the allowed values.
    TrackStage(const LoopRecording& recording, TrackWeights pull);

    TrackWeights fidelity;  ///< Of the recorded values.
    TrackWeights pull;
    CyclicSolver solver;
};

class TrackSolver {
public:
    TrackSolver(const LoopRecording& recording, const RecordedFlock& flock, LoopTrack& track);

    /// `headings` are by knot: the mean of those of its flock, toward which it turns where it would stall.
    void iterate(const TrackStage& stage, std::span<const Vec3> headings);
    void planDetours() { obstacles_.planDetours(); }
    /// For a stage whose pull is this many times the last one's.
    void stiffen(float factor);
    /// Lets it leave the places where it perches, stands or hovers.
    void unpin();
    /// Forgets its way so far, and its perches.
    void restartFrom(std::span<const Vec3> points);
    /// For a walker, whose height is left as it was recorded until this. False if it would leave the floor.
    bool putOnGround();

    /// The largest, as shares of its limits.
    struct Peaks {
        float speed = 0;
        float acceleration = 0;
        float slowness = 0;  ///< Its least speed over its own.
    };
    Peaks peaks() const;
    const TrackObstacles& obstacles() const { return obstacles_; }
    /// From a knot to the next.
    Vec3 velocityAt(std::size_t knot) const;

    /// By knot: what its neighbors push it by, in the units of a place's weight times meters.
    std::vector<Vec3> pushes;

private:
    /// What is wanted and allowed at a knot, and from it to the next.
    struct Terms {
        Vec3 velocity{0};
        Vec3 acceleration{0};
        float minSpeed = 0;
        float maxSpeed = 0;
        float maxAcceleration = 0;
        float usualSpeed = 0;
        bool isPinned = false;
        // The sums of how far it has been from the allowed values.
        Vec3 placeExcess{0};
        Vec3 velocityExcess{0};
        Vec3 accelerationExcess{0};
    };

    void pin();
    Vec3 allowedVelocity(std::size_t knot, Vec3 velocity, Vec3 heading) const;

    const LoopRecording* recording_;
    const RecordedFlock* flock_;
    LoopTrack* track_;
    TrackObstacles obstacles_;
    Vec3 axes_;
    float steepest_ = 0;  ///< The sine of the steepest climb or dive that it may take.
    std::vector<Terms> terms_;
};

}  // namespace covey
