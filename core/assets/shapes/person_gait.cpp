// Walking, running and standing. The feet are placed first, and the legs reach them by two-bone inverse kinematics.

#include "core/assets/shapes/person_gait.h"

#include <algorithm>
#include <cmath>

#include "core/assets/shapes/shapes.h"
#include "core/assets/shapes/surfaces.h"

namespace covey {
namespace {

/// Lengths are in meters, and angles in degrees.
struct Gait {
    float stride = 0;
    float stance = 0;      ///< The share of the time for which a foot is on the ground.
    float lead = 0;        ///< How far ahead of the hips the ankle is, halfway through that.
    float heelStrike = 0;  ///< How far the toes are up as the foot lands.
    float toeOff = 0;      ///< How far the heel is up as it leaves.
    float footLift = 0;
    float crouch = 0;  ///< How far the hips are lowered on average.
    float bounce = 0;  ///< How far above that they are over a planted foot.
    float lean = 0;
    float armSwing = 0;
    float elbowBend = 0;
};

constexpr Gait walkingGait{walkStride / personMeter, 0.58F, -0.05F, 20, 50, 0.035F, 0.024F, 0.02F, 3, 21, 20};
constexpr Gait runningGait{runStride / personMeter, 0.27F, -0.07F, 8, 55, 0.25F, 0.05F, -0.03F, 10, 38, 85};

struct FootPlace {
    Vec3 ankle{0};
    float pitch = 0;  ///< Toes down.
};

/// `phase` is 0 halfway through the stance.
FootPlace plantedFoot(const Gait& gait, float phase) {
    const float share = phase / gait.stance + 0.5F;
    const float rise = std::max(share - 0.55F, 0.F) / 0.45F;
    const float pitch = gait.toeOff * rise * rise - gait.heelStrike * eased(0.22F, -0.05F, share);
    const Vec3 pivot(0, 0, pitch < 0 ? PersonJoints::heel : PersonJoints::toe);
    return {
        turnedAbout(pivot, {pitch, 0, 0}).point(PersonJoints::ankle) + modelFront * (gait.lead - gait.stride * phase),
        pitch};
}

FootPlace footAt(const Gait& gait, float phase) {
    const float half = gait.stance / 2;
    const float since = glm::fract(phase + half);
    if (since <= gait.stance) return plantedFoot(gait, since - half);
    const float t = (since - gait.stance) / (1 - gait.stance);
    const FootPlace from = plantedFoot(gait, half);
    const FootPlace to = plantedFoot(gait, -half);
    Vec3 ankle = glm::mix(from.ankle, to.ankle, eased(0, 1, t));
    // It leaves and lands going backward, as the ground does, and is highest early, as the heel kicks up.
    const float swing = t * (1 - t);
    ankle.z -= 0.3F * gait.stride * (1 - gait.stance) * swing * (1 - 2 * t);
    ankle.y += gait.footLift * 6.75F * swing * (1 - t);
    return {ankle, glm::mix(from.pitch, to.pitch, eased(0.1F, 0.95F, t)) + 200 * gait.footLift * swing * (1 - t) * 3};
}

/// The bone that hangs straight down from `joint` at rest, laid from one point toward another.
AffineTransform boneBetween(Vec3 joint, Vec3 from, Vec3 to) {
    const Vec3 up = glm::normalize(from - to);
    return AffineTransform::facing(from, glm::normalize(glm::cross(Vec3(1, 0, 0), up)), up) *
           AffineTransform{.origin = -joint};
}

/// `flip` takes a joint of the +X side to this one.
void poseLeg(PersonPose::Side& side, const AffineTransform& pelvis, Vec3 flip, const FootPlace& foot) {
    constexpr float bone = PersonJoints::hip.y - PersonJoints::knee.y;
    const Vec3 hip = pelvis.point(PersonJoints::hip * flip);
    const Vec3 reach = cutTo(foot.ankle * flip - hip, 2 * bone);
    const Vec3 forward = glm::normalize(glm::cross(reach, Vec3(1, 0, 0)));
    const Vec3 knee = hip + reach / 2.F + forward * std::sqrt(std::max(bone * bone - lengthSquared(reach) / 4, 0.F));
    side.thigh = boneBetween(PersonJoints::hip * flip, hip, knee);
    side.shin = boneBetween(PersonJoints::knee * flip, knee, hip + reach);
    side.foot = AffineTransform::from(hip + reach, {foot.pitch, 5 * flip.x, 0}, Vec3(1)) *
                AffineTransform{.origin = -PersonJoints::ankle * flip};
}

/// `swing` is forward.
void poseArm(PersonPose::Side& side, const AffineTransform& chest, Vec3 flip, float swing, float bend) {
    side.upperArm = chest * turnedAbout(PersonJoints::shoulder * flip, {-swing, 0, (5 + bend / 25) * flip.x});
    side.forearm = side.upperArm * turnedAbout(PersonJoints::elbow * flip, {-bend, -0.2F * bend * flip.x, 0});
}

Vec3 flipOfSide(std::size_t side) { return {side == 0 ? 1 : -1, 1, 1}; }

constexpr Vec3 personWaist{0, 1, 0};

PersonPose stridingPose(const Gait& gait, float phase) {
    PersonPose pose;
    // The hips turn with the legs, and the shoulders against them.
    const float turn = 0.25F * gait.armSwing * sinTurns(phase);
    const AffineTransform carried{
        .origin = {0.014F * cosTurns(phase), gait.bounce * cosTurns(2 * phase) - gait.crouch, 0}};
    pose.pelvis = carried * turnedAbout(personWaist, {gait.lean / 2, turn, 0});
    pose.chest = carried * turnedAbout(personWaist, {gait.lean, -turn, 0});
    pose.head = pose.chest * turnedAbout(PersonJoints::neck, {-0.6F * gait.lean, turn, 0});
    for (std::size_t side = 0; side < 2; ++side) {
        const float own = phase + 0.5F * float(side);
        const float swing = sinTurns(own);
        poseLeg(pose.sides.at(side), pose.pelvis, flipOfSide(side), footAt(gait, own));
        poseArm(pose.sides.at(side), pose.chest, flipOfSide(side), gait.armSwing * (swing - 0.2F),
                gait.elbowBend + 12 * swing);
    }
    return pose;
}

/// It breathes, shifts its weight and looks about, by `life` from 0 to 1.
PersonPose standingPose(float phase, float life) {
    PersonPose pose;
    const float shift = life * sinTurns(phase);
    const float breath = life * sinTurns(2 * phase);
    const float look =
        life * (24 * eased(0.1F, 0.22F, phase) - 42 * eased(0.42F, 0.58F, phase) + 18 * eased(0.78F, 0.9F, phase));
    const AffineTransform carried{.origin = {0.018F * shift, -0.005F * life, 0}};
    pose.pelvis = carried * turnedAbout(personWaist, {0, 0, 1.2F * shift});
    pose.chest = carried * turnedAbout(personWaist, {0.7F * breath, 0.15F * look, shift});
    pose.head = pose.chest * turnedAbout(PersonJoints::neck, {0, look, -shift});
    for (std::size_t side = 0; side < 2; ++side) {
        poseLeg(pose.sides.at(side), pose.pelvis, flipOfSide(side), {PersonJoints::ankle + Vec3(0.012F * life, 0, 0)});
        poseArm(pose.sides.at(side), pose.chest, flipOfSide(side), breath - 2, 13);
    }
    return pose;
}

}  // namespace

PersonPose personPoseAt(std::optional<ClipPhase> at) {
    if (!at) return standingPose(0, 0);
    if (at->clip == LeggedClip::Idle) return standingPose(at->phase, 1);
    return stridingPose(at->clip == LeggedClip::Walk ? walkingGait : runningGait, at->phase);
}

}  // namespace covey
