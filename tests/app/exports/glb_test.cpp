#include "core/assets/posed_mesh.h"
#include "core/io/import/models/model_import.h"
#include "core/present/appearance.h"
#include "core/present/meshes/shape_meshes.h"
#include "core/schema/json/json_writer.h"
#include "tests/app/exports/exporting.h"
#include "tests/support/near.h"

namespace covey::test {

using testing::Contains;
using testing::HasSubstr;
using std::string_literals::operator""s;

namespace {

/// Of the scene `everyLook`, whose birds have an awkward name.
std::string birdNode(int index) { return fmt::format("=\"Vögel\", 鳥\n\\.{}", index); }

/// In its model's space, as the viewport has them.
std::vector<Vec3> blendedVerticesOf(const InstanceSet& set, const Instance& instance) {
    std::vector<Vec3> real(set.model->rest.positions.size(), Vec3(0));
    for (const auto& [clip, phase, weight] : instance.clips) {
        const PosedMesh::Shape shape =
            clip ? set.model->shapeAt(*clip, phase * set.model->clips[*clip].seconds) : set.model->rest;
        for (std::size_t at = 0; at < real.size(); ++at) real[at] += shape.positions[at] * weight;
    }
    return real;
}

}  // namespace

/// Bakes are read back by Covey's own importer, which shares no code with the writer.
class Glb : public Exporting {
public:
    void bakeAndRead(const LoadedScene& scene, const BakeRange& range, const EntityFilter& only = {}) {
        // The importer knows a file by its name and time.
        const QString name = QString("%1.glb").arg(folder.names().size());
        bytes = exported(scene, name, range, only);
        path = folder.path(name).toStdString();
        model = *modelFile(*testAssets(), path);
    }
    std::size_t nodeNamed(std::string_view name) const {
        return std::size_t(std::ranges::find(model->nodes, name, &Model::Node::name) - model->nodes.begin());
    }
    AffineTransform placeOf(std::string_view node, float time) const {
        return model->pose(&model->clips.at(0), time).placements.at(nodeNamed(node));
    }
    /// In the node's space.
    std::vector<Vec3> verticesOf(const std::string& node, float time) const {
        return (*posedMeshOf(*testAssets(), path, node))->shapeAt(0, time).positions;
    }

    std::string bytes;
    std::string path;
    std::shared_ptr<const Model> model;
};

TEST_F(Glb, EachAgentIsANodeThatMovesAsItDoesAndAllShareAMesh) {
    const LoadedScene scene = loadFile("resources/scenes/first-flock.covey.json");
    bakeAndRead(scene, {0, 30});
    EXPECT_EQ(model->meshes.size(), 2) << "the birds', and the set's";
    EXPECT_EQ(model->clips.size(), 2) << "the one clip, and the importer's own";
    const World world = run(scene, 20);

    const Model::Pose pose = model->pose(model->clips.data(), float(world.time()));
    for (std::uint32_t index = 0; index < world.agentCount(); ++index) {
        const AffineTransform& baked = pose.placements.at(nodeNamed(fmt::format("Birds.{}", index)));
        const AffineTransform real = poseOf(world, "birds", index);
        ASSERT_TRUE(isNear(baked.origin, real.origin));
        ASSERT_TRUE(isNear(glm::normalize(baked.z), real.z));
        ASSERT_TRUE(isNear(glm::normalize(baked.y), real.y));
    }
}

TEST_F(Glb, SuccessiveQuaternionsShareAHemisphereThroughWholeTurns) {
    bakeAndRead(load(soloText(R"("appearance": {"shape": "box"}, "animation": {"tracks": [
        {"field": "transform.rotation", "keys": [[0, [0, 0, 0], "linear"], [1, [0, 700, 0]]]}]})")),
                {0, 60});
    const Model::Channel& turns =
        **std::ranges::find(model->clips[0].channels, Model::Rotation, &Model::Channel::property);
    ASSERT_EQ(turns.times.size(), 61);
    for (std::size_t at = 4; at < turns.values.size(); at += 4) {
        float dot = 0;
        for (std::size_t part = 0; part < 4; ++part) dot += turns.values[at + part] * turns.values[at + part - 4];
        EXPECT_GT(dot, 0.9F);
    }
}

