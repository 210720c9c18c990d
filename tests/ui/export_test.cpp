#include <gmock/gmock.h>
#include <QDir>
#include "core/edit/scene_edits.h"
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

TEST_F(Exporting, SelectionOnlyIsRememberedAndFollowsAChangeOfId) {
    editor.document()->apply("Add",
                             withEntity(scene(), Entity(json(R"({"id": "other", "components": {"agent": {}}})"))));
    editor.selection()->select("other");
    editor.exports()->showOptions("vat");
    user.settle();
    user.click("selection only");
    user.click("choose export file");
    user.chooseFile(folder.path("flock.exr"));
    waitForExport();
    EXPECT_THAT(folder.read("flock.json"),
                testing::AllOf(testing::HasSubstr("\"other\""), testing::Not(testing::HasSubstr("\"a\""))));

    editor.prompt()->dismiss();
    editor.selection()->select("a");
    editor.document()->apply("Id", withIdChanged(scene(), "other", "hero"));
    user.press(QKeySequence("Ctrl+E"));
    waitForExport();
    EXPECT_THAT(folder.read("flock.json"),
                testing::AllOf(testing::HasSubstr("\"hero\""), testing::Not(testing::HasSubstr("\"a\""))));
}

TEST_F(Exporting, AgainAsksOnceForEachFileThatItWouldReplace) {
    const auto exportAgain = [&] {
        user.press(QKeySequence("Ctrl+E"));
        waitForExport();
    };
    folder.write("Documents/budget.csv", "figures");
    folder.write("Documents/budget.glb", "a model");
    const QString received =
        folder.write("inbox/a.covey.json",
                     soloText(R"("agent": {})", R"({"exportFormat": "csv", "exportFile": "../Documents/budget"})"));
    editor.files()->open(received);
    exportAgain();
    ASSERT_EQ(folder.read("Documents/budget.csv"), "figures");
    EXPECT_THAT(editor.prompt()->text().toStdString(), HasSubstr("Documents/budget.csv"));
    user.click("answer Replace");
    waitForExport();
    editor.prompt()->dismiss();

    editor.document()->clear();
    editor.files()->open(received);
    folder.write("Documents/budget.csv", "older");
    exportAgain();
    EXPECT_THAT(folder.read("Documents/budget.csv"), testing::StartsWith("tick,"));
    for (const char* format : {"glb", "usda"}) {
        editor.prompt()->dismiss();
        editor.document()->apply("Format", withField(scene(), "settings.exportFormat", Value(format)));
        exportAgain();
        user.click("answer Cancel");
    }
    EXPECT_EQ(folder.read("Documents/budget.glb"), "a model");
    EXPECT_FALSE(QFile::exists(folder.path("Documents/budget.usda")));
}

TEST_F(Exporting, NeitherProposesNorTakesTheNameOfAnAsset) {
    const std::string model = readFile(projectPath("tests/fixtures/blender/bird.glb"));
    editor.document()->apply(
        "Model", withField(scene(), "a.appearance.model", Value(folder.write("a.glb", model).toStdString())));
    editor.exports()->showOptions("glb");
    user.settle();
    user.click("choose export file");
    user.chooseFile({});
    waitForExport();
    EXPECT_THAT(folder.names(), ElementsAre("a-export.glb", "a.covey.json", "a.glb"));

    editor.prompt()->dismiss();
    editor.document()->apply("File", withField(scene(), "settings.exportFile", Value("a")));
    user.press(QKeySequence("Ctrl+E"));
    waitForExport();
    EXPECT_THAT(editor.prompt()->text().toStdString(), HasSubstr("would replace a file that the scene uses"));
    EXPECT_EQ(folder.read("a.glb"), model);
}

TEST_F(Exporting, AMistakeOpensAndPlaysButIsNotExported) {
    const QString file = folder.write("b.json", soloText(R"("agent": {"maxSped": 1})", R"({"exportFile": "b"})"));
    editor.files()->open(file);
    ASSERT_EQ(editor.document()->path(), file);
    user.press(QKeySequence("Ctrl+E"));
    waitForExport();
    EXPECT_THAT(editor.prompt()->text().toStdString(), HasSubstr("maxSped"));
    EXPECT_FALSE(QFile::exists(folder.path("b.glb")));
    EXPECT_EQ(runProgram("covey-player", {file, "--size", "64x64", "--screenshot", folder.path("b.png")}).status, 0);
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
    user.click("answer Replace");
    user.click("cancel export");
    waitForExport();
    EXPECT_EQ(folder.read("shot-0000.png"), "older");
    EXPECT_EQ(QDir(folder.path("")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot).size(), 2);
}

TEST_F(Exporting, APackWithThePlayerStartsItsSceneFromAnyFolder) {
    editor.exports()->showOptions("pack");
    user.settle();
    user.click("edit settings.exportWithPlayer");
    user.click("choose export file");
    user.chooseFile(folder.path("pack"));
    waitForExport();
    ASSERT_TRUE(QDir().rename(folder.path("pack"), folder.path("sent: on")));
    const Outcome played = runProgram(folder.path("sent: on/a.run"),
                                      {"--tick", "30", "--size", "320x180", "--screenshot", folder.path("a.png")});
    EXPECT_EQ(played.status, 0) << played.err;
    EXPECT_THAT(played.out, HasSubstr(run(load(writeScene(scene())), 30).hash()));
    EXPECT_GT(flameShare(QImage(folder.path("a.png"))), 0.005);
    EXPECT_TRUE(QFileInfo::exists(folder.path("sent: on/runtime/libraries/libQt6Quick3D.so.6")));
}

TEST_F(Exporting, ASecondPackRenewsTheFirstAndDoesNotNestInIt) {
    const auto packTo = [&](const QString& path) {
        editor.exports()->showOptions("pack");
        user.settle();
        user.click("choose export file");
        user.chooseFile(path);
        waitForExport();
    };
    packTo(folder.path("pack"));
    ASSERT_TRUE(QFile::remove(folder.path("pack/a.covey.json")));
    packTo({});
    EXPECT_TRUE(QFileInfo::exists(folder.path("pack/a.covey.json")));
    EXPECT_FALSE(QFileInfo::exists(folder.path("pack/pack")));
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
