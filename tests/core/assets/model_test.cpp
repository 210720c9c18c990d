#include <array>
#include <bit>
#include <chrono>

#include <gmock/gmock.h>

#include "core/assets/posed_mesh.h"
#include "core/base/random.h"
#include "core/io/import/models/model_import.h"
#include "core/scene/scene_json.h"
#include "core/sim/frame.h"
#include "tests/support/model_folder.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

std::string fromBlender(const std::string& name) { return projectPath("tests/fixtures/blender/" + name); }

const PosedMesh::Section& sectionNamed(const PosedMesh& posedMesh, std::string_view material) {
    return posedMesh.sections.at(
        std::size_t(std::ranges::find(posedMesh.sections, material,
                                      [](const PosedMesh::Section& own) { return own.material.name; }) -
                    posedMesh.sections.begin()));
}

Aabb boundsOfSection(const PosedMesh& posedMesh, std::string_view material) {
    const PosedMesh::Section& section = sectionNamed(posedMesh, material);
    Aabb box{Vec3(1e9), Vec3(-1e9)};
    for (const Vec3 point : std::span(posedMesh.rest.positions).subspan(section.firstVertex, section.vertices))
        box = box.joined({point, point});
    return box;
}

std::string withReplaced(std::string text, std::string_view old, std::string_view with) {
    return text.replace(text.find(old), old.size(), with);
}

class BlendersSet : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(As, BlendersSet, testing::Values("set.glb", "set.gltf"));

TEST_P(BlendersSet, HasItsSizeOrientationAndColors) {
    const Loaded<PosedMesh> loaded = posedMeshOf(*testAssets(), fromBlender(GetParam()), "");
    ASSERT_EQ(describe(loaded.problems()), "");
    const PosedMesh& posedMesh = **loaded;
    // Blender's (x, y, z) is (x, z, -y) here.
    EXPECT_TRUE(isNear(boundsOfSection(posedMesh, "Orange").low, {1, 0, -3}));
    EXPECT_TRUE(isNear(boundsOfSection(posedMesh, "Yellow").low, {1, 2, -3}));
    EXPECT_TRUE(isNear(boundsOfSection(posedMesh, "Yellow").high, {3, 2, -1}));
    EXPECT_EQ(sectionNamed(posedMesh, "Orange").material.color, glm::vec4(1, 0.25, 0, 1));
    ASSERT_TRUE(sectionNamed(posedMesh, "Floor").material.textures[Material::BaseColor].image);
    EXPECT_TRUE(sectionNamed(posedMesh, "Floor").material.textures[Material::BaseColor].image->starts_with("\x89PNG"));

    const PosedMesh::Section& mirrored = sectionNamed(posedMesh, "Teal");
    for (std::size_t at = 0; at < mirrored.triangles.size(); at += 3) {
        const auto corner = [&](std::size_t which) {
            return posedMesh.rest.positions[mirrored.firstVertex + mirrored.triangles[at + which]];
        };
        const Vec3 out = corner(0) - Vec3(-3, 0.5, 0);
        EXPECT_GT(glm::dot(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), out), 0);
        EXPECT_GT(glm::dot(posedMesh.rest.normals[mirrored.firstVertex + mirrored.triangles[at]], out), 0);
    }
}

TEST_P(BlendersSet, BringsItsMovingCameraAndATarget) {
    const Result<Scene> imported = importScenery(*testAssets(), fromBlender(GetParam()), "set", "Set", true);
    ASSERT_TRUE(imported);
    Scene scene = *imported;
    scene.entities.emplace_back(json(R"({"id": "a", "components": {"transform": {"position": [0, 6, 0]}, "agent": {},
        "behavior": {"goals": [{"id": "to", "type": "arrive", "target": "set-lure"}]}}})"));
    Trial trial(load(writeScene(scene)));
    trial.runTo(60);
    const std::optional<EntityIndex> camera = trial.world().scene().camera;
    ASSERT_TRUE(camera);
    const ResolvedEntity* shot = &trial.world().parameters().entity(camera.value_or(0));
    EXPECT_NEAR((*shot)->camera.value_or(Camera{}).fieldOfView, 40, 0.01);
    EXPECT_TRUE(isNear(shot->start.origin, {3, 10, 16}));
    EXPECT_TRUE(isNear(-shot->start.z, {0, -0.5, -std::sqrt(0.75F)}));
    EXPECT_LT(glm::distance(trial.runTo(600).position(), {4, 3, 0}), 0.1F);
}

