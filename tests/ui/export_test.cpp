#include <gmock/gmock.h>
#include <QDir>
#include "tests/support/trial.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Exporting : public EditorWindow {
protected:
    Exporting() : EditorWindow(programPath("covey-player")) {
        editor.files()->open(
            folder.write("a.covey.json", soloText(R"("agent": {"radius": 2, "velocity": [3, 0, 0]},
            "appearance": {"shape": "box", "color": "#ff8000"})",
                                                  R"({"duration": 1, "exportWidth": 161, "exportHeight": 90})")));
        user.settle();
    }

    void waitForExport() {
        user.settle();
        waitUntil([&] { return !editor.exports()->exporter()->isRunning(); }, "the export");
        user.settle();
    }
};

TEST_F(Exporting, TakesItsOptionsIsRememberedAndCanBeDoneAgain) {
    editor.exports()->showOptions("csv");
    user.settle();
    user.click("edit settings.exportFps");
    user.type("2");
    EXPECT_FALSE(editor.document()->isModified());
    user.click("choose export file");
    user.chooseFile(folder.path("motion"));
    waitForExport();
    EXPECT_EQ(std::ranges::count(folder.read("motion.csv"), '\n'), 4);
    EXPECT_EQ(valueAt("settings.exportFile"), Value("motion"));

    editor.prompt()->dismiss();
    editor.document()->apply("Longer", withField(scene(), "settings.duration", Value(2)));
    user.press(QKeySequence("Ctrl+E"));
    waitForExport();
    EXPECT_EQ(std::ranges::count(folder.read("motion.csv"), '\n'), 6);
}

TEST_F(Exporting, EnterAcceptsTheOptions) {
    editor.exports()->showOptions("glb");
    user.settle();
    user.hold(Qt::Key_Return);
    user.chooseFile(folder.path("shot"));
    waitForExport();
    EXPECT_THAT(folder.read("shot.glb"), testing::StartsWith("glTF"));
}

TEST_F(Exporting, WithoutFfmpegOffersPicturesOfAnySize) {
    const QByteArray path = qgetenv("PATH");
    qputenv("PATH", folder.path("").toUtf8());
    editor.exports()->showOptions("mp4");
    user.settle();
    user.click("edit settings.exportFps");
    user.type("2");
    user.click("choose export file");
    qputenv("PATH", path);
    user.click("answer Save PNGs");
    user.chooseFile(folder.path("shot"));
    waitForExport();
    ASSERT_THAT(folder.names(), ElementsAre("a.covey.json", "shot-0000.png", "shot-0001.png"));
    const QImage first(folder.path("shot-0000.png"));
    EXPECT_EQ(first.size(), QSize(161, 90));
    EXPECT_GT(flameShare(first), 0.005);
    EXPECT_NE(QImage(folder.path("shot-0001.png")), first);
}

TEST_F(Exporting, CancelKeepsTheOlderFileAndLeavesNothingElse) {
    editor.document()->apply("Longer", withField(scene(), "settings.duration", Value(1e5)));
    folder.write("shot-0000.png", "older");
    editor.exports()->showOptions("png");
    user.settle();
    user.click("choose export file");
    user.chooseFile(folder.path("shot"));
    user.click("cancel export");
    waitForExport();
    EXPECT_EQ(folder.read("shot-0000.png"), "older");
    EXPECT_EQ(QDir(folder.path("")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot).size(), 2);
}

TEST(Recording, ThePlayerWritesEachFrameAndQuits) {
    const Folder folder;
    const Outcome outcome =
        runProgram("covey-player", {folder.write("a.json", soloText(R"("agent": {})", R"({"duration": 0.5})")),
                                    "--record", folder.path("a.png"), "--size", "64x48", "--fps", "6"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(folder.names(), ElementsAre("a-0000.png", "a-0001.png", "a-0002.png", "a.json"));
    EXPECT_EQ(runProgram("covey-player", {samplePath("flag"), "--record", folder.path("a.avi")}).status, 2);
}

TEST_F(Exporting, APackWithThePlayerStartsItsSceneFromAnyFolder) {
    editor.exports()->showOptions("pack");
    user.settle();
    user.click("edit settings.exportWithPlayer");
    user.click("choose export file");
    user.chooseFile(folder.path("pack"));
    waitForExport();
    ASSERT_TRUE(QDir().rename(folder.path("pack"), folder.path("sent: on")));
    const Outcome played =
        runProgram(folder.path("sent: on/a.run"), {"--tick", "30", "--screenshot", folder.path("a.png")});
    EXPECT_EQ(played.status, 0) << played.err;
    EXPECT_THAT(played.out, HasSubstr(run(load(writeScene(scene())), 30).hash()));
    EXPECT_GT(flameShare(QImage(folder.path("a.png"))), 0.005);
    EXPECT_TRUE(QFileInfo::exists(folder.path("sent: on/runtime/libraries/libQt6Quick3D.so.6")));
}

TEST(Packing, AMovedPackRunsTheSameWithItsOwnFiles) {
    const Folder from;
    const Folder to;
    QDir(from.path("")).mkpath("sets");
    for (const std::string name : {"set.gltf", "set.bin", "quarters.png"})
        from.write("sets/" + QString::fromStdString(name), readFile(projectPath("tests/fixtures/blender/" + name)));
    const QString scene =
        from.write("a.covey.json",
                   sceneText(R"({"id": "set", "components": {"obstacle": {"shape": "mesh", "mesh": "sets/set.gltf"}}},
        {"id": "a", "components": {"transform": {"position": [0, 3, 0]}, "agent": {"gravity": 9}, "sound": {}}})",
                             R"({"duration": 2})"));
    ASSERT_EQ(runProgram("covey", {"export", scene, "-o", from.path("a.csv")}).status, 0);
    ASSERT_EQ(runProgram("covey", {"pack", scene, "-o", from.path("pack")}).status, 0);
    EXPECT_THAT(runProgram("covey", {"pack", scene, "-o", from.path("")}).err, HasSubstr("would replace the scene"));
    ASSERT_TRUE(QDir().rename(from.path("pack"), to.path("moved")) && QDir(from.path("sets")).removeRecursively());
    EXPECT_THAT(to.read("moved/a.covey.json"), HasSubstr(R"("bank": "assets/)"));
    EXPECT_EQ(runProgram("covey", {"validate", to.path("moved/a.covey.json")}).err, "");
    runProgram("covey", {"export", to.path("moved/a.covey.json"), "-o", to.path("a.csv")});
    EXPECT_EQ(to.read("a.csv"), from.read("a.csv"));
    EXPECT_THAT(runProgram("covey", {"pack", scene, "-o", from.path("pack")}).err,
                HasSubstr("set.gltf, which is missing"));
    EXPECT_FALSE(QFileInfo::exists(from.path("pack")));
}

}  // namespace
}  // namespace covey::test
