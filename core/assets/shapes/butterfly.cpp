// A butterfly that is marked like a monarch: cells of the user's color between dark veins, in a dark border with white
// spots.

#include <array>

#include "core/assets/shapes/shapes.h"
#include "core/assets/shapes/surfaces.h"
#include "core/base/math/trig.h"

namespace covey {
namespace {

enum ButterflyMaterial : std::uint8_t { Scales, ButterflyFeatures };

struct ButterflyPose {
    float lift = 10;  ///< Of the wings at their roots, in degrees.
    float flex = 0;   ///< The degrees that are added to that in each unit of span.
    AffineTransform body;
    bool isPerched = false;
};

ButterflyPose butterflyPoseAt(std::optional<ClipPhase> at) {
    if (!at) return {};
    const float phase = at->phase;
    if (at->clip == FlyerClip::Beat)
        return {22 + 54 * cosTurns(phase), 13 * sinTurns(phase),
                AffineTransform::from({0, -0.14F * cosTurns(phase - 0.05F), 0}, {-10 + 7 * sinTurns(phase), 0, 0},
                                      Vec3(1))};
    if (at->clip == FlyerClip::Glide)
        return {17 + 5 * sinTurns(phase), 2, AffineTransform::from({}, {-6, 0, 0}, Vec3(1))};
    // It holds its wings together, and opens them once in a while.
    const float open = eased(0.3F, 0.5F, phase) * eased(0.8F, 0.58F, phase);
    return {86 - 48 * open, 0, AffineTransform::from({0, -0.74F, 0}, {-8, 0, 0}, Vec3(1)), true};
}

/// The forewing and the hindwing, spread. The first lies a little above the second.
const std::array<Sheet, 2>& butterflyWings() {
    static const std::array<Sheet, 2> wings{Sheet{{{{0.04F, 0.02F, 0.3F}, {0.72F, 0.02F, 0.84F}},
                                                   {{0.04F, 0.02F, 0.28F}, {1.2F, 0.02F, 1.0F}},
                                                   {{0.04F, 0.02F, 0.26F}, {1.48F, 0.02F, 0.9F}},
                                                   {{0.04F, 0.02F, 0.23F}, {1.42F, 0.02F, 0.6F}},
                                                   {{0.04F, 0.02F, 0.2F}, {1.24F, 0.02F, 0.3F}},
                                                   {{0.04F, 0.02F, 0.17F}, {1.14F, 0.02F, 0.04F}},
                                                   {{0.04F, 0.02F, 0.13F}, {0.96F, 0.02F, -0.1F}}}},
                                            Sheet{{{{0.04F, -0.01F, 0.16F}, {0.92F, -0.01F, 0}},
                                                   {{0.04F, -0.01F, 0.13F}, {1.07F, -0.01F, -0.25F}},
                                                   {{0.04F, -0.01F, 0.1F}, {1.02F, -0.01F, -0.55F}},
                                                   {{0.04F, -0.01F, 0.07F}, {0.82F, -0.01F, -0.8F}},
                                                   {{0.04F, -0.01F, 0.04F}, {0.55F, -0.01F, -0.92F}},
                                                   {{0.04F, -0.01F, 0.01F}, {0.29F, -0.01F, -0.86F}},
                                                   {{0.04F, -0.01F, -0.02F}, {0.1F, -0.01F, -0.6F}}}}};
    return wings;
}

/// A white spot on each face of a spread wing.
void addWingSpot(MeshBuilder& builder, Vec3 center, float radius) {
    constexpr int corners = 7;
    for (const float face : {-1.F, 1.F}) {
        std::vector<MeshBuilder::Vertex> spot;
        for (int corner = 0; corner < corners; ++corner) {
            const float turns = face * float(corner) / corners;
            spot.push_back(
                {center + Vec3(radius * sinTurns(turns), 0.005F * face, radius * cosTurns(turns)), Vec3(0.85F)});
        }
        builder.addFan(spot);
    }
}

void addMarkedWing(MeshBuilder& builder, const Sheet& wing, bool isForewing) {
    constexpr int cells = 6;
    constexpr std::array<float, 5> inCell{0, 0.09F, 0.36F, 0.64F, 0.91F};
    constexpr std::array<float, 7> inWing{0, 0.2F, 0.5F, 0.8F, 1, 1.03F, 1.03F};
    // How far out the color reaches. A forewing has a dark tip.
    const auto colored = [&](float across) {
        return isForewing ? 0.82F - 0.17F * eased(0.62F, 0.35F, across) * eased(0, 0.2F, across) : 0.81F;
    };
    builder.use(Scales);
    builder.addGrid({int(inWing.size()), cells * int(inCell.size()) + 1}, [&](int row, int column) {
        const float within = inCell.at(std::size_t(column) % inCell.size());
        const int cell = column / int(inCell.size());
        const float across = (float(cell) + within) / cells;
        // Each cell ends in an arch, and the wing's edge in a shallow scallop.
        const float arch = 4 * within * (1 - within);
        const bool isEdge = row == int(inWing.size()) - 1;
        const float along =
            isEdge ? 0.985F + 0.015F * arch : inWing.at(std::size_t(row)) * colored(across) * (0.93F + 0.07F * arch);
        const bool isDark = within == 0 || row == 0 || row > 4;
        return MeshBuilder::Vertex{wing.pointAt(across, along),
                                   Vec3(isDark ? 0.03F : std::min(0.62F + 0.7F * along, 1.F))};
    });
    builder.use(ButterflyFeatures);
    for (int spot = 1; spot < 2 * cells - 1; ++spot)
        addWingSpot(builder, wing.pointAt((float(spot) + 0.5F) / (2 * cells), 0.92F), spot % 2 == 0 ? 0.026F : 0.02F);
    if (!isForewing) return;
    for (const float across : {0.16F, 0.29F, 0.41F}) addWingSpot(builder, wing.pointAt(across, 0.77F), 0.042F);
}

void addButterflyWings(MeshBuilder& builder, Detail detail) {
    const auto& [fore, hind] = butterflyWings();
    if (detail == Detail::Low) {
        const Vec3 rim(0.45F);
        builder.addFan({{{0.02F, 0, 0.25F}, Vec3(0.8F)},
                        {fore.pointAt(0.1F, 1), rim},
                        {fore.pointAt(0.36F, 1.03F), Vec3(0.2F)},
                        {fore.pointAt(0.92F, 1), rim},
                        {hind.pointAt(0.45F, 1.08F), rim},
                        {hind.pointAt(0.9F, 1.08F), rim}});
        return;
    }
    for (const Sheet& wing : butterflyWings()) {
        if (detail == Detail::Full)
            addMarkedWing(builder, wing, &wing == &fore);
        else
            addPatch(builder, evenPlaces(1, 6), {0, 0.72F, 0.8F, 1}, [&](float across, float along) {
                return MeshBuilder::Vertex{wing.pointAt(across, along),
                                           Vec3(along < 0.75F ? 0.62F + 0.35F * along : 0.07F)};
            });
    }
}

void addButterflyBody(MeshBuilder& builder, Detail detail, const ButterflyPose& pose) {
    static const Loft body{{{{0, 0, 0.55F}},
                            {{0, 0, 0.51F}, {0.056F, 0.056F}},
                            {{0, 0, 0.44F}, {0.064F, 0.064F}},
                            {{0, 0, 0.39F}, {0.048F, 0.05F}},
                            {{0, -0.015F, 0.3F}, {0.08F, 0.092F}},
                            {{0, -0.02F, 0.12F}, {0.078F, 0.092F}},
                            {{0, -0.02F, 0}, {0.046F, 0.054F}},
                            {{0, -0.035F, -0.22F}, {0.056F, 0.064F}},
                            {{0, -0.05F, -0.48F}, {0.034F, 0.04F}},
                            {{0, -0.055F, -0.58F}}}};
    const Vec3 dark(0.035F, 0.028F, 0.024F);
    builder.use(ButterflyFeatures);
    if (detail == Detail::Medium) {
        body.addTo(builder, {0, 1.5F, 4.5F, 7.5F, 9}, 4, [&](float, Vec2) { return dark; });
        return;
    }
    body.addTo(builder, 1, 10, dark);
    builder.mirrored([&] {
        addEllipsoid(builder, AffineTransform::from({0.045F, 0.015F, 0.495F}, {}, Vec3(0.036F)), 6,
                     {0.12F, 0.07F, 0.03F});
        const Loft antenna{{{{0.02F, 0.04F, 0.5F}, Vec2(0.008F)},
                            {{0.09F, 0.15F, 0.74F}, Vec2(0.007F)},
                            {{0.21F, 0.2F, 0.95F}, Vec2(0.007F)},
                            {{0.25F, 0.205F, 1.0F}, Vec2(0.019F)},
                            {{0.27F, 0.205F, 1.03F}}}};
        antenna.addTo(builder, {0, 0.1F, 1, 2, 3, 4}, 4, [&](float, Vec2) { return dark; });
        for (const float along : {-1.F, 0.F, 1.F}) {
            // In flight the legs are drawn up.
            const Vec3 hip(0.03F, -0.08F, 0.22F + 0.07F * along);
            const Vec3 foot = pose.isPerched ? Vec3(0.2F, -0.29F - 0.035F * along, 0.2F + 0.24F * along)
                                             : hip + Vec3(0.02F, -0.05F, -0.12F);
            const Vec3 knee = glm::mix(hip, foot, 0.5F) + Vec3(0.04F, pose.isPerched ? 0.07F : -0.02F, 0);
            Loft{{{hip}, {knee, Vec2(0.014F)}, {foot}}}.addTo(builder, 1, 3, dark);
        }
    });
}

void drawButterfly(MeshBuilder& builder, Detail detail, const ButterflyPose& pose) {
    const auto raise = [&](Vec3 point) {
        const Vec3 hinge(0.04F, 0.04F, 0);
        const float span = point.x - hinge.x;
        const SinCos lift = sinCosDegrees(pose.lift + pose.flex * span);
        return hinge + Vec3(span * lift.cos - point.y * lift.sin, span * lift.sin + point.y * lift.cos, point.z);
    };
    builder.placed(pose.body, [&] {
        builder.mirrored([&] { builder.deformed(raise, [&] { addButterflyWings(builder, detail); }); });
        if (detail == Detail::Low)
            builder.addFan(
                {{{0, 0.04F, 0.55F}, Vec3(0.05F)}, {{0, 0, -0.58F}, Vec3(0.05F)}, {{0, -0.18F, 0.2F}, Vec3(0.05F)}});
        else
            addButterflyBody(builder, detail, pose);
    });
}

}  // namespace

PosedMesh makeButterfly(Detail detail) {
    const std::vector<Material> materials{{.name = "wings", .roughness = 0.75F, .specular = 0.4F, .translucency = 0.4F},
                                          {.name = "features", .roughness = 0.75F, .takesTint = false}};
    if (detail == Detail::Far)
        return flatMesh(materials[Scales], 0.5F,
                        {{{0, -0.1F, 0.4F}, {1.45F, 0.35F, 1}, {0.8F, 0.1F, -1}},
                         {{0, -0.1F, 0.4F}, {-0.8F, 0.1F, -1}, {-1.45F, 0.35F, 1}},
                         {{0, -0.1F, 0.4F}, {0.8F, 0.1F, -1}, {-0.8F, 0.1F, -1}}});
    return animatedMesh(materials, {{"beat", 1 / 5.F}, {"glide", 2}, {"perched", 5}},
                        [detail](MeshBuilder& builder, std::optional<ClipPhase> at) {
                            drawButterfly(builder, detail, butterflyPoseAt(at));
                        });
}

}  // namespace covey