TEST(BlendersBird, BeatsItsSkinnedWings) {
    const Loaded<PosedMesh> loaded = posedMeshOf(*testAssets(), fromBlender("bird.glb"), "");
    ASSERT_TRUE(loaded);
    const PosedMesh& bird = **loaded;
    EXPECT_TRUE(isNear(bird.bounds.high, {1, 0, 0.6}));
    ASSERT_EQ(bird.clips.size(), 2);
    EXPECT_FLOAT_EQ(bird.clips[1].seconds, 1);
    const Vec3 tip = std::ranges::max(bird.shapeAt(1, 0.5).positions, {}, [](Vec3 point) { return point.x; });
    EXPECT_TRUE(isNear(tip, {0.5, std::sqrt(0.75F), 0}));
}

TEST(BlendersBird, EachMemberHasItsOwnPhaseAndARateThatFollowsItsSpeed) {
    const std::string path = fromBlender("bird.glb");
    Trial trial(sceneOf({{"a", filled(R"("spawner": {"count": 2}, "agent": {"velocity": [0, 0, 2]},
        "appearance": {"model": "%1", "clipSpeed": 4})",
                                      path)}}));
    const auto phaseOf = [&](std::size_t slot) {
        return drawListOf(trial.world()).membersOf(0)->instances.at(slot).clips[0].phase;
    };
    const float first = phaseOf(0);
    EXPECT_GT(std::abs(first - phaseOf(1)), 0.01F);
    trial.runTo(30);
    EXPECT_NEAR(std::fmod(phaseOf(0) - first + 1, 1.F), 0.25, 1e-3);
}

TEST(Models, AMorphedClipBlendsItsTargetsByEachKindOfKey) {
    const ModelFolder folder;
    const std::array<float, 45> numbers{
        0, 0, 0, 1, 0, 0, 0, 1, 0,          // A triangle.
        0, 0, 0, 0, 0, 0, 0, 2, 0,          // One target raises its top,
        0, 0, 0, 4, 0, 0, 0, 0, 0,          // and the other widens its foot.
        0, 2,                               // Seconds.
        0, 1, 1, 0,                         // Both weights at each key.
        0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0  // The same between slopes, of which only the first weight's start has one.
    };
    const auto bytes = std::bit_cast<std::array<char, sizeof numbers>>(numbers);
    folder.write("a.bin", {bytes.data(), bytes.size()});
    const auto clip = [](std::string_view interpolation, int weights) {
        return filled(R"({"name": "%1", "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}],
            "samplers": [{"input": 3, "output": %2, "interpolation": "%1"}]})",
                      interpolation, weights);
    };
    const std::string path = folder.write("a.gltf", filled(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"weights": [0.5, 0],
            "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}, {"POSITION": 2}]}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "VEC3", "count": 3},
            {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "type": "VEC3", "count": 3},
            {"bufferView": 0, "byteOffset": 108, "componentType": 5126, "type": "SCALAR", "count": 2},
            {"bufferView": 0, "byteOffset": 116, "componentType": 5126, "type": "SCALAR", "count": 4},
            {"bufferView": 0, "byteOffset": 132, "componentType": 5126, "type": "SCALAR", "count": 12}],
        "bufferViews": [{"buffer": 0, "byteLength": 180}], "buffers": [{"uri": "a.bin", "byteLength": 180}],
        "animations": [%1, %2, %3]})",
                                                           clip("LINEAR", 4), clip("STEP", 4), clip("CUBICSPLINE", 5)));

    const Loaded<PosedMesh> loaded = posedMeshOf(*testAssets(), path, "");
    ASSERT_EQ(describe(loaded.problems()), "");
    const PosedMesh& posedMesh = **loaded;
    EXPECT_TRUE(isNear(posedMesh.bounds.high, {1, 2, 0}));
    // A quarter of the way, Hermite's blend is 5/32, and a starting slope of 1 a second adds 9/32.
    for (const auto& [name, raised, widened] :
         {std::tuple{"LINEAR", 0.25F, 0.75F}, {"STEP", 0.F, 1.F}, {"CUBICSPLINE", 14.F / 32, 27.F / 32}}) {
        const std::vector<Vec3> corners = posedMesh.shapeAt(posedMesh.clipNamed(name), 0.5).positions;
        EXPECT_TRUE(isNear(corners.at(1), {1 + 4 * widened, 0, 0})) << name;
        EXPECT_TRUE(isNear(corners.at(2), {0, 1 + 2 * raised, 0})) << name;
    }
}

