// A bird between a starling and a gull. It is drawn with its wings spread and its head straight, and then bent.

#include <array>

#include "core/assets/shapes/shapes.h"
#include "core/assets/shapes/surfaces.h"
#include "core/assets/shapes/wing_rig.h"

namespace covey {
namespace {

enum BirdMaterial : std::uint8_t { Plumage, Feathers, BareParts };

struct BirdPose {
    WingPose wing{.armLift = 9, .handLift = -3};
    bool isPerched = false;
    AffineTransform body;
    AffineTransform head;  ///< In the body's space.
    float tailSpread = 1;
    float tailLift = 0;  ///< Degrees.
};

BirdPose birdPoseAt(std::optional<ClipPhase> at) {
    BirdPose pose;
    if (!at) return pose;
    const float phase = at->phase;
    if (at->clip == FlyerClip::Beat) {
        pose.wing = WingPose::beating(phase, 40);
        // The body rises as the wings come down, and the head keeps steadier.
        const float bob = -0.055F * cosTurns(phase - 0.05F);
        pose.body.origin.y = bob;
        pose.head.origin.y = -0.6F * bob;
        pose.tailSpread = 0.8F;
        pose.tailLift = 5 * sinTurns(phase);
    } else if (at->clip == FlyerClip::Glide) {
        pose.wing = {.armLift = 13 + 2.5F * sinTurns(phase),
                     .handLift = -7 + 3.5F * sinTurns(phase - 0.15F),
                     .handSweep = 5,
                     .twist = 2 * sinTurns(2 * phase)};
        pose.tailSpread = 1.05F + 0.1F * sinTurns(phase + 0.3F);
    } else {
        // It looks to one side and then the other, and flicks its tail once.
        const float look =
            42 * eased(0.1F, 0.15F, phase) - 76 * eased(0.4F, 0.47F, phase) + 34 * eased(0.72F, 0.77F, phase);
        pose.isPerched = true;
        pose.body = AffineTransform::from({0, -0.47F, 0.02F}, {-27, 0, 0}, Vec3(1)) *
                    AffineTransform::from({}, {}, {1.12F, 1.16F + 0.012F * sinTurns(3 * phase), 0.9F});
        const Vec3 neck(0, 0.08F, 0.6F);
        const AffineTransform upright =
            AffineTransform::from(pose.body.point(neck) + Vec3(0, 0.04F, -0.1F), {2, look, 0}, {1.16F, 1.18F, 1.0F});
        pose.head = pose.body.inverse() * upright * AffineTransform{.origin = -neck};
        pose.tailSpread = 0.3F;
        pose.tailLift = 2 + 9 * eased(0.56F, 0.59F, phase) * eased(0.68F, 0.6F, phase);
    }
    return pose;
}

const Loft& birdBody() {
    static const Loft body{{{{0, 0.085F, 0.95F}},
                            {{0, 0.092F, 0.915F}, {0.058F, 0.066F}},
                            {{0, 0.112F, 0.84F}, {0.112F, 0.124F}},
                            {{0, 0.116F, 0.72F}, {0.142F, 0.154F}},
                            {{0, 0.078F, 0.57F}, {0.158F, 0.172F}},
                            {{0, 0.015F, 0.38F}, {0.208F, 0.222F}},
                            {{0, -0.025F, 0.12F}, {0.24F, 0.25F}},
                            {{0, -0.02F, -0.18F}, {0.218F, 0.218F}},
                            {{0, 0.005F, -0.48F}, {0.152F, 0.14F}},
                            {{0, 0.025F, -0.73F}, {0.09F, 0.06F}},
                            {{0, 0.03F, -0.93F}}}};
    return body;
}

/// A grey mantle and a darker cap, over a pale throat and belly.
Vec3 birdBodyColor(float place, Vec2 round) {
    const float mantle = eased(-0.1F, 0.55F, round.y) * eased(3.8F, 5.2F, place) * eased(10, 8, place);
    const float cap = eased(0.1F, 0.6F, round.y) * eased(4.2F, 3.2F, place);
    return Vec3(1 - 0.32F * mantle - 0.45F * cap);
}

/// A point on a spread wing, from the body to the tip and from the leading edge to the trailing one.
Vec3 onSpreadWing(float across, float along) {
    static const Sheet wing{{{{0.1F, 0.1F, 0.45F}, {0.07F, 0.08F, -0.34F}},
                             {{0.37F, 0.1F, 0.48F}, {0.38F, 0.08F, -0.28F}},
                             {{0.63F, 0.1F, 0.55F}, {0.68F, 0.08F, -0.22F}},
                             {{0.88F, 0.1F, 0.6F}, {0.98F, 0.08F, -0.17F}},
                             {{1.09F, 0.1F, 0.575F}, {1.3F, 0.08F, -0.17F}},
                             {{1.28F, 0.1F, 0.5F}, {1.61F, 0.08F, -0.21F}},
                             {{1.46F, 0.1F, 0.39F}, {1.9F, 0.09F, -0.28F}},
                             {{1.64F, 0.1F, 0.24F}, {2.15F, 0.1F, -0.33F}}}};
    const float camber = along * (1 - along) * (1 - 0.6F * along) * (0.42F - 0.34F * across);
    return wing.pointAt(across, along) + worldUp * camber;
}

/// Folded, it lies along the flank with its leading edge lowest, and the tips meet over the tail.
Vec3 onFoldedWing(float across, float along) {
    const float root = 0.9F * (across - 0.4F) * (across - 0.4F) + 0.12F * eased(0.5F, 1, across);
    const float back = glm::mix(root, 0.56F + 0.48F * across * across, along);
    const float turns = glm::mix(0.23F - 0.31F * across, 0.23F - 0.25F * across * across, eased(0.45F, 1.05F, back));
    Loft::Ring ring = birdBody().ringAt(std::min(5.05F + 4.9F * back, 8.3F));
    ring.center.z = 0.37F - 1.44F * back;
    // Its front edge is tucked into the breast.
    const float clearance = 0.034F * eased(0, 0.3F, along) - 0.004F;
    const Vec2 radii = (ring.radii + clearance) * Vec2(1 - 0.65F * eased(0.7F, 1.08F, back), 1);
    return ring.center +
           Vec3(radii.x * cosTurns(turns), radii.y * sinTurns(turns) + 0.13F * eased(0.6F, 1.1F, back), 0);
}

float wingShade(float across, float along) {
    const float tip = eased(0.62F, 0.86F, across) * eased(0.15F, 0.6F, along + 1.5F * (across - 0.8F));
    return glm::mix(0.86F - 0.1F * eased(0.2F, 0.6F, along), 0.09F, tip);
}

using SheetVertex = std::function<MeshBuilder::Vertex(float across, float along)>;

/// A row of feathers side by side, with rounded ends. `alongs` are the rows of each. The last is where it ends, and
/// there its edges fall short by `notch`; at the first they do by `rootNotch`, to fit the row before.
void addFeatherRow(MeshBuilder& builder, int count, const std::vector<float>& alongs, float rootNotch, float notch,
                   const SheetVertex& vertexAt) {
    for (int feather = 0; feather < count; ++feather) {
        addPatch(builder, {0, 0.25F, 0.7F, 1}, alongs, [&](float within, float along) {
            const float shortfall = along == alongs.back() ? notch : rootNotch * float(along == alongs.front());
            const bool isEdge = within == 0 || within == 1;
            MeshBuilder::Vertex vertex =
                vertexAt((float(feather) + within) / float(count), along - (isEdge ? shortfall : 0));
            // Each is shaded where its neighbor and the row before lie over it.
            vertex.color *= (within == 0 ? 0.8F : 1.04F) * (along == alongs.front() ? 0.88F : 1.06F);
            return vertex;
        });
    }
}

void addBirdWing(MeshBuilder& builder, Detail detail, const BirdPose& pose) {
    const WingRig rig({0.13F, 0.1F, 0.35F}, 0.92F, pose.wing);
    const SheetVertex vertexAt = [&](float across, float along) {
        return MeshBuilder::Vertex{pose.isPerched ? onFoldedWing(across, along) : rig(onSpreadWing(across, along)),
                                   Vec3(wingShade(across, along))};
    };
    if (detail == Detail::Low) {
        MeshBuilder::Vertex tip = vertexAt(1, 1);
        tip.color = Vec3(0.25F);
        builder.addFan({vertexAt(0.56F, -0.08F), tip, vertexAt(0.48F, 1), vertexAt(0, 0.95F), vertexAt(0, 0)});
    } else if (detail == Detail::Medium) {
        addPatch(builder, {0, 0.2F, 0.4F, 0.55F, 0.7F, 0.85F, 1}, {0, 0.4F, 0.97F}, vertexAt);
    } else {
        constexpr int feathers = 15;
        constexpr float notch = 0.035F;
        // The leading edge has a column for each one of the feathers behind it, so no crack opens between them.
        std::vector<float> acrosses{0};
        for (int feather = 0; feather < feathers; ++feather)
            for (const float within : {0.25F, 0.7F, 1.F}) acrosses.push_back((float(feather) + within) / feathers);
        builder.addGrid({3, int(acrosses.size())}, [&](int row, int column) {
            const std::array<float, 3> alongs{0, 0.1F, column % 3 == 0 ? 0.27F - notch : 0.27F};
            return vertexAt(acrosses[std::size_t(column)], alongs.at(std::size_t(row)));
        });
        addFeatherRow(builder, feathers, {0.27F, 0.5F}, notch, notch, vertexAt);
        addFeatherRow(builder, feathers, {0.5F, 0.74F, 1}, notch, 0.06F, vertexAt);
    }
}

void addBirdTail(MeshBuilder& builder, Detail detail, const BirdPose& pose) {
    const AffineTransform lift = turnedAbout({0, 0.03F, -0.6F}, {pose.tailLift, 0, 0});
    const SheetVertex vertexAt = [&](float across, float along) {
        const float out = 2 * across - 1;
        const float turns = 0.068F * pose.tailSpread * out;
        const Vec3 ray(sinTurns(turns), -0.05F * out * out, -cosTurns(turns));
        return MeshBuilder::Vertex{lift.point(Vec3(0.085F * out, 0.035F, -0.55F) + ray * (0.75F * along)),
                                   Vec3(0.92F - 0.6F * eased(0.6F, 0.95F, along))};
    };
    if (detail == Detail::Low)
        builder.addFan({vertexAt(0.5F, -0.35F), vertexAt(1, 1), vertexAt(0, 1)});
    else if (detail == Detail::Medium)
        addPatch(builder, evenPlaces(1, 3), {0, 0.65F, 0.98F}, vertexAt);
    else
        builder.mirrored([&] {
            addFeatherRow(builder, 4, {0, 0.62F, 0.85F, 1}, 0, 0.05F,
                          [&](float across, float along) { return vertexAt(0.5F + across / 2, along); });
        });
}

void addBirdFace(MeshBuilder& builder, Detail detail) {
    const Loft beak{{{{0, 0.088F, 0.86F}},
                     {{0, 0.088F, 0.915F}, {0.046F, 0.05F}},
                     {{0, 0.082F, 1.0F}, {0.028F, 0.034F}},
                     {{0, 0.074F, 1.09F}, {0.013F, 0.02F}},
                     {{0, 0.056F, 1.16F}}}};
    const auto paint = [](float, Vec2 round) { return Vec3(0.85F, 0.48F, 0.06F) * (0.7F + 0.3F * std::abs(round.y)); };
    if (detail == Detail::Medium) {
        beak.addTo(builder, {0, 1, 4}, 4, paint);
        return;
    }
    beak.addTo(builder, evenPlaces(4, 4), 8, paint);
    builder.mirrored([&] {
        addEye(builder, birdBody().pointAt(2.25F, {0.93F, 0.33F}), {1, 0.3F, 0.38F}, 0.029F, {0.25F, 0.14F, 0.04F},
               0.65F);
    });
}

/// In flight they are drawn up inside the belly.
void addBirdLeg(MeshBuilder& builder, Detail detail, const BirdPose& pose) {
    const Vec3 color(0.55F, 0.25F, 0.1F);
    const Vec3 foot(0.1F, -0.985F, 0.04F);
    const Vec3 heel(0.1F, -0.8F, -0.06F);
    const AffineTransform tucked = pose.body * AffineTransform::from({0, 0.2F, -0.1F}, {}, Vec3(0.3F));
    builder.placed(pose.isPerched ? AffineTransform{} : tucked, [&] {
        if (detail == Detail::Medium) {
            Loft{{{foot}, {heel, Vec2(0.028F)}, {{0.1F, -0.6F, 0}}}}.addTo(builder, 1, 3, color);
            return;
        }
        addRod(builder, {0.1F, -0.64F, 0.02F}, heel, {0.04F, 0.02F}, color);
        addRod(builder, heel, foot, {0.02F, 0.016F}, color);
        for (const Vec3 toe : {Vec3(0, 0, 0.17F), Vec3(0.08F, 0, 0.12F), Vec3(-0.07F, 0, 0.12F), Vec3(0, 0, -0.1F)})
            Loft{{{foot - toe * 0.1F}, {foot + toe * 0.3F, Vec2(0.016F)}, {foot + toe}}}.addTo(builder, 1, 4, color);
    });
}

void drawBird(MeshBuilder& builder, Detail detail, const BirdPose& pose) {
    const auto bendNeck = [&](Vec3 point) {
        // On a perch its throat is puffed out, which fills the crook of its neck.
        if (pose.isPerched)
            point.y -= 0.1F * eased(0.05F, -0.1F, point.y) * eased(0.2F, 0.54F, point.z) * eased(0.88F, 0.6F, point.z);
        return glm::mix(point, pose.head.point(point), eased(0.1F, 0.76F, point.z));
    };
    builder.placed(pose.body, [&] {
        builder.deformed(bendNeck, [&] {
            if (detail == Detail::Low) {
                const Loft spindle{{{{0, 0.08F, 1.15F}}, {{0, 0, 0.3F}, {0.3F, -0.32F}}, {{0, 0.03F, -0.95F}}}};
                builder.use(Feathers);
                spindle.addTo(builder, 1, 3, Vec3(0.88F));
                return;
            }
            const bool isFull = detail == Detail::Full;
            birdBody().addTo(builder, isFull ? evenPlaces(10, 20) : std::vector<float>{0, 1.7F, 3, 4.3F, 6, 8, 10},
                             isFull ? 18 : 7, birdBodyColor);
            builder.use(BareParts);
            addBirdFace(builder, detail);
        });
        builder.use(Feathers);
        builder.mirrored([&] { addBirdWing(builder, detail, pose); });
        addBirdTail(builder, detail, pose);
    });
    builder.use(BareParts);
    if (detail != Detail::Low) builder.mirrored([&] { addBirdLeg(builder, detail, pose); });
}

}  // namespace

PosedMesh makeBird(Detail detail) {
    const std::vector<Material> materials{{.name = "body", .roughness = 0.7F},
                                          {.name = "wings", .roughness = 0.7F, .translucency = 0.25F},
                                          {.name = "features", .roughness = 0.35F, .takesTint = false}};
    if (detail == Detail::Far)
        return flatMesh(materials[Feathers], 0.77F,
                        {{{0, 0.12F, 0.7F}, {2.1F, 0.1F, -0.1F}, {0, -0.1F, -0.65F}, {-2.1F, 0.1F, -0.1F}},
                         {{0, 0.15F, 1.15F}, {0, 0.1F, -1.3F}, {0, -0.35F, 0.2F}}});
    return animatedMesh(
        materials, {{"beat", 1 / 3.2F}, {"glide", 2}, {"perched", 5}},
        [detail](MeshBuilder& builder, std::optional<ClipPhase> at) { drawBird(builder, detail, birdPoseAt(at)); });
}

}  // namespace covey
