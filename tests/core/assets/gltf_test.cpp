#include <numbers>

#include <gmock/gmock.h>

#include "core/assets/posed_mesh.h"
#include "core/io/export/bake/camera_or_light.h"
#include "core/io/import/models/model_import.h"
#include "core/scene/scene_json.h"
#include "tests/support/gltf_draft.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {

using testing::ElementsAre;
using testing::HasSubstr;

class Gltf : public testing::Test {
public:
    /// It throws, which fails the test, if the draft is refused.
    const PosedMesh& mesh(const std::string& node = "", const std::vector<std::string>& hidden = {}) {
        const Loaded<PosedMesh> loaded = posedMeshOf(assets, draft.writeTo(folder), node, hidden);
        warnings = describe(loaded.problems());
        if (!loaded) throw std::runtime_error(warnings);
        return **loaded;
    }
    Material material(std::string_view written) {
        draft.paint(written);
        return mesh().sections.at(0).material;
    }
    LoadedScene imported() {
        return load(writeScene(*importScenery(assets, draft.writeTo(folder), "set", "Set", false)));
    }

    ModelFolder folder;
    GltfDraft draft;
    AssetStore assets;
    std::string warnings;
};

TEST_F(Gltf, AMaterialHasEveryInput) {
    const Material read = material(R"({"name": "Brass", "doubleSided": true, "alphaMode": "MASK", "alphaCutoff": 0.8,
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.25, 0.75], "metallicFactor": 0.5, "roughnessFactor": 0.25,
            "baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "texCoord": 1, "strength": 0.5},
        "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0.5, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4},
            "KHR_materials_specular": {"specularFactor": 0.5}}})");
    Material expected{.name = "Brass",
                      .color = {1, 0.5, 0.25, 0.75},
                      .metalness = 0.5,
                      .roughness = 0.25,
                      .emission = {4, 2, 0},
                      .normalScale = 2,
                      .occlusionStrength = 0.5,
                      .specular = 0.5,
                      .alpha = Material::Alpha::Mask,
                      .alphaCutoff = 0.8F};
    ASSERT_TRUE(read.textures[0]);
    expected.textures.fill({read.textures[0].image});
    expected.textures[Material::Occlusion].uvSet = 1;
    EXPECT_EQ(read, expected);
    EXPECT_EQ(mesh().uvs.at(1), Vec2(1, 1));
    EXPECT_EQ(mesh().secondUvs, std::vector(6, Vec2(0.25)));
    EXPECT_EQ(warnings, "");
}

TEST_F(Gltf, WhatAMaterialLeavesOutIsAsTheSpecificationHasIt) {
    const Material none = mesh().sections.at(0).material;
    for (const Material& plain : {none, material("{}")}) {
        EXPECT_EQ(plain.color, glm::vec4(1));
        EXPECT_EQ(plain.metalness, 1);
        EXPECT_EQ(plain.alpha, Material::Alpha::Opaque);
        EXPECT_FALSE(plain.isDoubleSided || plain.isUnlit);
    }
    EXPECT_TRUE(mesh().secondUvs.empty());
    EXPECT_EQ(material(R"({"alphaMode": "BLEND"})").alpha, Material::Alpha::Blend);
    EXPECT_TRUE(material(R"({"extensions": {"KHR_materials_unlit": {}}})").isUnlit);
}

TEST_F(Gltf, ATextureHasItsSamplerAndItsTransform) {
    draft
        .paint(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
        {"offset": [0.5, 0.25], "scale": [2, 3], "rotation": 1.5707963, "texCoord": 1}}}}})")
        .set("textures", R"([{"source": 0, "sampler": 0}])")
        .set("samplers", R"([{"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648}])");
    const Texture texture = mesh().sections.at(0).material.textures[Material::BaseColor];
    EXPECT_THAT(texture.wrap, ElementsAre(Texture::Wrap::Clamp, Texture::Wrap::Mirror));
    EXPECT_TRUE(!texture.isMagnifiedSmoothly && texture.isMinifiedSmoothly && !texture.hasMipmaps);
    // A quarter turn takes u to -v.
    EXPECT_TRUE(isNear(Vec3(texture.transform * Vec3(1, 0, 1), 0), {0.5, -1.75, 0}));
    EXPECT_TRUE(isNear(Vec3(texture.transform * Vec3(0, 1, 1), 0), {3.5, 0.25, 0}));
    EXPECT_EQ((texture.uvSet == 0 ? mesh().uvs : mesh().secondUvs).at(0), Vec2(0.25));
}

