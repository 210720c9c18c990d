#include <gmock/gmock.h>
#include <QFile>
#include <QQuickWindow>
#include <QRegularExpression>

#include "core/schema/records/record_access.h"
#include "tests/support/trial.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {
namespace {

std::string blenderBytes(const std::string& name) { return readFile(projectPath("tests/fixtures/blender/" + name)); }

TEST_F(EditorWindow, ADroppedModelBecomesSceneryWithItsColorsAndIsReloaded) {
    const QString path = folder.write("set.glb", blenderBytes("set.glb"));
    user.drop(path, user.reach("playback"));
    user.click("answer Solid Scenery");
    ASSERT_EQ(valueAt(selected() + ".obstacle.shape"), Value("mesh"));
    editor.selection()->set({});
    editor.playback()->camera()->lookThrough(*editor.playback()->snapshot()->list, "");
    user.settle();
    const auto hueAt = [&](Vec3 point) { return user.window().grabWindow().pixelColor(user.pixelOf(point)).hue(); };
    EXPECT_NEAR((hueAt({-4, 0.05, 4}) + 180) % 360, 180, 15);
    EXPECT_NEAR(hueAt({4, 0.05, 4}), 120, 15);
    EXPECT_NEAR(hueAt({-5, 0.05, -4}), 240, 15);
    EXPECT_NEAR(hueAt({2, 2, -2}), 60, 15);

    const auto models = [&] {
        return std::ranges::count_if(shown().sets, [](const InstanceSet& set) { return set.model != nullptr; });
    };
    ASSERT_GT(models(), 0);
    folder.write("set.glb", blenderBytes("set.glb").substr(0, 500));
    waitUntil([&] { return models() == 0; }, "the reload");
    EXPECT_THAT(describe(editor.document()->warnings()), testing::HasSubstr("truncated"));
}

TEST_F(EditorWindow, SceneryIsStillDrawnAfterAnotherModelComesAndGoes) {
    const auto floorHue = [&] { return user.window().grabWindow().pixelColor(user.pixelOf({4, 0.05, 4})).hue(); };
    // Models are listed by their entities' ids, so one comes before the flock, and one after it.
    for (const char* name : {"arena.glb", "set.glb"}) {
        SCOPED_TRACE(name);
        editor.document()->clear();
        user.drop(folder.write(name, blenderBytes("set.glb")), user.reach("playback"));
        user.click("answer Scenery");
        editor.selection()->set({});
        editor.playback()->camera()->lookThrough(*editor.playback()->snapshot()->list, "");
        const QImage alone = user.viewPicture();
        ASSERT_NEAR(floorHue(), 120, 15);

        user.drop(folder.write("bird.glb", blenderBytes("bird.glb")), user.reach("playback"));
        user.click("answer New Flock");
        // It lands out of the camera's sight, so the view has gone to it.
        EXPECT_TRUE(editor.playback()->camera()->isFollowing());
        editor.playback()->camera()->lookThrough(*editor.playback()->snapshot()->list, "");
        // Out of the way, since a member may stand anywhere.
        editor.document()->apply(
            "Move", withField(scene(), selected().toStdString() + ".transform.position", json("[0, 500, 0]")));
        editor.selection()->set({});
        user.settle();
        EXPECT_NEAR(floorHue(), 120, 15);
        editor.undo();
        editor.undo();
        // Where two meshes meet, a pixel may depend on the order in which they are drawn.
        EXPECT_LT(differingPixels(user.viewPicture(), alone), 20);
    }
}

TEST_F(EditorWindow, ImportingAModelAgainRenewsItsLensAsOneStep) {
    for (const char* name : {"set.bin", "quarters.png"}) folder.write(name, blenderBytes(name));
    const QString path = folder.write("set.gltf", blenderBytes("set.gltf"));
    user.drop(path, user.reach("playback"));
    user.click("answer Solid Scenery");
    const Scene first = scene();
    const QString shot = QString::fromStdString(std::ranges::find(first.entities, "Shot", &Entity::label)->id());
    folder.write("set.gltf", QString::fromStdString(blenderBytes("set.gltf"))
                                 .replace(QRegularExpression(R"("yfov" ?: [\d.]+)"), R"("yfov": 1)")
                                 .toStdString());
    user.drop(path, user.reach("playback"));
    user.click("answer Update");
    EXPECT_NEAR(valueAt(shot + ".camera.fieldOfView").number(), 57.296, 1e-3);
    EXPECT_EQ(scene().entities.size(), first.entities.size());
    editor.undo();
    EXPECT_EQ(scene(), first);
}

TEST_F(EditorWindow, AnAgentTakesADroppedModelAndBeatsItsWings) {
    editor.files()->open(
        folder.write("a.json", soloText(R"("transform": {"position": [0, 3, 0]}, "agent": {"radius": 2})")));
    user.settle();
    user.drop(folder.write("bird.glb", blenderBytes("bird.glb")), user.pixelOf({0, 3, 0}));
    user.click("answer Model of a");
    editor.selection()->set({});
    const QImage before = user.viewPicture();
    editor.playback()->step(15);
    EXPECT_NE(user.viewPicture(), before);
    EXPECT_EQ(membersOf(shown())[0].position, Vec3(0, 3, 0));
}

TEST_F(EditorWindow, ANewModelDropsWhatWasSetForTheLastOne) {
    folder.write("set.glb", blenderBytes("set.glb"));
    editor.files()->open(folder.write("a.json", soloText(R"("agent": {},
        "appearance": {"model": "set.glb", "node": "Crate", "fit": false, "scale": 0.01, "color": "#ff0000"})")));
    user.settle();
    user.click("outliner a");
    user.drop(folder.write("bird.glb", blenderBytes("bird.glb")), user.reach("playback", 0.1));
    user.click("answer Model of a");
    EXPECT_EQ(describe(editor.document()->warnings()), "");
    EXPECT_EQ(valueAt("a.appearance.scale"), Value(1));
    EXPECT_EQ(valueAt("a.appearance.fit"), Value(true));
    EXPECT_EQ(valueAt("a.appearance.color"), Value("#ff0000"));
}

TEST_F(EditorWindow, AnImportedModelIsOfferedToTheSelectionAndNotToWhatIsInTheMiddle) {
    editor.files()->open(folder.write("a.json", sceneText(R"({"id": "a", "components": {"agent": {"radius": 2}}},
        {"id": "b", "components": {"transform": {"position": [9, 0, 0]}, "agent": {}}})")));
    user.settle();
    user.click("outliner a");
    user.press(Qt::Key_F);
    user.click("outliner b");
    user.press(QKeySequence("Ctrl+I"));
    user.chooseFile(folder.write("bird.glb", blenderBytes("bird.glb")));
    user.click("answer Model of b");
    EXPECT_THAT(valueAt("b.appearance.model").text(), testing::EndsWith("bird.glb"));
}

/// Its editor finds the command, which converts models.
class ConvertingEditor : public EditorWindow {
public:
    ConvertingEditor() : EditorWindow(programPath("covey-player")) {}
};

TEST_F(ConvertingEditor, ADroppedFbxIsWrittenBesideTheSceneOnlyOnceItIsAnswered) {
    editor.files()->open(folder.write("shot/a.json", sceneText("")));
    user.settle();
    const QString path = folder.write("art/bird.fbx", blenderBytes("bird.fbx"));
    editor.dropFile(QUrl::fromLocalFile(path), {});
    EXPECT_EQ(editor.prompt()->answers(), QStringList("Cancel")) << "the window must not wait for the conversion";
    editor.prompt()->dismiss();
    user.drop(path, user.reach("playback"));
    user.reach("answer Scenery");
    user.click("answer Cancel");
    EXPECT_FALSE(QFile::exists(folder.path("shot/bird.glb")));
    user.drop(path, user.reach("playback"));
    user.click("answer New Flock");
    EXPECT_THAT(valueAt(selected() + ".appearance.model").text(), testing::EndsWith("shot/bird.glb"));
    EXPECT_EQ(describe(editor.document()->warnings()), "");

    const std::string first = folder.read("shot/bird.glb");
    user.drop(folder.write("art/bird.fbx", blenderBytes("set.fbx")), user.reach("playback"));
    user.click("answer Update");
    EXPECT_NE(folder.read("shot/bird.glb"), first);
}

TEST_F(ConvertingEditor, TheInspectorConvertsAChosenModelAndHidesItsParts) {
    editor.files()->open(folder.write("a.json", soloText(R"("agent": {}, "appearance": {"fit": false})")));
    editor.selection()->select("a.appearance.hiddenNodes");
    user.settle();
    const auto rowAt = [&](const char* path) {
        return *std::ranges::find(editor.inspector()->rows(), path, &InspectorRow::path);
    };
    folder.write("quarters.png", blenderBytes("quarters.png"));
    editor.inspector()->chooseFile(rowAt("a.appearance.model")->spec(),
                                   folder.write("set.fbx", blenderBytes("set.fbx")));
    waitUntil([&] { return editor.document()->isModified(); }, "the conversion");
    EXPECT_THAT(valueAt("a.appearance.model").text(), testing::EndsWith("set.glb"));
    QStringList parts;
    for (const QVariant& option : rowAt("a.appearance.hiddenNodes")->options())
        parts << option.toMap()["key"].toString();
    EXPECT_EQ(parts.join('|'), "|Crate|Floor|Spire");
    for (const char* part : {"Floor", "Spire", "Floor"}) rowAt("a.appearance.hiddenNodes")->choose(part);
    EXPECT_EQ(valueAt("a.appearance.hiddenNodes"), json(R"(["Spire"])"));
    rowAt("a.appearance.hiddenNodes")->type("", "Left Arm, Spire");
    EXPECT_EQ(valueAt("a.appearance.hiddenNodes"), json(R"(["Left Arm", "Spire"])"));
}

}  // namespace
}  // namespace covey::test
