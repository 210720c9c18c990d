// A person in a shirt and trousers. It is drawn in meters, standing straight, and each part then follows its bones.

#include "core/assets/shapes/person_gait.h"
#include "core/assets/shapes/shapes.h"
#include "core/assets/shapes/surfaces.h"

namespace covey {
namespace {

enum PersonMaterial : std::uint8_t { Clothes, PersonFeatures };

constexpr Vec3 shirtColor{0.95F};
constexpr Vec3 trouserColor{0.17F};
constexpr Vec3 skinColor{0.56F, 0.32F, 0.21F};
constexpr Vec3 hairColor{0.045F, 0.026F, 0.016F};
constexpr Vec3 shoeColor{0.035F, 0.03F, 0.03F};

/// Skins what is near a joint at this height to the bones above and below it.
std::function<Vec3(Vec3)> jointAt(float height, float reach, const AffineTransform& upper,
                                  const AffineTransform& lower) {
    return [=](Vec3 point) {
        return glm::mix(lower.point(point), upper.point(point), eased(height - reach, height + reach, point.y));
    };
}

class PersonBuilder {
public:
    PersonBuilder(MeshBuilder& builder, Detail detail, const PersonPose& pose)
        : builder_(&builder), isFull_(detail == Detail::Full), pose_(&pose) {}

    void addAll() {
        addTrunk();
        builder_->use(PersonFeatures);
        builder_->placed(pose_->head, [&] { addHead(); });
        for (const float sign : {1.F, -1.F}) {
            addLeg(pose_->sides.at(sign > 0 ? 0 : 1), sign);
            addArm(pose_->sides.at(sign > 0 ? 0 : 1), sign);
        }
    }

    /// The same figure as a few prisms, which are open below. Its arms are part of its trunk.
    void addLow() {
        const auto addPrism = [&](const Loft& loft, int around, Vec3 color) {
            const int rows = int(loft.rings.size());
            builder_->addGrid({rows, around, true, false, rows > 2}, [&](int row, int column) {
                const float turns = (float(column) + 0.5F) / float(around);
                return MeshBuilder::Vertex{loft.pointAt(float(row), {sinTurns(turns), cosTurns(turns)}), color};
            });
        };
        builder_->placed(pose_->head, [&] {
            const Loft head{{{{0, 1.75F, 0}}, {{0, 1.66F, 0}, {0.14F, 0.14F}}, {{0, 1.42F, 0}}}};
            head.addTo(*builder_, 1, 3, Vec3(0.35F));
        });
        builder_->deformed(jointAt(1.1F, 0.15F, pose_->chest, pose_->pelvis), [&] {
            const Loft trunk{{{{0, 0.88F, 0}, {0.25F, 0.15F}}, {{0, 1.42F, 0}, {0.32F, 0.15F}}, {{0, 1.52F, 0}}}};
            addPrism(trunk, 4, shirtColor * 0.8F);
        });
        for (const float sign : {1.F, -1.F}) {
            const Loft leg{{{{0.09F * sign, 0, 0.02F}, {0.06F, 0.08F}}, {{0.09F * sign, 0.96F, 0}, {0.11F, 0.11F}}}};
            builder_->deformed(jointAt(0.5F, 0.1F, pose_->pelvis, pose_->sides.at(sign > 0 ? 0 : 1).foot),
                               [&] { addPrism(leg, 3, trouserColor); });
        }
    }

private:
    /// With a row at each ring at full detail, and otherwise only at `few`.
    void add(Loft loft, float sign, int around, const std::vector<float>& few, int fewAround, Vec3 color) {
        for (Loft::Ring& ring : loft.rings) {
            ring.center.x *= sign;
            // A polygon of few sides is thinner than the ring through its corners.
            if (!isFull_) ring.radii *= fewAround > 4 ? 1.06F : 1.18F;
        }
        if (isFull_)
            loft.addTo(*builder_, 1, around, color);
        else if (!few.empty())
            loft.addTo(*builder_, few, fewAround, [&](float, Vec2) { return color; });
    }