TEST_F(Gltf, SpecularAndGlossinessAreConverted) {
    const auto older = [&](std::string_view fields) {
        return material(filled(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {%1}}})", fields));
    };
    const Material gold =
        older(R"("diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.77, 0.34], "glossinessFactor": 0.75)");
    EXPECT_NEAR(gold.metalness, 1, 1e-3);
    EXPECT_EQ(gold.roughness, 0.25);
    EXPECT_TRUE(isNear(Vec3(gold.color), {1, 0.77, 0.34}));
    const Material plastic = older(R"("diffuseFactor": [0.8, 0, 0, 1], "specularFactor": [0.04, 0.04, 0.04])");
    EXPECT_NEAR(plastic.metalness, 0, 1e-3);
    EXPECT_TRUE(isNear(Vec3(plastic.color), {0.8, 0, 0}));
    const Material textured = older(R"("diffuseTexture": {"index": 0})");
    EXPECT_TRUE(textured.textures[Material::BaseColor]);
    EXPECT_EQ(textured.metalness, 0);
}

TEST_F(Gltf, AnEmbeddedWebPIsKept) {
    draft.paint(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})")
        .set("extensionsRequired", R"(["EXT_texture_webp"])")
        .set("textures", R"([{"extensions": {"EXT_texture_webp": {"source": 0}}}])")
        .set("images", R"([{"uri": "data:image/webp;base64,UklGRg=="}])");
    EXPECT_THAT(mesh().sections.at(0).material.textures[Material::BaseColor].image,
                testing::Pointee(std::string("RIFF")));
}

TEST_F(Gltf, WhatIsLeftOutIsNamed) {
    draft
        .paint(
            R"({"emissiveTexture": {"index": 0}, "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})")
        .set("extensionsUsed",
             R"(["KHR_materials_clearcoat", "KHR_materials_sheen", "ACME_fur", "KHR_texture_transform"])")
        .set("extensionsRequired", R"(["KHR_texture_basisu", "KHR_materials_sheen"])")
        .set("textures", R"([{"extensions": {"KHR_texture_basisu": {"source": 0}}}])");
    draft.file.edit("meshes").editItems().push_back(
        json(R"({"primitives": [{"attributes": {"POSITION": 0}, "mode": 0}]})"));
    const Material glass = mesh().sections.at(0).material;
    EXPECT_EQ(glass.alpha, Material::Alpha::Blend);
    EXPECT_EQ(glass.color.a, 0.25);
    for (const char* loss : {"clearcoat", "sheen", "ACME_fur", "KTX2", "refraction", "points"})
        EXPECT_THAT(warnings, HasSubstr(loss));
    EXPECT_THAT(warnings, testing::Not(HasSubstr("KHR_texture_transform")));
}

TEST_F(Gltf, AFileOfAnotherKindIsToldWhatItIs) {
    const std::vector<std::array<std::string, 3>> cases{{"a.blend", "BLENDER-v304", "File > Export"},
                                                        {"b.usdz", "PK\x03\x04", "a USD file"},
                                                        {"c.DAE", "<?xml", "COLLADA"},
                                                        {"d.stl", "solid", "STL"},
                                                        {"e.max", "\xd0\xcf", "3ds Max"},
                                                        {"f.glb", "PK\x03\x04", "unpack"},
                                                        {"g.glb", "\x89PNG", "an image"},
                                                        {"h.fbx", "Kaydara FBX Binary", "covey import"},
                                                        {"i.obj", "v 0 0 0", "covey import"},
                                                        {"j.glb", "version https://git-lfs", "git lfs pull"}};
    for (const auto& [name, bytes, advice] : cases)
        EXPECT_THAT(describe(modelFile(assets, folder.write(name, bytes)).problems()), HasSubstr(advice)) << name;
}

TEST_F(Gltf, AMeshIsDrawnAtEachOfItsInstances) {
    const int places = draft.add({0, 0, 0, 5, 0, 0, 0, 0, 7}, 3);
    const int scales = draft.add({1, 1, 1, 1, 3, 1, 1, 1, 1}, 3);
    draft.set("nodes", filled(R"([{"mesh": 0, "translation": [0, 1, 0], "extensions": {"EXT_mesh_gpu_instancing":
        {"attributes": {"TRANSLATION": %1, "SCALE": %2}}}}])",
                              places, scales));
    EXPECT_EQ(mesh().sections.at(0).triangles.size(), 18);
    EXPECT_TRUE(isNear(mesh().bounds.high, {6, 7, 7}));
}

TEST_F(Gltf, EightJointsCountAndBadWeightsAreMended) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    draft.set("nodes", R"([{"mesh": 0, "skin": 0}, {}, {"translation": [0, 0, 8]}])")
        .set("skins", R"([{"joints": [1, 2]}])");
    const auto give = [&](const char* name, const std::vector<float>& firsts) {
        std::vector<float> all;
        for (const float first : firsts) all.insert(all.end(), {first, 0, 0, 0});
        const int accessor = draft.add(all, 4);
        draft.primitive().edit("attributes").edit(name) = accessor;
    };
    // Vertex 3 lies on vertex 0, and vertex 4 on vertex 2.
    give("JOINTS_0", {0, 0, 0, 0, 99, 0});
    give("JOINTS_1", {1, 1, 1, 1, 1, 1});
    give("WEIGHTS_0", {0.75, 3, 0, nan, 0, -1});
    give("WEIGHTS_1", {0.25, 3, 0.5, nan, 0, 1});
    std::vector<float> depths;
    for (const Vec3 point : mesh().rest.positions) depths.push_back(point.z);
    EXPECT_THAT(depths, ElementsAre(2, 4, 8, 2, 8, 8));
}

