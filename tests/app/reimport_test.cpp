#include "core/edit/reimport.h"

#include <gmock/gmock.h>
#include "app/files/models/model_source.h"
#include "core/edit/clipboard.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "tests/support/programs.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// A model whose clip slides the node `moved` to `reach`. It has a floor, a door and a camera.
class Reimporting : public testing::Test {
protected:
    Reimport exportModel(int moved, float reach, double lens, const std::string& moreNodes = "") {
        const std::vector<float> numbers{0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 0, reach, 0, 0};
        // A new name each time, so that the model's stamp does not hang on the clock.
        const std::string buffer = std::string(++exports_, 'b') + ".bin";
        folder.write(buffer.c_str(), {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)});
        const QString path = folder.write("set.gltf", filled(R"({"asset": {"version": "2.0"},
            "nodes": [{"name": "Floor", "mesh": 0}, {"name": "Door", "mesh": 0}, {"name": "Shot", "camera": 0}%4],
            "cameras": [{"type": "perspective", "perspective": {"yfov": %2, "znear": 0.1}}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "animations": [{"samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": %1, "path": "translation"}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
                {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "SCALAR", "count": 2},
                {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "type": "VEC3", "count": 2}],
            "bufferViews": [{"buffer": 0, "byteLength": 68}], "buffers": [{"uri": "%3", "byteLength": 68}]})",
                                                             moved, lens, buffer, moreNodes));
        return {*ModelSource::open(path, {}, {})->scene(ModelSource::Use::Scenery),
                [path](const std::string& used) { return used == path.toStdString(); }};
    }

    /// As the editor imports it, with random ids.
    void importSolid() {
        scene =
            pasted(scene, *ModelSource::open(folder.path("set.gltf"), {}, {})->scene(ModelSource::Use::SolidScenery))
                .scene;
    }
    std::string idOf(const std::string& name) const {
        return std::ranges::find(scene.entities, name, &Entity::label)->id();
    }
    Value at(const std::string& path) const { return *fieldValue(scene, path); }
    void set(const std::string& path, std::string_view value) { scene = *withField(scene, path, json(value)); }

    Folder folder;
    Scene scene = load(soloText(R"("agent": {})")).scene;

private:
    std::size_t exports_ = 0;
};

TEST_F(Reimporting, RenewsKeysAndLensesAndKeepsWhatTheUserSet) {
    exportModel(1, 3, 0.5);
    importSolid();
    const std::string root = idOf("set");
    const std::string door = idOf("Door");
    const std::string shot = idOf("Shot");
    set(root + ".transform.position", "[5, 0, 0]");
    set(door + ".name", R"("Gate")");
    set(door + ".obstacle.material", R"("wood")");
    set(shot + ".name", R"("Hero")");
    set(shot + ".camera.lookAt", R"("a")");
    set(shot + ".animation",
        R"({"tracks": [{"field": "transform.position", "keys": [[0, [0, 1, 0], "linear"], [1, [0, 2, 0], "linear"]]}]})");
    const Scene before = scene;

    EXPECT_EQ(writeScene(exportModel(1, 3, 0.5).appliedTo(scene)), writeScene(before));
    scene = exportModel(1, 7, 1, R"(, {"name": "Lure"})").appliedTo(scene);
    EXPECT_EQ(at(door + ".animation.tracks.0.keys"), json(R"([[0, [0, 0, 0], "linear"], [2, [7, 0, 0], "linear"]])"));
    EXPECT_NEAR(at(shot + ".camera.fieldOfView").number(), 57.296, 1e-3);
    for (const std::string& kept : {root + ".transform", door + ".name", door + ".obstacle", shot + ".name",
                                    shot + ".camera.lookAt", shot + ".animation"})
        EXPECT_EQ(at(kept), *fieldValue(before, kept)) << kept;
    ASSERT_EQ(scene.entities.size(), before.entities.size() + 1);
    EXPECT_EQ(at(idOf("Lure") + ".parent"), Value(root));
}