    void addTrunk() {
        const Loft shirt{{{{0, 1.49F, -0.012F}},
                          {{0, 1.492F, -0.012F}, {0.066F, 0.062F}},
                          {{0, 1.462F, -0.012F}, {0.132F, 0.076F}},
                          {{0, 1.425F, -0.008F}, {0.18F, 0.092F}},
                          {{0, 1.36F, 0.002F}, {0.182F, 0.112F}},
                          {{0, 1.27F, 0.008F}, {0.168F, 0.118F}},
                          {{0, 1.16F, 0.008F}, {0.154F, 0.108F}},
                          {{0, 1.06F, 0.005F}, {0.154F, 0.106F}},
                          {{0, 0.98F, 0}, {0.172F, 0.118F}},
                          {{0, 0.92F, -0.002F}, {0.185F, 0.126F}},
                          {{0, 0.908F, -0.002F}, {0.185F, 0.126F}},
                          {{0, 0.91F, 0}}}};
        const Loft seat{{{{0, 1.0F, 0}},
                         {{0, 0.97F, -0.002F}, {0.16F, 0.106F}},
                         {{0, 0.9F, -0.012F}, {0.162F, 0.104F}},
                         {{0, 0.835F, -0.014F}, {0.135F, 0.082F}},
                         {{0, 0.79F, 0}}}};
        builder_->use(Clothes);
        builder_->deformed(jointAt(1.13F, 0.16F, pose_->chest, pose_->pelvis), [&] {
            add(shirt, 1, 18, {0, 2.4F, 4.3F, 6.7F, 9, 11}, 7, shirtColor);
            add(seat, 1, 14, {}, 0, trouserColor);
        });
    }

    void addHead() {
        const Loft head{{{{0, 1.738F, 0.005F}},
                         {{0, 1.726F, 0.006F}, {0.043F, 0.052F}},
                         {{0, 1.695F, 0.008F}, {0.069F, 0.083F}},
                         {{0, 1.655F, 0.01F}, {0.077F, 0.092F}},
                         {{0, 1.615F, 0.012F}, {0.075F, 0.089F}},
                         {{0, 1.575F, 0.021F}, {0.067F, 0.08F}},
                         {{0, 1.54F, 0.036F}, {0.051F, 0.061F}},
                         {{0, 1.519F, 0.056F}, {0.028F, 0.034F}},
                         {{0, 1.513F, 0.005F}}}};
        const Loft neck{{{{0, 1.62F, 0}},
                         {{0, 1.57F, -0.002F}, Vec2(0.047F)},
                         {{0, 1.51F, -0.008F}, Vec2(0.048F)},
                         {{0, 1.47F, -0.01F}, Vec2(0.06F)},
                         {{0, 1.44F, -0.01F}}}};
        if (!isFull_) {
            head.addTo(*builder_, {0, 1.4F, 2.7F, 4, 6.4F, 8}, 7, [](float place, Vec2 round) {
                return place < 2 || (place < 5 && round.y > -0.3F) ? hairColor : skinColor;
            });
            add(neck, 1, 0, {0, 3, 4}, 3, skinColor);
            return;
        }
        head.addTo(*builder_, 1, 18, skinColor);
        neck.addTo(*builder_, 1, 10, skinColor);
        addHair();
        addFace();
    }