TEST_F(Gltf, ANodeThatTheSceneListsIsDrawnThoughItHasAParent) {
    draft.set("nodes", R"([{"children": [1], "mesh": 0}, {"mesh": 0}])").set("scenes", R"([{"nodes": [1]}])");
    EXPECT_EQ(mesh().rest.positions.size(), 6);
}

TEST_F(Gltf, AHiddenNodeTakesItsChildrenAndCountsForNoBounds) {
    draft.set("nodes", R"([{"mesh": 0}, {"name": "Lance", "translation": [9, 0, 0], "children": [2]}, {"mesh": 0}])");
    EXPECT_EQ(mesh().bounds.high.x, 10);
    EXPECT_EQ(mesh("", {"Lance"}).bounds.high.x, 1);
    EXPECT_EQ(mesh("", {"Lance"}).rest.positions.size(), 6);
}

TEST_F(Gltf, AClipListsItsSteps) {
    draft.animate("Hop", 0, "translation", {0, 1, 2, 3}, {0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0}, "STEP")
        .animate("Ramp", 0, "scale", {0, 1, 1.0001F, 2}, {1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3});
    EXPECT_THAT(mesh().clips.at(1).steps, ElementsAre(1, 3));
    EXPECT_THAT(mesh().clips.at(2).steps, ElementsAre(1.0001F));
}

TEST_F(Gltf, AnImportedCameraCutsEvenBetweenTicks) {
    draft.set("nodes", R"([{"name": "Shot", "camera": 0}])")
        .set("cameras", R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}])")
        .animate("Cut", 0, "translation", {0, 2.F / 3, 2}, {0, 0, 5, 9, 0, 5, 9, 0, 5}, "STEP");
    const LoadedScene scene = imported();
    const EntityIndex camera = scene.resolved->camera.value_or(0);
    for (const int tick : {1, 38, 39, 40, 41}) {
        const World world = run(scene, tick);
        for (const float blend : {0.3F, 1.F})
            EXPECT_EQ(Frame(world, blend).placeOf(camera).origin.x, tick < 40 ? 0 : 9) << tick;
    }
}

TEST_F(Gltf, ANodeGrowsFromNothingWithoutSpinning) {
    draft.set("nodes", R"([{"name": "Quad", "mesh": 0, "scale": [0, 0, 0], "rotation": [0, 0.7071068, 0, 0.7071068]}])")
        .animate("Pop", 0, "scale", {0, 1}, {0, 0, 0, 1, 1, 1});
    EXPECT_TRUE(isNear(mesh("Quad").bounds.high, {1, 2, 0}));
    EXPECT_TRUE(isNear(mesh().bounds.high, {0, 2, 1}));
    const LoadedScene scene = imported();
    for (const int tick : {1, 30}) {
        const InstanceSet set = drawListOf(run(scene, tick)).sets.at(0);
        EXPECT_TRUE(
            isNear((set.local * set.fit).point(set.model->rest.positions.at(2)), Vec3(0, 2, -1) * float(tick) / 60.F));
    }
}

TEST_F(Gltf, LightsComeInAsTheyWouldBeExported) {
    draft
        .set("extensions", R"({"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 6.2831853},
        {"type": "spot", "intensity": 500, "color": [1, 0.216, 0], "spot": {"outerConeAngle": 0.5235988}}]}})")
        .set("nodes", R"([{"name": "A", "extensions": {"KHR_lights_punctual": {"light": 0}}},
            {"name": "B", "mesh": 0, "translation": [0, 4, 0], "extensions": {"KHR_lights_punctual": {"light": 1}}}])");
    const std::vector<LightSample> lights = drawListOf(startOf(imported())).lights;
    ASSERT_EQ(lights.size(), 2);
    EXPECT_FLOAT_EQ(lights[0].light.intensity, 2);
    EXPECT_EQ(lights[1].light.type, LightType::Spot);
    const CameraOrLightSample spot = eyeSampleOf(lights[1].eye, lights[1].light);
    EXPECT_NEAR(spot.intensity, 500, 0.01);
    EXPECT_NEAR(spot.opening, 60, 1e-3);
    EXPECT_TRUE(isNear(spot.color, {1, 0.216, 0}, 1e-3F));
    EXPECT_TRUE(isNear(spot.trs.position, {0, 4, 0}));
}

}  // namespace covey::test
