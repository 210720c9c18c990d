// A bat. Its joints are posed first, and the membranes are then stretched between them.

#include <array>

#include "core/assets/shapes/shapes.h"
#include "core/assets/shapes/surfaces.h"
#include "core/assets/shapes/wing_rig.h"

namespace covey {
namespace {

enum BatMaterial : std::uint8_t { Fur, Membrane, BatFeatures };

struct BatPose {
    /// The root, the middle and the tip of each line that holds the wing: the flank, and three fingers from the inside
    /// out. All is in the body's space.
    std::array<std::array<Vec3, 3>, 4> ribs{{{{{0.13F, 0.08F, 0.36F}, {0.16F, 0.04F, -0.2F}, {0.3F, 0.02F, -0.74F}}},
                                             {{{0.92F, 0.08F, 0.6F}, {1.02F, 0.14F, 0.02F}, {1.0F, 0.04F, -0.56F}}},
                                             {{{0.95F, 0.08F, 0.61F}, {1.42F, 0.13F, 0.14F}, {1.66F, 0.04F, -0.42F}}},
                                             {{{0.96F, 0.08F, 0.63F}, {1.6F, 0.1F, 0.5F}, {2.1F, 0.05F, 0.06F}}}}};
    float billow = 0.04F;  ///< How far the air lifts the middle of a membrane.
    AffineTransform body;
    AffineTransform head;
};

BatPose batPoseAt(std::optional<ClipPhase> at) {
    BatPose pose;
    WingPose wing{.armLift = 10, .handLift = -4};
    if (at && at->clip == FlyerClip::Perched) {
        // It crouches on its wrists and feet, with its fingers laid back along its forearms.
        pose.ribs[1] = {{{0.4F, -0.25F, 0.6F}, {0.38F, 0.04F, 0.1F}, {0.33F, 0, -0.45F}}};
        pose.ribs[2] = {{{0.42F, -0.26F, 0.6F}, {0.46F, -0.01F, 0.08F}, {0.4F, 0.05F, -0.55F}}};
        pose.ribs[3] = {{{0.43F, -0.28F, 0.61F}, {0.5F, -0.1F, 0.08F}, {0.44F, 0.03F, -0.62F}}};
        pose.ribs[0][2] = {0.26F, -0.15F, -0.68F};
        pose.body = AffineTransform::from({0, -0.76F, 0}, {-6, 0, 0}, {1, 1 + 0.015F * sinTurns(4 * at->phase), 1});
        pose.head = turnedAbout({0, 0.05F, 0.45F}, {-8, 24 * sinTurns(at->phase), 0});
        return pose;
    }
    if (at && at->clip == FlyerClip::Beat) {
        wing = WingPose::beating(at->phase, 46);
        pose.billow = 0.02F + 0.07F * sinTurns(at->phase);
        pose.body.origin.y = -0.08F * cosTurns(at->phase - 0.05F);
    } else if (at) {
        wing = {.armLift = 14 + 3 * sinTurns(at->phase), .handLift = -10 + 4 * sinTurns(at->phase - 0.15F)};
    }
    const WingRig rig(pose.ribs[0][0], 0.95F, wing);
    for (std::array<Vec3, 3>& finger : std::span(pose.ribs).subspan(1))
        for (Vec3& joint : finger) joint = rig(joint);
    pose.ribs[0][2].y += wing.armLift / 400;
    return pose;
}

Vec3 onBatRib(const BatPose& pose, std::size_t rib, float along) {
    return splineAt(3, 2 * along, [&](std::size_t joint) { return pose.ribs.at(rib).at(joint); });
}

/// Between one rib and the next. Its free edges sag between them.
Vec3 onMembrane(const BatPose& pose, std::size_t panel, float across, float along) {
    const float slack = 4 * across * (1 - across);
    const float reach = glm::mix(panel == 0 ? 0.07F * slack : 0, 1 - 0.19F * slack, along);
    return glm::mix(onBatRib(pose, panel, reach), onBatRib(pose, panel + 1, reach), across) +
           worldUp * (pose.billow * slack * sinTurns(0.4F * along));
}

void addBatBones(MeshBuilder& builder, const BatPose& pose) {
    const Vec3 color(0.55F);
    const Vec3 wrist = pose.ribs[2][0];
    const Vec3 elbow = onMembrane(pose, 0, 0.4F, 0.17F);
    addRod(builder, pose.ribs[0][0] - modelFront * 0.08F, elbow, {0.06F, 0.036F}, color, modelFront);
    addRod(builder, elbow, wrist, {0.036F, 0.026F}, color, modelFront);
    addRod(builder, wrist, wrist + Vec3(-0.02F, 0.01F, 0.13F), {0.022F, 0.006F}, color);
    addRod(builder, {0.1F, -0.02F, -0.4F}, pose.ribs[0][2], {0.05F, 0.022F}, color);
    constexpr int bones = 4;
    for (std::size_t finger = 1; finger < pose.ribs.size(); ++finger) {
        // The leading edge of the wing is never along a finger, so it can turn each ring.
        const Vec3 side = pose.ribs[1][0] - pose.ribs[0][0] + modelFront * float(finger - 1);
        Loft bone{.side = side};
        for (int joint = 0; joint <= bones; ++joint) {
            const float along = float(joint) / bones;
            bone.rings.push_back({onBatRib(pose, finger, along), Vec2(0.021F - 0.012F * along)});
        }
        bone.addTo(builder, {0, 0.2F, 1, 2, 3, 3.7F, 4}, 4, [&](float, Vec2) { return color; });
    }
}

void addBatWing(MeshBuilder& builder, Detail detail, const BatPose& pose) {
    builder.use(Membrane);
    if (detail == Detail::Low) {
        const Vec3 color(0.74F);
        builder.addFan({{pose.ribs[2][0] + modelFront * 0.08F, color},
                        {pose.ribs[3][2], color},
                        {onMembrane(pose, 1, 0.6F, 1.1F), color},
                        {{0, 0, -0.7F}, color},
                        {pose.ribs[0][0], color}});
        return;
    }
    const bool isFull = detail == Detail::Full;
    for (std::size_t panel = 0; panel + 1 < pose.ribs.size(); ++panel)
        addPatch(builder, evenPlaces(1, isFull ? 8 : 2), evenPlaces(1, isFull ? 6 : 2), [&](float across, float along) {
            // The skin is thinnest, and so palest, far from the bones.
            const float thinness = 4 * across * (1 - across) * (0.4F + 0.6F * along);
            return MeshBuilder::Vertex{onMembrane(pose, panel, across, along),
                                       Vec3((isFull ? 0.6F : 0.63F) + 0.36F * thinness)};
        });
    const Sheet tail{{{{0, 0.02F, -0.3F}, {0, 0, -1.05F}}, {pose.ribs[0][1], pose.ribs[0][2]}}};
    addPatch(builder, evenPlaces(1, isFull ? 4 : 1), {0, 1}, [&](float across, float along) {
        return MeshBuilder::Vertex{tail.pointAt(across, along * (1 - 0.5F * across * (1 - across))), Vec3(0.68F)};
    });
    builder.use(Fur);
    if (isFull) addBatBones(builder, pose);
}

void addBatEar(MeshBuilder& builder, Detail detail) {
    const bool isFull = detail == Detail::Full;
    const AffineTransform placement = AffineTransform::from({0.085F, 0.15F, 0.6F}, {14, 28, -22}, Vec3(1));
    builder.use(Membrane);
    addPatch(builder, evenPlaces(1, isFull ? 6 : 2), evenPlaces(1, isFull ? 5 : 1), [&](float across, float along) {
        // A leaf that is cupped toward the front.
        const float width = 0.085F * (1.03F - along) * (1 + 1.9F * along);
        const float turns = 0.4F * (across - 0.5F);
        const Vec3 point(width * sinTurns(turns), 0.3F * along, 0.04F - 0.8F * width * cosTurns(turns));
        return MeshBuilder::Vertex{placement.point(point), Vec3(0.45F + std::abs(across - 0.5F) * 0.7F)};
    });
}

void drawBat(MeshBuilder& builder, Detail detail, const BatPose& pose) {
    static const Loft body{{{{0, 0.015F, 0.93F}},
                            {{0, 0.015F, 0.905F}, {0.052F, 0.044F}},
                            {{0, 0.03F, 0.81F}, {0.085F, 0.078F}},
                            {{0, 0.06F, 0.72F}, {0.148F, 0.14F}},
                            {{0, 0.06F, 0.59F}, {0.17F, 0.16F}},
                            {{0, 0.03F, 0.45F}, {0.175F, 0.165F}},
                            {{0, 0, 0.26F}, {0.245F, 0.225F}},
                            {{0, -0.01F, -0.02F}, {0.235F, 0.21F}},
                            {{0, -0.01F, -0.32F}, {0.17F, 0.15F}},
                            {{0, 0, -0.52F}, {0.09F, 0.08F}},
                            {{0, 0, -0.6F}}}};
    // A dark muzzle, and a pale ruff.
    const auto paint = [](float place, Vec2 round) {
        const float ruff = eased(3.5F, 5, place) * eased(7, 5.5F, place);
        return Vec3(glm::mix(0.35F, 0.78F - 0.1F * round.y + 0.2F * ruff, eased(1, 3, place)));
    };
    const auto turnHead = [&](Vec3 point) {
        return glm::mix(point, pose.head.point(point), eased(0.3F, 0.55F, point.z));
    };
    builder.placed(pose.body, [&] {
        builder.mirrored([&] { addBatWing(builder, detail, pose); });
        if (detail == Detail::Low) {
            Loft{{{{0, 0.05F, 0.93F}}, {{0, 0, 0.35F}, {0.3F, -0.3F}}, {{0, 0, -0.8F}}}}.addTo(builder, 1, 3,
                                                                                               Vec3(0.76F));
            return;
        }
        const bool isFull = detail == Detail::Full;
        builder.deformed(turnHead, [&] {
            body.addTo(builder, isFull ? evenPlaces(10, 20) : std::vector<float>{0, 2, 3.5F, 5, 6.3F, 8.5F, 10},
                       isFull ? 16 : 7, paint);
            builder.mirrored([&] { addBatEar(builder, detail); });
            if (!isFull) return;
            builder.use(BatFeatures);
            builder.mirrored([&] {
                addEye(builder, body.pointAt(2.6F, {0.68F, 0.7F}), {0.6F, 0.55F, 0.7F}, 0.028F, Vec3(0.02F), 0.6F);
            });
            addEllipsoid(builder, AffineTransform::from({0, 0.03F, 0.915F}, {}, {0.036F, 0.026F, 0.022F}), 6,
                         {0.06F, 0.03F, 0.03F});
        });
    });
}

}  // namespace

PosedMesh makeBat(Detail detail) {
    const std::vector<Material> materials{{.name = "body", .roughness = 0.9F},
                                          {.name = "wings", .roughness = 0.6F, .translucency = 0.35F},
                                          {.name = "features", .roughness = 0.3F, .takesTint = false}};
    if (detail == Detail::Far)
        return flatMesh(materials[Membrane], 0.73F,
                        {{{0, 0.12F, 0.8F}, {2.1F, 0.1F, 0.05F}, {0, -0.1F, -0.85F}, {-2.1F, 0.1F, 0.05F}},
                         {{0, 0.2F, 0.93F}, {0, 0.1F, -0.9F}, {0, -0.4F, 0.2F}}});
    return animatedMesh(
        materials, {{"beat", 1 / 4.5F}, {"glide", 2}, {"perched", 5}},
        [detail](MeshBuilder& builder, std::optional<ClipPhase> at) { drawBat(builder, detail, batPoseAt(at)); });
}

}  // namespace covey
