#pragma once

#include "core/base/math/vec.h"

namespace covey {

/// How a wing of two parts is held. Angles are in degrees.
struct WingPose {
    float armLift = 0;    ///< Above the level.
    float handLift = 0;   ///< Likewise, and not from the arm.
    float handSweep = 0;  ///< Toward the tail.
    float armReach = 1;   ///< The share of its length that is left as the elbow bends.
    float twist = 0;      ///< Of the tip, leading edge up.

    /// A wingbeat, from the top of the stroke. The wing comes down spread, and goes up with its wrist bent and its
    /// hand trailing. `stroke` is how far the arm swings each way.
    static WingPose beating(float phase, float stroke);
};

/// Bends the wing on the +X side, which is drawn spread and level. Its chords slide past each other, as feathers do,
/// so the sheet never folds over itself.
class WingRig {
public:
    /// `wrist` is the X of that joint.
    WingRig(Vec3 shoulder, float wrist, const WingPose& pose);

    Vec3 operator()(Vec3 spread) const;

private:
    Vec3 shoulder_;
    float wrist_;
    WingPose pose_;
    Vec3 arm_{0};  ///< Where a unit of span goes along each part.
    Vec3 hand_{0};
};

}  // namespace covey
