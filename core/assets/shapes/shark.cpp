// A reef shark, with a pale belly and dark tips to its fins.

#include "core/assets/shapes/shapes.h"
#include "core/assets/shapes/surfaces.h"
#include "core/assets/shapes/swimming.h"

namespace covey {
namespace {

enum SharkMaterial : std::uint8_t { SharkSkin, SharkFeatures };

constexpr float sharkBackShade = 0.52F;

const Loft& sharkBody() {
    static const Loft body{{{{0, 0, 1.55F}},
                            {{0, 0, 1.5F}, {0.075F, 0.04F}},
                            {{0, 0, 1.32F}, {0.175F, 0.112F}},
                            {{0, 0, 1.04F}, {0.245F, 0.205F}},
                            {{0, 0.005F, 0.68F}, {0.285F, 0.28F}},
                            {{0, 0.01F, 0.26F}, {0.28F, 0.3F}},
                            {{0, 0.01F, -0.2F}, {0.222F, 0.25F}},
                            {{0, 0.015F, -0.66F}, {0.138F, 0.162F}},
                            {{0, 0.025F, -1.06F}, {0.07F, 0.082F}},
                            {{0, 0.045F, -1.3F}, {0.04F, 0.068F}},
                            {{0, 0.1F, -1.5F}}}};
    return body;
}

Vec3 sharkCountershade(float place, Vec2 round) {
    const float line = -0.18F + 0.08F * sinTurns(place / 3.5F);
    return Vec3(glm::mix(1.F, sharkBackShade, eased(line - 0.12F, line + 0.14F, round.y)));
}

/// The fin's ribs are chords, from its base to its tip. At full detail it has two faces, which `thickness` parts.
void addSharkFin(MeshBuilder& builder, Detail detail, const Sheet& fin, Vec3 thickness, int steps) {
    const auto vertexAt = [&](float across, float along, float face) {
        const float swell = 2.6F * std::sqrt(along) * (1 - along) * (1 - across);
        return MeshBuilder::Vertex{fin.pointAt(across, along) + thickness * (swell * face),
                                   Vec3(sharkBackShade * (1 - 0.8F * eased(0.6F, 0.85F, across)))};
    };
    if (detail == Detail::Medium) {
        addPatch(builder, evenPlaces(1, std::max(steps / 3, 1)), {0, 1},
                 [&](float across, float along) { return vertexAt(across, along, 0); });
        return;
    }
    for (const float face : {-1.F, 1.F})
        addPatch(builder, evenPlaces(1, steps), {0, 0.12F, 0.45F, 1},
                 [&](float across, float along) { return vertexAt(across, along, face); });
}

void addSharkFins(MeshBuilder& builder, Detail detail) {
    static const Sheet dorsal{{{{0, 0.26F, 0.52F}, {0, 0.23F, -0.14F}},
                               {{0, 0.45F, 0.34F}, {0, 0.4F, 0}},
                               {{0, 0.63F, 0.17F}, {0, 0.58F, -0.02F}},
                               {{0, 0.76F, -0.05F}, {0, 0.745F, -0.07F}}}};
    static const Sheet upperTail{{{{0, 0.06F, -1.14F}, {0, -0.02F, -1.5F}},
                                  {{0, 0.26F, -1.44F}, {0, 0.17F, -1.62F}},
                                  {{0, 0.46F, -1.7F}, {0, 0.37F, -1.83F}},
                                  {{0, 0.6F, -1.98F}, {0, 0.58F, -2.0F}}}};
    static const Sheet lowerTail{{{{0, 0.03F, -1.16F}, {0, 0.03F, -1.52F}},
                                  {{0, -0.19F, -1.37F}, {0, -0.14F, -1.54F}},
                                  {{0, -0.37F, -1.64F}, {0, -0.355F, -1.66F}}}};
    static const Sheet pectoral{{{{0.2F, -0.13F, 0.74F}, {0.2F, -0.15F, 0.28F}},
                                 {{0.48F, -0.22F, 0.55F}, {0.42F, -0.22F, 0.26F}},
                                 {{0.74F, -0.31F, 0.3F}, {0.66F, -0.3F, 0.14F}},
                                 {{0.92F, -0.39F, 0}, {0.9F, -0.385F, -0.01F}}}};
    static const Sheet pelvic{
        {{{0.1F, -0.17F, -0.25F}, {0.06F, -0.13F, -0.56F}}, {{0.27F, -0.32F, -0.56F}, {0.25F, -0.31F, -0.58F}}}};
    static const Sheet secondDorsal{{{{0, 0.14F, -0.7F}, {0, 0.1F, -0.93F}}, {{0, 0.29F, -0.93F}, {0, 0.28F, -0.95F}}}};
    static const Sheet anal{{{{0, -0.1F, -0.74F}, {0, -0.06F, -0.95F}}, {{0, -0.24F, -0.97F}, {0, -0.23F, -0.99F}}}};
    const Vec3 upright(0.04F, 0, 0);
    addSharkFin(builder, detail, dorsal, upright, 9);
    addSharkFin(builder, detail, upperTail, upright, 9);
    addSharkFin(builder, detail, lowerTail, upright * 0.7F, 6);
    addSharkFin(builder, detail, secondDorsal, upright * 0.4F, 3);
    addSharkFin(builder, detail, anal, upright * 0.4F, 3);
    builder.mirrored([&] {
        addSharkFin(builder, detail, pectoral, {0.01F, 0.035F, 0}, 9);
        addSharkFin(builder, detail, pelvic, {0.01F, 0.012F, 0}, 3);
    });
}

/// A slit in the skin, through these pairs of a place and an angle above the level, in turns. It is widest halfway.
void addSharkSlit(MeshBuilder& builder, const std::vector<Vec2>& line, float width, float shade) {
    const auto last = float(line.size() - 1);
    addPatch(builder, evenPlaces(last, 3 * int(last)), {0, 1}, [&](float place, float side) {
        const Vec2 at = splineAt(line.size(), place, [&](std::size_t key) { return line[key]; });
        const float gap = width * (0.2F + sinTurns(place / last / 2));
        return MeshBuilder::Vertex{
            sharkBody().pointAt(at.x + gap * side, Vec2(cosTurns(at.y), sinTurns(at.y)) * 1.008F), Vec3(shade)};
    });
}

void addLowShark(MeshBuilder& builder) {
    const Loft spindle{{{{0, 0, 1.55F}}, {{0, 0, 0.6F}, {0.38F, 0.39F}}, {{0, 0.03F, -1.5F}}}};
    spindle.addTo(builder, {0, 1, 2}, 4, [](float, Vec2 round) { return Vec3(round.y < -0.5F ? 1 : 0.64F); });
    const Vec3 fin(0.5F);
    builder.addFan({{{0, 0, -1.1F}, fin}, {{0, 0.6F, -2}, fin}, {{0, 0.03F, -1.55F}, fin}, {{0, -0.37F, -1.65F}, fin}});
    builder.addFan({{{0, 0.3F, 0.52F}, fin}, {{0, 0.76F, -0.05F}, fin}, {{0, 0.2F, -0.08F}, fin}});
    builder.mirrored([&] {
        builder.addFan({{{0.2F, -0.1F, 0.76F}, fin}, {{0.92F, -0.39F, 0}, fin}, {{0.15F, -0.1F, 0.25F}, fin}});
    });
}

void drawShark(MeshBuilder& builder, Detail detail) {
    if (detail == Detail::Low) {
        addLowShark(builder);
        return;
    }
    const bool isFull = detail == Detail::Full;
    sharkBody().addTo(builder, isFull ? evenPlaces(10, 30) : std::vector<float>{0, 1.4F, 2.7F, 4, 5, 6, 7, 8.3F, 10},
                      isFull ? 24 : 10, sharkCountershade);
    addSharkFins(builder, detail);
    if (!isFull) return;
    addSharkSlit(builder, {{2.95F, -0.09F}, {2.5F, -0.16F}, {2.3F, -0.25F}, {2.5F, -0.34F}, {2.95F, -0.41F}}, 0.09F,
                 0.04F);
    builder.mirrored([&] {
        for (int gill = 0; gill < 5; ++gill) {
            const float place = 3.35F + 0.16F * float(gill);
            addSharkSlit(builder, {{place, 0.05F}, {place + 0.05F, 0}, {place + 0.02F, -0.06F}}, 0.035F, 0.15F);
        }
        builder.use(SharkFeatures);
        addEye(builder, sharkBody().pointAt(2.25F, {0.96F, 0.24F}), {1, 0.3F, 0.3F}, 0.028F, {0.3F, 0.3F, 0.22F},
               0.62F);
    });
}

}  // namespace

PosedMesh makeShark(Detail detail) {
    const std::vector<Material> materials{{.name = "body", .roughness = 0.45F},
                                          {.name = "features", .roughness = 0.15F, .takesTint = false}};
    if (detail == Detail::Far)
        return flatMesh(materials[SharkSkin], 0.64F,
                        {{{0, 0, 1.55F}, {0.06F, 0.55F, 0.3F}, {0, 0.1F, -2}, {-0.06F, -0.35F, 0.3F}},
                         {{0, 0, 1.55F}, {0.48F, -0.1F, 0.4F}, {0, 0.1F, -1.7F}, {-0.48F, -0.1F, 0.4F}}});
    return animatedMesh(
        materials, {{"beat", 1.25F}, {"bend", 1}}, [detail](MeshBuilder& builder, std::optional<ClipPhase> at) {
            builder.deformed(SwimmingWave{1.55F, -2, 0.42F, 0.85F, at}, [&] { drawShark(builder, detail); });
        });
}

}  // namespace covey