TEST_F(Glb, AWrapIsAStepEvenInATickThatIsNotKept) {
    bakeAndRead(load(soloText(R"("agent": {"velocity": [4, 0, 0]}, "bounds": {"size": [10, 10, 10], "mode": "wrap"})")),
                {0, 120, 30});
    for (const float time : {1.F, 1.2F, 1.25F, 1.45F}) EXPECT_NEAR(placeOf("a.0", time).origin.x, 4, 1e-3);
    EXPECT_NEAR(placeOf("a.0", 1.5F).origin.x, -4, 1e-3);
    EXPECT_NEAR(placeOf("a.0", 1.75F).origin.x, -3, 1e-3);
}

TEST_F(Glb, TheUnbornAndTheDeadHaveNoSize) {
    bakeAndRead(everyLook(), {0, 240, 6});
    for (const float time : {0.F, 0.5F, 0.95F}) EXPECT_EQ(placeOf(birdNode(4), time).meanScale(), 0);
    EXPECT_FLOAT_EQ(placeOf(birdNode(4), 1).meanScale(), 0.4F);
    EXPECT_FLOAT_EQ(placeOf("fish.0", 2.85F).meanScale(), 0.25F);
    for (const float time : {3.1F, 4.F}) EXPECT_EQ(placeOf("fish.0", time).meanScale(), 0);
}

TEST_F(Glb, AnAgentWithNoShapeIsAnEmptyNode) {
    bakeAndRead(load(soloText(R"("agent": {"velocity": [2, 0, 0]}, "appearance": {"shape": "none"})")), {0, 60});
    EXPECT_TRUE(model->meshes.empty());
    EXPECT_TRUE(isNear(placeOf("a.0", 1).origin, {2, 0, 0}, 1e-4F));
}

TEST_F(Glb, ARiderIsOnEachMemberEvenMirrored) {
    bakeAndRead(everyLook(), {0, 120, 30});
    const AffineTransform bird = placeOf(birdNode(3), 2);
    const AffineTransform hat = placeOf("hat.3", 2);
    EXPECT_TRUE(isNear(hat.origin, bird.origin + bird.y));
    EXPECT_TRUE(isNear(hat.x, bird.x / -4.F));
}

TEST_F(Glb, AnObstacleThatRidesIsOnEachMember) {
    bakeAndRead(load(sceneText(R"({"id": "a", "components": {"agent": {"velocity": [0, 0, 1]},
        "spawner": {"shape": "points", "points": [[-3, 0, 0], [3, 0, 0]], "speed": 0}}},
        {"id": "crate", "parent": "a", "components": {"transform": {"position": [0, 2, 0]}, "obstacle": {}}})")),
                {0, 60, 30});
    EXPECT_TRUE(isNear(placeOf("crate.0", 1).origin, {-3, 2, 1}, 1e-4F));
    EXPECT_TRUE(isNear(placeOf("crate.1", 1).origin, {3, 2, 1}, 1e-4F));
}