TEST(Models, FaultsAreNamed) {
    const ModelFolder folder;
    const std::string good = readFile(folder.writeMesh("good", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
    const std::string binary = readFile(fromBlender("set.glb"));
    folder.write("short.bin", "1234");
    const auto with = [&](std::string_view member) {
        return withReplaced(good, R"("nodes")", std::string(member) + R"(, "nodes")");
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {binary.substr(0, binary.size() - 9), "truncated"},
        {binary.substr(0, 10), "truncated"},
        {good.substr(0, 90), "truncated"},
        {withReplaced(good, "good.bin", "short.bin"), "truncated"},
        {withReplaced(good, "good.bin", "gone.bin"), "gone.bin"},
        {withReplaced(good, R"("mesh": 0)", R"("mesh": 7)"), "out of range"},
        {withReplaced(good, R"("POSITION": 0)", R"("POSITION": 1)"), "out of range"},
        {withReplaced(good, R"("POSITION": 0)", R"("POSITION": 4294967296)"), "is not the index"},
        {withReplaced(good, R"("POSITION": 0)", R"("POSITION": 5e21)"), "is not the index"},
        {withReplaced(good, R"("POSITION": 0)", R"("POSITION": 0.5)"), "is not the index"},
        {withReplaced(good, R"("count": 3)", R"("count": 4)"), "out of range"},
        {withReplaced(good, R"("mesh": 0)", R"("children": [0])"), "cycle"},
        {with(R"("extensionsRequired": ["ACME_voxels"])"), "ACME_voxels"},
        {withReplaced(good, "good.bin", "https://models.invalid/good.bin"), "fetches nothing"},
        {with(R"("images": [{"uri": "http://models.invalid/a.png"}])"), "fetches nothing"},
        {"solid cube", "not glTF"}};
    int number = 0;
    for (const auto& [bytes, cause] : cases) {
        const Loaded<Model> model = modelFile(*testAssets(), folder.write(fmt::format("bad{}.gltf", ++number), bytes));
        EXPECT_FALSE(model) << number;
        EXPECT_THAT(describe(model.problems()), testing::HasSubstr(cause)) << number;
    }
    EXPECT_TRUE(modelFile(*testAssets(), folder.write("marked.gltf", "\xEF\xBB\xBF" + good)));
}

TEST(Models, AnyDamageGivesAModelOrAMessage) {
    const ModelFolder folder;
    Random random(1, "models", "test");
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        std::string bytes = readFile(fromBlender(round % 2 == 0 ? "set.glb" : "bird.glb"));
        for (int changed = 0; changed < 3;) {
            char& byte = bytes[std::size_t(random.unit() * float(bytes.size() - 1))];
            if (byte < '0' || byte > '9') continue;
            byte = char('0' + int(random.unit() * 10));
            ++changed;
        }
        const Loaded<PosedMesh> posedMesh =
            posedMeshOf(*testAssets(), folder.write(fmt::format("{}.glb", round), bytes), "");
        refused += posedMesh ? 0 : 1;
        if (!posedMesh || (*posedMesh)->clips.empty()) continue;
        EXPECT_EQ((*posedMesh)->shapeAt(0, 0.3F).positions.size(), (*posedMesh)->rest.positions.size());
    }
    EXPECT_TRUE(refused > 40 && refused < 390) << refused;
}

TEST(Models, AreReadAgainWhenAFileBesideThemChanges) {
    const ModelFolder folder;
    const std::string path = folder.writeMesh("a", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    const std::shared_ptr<const PosedMesh> first = *posedMeshOf(*testAssets(), path, "");
    EXPECT_EQ(*posedMeshOf(*testAssets(), path, ""), first);
    const std::string larger =
        readFile(withReplaced(folder.writeMesh("b", {{0, 0, 0}, {5, 0, 0}, {0, 1, 0}}), "b.gltf", "b.bin"));
    std::filesystem::last_write_time(folder.write("a.bin", larger),
                                     std::filesystem::last_write_time(path) + std::chrono::seconds(2));
    EXPECT_EQ((*posedMeshOf(*testAssets(), path, ""))->bounds.high.x, 5);
}

}  // namespace
}  // namespace covey::test