TEST_F(Reimporting, APartThatStopsMovingIsDrawnOnceAndOneThatStartsIsSolidLikeTheRest) {
    exportModel(1, 3, 0.5);
    importSolid();
    scene = exportModel(0, 3, 0.5).appliedTo(scene);
    EXPECT_TRUE(at(idOf("Door") + ".obstacle").isNull());
    EXPECT_TRUE(at(idOf("Door") + ".animation").isNull());
    EXPECT_EQ(at(idOf("Floor") + ".obstacle.node"), Value("Floor"));
    EXPECT_EQ(describe(resolve(scene).problems()), "");
}

TEST_F(Reimporting, FindsAPartThatWasGroupedAndTakesNoEmptyForAnother) {
    exportModel(1, 3, 0.5, R"(, {"name": "Nest", "translation": [1, 2, 3]})");
    importSolid();
    scene.entities.emplace_back(Value::Object{{"id", "group"}, {"parent", idOf("set")}});
    set(idOf("Door") + ".parent", R"("group")");
    const std::size_t before = scene.entities.size();
    scene = exportModel(1, 7, 0.5, R"(, {"name": "Exit"})").appliedTo(scene);
    EXPECT_EQ(at(idOf("Door") + ".animation.tracks.0.keys.1.1"), json("[7, 0, 0]"));
    EXPECT_EQ(at(idOf("Nest") + ".transform.position"), json("[1, 2, 3]"));
    ASSERT_EQ(scene.entities.size(), before + 1);
    EXPECT_EQ(scene.entities.back().label(), "Exit");
}

TEST_F(Reimporting, TellsANodeFromTheUsersCopiesAndNamesakesWhereverItIsAndWhateverItIsCalled) {
    exportModel(1, 3, 0.5, R"(, {"name": "Lure", "translation": [1, 2, 3]})");
    importSolid();
    set(idOf("Lure") + ".name", R"("Bait")");
    set(idOf("Shot") + ".parent", R"("")");
    scene = pasted(scene, clipboardOf(scene, {idOf("Door")})).scene;
    scene.entities.emplace_back(Value::Object{{"id", "mine"}, {"name", "Nest"}, {"parent", idOf("set")}});
    const Scene before = scene;
    scene = exportModel(1, 7, 1,
                        R"(, {"name": "Nest", "translation": [9, 9, 9]}, {"name": "Lure", "translation": [4, 5, 6]})")
                .appliedTo(scene);
    EXPECT_EQ(at(idOf("Bait") + ".transform.position"), json("[4, 5, 6]"));
    EXPECT_NEAR(at(idOf("Shot") + ".camera.fieldOfView").number(), 57.296, 1e-3);
    for (const std::string& own : {idOf("Door 2"), std::string("mine")})
        EXPECT_EQ(*scene.find(own), *before.find(own)) << own;
    EXPECT_EQ(scene.entities.size(), before.entities.size() + 1);
}

TEST_F(Reimporting, RenewsAnImportFromTheFirstRelease) {
    exportModel(1, 3, 0.5);
    importSolid();
    for (const char* name : {"set", "Door", "Shot"}) set(idOf(name) + ".importedFrom", R"("")");
    const std::size_t before = scene.entities.size();
    scene = exportModel(1, 7, 1).appliedTo(scene);
    EXPECT_EQ(at(idOf("Door") + ".animation.tracks.0.keys.1.1"), json("[7, 0, 0]"));
    EXPECT_EQ(at(idOf("Shot") + ".importedFrom"), Value("set.gltf#Shot"));
    EXPECT_EQ(scene.entities.size(), before);
}

TEST_F(Reimporting, FindsEachCopyAndNoAgentThatWearsTheModel) {
    const Reimport model = exportModel(1, 3, 0.5);
    scene = load(sceneText(R"({"id": "a", "components": {"agent": {}}}, {"id": "rider", "parent": "a"},
        {"id": "body", "template": true, "components": {"agent": {}}}, {"id": "b", "basedOn": "body"},
        {"id": "look", "template": true}, {"id": "c", "basedOn": "look", "components": {"spawner": {}}})"))
                .scene;
    for (const std::string id : {"a", "rider", "b", "look"})
        scene = *withField(scene, id + ".appearance.model", Value(folder.path("set.gltf").toStdString()));
    EXPECT_THAT(model.rootsIn(scene), testing::IsEmpty());
    importSolid();
    importSolid();
    EXPECT_THAT(model.rootsIn(scene), testing::UnorderedElementsAre(idOf("set"), idOf("set 2")));
}

}  // namespace
}  // namespace covey::test
