// A deep-bodied schooling fish, with a dark back, faint bars, and rayed fins.

#include "core/assets/shapes/shapes.h"
#include "core/assets/shapes/surfaces.h"
#include "core/assets/shapes/swimming.h"

namespace covey {
namespace {

enum FishMaterial : std::uint8_t { FishBody, FishFins, FishEyes };

const Loft& fishBody() {
    static const Loft body{{{{0, -0.04F, 1.2F}},
                            {{0, -0.036F, 1.165F}, {0.052F, 0.062F}},
                            {{0, -0.012F, 1.02F}, {0.125F, 0.195F}},
                            {{0, 0.01F, 0.76F}, {0.185F, 0.335F}},
                            {{0, 0.02F, 0.42F}, {0.21F, 0.42F}},
                            {{0, 0.02F, 0.05F}, {0.19F, 0.405F}},
                            {{0, 0.015F, -0.32F}, {0.135F, 0.305F}},
                            {{0, 0.005F, -0.64F}, {0.072F, 0.165F}},
                            {{0, 0, -0.86F}, {0.038F, 0.09F}},
                            {{0, 0, -1.0F}, {0.018F, 0.1F}},
                            {{0, 0, -1.09F}}}};
    return body;
}

float fishCountershade(Vec2 round) { return glm::mix(1.F, 0.42F, eased(0.05F, 1, round.y)); }

Vec3 fishMarkings(float place, Vec2 round) {
    const float bars = eased(0.2F, 0.9F, cosTurns(place - 4)) * eased(3.4F, 3.7F, place) * eased(-0.6F, 0.4F, round.y);
    return Vec3(fishCountershade(round) * (1 - 0.45F * bars));
}

/// A thin dark line on the skin, through these pairs of a place and an angle above the level, in turns.
void addFishCrease(MeshBuilder& builder, const std::vector<Vec2>& line, Vec2 width, float shade) {
    addPatch(builder, evenPlaces(float(line.size() - 1), 8), {0, 1}, [&](float place, float side) {
        const Vec2 at = splineAt(line.size(), place, [&](std::size_t key) { return line[key]; }) + width * side;
        const Vec2 round(cosTurns(at.y), sinTurns(at.y));
        return MeshBuilder::Vertex{fishBody().pointAt(at.x, round * 1.012F),
                                   Vec3(fishCountershade(round) * glm::mix(shade, 1.F, side))};
    });
}

/// Its rays stand out a little from the web between them, and it darkens toward its edge.
void addRayedFin(MeshBuilder& builder, Detail detail, const Sheet& fin, int rays) {
    if (detail == Detail::Medium) {
        addPatch(builder, evenPlaces(1, int(fin.ribs.size()) - 1), {0, 1}, [&](float across, float along) {
            return MeshBuilder::Vertex{fin.pointAt(across, along), Vec3(0.75F - 0.3F * along)};
        });
        return;
    }
    const std::vector<float> alongs{0, 0.72F, 1};
    builder.addGrid({int(alongs.size()), 2 * rays + 1}, [&](int row, int column) {
        const bool isRay = column % 2 == 0;
        const float along = alongs[std::size_t(row)] * (isRay ? 1 : 0.97F);
        return MeshBuilder::Vertex{fin.pointAt(float(column) / float(2 * rays), along),
                                   Vec3((isRay ? 0.55F : 0.85F) * (row == 2 ? 0.4F : 1))};
    });
}

void addFishFins(MeshBuilder& builder, Detail detail, float phase) {
    static const Sheet tail{{{{0, 0.08F, -0.9F}, {0, 0.52F, -1.5F}},
                             {{0, 0.04F, -0.95F}, {0, 0.26F, -1.39F}},
                             {{0, 0, -0.97F}, {0, 0, -1.22F}},
                             {{0, -0.04F, -0.95F}, {0, -0.25F, -1.39F}},
                             {{0, -0.08F, -0.9F}, {0, -0.48F, -1.5F}}}};
    static const Sheet dorsal{{{{0, 0.39F, 0.55F}, {0, 0.5F, 0.42F}},
                               {{0, 0.41F, 0.3F}, {0, 0.68F, 0.06F}},
                               {{0, 0.36F, -0.08F}, {0, 0.55F, -0.3F}},
                               {{0, 0.25F, -0.4F}, {0, 0.42F, -0.62F}},
                               {{0, 0.13F, -0.66F}, {0, 0.19F, -0.78F}}}};
    static const Sheet anal{{{{0, -0.33F, -0.08F}, {0, -0.54F, -0.36F}},
                             {{0, -0.23F, -0.4F}, {0, -0.38F, -0.6F}},
                             {{0, -0.12F, -0.66F}, {0, -0.18F, -0.78F}}}};
    static const Sheet pelvic{
        {{{0.06F, -0.36F, 0.46F}, {0.14F, -0.57F, 0.12F}}, {{0.05F, -0.36F, 0.32F}, {0.07F, -0.42F, 0.14F}}}};
    const float out = 0.36F + 0.05F * sinTurns(phase);
    const Sheet pectoral{{{{0.19F, -0.06F, 0.56F}, {out + 0.04F, -0.04F, 0.08F}},
                          {{0.185F, -0.1F, 0.56F}, {out, -0.19F, 0.17F}},
                          {{0.18F, -0.14F, 0.56F}, {out - 0.08F, -0.26F, 0.34F}}}};
    builder.use(FishFins);
    addRayedFin(builder, detail, tail, 14);
    addRayedFin(builder, detail, dorsal, 16);
    addRayedFin(builder, detail, anal, 8);
    builder.mirrored([&] {
        addRayedFin(builder, detail, pectoral, 6);
        addRayedFin(builder, detail, pelvic, 3);
    });
}

void addLowFish(MeshBuilder& builder) {
    const Loft spindle{{{{0, -0.04F, 1.2F}}, {{0, 0.02F, 0.35F}, {0.27F, 0.54F}}, {{0, 0, -1.1F}}}};
    spindle.addTo(builder, {0, 1, 2}, 4, [](float, Vec2 round) { return Vec3(0.8F * fishCountershade(round)); });
    const Vec3 fin(0.58F);
    builder.addFan({{{0, 0, -0.8F}, fin}, {{0, 0.52F, -1.5F}, fin}, {{0, 0, -1.22F}, fin}, {{0, -0.48F, -1.5F}, fin}});
    builder.addFan({{{0, 0.5F, 0.35F}, fin}, {{0, 0.6F, -0.2F}, fin}, {{0, 0.1F, -0.8F}, fin}});
}

void drawFish(MeshBuilder& builder, Detail detail, float phase) {
    if (detail == Detail::Low) {
        addLowFish(builder);
        return;
    }
    if (detail == Detail::Full)
        fishBody().addTo(builder, evenPlaces(10, 40), 20, fishMarkings);
    else
        fishBody().addTo(builder, {0, 1.7F, 3, 4, 5, 6, 7, 8.3F, 10}, 8, [](float place, Vec2 round) {
            return Vec3(fishCountershade(round) * (place > 3.5F ? 0.89F : 1));
        });
    addFishFins(builder, detail, phase);
    builder.mirrored([&] {
        const Vec3 eye = fishBody().pointAt(2.25F, {0.95F, 0.3F});
        builder.use(FishEyes);
        if (detail == Detail::Medium) {
            addEllipsoid(builder, AffineTransform::from(eye, {}, {0.03F, 0.06F, 0.06F}), 4, Vec3(0.02F));
            return;
        }
        addEye(builder, eye - Vec3(0.006F, 0, 0), {1, 0.2F, 0.24F}, 0.066F, {0.5F, 0.42F, 0.22F}, 0.64F);
        builder.use(FishBody);
        addFishCrease(builder, {{2.85F, 0.11F}, {3.25F, 0.02F}, {3.15F, -0.08F}, {2.6F, -0.19F}}, {0.13F, 0}, 0.35F);
        addFishCrease(builder, {{0.15F, 0}, {1, -0.02F}, {1.75F, -0.06F}}, {0, -0.022F}, 0.05F);
    });
}

}  // namespace

PosedMesh makeFish(Detail detail) {
    const std::vector<Material> materials{{.name = "body", .roughness = 0.35F},
                                          {.name = "fins", .roughness = 0.45F, .translucency = 0.4F},
                                          {.name = "features", .roughness = 0.15F, .takesTint = false}};
    if (detail == Detail::Far)
        return flatMesh(materials[FishBody], 0.7F,
                        {{{0, 0, 1.2F}, {0.08F, 0.7F, 0.15F}, {0, 0, -1.5F}, {-0.08F, -0.6F, 0.15F}},
                         {{0.22F, 0, 0.9F}, {0, 0, -1.5F}, {-0.22F, 0.1F, 0.9F}}});
    return animatedMesh(
        materials, {{"beat", 1 / 2.2F}, {"bend", 1}}, [detail](MeshBuilder& builder, std::optional<ClipPhase> at) {
            builder.deformed(SwimmingWave{1.2F, -1.5F, 0.36F, 0.75F, at},
                             [&] { drawFish(builder, detail, at && at->clip == SwimmerClip::Beat ? at->phase : 0); });
        });
}

}  // namespace covey