    /// A cap whose edge runs over the forehead, above the ears and down to the nape.
    void addHair() {
        constexpr int rows = 9;
        constexpr int around = 24;
        builder_->addTube(rows, around, [&](int row, int column) {
            const float turns = float(column) / around;
            const float front = cosTurns(turns);
            const float edge = 0.165F + 0.085F * eased(0.75F, 0.25F, front) + 0.11F * eased(0, -0.7F, front) +
                               0.012F * sinTurns(turns) * eased(0, 1, front);
            const float down = edge * std::min(float(row) / (rows - 3), 1.F);
            // The last rows turn in under the edge, which gives it a thickness.
            const float depth = std::array{1.F, 0.8F, 0.F}.at(std::size_t(std::max(row - (rows - 3), 0)));
            const Vec3 round(sinTurns(down) * sinTurns(turns), cosTurns(down), sinTurns(down) * front);
            return MeshBuilder::Vertex{Vec3(0, 1.655F, 0.006F) + round * Vec3(0.087F, 0.095F, 0.106F) * depth,
                                       hairColor * (column % 2 == 0 ? 1.2F : 0.85F)};
        });
    }

    void addFace() {
        const auto add = [&](Vec3 center, Vec3 degrees, Vec3 radii, Vec3 color) {
            addEllipsoid(*builder_, AffineTransform::from(center, degrees, radii), 6, color);
        };
        add({0, 1.607F, 0.101F}, {-22, 0, 0}, {0.015F, 0.027F, 0.018F}, skinColor);
        add({0, 1.562F, 0.097F}, {0, 90, 0}, {0.005F, 0.005F, 0.023F}, skinColor * Vec3(0.7F, 0.48F, 0.5F));
        builder_->mirrored([&] {
            add({0.031F, 1.632F, 0.091F}, {0, 20, 0}, {0.01F, 0.008F, 0.005F}, Vec3(0.015F));
            add({0.033F, 1.654F, 0.092F}, {0, 112, 0}, {0.004F, 0.004F, 0.019F}, hairColor);
            add({0.076F, 1.622F, 0.004F}, {0, 70, 0}, {0.017F, 0.028F, 0.009F}, skinColor * 0.9F);
        });
    }

    void addLeg(const PersonPose::Side& side, float sign) {
        const Loft leg{{{{0.08F, 0.99F, 0}},
                        {{0.084F, 0.92F, -0.004F}, {0.084F, 0.098F}},
                        {{0.089F, 0.82F, 0}, {0.086F, 0.096F}},
                        {{0.09F, 0.68F, 0.004F}, {0.074F, 0.082F}},
                        {{0.088F, 0.56F, 0.005F}, {0.061F, 0.066F}},
                        {{0.088F, 0.5F, 0.005F}, {0.058F, 0.064F}},
                        {{0.088F, 0.44F, 0}, {0.056F, 0.061F}},
                        {{0.088F, 0.33F, -0.008F}, {0.056F, 0.063F}},
                        {{0.088F, 0.17F, -0.004F}, {0.045F, 0.049F}},
                        {{0.088F, 0.075F, 0}, {0.044F, 0.05F}},
                        {{0.088F, 0.07F, 0}}}};
        const auto atKnee = jointAt(PersonJoints::knee.y, 0.08F, side.thigh, side.shin);
        const auto atHip = jointAt(PersonJoints::hip.y - 0.03F, 0.09F, pose_->pelvis, side.thigh);
        builder_->use(Clothes);
        builder_->deformed([&](Vec3 point) { return point.y > 0.7F ? atHip(point) : atKnee(point); },
                           [&] { add(leg, sign, 12, {0, 1, 5, 9, 10}, 5, trouserColor); });

        const Loft shoe{{{{0.088F, 0.035F, -0.07F}},
                         {{0.088F, 0.038F, -0.058F}, {0.032F, 0.046F}},
                         {{0.088F, 0.044F, 0}, {0.042F, 0.058F}},
                         {{0.088F, 0.034F, 0.07F}, {0.046F, 0.046F}},
                         {{0.088F, 0.024F, 0.135F}, {0.047F, 0.032F}},
                         {{0.088F, 0.022F, 0.178F}, {0.032F, 0.024F}},
                         {{0.088F, 0.02F, 0.195F}}}};
        builder_->use(PersonFeatures);
        // The ground flattens its sole.
        builder_->deformed([&](Vec3 point) { return side.foot.point({point.x, std::max(point.y, 0.F), point.z}); },
                           [&] { add(shoe, sign, 10, {0, 1.5F, 4.3F, 6}, 4, shoeColor); });
    }

