#include "core/assets/shapes/wing_rig.h"

#include <algorithm>

#include "core/assets/shapes/surfaces.h"
#include "core/base/math/trig.h"

namespace covey {

WingPose WingPose::beating(float phase, float stroke) {
    // The downstroke takes a little more than half of the time.
    const float turn = phase - 0.03F * (1 - cosTurns(phase));
    const float rising = (1 + cosTurns(turn - 0.73F)) / 2;
    const float fold = rising * rising;
    return {.armLift = 12 + stroke * cosTurns(turn),
            .handLift = 6 + 1.15F * stroke * cosTurns(turn - 0.09F) - 34 * fold,
            .handSweep = 44 * fold - 6 * sinTurns(turn),
            .armReach = 1 - 0.3F * fold,
            .twist = -13 * sinTurns(turn)};
}

WingRig::WingRig(Vec3 shoulder, float wrist, const WingPose& pose) : shoulder_(shoulder), wrist_(wrist), pose_(pose) {
    const SinCos arm = sinCosDegrees(pose.armLift);
    const SinCos hand = sinCosDegrees(pose.handLift);
    const SinCos sweep = sinCosDegrees(pose.handSweep);
    // A bent elbow brings the wrist forward.
    arm_ = Vec3(arm.cos, arm.sin, 0) * pose.armReach + modelFront * (0.45F * (1 - pose.armReach));
    hand_ = {hand.cos * sweep.cos, hand.sin * sweep.cos, -sweep.sin};
}

Vec3 WingRig::operator()(Vec3 spread) const {
    constexpr float joint = 0.2F;  // Half of the span over which the wrist bends.
    const Vec3 offset = spread - shoulder_;
    const float past = spread.x - wrist_;
    const float inJoint = std::clamp(past + joint, 0.F, 2 * joint);
    const float onHand = inJoint * inJoint / (4 * joint) + std::max(past - joint, 0.F);
    const SinCos lift = sinCosDegrees(glm::mix(pose_.armLift, pose_.handLift, inJoint / (2 * joint)));
    const SinCos twist = sinCosDegrees(pose_.twist * offset.x / 2);
    const Vec3 up(-lift.sin, lift.cos, 0);
    return shoulder_ + arm_ * (offset.x - onHand) + hand_ * onHand + up * (offset.y + offset.z * twist.sin) +
           modelFront * (offset.z * twist.cos);
}

}  // namespace covey