TEST_F(Glb, AScaledPersonStandsOnItsFeetAndHasItsOriginAtTheAgent) {
    bakeAndRead(load(soloText(R"("transform": {"position": [0, 0.2, 0]},
        "agent": {"radius": 0.2, "plane": "xz", "velocity": [0, 0, 0.001]},
        "appearance": {"shape": "walker", "scale": 1.86})")),
                {0, 2});
    const AffineTransform place = placeOf("a.0", 0);
    EXPECT_TRUE(isNear(place.origin, {0, 0.2F, 0}));
    EXPECT_NEAR(place.point(std::ranges::min(verticesOf("a.0", 0), {}, &Vec3::y)).y, 0, 0.005F);
}

TEST_F(Glb, WingsAreWhereTheViewportDrawsThem) {
    const LoadedScene scene = load(soloText(R"("agent": {}, "appearance": {"shape": "bird"})"));
    bakeAndRead(scene, {0, 20});
    const PosedMesh& mesh = *shapeMesh(Shape::Bird);
    for (const int tick : {0, 3, 8, 13, 17}) {
        const World world = run(scene, tick);
        const auto [beat, glide] = drawListOf(world).membersOf(0)->instances.at(0).clips;
        const auto poseOf = [&](std::size_t clip, float phase) {
            return mesh.shapeAt(clip, phase * mesh.clips[clip].seconds).positions;
        };
        const std::vector<Vec3> beating = poseOf(FlyerClip::Beat, beat.phase);
        const std::vector<Vec3> gliding = poseOf(FlyerClip::Glide, glide.phase);
        const std::vector<Vec3> baked = verticesOf("a.0", float(world.time()));
        ASSERT_EQ(baked.size(), beating.size());
        // The bake goes straight from one pose to the next, and a wing tip goes round.
        for (std::size_t at = 0; at < baked.size(); ++at)
            ASSERT_TRUE(isNear(baked[at], glm::mix(gliding[at], beating[at], beat.weight), 0.15F));
    }
}

TEST_F(Glb, AFewOfAModelKeepTheirSkeletonsAndManyGetMorphTargets) {
    for (const int count : {2, 51}) {
        const LoadedScene scene = edited(everyLook(), "people.spawner.count", std::to_string(count));
        bakeAndRead(scene, {0, 60, 10}, {{"people"}});
        EXPECT_EQ(model->skins.size(), count == 2 ? 2 : 0);
        EXPECT_EQ(model->meshes.size(), 1);
        // All that is left is one member, in the world.
        std::vector<std::string> others;
        for (int index = 0; index < count; ++index)
            if (index != 1) others.push_back(fmt::format("people.{}", index));
        const std::shared_ptr<const PosedMesh> member = *posedMeshOf(*testAssets(), path, "", others);

        for (const int tick : {10, 30, 50}) {
            const World world = run(scene, tick);
            const InstanceSet set = *drawListOf(world).membersOf(scene.resolved->find("people").value_or(0));
            const Instance& instance = *inOrderOfIndexes(set).at(1);
            const std::vector<Vec3> real = blendedVerticesOf(set, instance);
            const std::vector<Vec3> baked = member->shapeAt(0, float(world.time())).positions;
            ASSERT_EQ(baked.size(), real.size());
            // Morph targets go straight from one of 13 poses to the next. Joints blend their turns, and the viewport
            // its vertices.
            const float tolerance = count == 2 && instance.clips[0].weight == 1 ? 1e-4F : 0.04F;
            for (std::size_t at = 0; at < baked.size(); ++at)
                ASSERT_TRUE(isNear(baked[at], (instance.scaledPose() * set.fit).point(real[at]), tolerance))
                    << count << " at " << tick;
        }
    }
}

TEST_F(Glb, TheInstancesOfATemplateShareOneMeshAndHaveTheirOwnNames) {
    for (const std::string& look :
         {R"("shape": "walker")"s, fmt::format(R"("model": "{}")", projectPath("resources/models/person.glb"))}) {
        std::string entities = filled(
            R"({"id": "guard", "template": true, "components": {"agent": {"plane": "xz"}, "appearance": {%1}}})", look);
        std::vector<std::size_t> sizes;
        for (int number = 1; number <= 12; ++number) {
            entities += fmt::format(R"(, {{"id": "agent-{0}x", "name": "Guard {0}", "basedOn": "guard"}})", number);
            if (number != 1 && number != 12) continue;
            bakeAndRead(load(sceneText(entities)), {0, 0});
            sizes.push_back(bytes.size());
        }
        EXPECT_EQ(model->meshes.size(), 1);
        EXPECT_LT(sizes[1], 2 * sizes[0]) << "each adds only its nodes";
        EXPECT_EQ(model->nodes.at(nodeNamed("Guard 7.0")).parent, nodeNamed("Guard 7"));
    }
}

TEST_F(Glb, ChangesOfColorsFinishesLensesAndLightsAreAnimatedByPointers) {
    const auto keyed = [](const char* field, const char* from, const char* to) {
        return fmt::format(R"({{"field": "{}", "keys": [[0, {}, "linear"], [1, {}]]}})", field, from, to);
    };
    bakeAndRead(load(sceneText(filled(R"(
        {"id": "a", "components": {"spawner": {"count": 9}, "appearance": {"shape": "sphere"}, "animation": {"tracks": [%1, %2, %3]}}},
        {"id": "b", "components": {"cloth": {}, "camera": {}, "light": {}, "animation": {"tracks": [%4, %5, %6]}}})",
                                      keyed("appearance.color", R"("#ff0000")", R"("#0000ff")"),
                                      keyed("appearance.opacity", "1", "0.5"), keyed("appearance.emission", "0", "4"),
                                      keyed("cloth.color", R"("#000000")", R"("#00ff00")"),
                                      keyed("camera.fieldOfView", "30", "90"), keyed("light.intensity", "1", "2")))),
                {0, 60, 30});
    const auto [json, buffer] = partsOfGlb(bytes);
    std::map<std::string, std::vector<float>> ends;
    for (const Value& channel : json["animations"].items().at(0)["channels"].items()) {
        const std::string& pointer = channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"].text();
        const auto itemAt = [](const Value& list, const Value& index) {
            return list.items().at(std::size_t(index.number()));
        };
        const Value accessor =
            itemAt(json["accessors"], itemAt(json["animations"].items()[0]["samplers"], channel["sampler"])["output"]);
        const Value view = itemAt(json["bufferViews"], accessor["bufferView"]);
        const auto size = std::size_t(view["byteLength"].number() / accessor["count"].number());
        if (pointer.empty()) continue;
        ends[pointer].resize(size / sizeof(float));
        buffer.copy(reinterpret_cast<char*>(ends[pointer].data()), size,
                    std::size_t(view["byteOffset"].number() + view["byteLength"].number()) - size);
    }
    const std::map<std::string, std::vector<float>> expected{
        {"/materials/0/pbrMetallicRoughness/baseColorFactor", {0, 0, 1, 0.5}},
        {"/materials/0/emissiveFactor", {0, 0, 1}},
        {"/materials/1/pbrMetallicRoughness/baseColorFactor", {0, 1, 0, 1}},
        {"/cameras/0/perspective/yfov", {1.5708F}},
        {"/extensions/KHR_lights_punctual/lights/0/intensity", {4291.4F}}};
    EXPECT_EQ(ends.size(), expected.size()) << "members that change alike share a material";
    for (const auto& [pointer, values] : expected)
        EXPECT_THAT(ends[pointer], testing::Pointwise(testing::FloatNear(0.05F), values)) << pointer;
    const Material& first = model->materials.at(0);
    EXPECT_EQ(std::tuple(first.color, first.emission, first.alpha),
              std::tuple(glm::vec4(1, 0, 0, 1), Vec3(0), Material::Alpha::Blend));
}

TEST_F(Glb, ALightComesBackAsItWasAndSoDoesOneFromAFileForTheWeb) {
    for (const char* light : {R"({"intensity": 2})", R"({"type": "point", "range": 5})"}) {
        bakeAndRead(load(soloText(R"("light": )"s + light)), {0, 0});
        const auto [json, buffer] = partsOfGlb(bytes);
        Value dim = json;
        dim.edit("asset").edit("generator") = "A program for the web";
        Value& intensity =
            dim.edit("extensions").edit("KHR_lights_punctual").edit("lights").editItems().at(0).edit("intensity");
        intensity = intensity.number() / 683;
        for (const std::string& file :
             {path, folder.write(QString::number(folder.names().size()) + ".gltf", writeJson(dim)).toStdString()}) {
            const Scene imported = *importScenery(*testAssets(), file, "set", "Set", false);
            const Value& own = imported.find("set-a")->components()["light"];
            const bool isSun = own["type"].isNull();
            EXPECT_NEAR(own[isSun ? "intensity" : "range"].number(), isSun ? 2 : 5, 1e-4) << file;
        }
    }
}

TEST_F(Glb, ACandleComesBackAsDimAndAnotherProgramsGetsAWarning) {
    bakeAndRead(load(soloText(R"("light": {"type": "point", "range": 0.7})")), {0, 0});
    const Result<Scene> own = importScenery(*testAssets(), path, "set", "Set", false);
    EXPECT_NEAR(own->find("set-a")->components()["light"]["range"].number(), 0.7, 1e-4);
    EXPECT_THAT(own.problems(), testing::IsEmpty());
    Value other = std::get<0>(partsOfGlb(bytes));
    other.edit("asset").erase("generator");
    const std::string file = folder.write("other.gltf", writeJson(other)).toStdString();
    EXPECT_THAT(describe(importScenery(*testAssets(), file, "set", "Set", false).problems()),
                testing::HasSubstr("what units its lights have"));
}

TEST_F(Glb, ClothHasEveryShapeAndItsPicture) {
    bakeAndRead(everyLook(), {0, 60, 10});
    EXPECT_NE(
        (*posedMeshOf(*testAssets(), path, "banner"))->sections.at(0).material.textures[Material::BaseColor].image,
        nullptr);
    const std::vector<Vec3> real = clothStateOf(run(everyLook(), 40)).position;
    const std::vector<Vec3> baked = verticesOf("banner", 40.F / 60);
    for (std::size_t at = 0; at < real.size(); ++at) ASSERT_TRUE(isNear(baked.at(at), real[at]));
}

TEST_F(Glb, HasSceneryCamerasAndLightsAndSaysWhatItLacks) {
    bakeAndRead(everyLook(), {0, 2});
    EXPECT_TRUE(isNear(placeOf("materials", 0).x, {7, 0, 0}));
    EXPECT_TRUE(isNear(placeOf("eye", 0).origin, {0, 5, 11}));
    EXPECT_NEAR(model->nodes.at(nodeNamed("eye")).lens.value_or(Model::Lens{}).height, 45, 1e-4);
    EXPECT_NEAR(model->nodes.at(nodeNamed("plan")).lens.value_or(Model::Lens{}).height, 10, 1e-4);
    EXPECT_THAT(bytes, HasSubstr(R"("name": "torch", "type": "spot")"));
    EXPECT_THAT(report.leftOut, Contains("particles, which a .usda holds (fish)"));
}

TEST_F(Glb, APieceMovesAsTheWholeDoesAtTheSameTimes) {
    bakeAndRead(everyLook(), {0, 150, 1, 24});
    const AffineTransform whole = placeOf(birdNode(5), 2.25F);
    const std::vector<Vec3> wings = verticesOf(birdNode(5), 2.25F);
    bakeAndRead(everyLook(), {121, 150, 1, 24});
    EXPECT_TRUE(isNear(placeOf(birdNode(5), 2.25F).point(Vec3(1)), whole.point(Vec3(1))));
    const std::vector<Vec3> piece = verticesOf(birdNode(5), 2.25F);
    for (std::size_t at = 0; at < wings.size(); ++at) EXPECT_TRUE(isNear(piece.at(at), wings[at]));
}

TEST_F(Glb, ABakePastTheLimitIsRefusedBeforeItRunsAndPointsToUsd) {
    double done = 0;
    const auto result = exportScene(jobOf(loadFile("resources/scenes/murmuration.covey.json"), {0, 3600}),
                                    folder.path("a.glb"), [&](double share) { return (done = share) < 1; });
    EXPECT_THAT(describe(result.problems()), testing::AllOf(HasSubstr("384 MiB"), HasSubstr(".usda")));
    EXPECT_EQ(done, 0);
    EXPECT_TRUE(folder.names().empty());
}

}  // namespace covey::test