    void addArm(const PersonPose::Side& side, float sign) {
        const Loft sleeve{{{{0.125F, 1.452F, -0.009F}},
                           {{0.142F, 1.436F, -0.009F}, {0.05F, 0.06F}},
                           {{0.17F, 1.388F, -0.007F}, {0.061F, 0.07F}},
                           {{0.188F, 1.315F, -0.009F}, {0.054F, 0.061F}},
                           {{0.195F, 1.235F, -0.011F}, {0.049F, 0.054F}},
                           {{0.196F, 1.22F, -0.011F}, {0.048F, 0.053F}},
                           {{0.196F, 1.225F, -0.011F}}}};
        const Loft arm{{{{0.192F, 1.3F, -0.009F}},
                        {{0.195F, 1.24F, -0.011F}, {0.039F, 0.044F}},
                        {{0.199F, 1.16F, -0.014F}, {0.035F, 0.039F}},
                        {{0.2F, 1.12F, -0.015F}, {0.035F, 0.037F}},
                        {{0.201F, 1.06F, -0.014F}, {0.037F, 0.04F}},
                        {{0.203F, 0.96F, -0.012F}, {0.026F, 0.031F}},
                        {{0.204F, 0.885F, -0.01F}, {0.018F, 0.025F}},
                        {{0.206F, 0.84F, -0.008F}, {0.018F, 0.039F}},
                        {{0.203F, 0.785F, -0.008F}, {0.016F, 0.04F}},
                        {{0.19F, 0.74F, -0.008F}, {0.011F, 0.03F}},
                        {{0.18F, 0.722F, -0.008F}}}};
        builder_->use(Clothes);
        builder_->deformed(jointAt(PersonJoints::shoulder.y, 0.07F, pose_->chest, side.upperArm),
                           [&] { add(sleeve, sign, 12, {0, 1.7F, 5, 6}, 4, shirtColor); });
        builder_->use(PersonFeatures);
        builder_->deformed(jointAt(PersonJoints::elbow.y, 0.055F, side.upperArm, side.forearm), [&] {
            add(arm, sign, 10, {0, 3, 7.5F, 10}, 4, skinColor);
            const Loft thumb{{{{0.2F, 0.875F, 0}},
                              {{0.194F, 0.84F, 0.028F}, Vec2(0.014F)},
                              {{0.188F, 0.8F, 0.044F}, Vec2(0.01F)},
                              {{0.186F, 0.787F, 0.047F}}}};
            add(thumb, sign, 5, {}, 0, skinColor);
        });
    }

    MeshBuilder* builder_;
    bool isFull_;
    const PersonPose* pose_;
};

}  // namespace

PosedMesh makePerson(Detail detail) {
    const std::vector<Material> materials{{.name = "clothes", .roughness = 0.85F},
                                          {.name = "features", .roughness = 0.6F, .takesTint = false}};
    if (detail == Detail::Far)
        return flatMesh(materials[Clothes], 0.5F,
                        {{{0, 3.7F, 0.1F}, {-0.85F, 2, 0}, {0, -1, -0.2F}, {0.85F, 2, 0}},
                         {{0.1F, 3.7F, 0}, {0, 2, 0.58F}, {-0.2F, -1, 0}, {0, 2, -0.58F}}});
    return animatedMesh(materials, {{"walk", 1.05F}, {"run", 0.62F}, {"idle", 6}},
                        [detail](MeshBuilder& builder, std::optional<ClipPhase> at) {
                            const PersonPose pose = personPoseAt(at);
                            PersonBuilder person(builder, detail, pose);
                            builder.placed(AffineTransform::from(-worldUp, {}, Vec3(personMeter)),
                                           [&] { detail == Detail::Low ? person.addLow() : person.addAll(); });
                        });
}

}  // namespace covey
