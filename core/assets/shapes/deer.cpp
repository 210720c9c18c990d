// A hind: a lofted body, neck and head on four legs of two bones each. A hoof that is down moves back at the speed of
// the ground, and the knee is found from the hoof.

#include "core/assets/shapes/shapes.h"
#include "core/assets/shapes/surfaces.h"

namespace covey {
namespace {

enum DeerMaterial : std::uint8_t { DeerCoat, DeerFeatures };

constexpr float deerHipHeight = 0.42F;
constexpr float deerBoneLength = 0.79F;

struct DeerLeg {
    Vec3 hip;
    float walkPhase;  ///< At which its hoof is under its hip, in the walk and in the trot.
    float trotPhase;
};

constexpr std::array<DeerLeg, 4> deerLegs{{{{0.2F, deerHipHeight, -0.78F}, 0, 0.1F},
                                           {{0.18F, deerHipHeight, 0.68F}, 0.3F, 0.6F},
                                           {{-0.2F, deerHipHeight, -0.78F}, 0.5F, 0.6F},
                                           {{-0.18F, deerHipHeight, 0.68F}, 0.8F, 0.1F}}};

Vec3 hoofOf(const DeerLeg& leg, std::optional<ClipPhase> at) {
    const Vec3 under(leg.hip.x, -1, leg.hip.z);
    if (!at || at->clip == LeggedClip::Idle) return under;
    const bool trots = at->clip == LeggedClip::Run;
    const float stride = trots ? deerStrides.run : deerStrides.walk;
    const float down = trots ? 0.32F : 0.62F;  // The share of a cycle.
    const float phase = glm::fract(at->phase - (trots ? leg.trotPhase : leg.walkPhase) + down / 2);
    if (phase < down) return under + modelFront * (stride * (down / 2 - phase));
    const float swung = (phase - down) / (1 - down);
    return under + Vec3(0, (trots ? 0.42F : 0.2F) * sinTurns(swung / 2), stride * down * (eased(0, 1, swung) - 0.5F));
}

void addDeerLeg(MeshBuilder& builder, Detail detail, const DeerLeg& leg, Vec3 hoof) {
    // A foreleg's knee points forward, and a hind leg's hock back.
    const Vec3 along = glm::normalize(hoof - leg.hip);
    const float half = glm::distance(hoof, leg.hip) / 2;
    const float bow = std::sqrt(std::max(deerBoneLength * deerBoneLength - half * half, 0.F));
    const Vec3 knee = leg.hip + along * half + Vec3(0, along.z, -along.y) * (leg.hip.z > 0 ? 0.45F * bow : -0.7F * bow);
    if (detail == Detail::Low) {
        const Vec3 shade(0.62F);
        const Vec3 width(0.13F * glm::sign(leg.hip.x), 0, 0.24F);
        builder.addFan({{leg.hip + width, shade}, {leg.hip - width, shade}, {hoof, shade}});
        return;
    }
    const float thigh = leg.hip.z > 0 ? 0.19F : 0.27F;
    const Loft loft{{{leg.hip + worldUp * 0.3F},
                     {leg.hip, {0.13F, thigh}},
                     {glm::mix(leg.hip, knee, 0.6F), {0.075F, 0.45F * thigh}},
                     {knee, {0.055F, 0.065F}},
                     {glm::mix(knee, hoof, 0.82F), Vec2(0.04F)},
                     {glm::mix(knee, hoof, 0.97F), {0.052F, 0.062F}},
                     {hoof}}};
    const bool isFull = detail == Detail::Full;
    loft.addTo(builder, isFull ? evenPlaces(6, 14) : std::vector<float>{0, 1, 3, 5, 6}, isFull ? 8 : 4,
               [](float place, Vec2) {
                   return Vec3(glm::mix(0.72F, 0.6F, eased(1, 4, place)) * (1 - 0.8F * eased(4.4F, 5, place)));
               });
}

/// Darker along its spine, and pale on its belly and its rump.
Vec3 deerMarkings(float place, Vec2 round) {
    return Vec3(glm::mix(0.68F - 0.14F * eased(0.6F, 1, round.y), 1.F,
                         std::max(eased(-0.4F, -0.9F, round.y), eased(5, 5.7F, place))));
}

void addDeerBody(MeshBuilder& builder, Detail detail) {
    const Loft body{{{{0, 0.62F, 1.08F}},
                     {{0, 0.6F, 0.92F}, {0.23F, 0.3F}},
                     {{0, 0.57F, 0.55F}, {0.32F, 0.43F}},
                     {{0, 0.53F, 0}, {0.37F, 0.42F}},
                     {{0, 0.61F, -0.55F}, {0.33F, 0.37F}},
                     {{0, 0.64F, -0.95F}, {0.26F, 0.3F}},
                     {{0, 0.66F, -1.13F}}}};
    if (detail == Detail::Low) {
        body.addTo(builder, {0, 1.6F, 4.6F, 6}, 5, deerMarkings);
        return;
    }
    const bool isFull = detail == Detail::Full;
    body.addTo(builder, isFull ? evenPlaces(6, 20) : std::vector<float>{0, 1, 2.2F, 3.6F, 5, 6}, isFull ? 16 : 8,
               deerMarkings);
    if (isFull)
        addEllipsoid(builder, AffineTransform::from({0, 0.68F, -1.16F}, {20, 0, 0}, {0.07F, 0.17F, 0.05F}), 6,
                     Vec3(0.9F));
}

/// Its neck and head, as they are when the neck is level.
void addDeerHead(MeshBuilder& builder, Detail detail, float nod) {
    const Vec3 poll(0, 0.74F, 1.78F);
    const Loft neck{{{{0, 0.66F, 0.5F}},
                     {{0, 0.66F, 0.8F}, {0.2F, 0.29F}},
                     {{0, 0.7F, 1.3F}, {0.125F, 0.17F}},
                     {poll, {0.105F, 0.13F}},
                     {poll + modelFront * 0.12F}}};
    const Loft head{{{poll - modelFront * 0.14F},
                     {poll, {0.14F, 0.15F}},
                     {poll + Vec3(0, -0.01F, 0.2F), {0.125F, 0.14F}},
                     {poll + Vec3(0, -0.05F, 0.45F), {0.065F, 0.075F}},
                     {poll + Vec3(0, -0.05F, 0.55F)}}};
    const auto coat = [](float, Vec2 round) { return Vec3(0.68F + 0.2F * eased(-0.3F, -1, round.y)); };
    const bool isFull = detail == Detail::Full;
    const int around = isFull ? 12 : 4 + int(detail == Detail::Medium);
    const std::vector<float> coarse =
        detail == Detail::Low ? std::vector<float>{0, 1.5F, 4} : std::vector<float>{0, 1, 3, 4};
    neck.addTo(builder, isFull ? evenPlaces(4, 10) : coarse, around, coat);
    builder.placed(turnedAbout(poll, {nod, 0, 0}), [&] {
        head.addTo(builder, isFull ? evenPlaces(4, 10) : coarse, around, coat);
        if (detail == Detail::Low) return;
        builder.mirrored([&] {
            const AffineTransform ear =
                AffineTransform::from(poll + Vec3(0.19F, 0.21F, -0.06F), {-15, 0, -42}, {0.065F, 0.18F, 0.025F});
            addEllipsoid(builder, ear, isFull ? 8 : 4, Vec3(0.66F));
            if (!isFull) return;
            builder.use(DeerFeatures);
            addEye(builder, head.pointAt(1.9F, {0.88F, 0.47F}), {1, 0.25F, 0.4F}, 0.032F, Vec3(0.03F), 0.8F);
            builder.use(DeerCoat);
        });
        if (!isFull) return;
        builder.use(DeerFeatures);
        addEllipsoid(builder, AffineTransform::from(poll + Vec3(0, -0.035F, 0.52F), {}, Vec3(0.045F)), 6, Vec3(0.02F));
    });
}

void drawDeer(MeshBuilder& builder, Detail detail, std::optional<ClipPhase> at) {
    for (const DeerLeg& leg : deerLegs) addDeerLeg(builder, detail, leg, hoofOf(leg, at));
    // Degrees by which its neck is raised. When it stands it grazes, and looks up now and then.
    float raised = 42;
    float bob = 0;
    if (at && at->clip == LeggedClip::Idle) {
        raised = glm::mix(-52 + 2 * sinTurns(7 * at->phase), 18.F, eased(0, 1, sinTurns(at->phase)));
    } else if (at) {
        raised = (at->clip == LeggedClip::Run ? 40.F : 26.F) + 3 * sinTurns(2 * at->phase);
        bob = (at->clip == LeggedClip::Run ? -0.04F : 0.012F) * cosTurns(2 * at->phase - 0.2F);
    }
    builder.placed({.origin = worldUp * bob}, [&] {
        addDeerBody(builder, detail);
        builder.placed(turnedAbout({0, 0.62F, 0.75F}, {-raised, 0, 0}),
                       [&] { addDeerHead(builder, detail, 38 + 0.45F * raised); });
    });
}

}  // namespace

PosedMesh makeDeer(Detail detail) {
    const std::vector<Material> materials{{.name = "coat", .roughness = 0.9F},
                                          {.name = "features", .roughness = 0.25F, .takesTint = false}};
    if (detail == Detail::Far)
        return flatMesh(materials[DeerCoat], 0.69F,
                        {{{0, 1.35F, 1.6F}, {0.1F, 0.9F, -1.1F}, {0, -0.5F, -0.8F}, {-0.1F, -0.2F, 0.8F}},
                         {{0, 1, 1.7F}, {0.5F, 0.3F, 0}, {0, 0.2F, -1.2F}, {-0.5F, 0.3F, 0}}});
    return animatedMesh(materials, {{"walk", 0.95F}, {"run", 0.5F}, {"idle", 9}},
                        [detail](MeshBuilder& builder, std::optional<ClipPhase> at) { drawDeer(builder, detail, at); });
}

}  // namespace covey
