#include <QBuffer>
#include <QImage>

#include "core/assets/posed_mesh.h"
#include "tests/app/exports/exporting.h"
#include "tests/support/gltf_draft.h"
#include "tests/support/near.h"

namespace covey::test {

using testing::HasSubstr;

class ExportedMaterials : public Exporting {
public:
    ExportedMaterials() {
        draft
            .paint(R"({"name": "Brass", "alphaMode": "MASK", "alphaCutoff": 0.8,
            "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.25, 0.75], "metallicFactor": 0.5, "roughnessFactor": 0.25,
                "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0.25], "scale": [2, -4]}}},
                "metallicRoughnessTexture": {"index": 0}},
            "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "texCoord": 1, "strength": 0.5},
            "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0.5, 0],
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_specular": {"specularFactor": 0.5},
                "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.25}}})")
            .set("textures", R"([{"source": 0, "sampler": 0}])")
            .set("samplers", R"([{"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648}])");
    }

    LoadedScene sceneWith(std::string_view look, std::string_view others = "") {
        model = draft.writeTo(models);
        return load(soloText(filled(R"("appearance": {"model": "%1"%2}%3)", model, look, others)));
    }
    std::shared_ptr<const PosedMesh> baked(const LoadedScene& scene) {
        exported(scene, "a.glb", {0, 2});
        AssetStore assets;
        return *posedMeshOf(assets, folder.path("a.glb").toStdString(), "");
    }

    ModelFolder models;
    GltfDraft draft;
    std::string model;
};

TEST_F(ExportedMaterials, GltfGivesBackEveryInput) {
    const auto mesh = baked(sceneWith(""));
    Material read = mesh->sections.at(0).material;
    const Material original = (*posedMeshOf(*testAssets(), model, ""))->sections.at(0).material;
    for (Texture& texture : read.textures) {
        ASSERT_THAT(texture.image, testing::Pointee(*original.textures[0].image));
        texture.image = original.textures[0].image;
    }
    EXPECT_EQ(read, original);
    EXPECT_EQ(mesh->secondUvs, std::vector(6, Vec2(0.25)));
}

TEST_F(ExportedMaterials, GltfHasTheFinishAndTintsOnlyTheNamedMaterial) {
    draft.paint(R"({"name": "Shirt", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}, {"name": "Skin"})");
    Value second = draft.primitive();
    second.edit("material") = 1;
    draft.file.edit("meshes").editItems()[0].edit("primitives").editItems().push_back(second);
    const auto mesh =
        baked(sceneWith(R"(, "color": "#ff0000", "tintedMaterial": "Shirt", "roughness": 0.25, "metalness": 0,
        "opacity": 0.5, "emission": 3)"));
    const Material& shirt = mesh->sections.at(0).material;
    EXPECT_TRUE(isNear(Vec3(shirt.color), {1, 0, 0}));
    EXPECT_TRUE(isNear(shirt.emission, {3, 0, 0}));
    EXPECT_TRUE(shirt.textures[Material::Emission]);
    EXPECT_EQ(std::tuple(shirt.roughness, shirt.metalness, shirt.alpha),
              std::tuple(0.25F, 0.F, Material::Alpha::Blend));
    EXPECT_EQ(mesh->sections.at(1).material.color, glm::vec4(1, 1, 1, 0.5));
}

TEST_F(ExportedMaterials, AGlowIsAsBrightAsItsVertexColorsMakeIt) {
    const auto mesh = baked(load(soloText(R"("appearance": {"shape": "dart", "color": "#ffffff", "emission": 1})")));
    Vec3 sum(0);
    for (const glm::vec4 color : mesh->colors) sum += Vec3(color);
    EXPECT_LT(sum.r, float(mesh->colors.size()));
    EXPECT_TRUE(isNear(mesh->sections.at(0).material.emission, sum / float(mesh->colors.size()), 1e-3F));
}

TEST_F(ExportedMaterials, AWebPBecomesAPngAndClothIsNearlyMatte) {
    QImage image(2, 2, QImage::Format_RGB32);
    image.fill(Qt::blue);
    QBuffer webp;
    ASSERT_TRUE(image.save(&webp, "WEBP", 100));
    draft.set("images",
              filled(R"([{"bufferView": %1, "mimeType": "image/webp"}])", draft.addView(webp.data().toStdString())));
    const auto mesh = baked(sceneWith("", R"(, "cloth": {})"));
    const QByteArray png =
        QByteArray::fromStdString(*mesh->sections.at(0).material.textures[Material::BaseColor].image);
    EXPECT_EQ(QImage::fromData(png, "PNG").pixelColor(0, 0), Qt::blue);
    EXPECT_EQ(mesh->sections.at(1).material.roughness, 0.9F);
}

TEST_F(ExportedMaterials, UsdHasWhatAPreviewSurfaceHoldsAndListsTheRest) {
    const std::string text = exported(sceneWith(""), "a.usda", {0, 2});
    for (const char* part :
         {"inputs:metallic.connect", "inputs:roughness.connect", "inputs:normal.connect", "inputs:occlusion.connect",
          "inputs:emissiveColor.connect", "inputs:opacityThreshold = 0.8", "inputs:scale = (1, 0.25, 0.5, 1)",
          "inputs:scale = (4, 2, 0, 1)", "inputs:bias = (-2, -2, -1, 0)", "primvars:st1", "inputs:wrapT = \"mirror\"",
          "inputs:scale = (2, -4)", "inputs:translation = (0.5, 4.75)", "doubleSided = 0"})
        EXPECT_THAT(text, HasSubstr(part));
    EXPECT_THAT(report.leftOut, testing::IsSupersetOf({HasSubstr("shines through"), HasSubstr("unfiltered")}));
}

TEST_F(ExportedMaterials, UsdWritesEachPoseOnceForAllColors) {
    const std::string text =
        exported(sceneWith(R"(, "colorVariation": 1)", R"(, "spawner": {"count": 50})"), "a.usda", {0, 2});
    EXPECT_EQ(QByteArrayView(text).count("point3f[] points"), 1);
    EXPECT_GT(QByteArrayView(text).count("prepend references = [</Scene/a/prototypes/rest_"), 8);
}

TEST_F(ExportedMaterials, ASceneThatAnEnvironmentLightsGetsNoKeyLight) {
    const LoadedScene scene = sceneWith("");
    EXPECT_THAT(exported(scene, "a.usda", {0, 2}), HasSubstr("keyLight"));
    EXPECT_THAT(exported(edited(scene, "settings.environment", R"("sky.hdr")"), "a.usda", {0, 2}),
                testing::Not(HasSubstr("keyLight")));
}

}  // namespace covey::test
