#pragma once

#include "core/sim/loop/loop_recording.h"

namespace covey {

/// Keeps one member's track in its bounds, and clear of the obstacles.
class TrackObstacles {
public:
    TrackObstacles(const LoopRecording& recording, const RecordedFlock& flock, const LoopTrack& track);

    /// Finds a way aside for each stretch of the track that passes through an obstacle. Pushing each knot to the
    /// nearest surface would not do, since that leaves those on both sides of a wall where they are.
    void planDetours();
    void forgetDetours() { detours_.clear(); }
    /// The nearest place to `point` that this knot may have.
    Vec3 allowed(std::size_t knot, Vec3 point) const;

    struct Hit {
        float seconds = 0;
        EntityIndex obstacle = 0;
    };
    /// The first place where the spline, with a body of this share of its radius, meets an obstacle.
    std::optional<Hit> firstHit(float radiusShare) const;

private:
    /// The knot has to be at least `level` along `normal`.
    struct Detour {
        Vec3 normal{0};
        float level = 0;
    };

    const Obstacles& obstaclesAt(std::size_t knot) const { return recording_->obstacles[knot % track_->size()]; }
    /// The first in rank that a move goes into or begins in. Null if it is free.
    const PlacedObstacle* blockerOf(std::size_t knot, Vec3 from, Vec3 move) const;
    const PlacedObstacle* blockerAfter(std::size_t knot, Vec3 shift = Vec3(0)) const;
    /// What takes a point `margin` clear of the obstacle that it is nearest to.
    Vec3 pushOf(std::size_t knot, Vec3 point, float margin, EntityIndex* nearest = nullptr) const;
    Vec3 inBounds(Vec3 point) const;
    /// For the knots from `first` to `last`, which may be in the next round.
    void planDetour(std::size_t first, std::size_t last, const PlacedObstacle& blocker);
    bool isOnDetour(std::size_t knot) const;

    const LoopRecording* recording_;
    const RecordedFlock* flock_;
    const LoopTrack* track_;
    Vec3 axes_;
    Aabb box_;
    Vec3 roundAxes_{0};
    std::vector<Detour> detours_;  ///< By knot, once there is any.
};

}  // namespace covey
