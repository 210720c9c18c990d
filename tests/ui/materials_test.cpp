// glTF's materials and clips, measured in the pixels of exported frames.
#include <gmock/gmock.h>
#include <QBuffer>

#include "core/schema/json/json_writer.h"
#include "tests/support/gltf_draft.h"
#include "tests/support/trial.h"
#include "tests/ui/shot.h"

namespace covey::test {
namespace {

/// The draft's quad, lit head on. Its texture has four texels: red and green, and below them blue and a yellow that is
/// 60% opaque.
class DrawnModel : public testing::Test {
protected:
    void paint(std::string_view material) {
        QImage image(2, 2, QImage::Format_ARGB32);
        std::ranges::copy(std::array{0xffff0000, 0xff00ff00, 0xff0000ff, 0x99ffff00},
                          reinterpret_cast<QRgb*>(image.bits()));
        QBuffer png;
        ASSERT_TRUE(image.save(&png, "PNG"));
        draft.paint(material)
            .set("images",
                 filled(R"([{"bufferView": %1, "mimeType": "image/png"}])", draft.addView(png.data().toStdString())))
            .set("samplers", R"([{"magFilter": 9728, "wrapS": 33648}])")
            .set("textures", R"([{"source": 0, "sampler": 0}])");
    }

    Shot shoot(double seconds = 0, float intensity = 1) {
        return Shot(sceneText(filled(R"({"id": "a", "components": {"appearance": {"model": %1, "fit": false}}},
            {"id": "sun", "components": {"light": {"intensity": %2}}}, %3)",
                                     writeJsonLine(Value(draft.writeTo(folder))), intensity, frontCamera(8)),
                              filled("{%1}", darkness)),
                    seconds);
    }

    /// A letter for each quarter, in reading order. Each is sampled close to the middle, where a filter would blur.
    static std::string quartersOf(const Shot& shot) {
        std::string letters;
        for (const Vec3 point : {Vec3(-0.1, 1.1, 0), Vec3(0.1, 1.1, 0), Vec3(-0.1, 0.9, 0), Vec3(0.1, 0.9, 0)}) {
            std::size_t bits = 0;
            for (int channel = 0; channel < 3; ++channel) {
                const float light = shot.at(point)[channel];
                if (light >= 0.05F) bits |= light > 0.9F ? 1U << unsigned(channel) : 8U;
            }
            letters += std::string_view("-RGYBMCW").substr(std::min<std::size_t>(bits, 8), 1);
        }
        return letters;
    }

    ModelFolder folder;
    GltfDraft draft;
};

TEST_F(DrawnModel, HasItsTextureAsTheMaterialSays) {
    const auto based = [](const char* texture, const char* more) {
        return filled(R"({"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0 %1}} %2})",
                      texture, more);
    };
    for (const auto& [material, letters] :
         {std::pair(based("", ""), "RGBY"),
          {based("", R"(, "alphaMode": "MASK")"), "RGBY"},
          {based("", R"(, "alphaMode": "MASK", "alphaCutoff": 0.8)"), "RGB-"},
          {based(R"(, "texCoord": 1)", ""), "RRRR"},
          {based(R"(, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0.5], "scale": [0.5, 0.5]}})", ""),
           "YYYY"},
          {based(R"(, "extensions": {"KHR_texture_transform": {"offset": [1, 0]}})", ""), "GRYB"},
          {R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0},
              "glossinessFactor": 0, "specularFactor": [0, 0, 0]}}})",
           "RGBY"}}) {
        paint(material);
        EXPECT_EQ(quartersOf(shoot()), letters) << material;
    }
}

TEST_F(DrawnModel, GlowsInTheDarkWithItsEmissiveTexture) {
    paint(R"({"emissiveTexture": {"index": 0}, "emissiveFactor": [1, 1, 1]})");
    EXPECT_EQ(quartersOf(shoot(0, 0)), "RGBY");
}

TEST_F(DrawnModel, ANormalMapTiltsItTowardItsRightAndItsTop) {
    // The yellow texel leans right and up, and the green one left and up.
    paint(R"({"pbrMetallicRoughness": {"metallicFactor": 0}, "normalTexture": {"index": 0}})");
    const Shot shot(sceneText(filled(R"({"id": "a", "components": {"appearance": {"model": %1, "fit": false}}},
        {"id": "sun", "components": {"transform": {"rotation": [0, 80, 0]}, "light": {"shadows": false}}}, %2)",
                                     writeJsonLine(Value(draft.writeTo(folder))), frontCamera(8)),
                              filled("{%1}", darkness)));
    EXPECT_GT(shot.at({0.5, 0.5, 0}).r, 0.6);
    EXPECT_LT(shot.at({0.5, 1.5, 0}).r, 0.02);
}

TEST_F(DrawnModel, IsDrawnAtEachOfItsInstances) {
    paint(R"({"emissiveFactor": [1, 0, 0]})");
    draft.set("nodes", filled(R"([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes":
        {"TRANSLATION": %1}}}}])",
                              draft.add({-2.5, 0, 0, 0, 0, 0, 2.5, 0, 0}, 3)));
    EXPECT_NEAR(shoot(0, 0).redAcross({0, 1, 0}).first, 6, 0.1);
}

TEST_F(DrawnModel, GrowsFromNothingAndShowsABriefStep) {
    paint(R"({"emissiveFactor": [1, 0, 0]})");
    draft.set("nodes", R"([{"mesh": 0, "scale": [0, 0, 0]}])")
        .animate("Grow", 0, "scale", {0, 1, 1.04F, 4}, {0, 0, 0, 2, 2, 2, 1, 1, 1, 1, 1, 1}, "STEP");
    for (const auto& [seconds, width] : {std::pair(0.99, 0), {1.02, 4}, {1.05, 2}})
        EXPECT_NEAR(shoot(seconds, 0).redAcross({0, 1, 0}).first, width, 0.1) << seconds;
}

TEST(Appearance, MembersColorsVaryAroundTheColor) {
    const auto redsWith = [](float variation) {
        const Shot shot(sceneText(filled(R"({"id": "a", "components": {"agent": {"radius": 0.4},
            "spawner": {"count": 400, "size": [5, 5, 0], "speed": 0},
            "appearance": {"shape": "box", "color": "#bc2020", "emission": 1, "colorVariation": %1}}},
            {"id": "off", "components": {"light": {"intensity": 0}}}, %2)",
                                         variation, frontCamera(6)),
                                  filled("{%1}", darkness)));
        std::set<int> reds;
        for (int y = -2; y <= 2; ++y)
            for (int x = -2; x <= 2; ++x) reds.insert(int(std::lround(100 * shot.at(Vec3(x, y, 0) * 0.9F).r)));
        return reds;
    };
    EXPECT_THAT(redsWith(0), testing::ElementsAre(50));
    const std::set<int> varied = redsWith(0.2F);
    EXPECT_GT(varied.size(), 5);
    EXPECT_THAT(*varied.begin(), testing::AllOf(testing::Gt(20), testing::Lt(50)));
    EXPECT_GT(*varied.rbegin(), 50);
}

}  // namespace
}  // namespace covey::test
