#include <QFile>

#include "tests/app/exports/exporting.h"

namespace covey::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class ExportCommand : public testing::Test {
protected:
    /// A hawk with a lamp on its back chases a tagged pair of flocks past a rock.
    void writeScene(std::string_view settings = "{}") {
        scene = folder.write("shot.covey.json", sceneText(R"(
            {"id": "hawk", "name": "Old Hawk", "components": {"agent": {}, "behavior": {"goals": [{"id": "hunt", "type": "seek", "target": "#prey"}]}}},
            {"id": "lamp", "parent": "hawk", "components": {"appearance": {"shape": "sphere"}, "emitter": {}}},
            {"id": "doves", "tags": ["prey"], "components": {"transform": {"position": [9, 0, 0]}, "spawner": {"count": 3}}},
            {"id": "larks", "tags": ["prey"], "components": {"transform": {"position": [0, 9, 0]}, "spawner": {"count": 2}, "sound": {"notes": [{"type": "held"}]}}},
            {"id": "rock", "components": {"transform": {"position": [0, 0, -9]}, "obstacle": {}}})",
                                                          settings));
    }
    Outcome run(const QStringList& options) const {
        return runProgram("covey", QStringList{"export", scene} + options);
    }
    std::string written(const QString& name, const QStringList& options) const {
        const Outcome outcome = run(QStringList{"-o", folder.path(name), "--ticks", "30"} + options);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return folder.read(name);
    }

    Folder folder;
    QString scene;
};

TEST_F(ExportCommand, OnlyHoldsAnEntityWithItsChildrenInEveryFormat) {
    writeScene();
    for (const auto& [name, listing] :
         {std::pair{"a.glb", "a.glb"}, {"a.usda", "a.usda"}, {"a.covey-cache", "a.covey-cache"}, {"a.exr", "a.json"}}) {
        written(name, {"--only", "hawk"});
        EXPECT_THAT(folder.read(listing),
                    AllOf(HasSubstr("\"hawk\""), HasSubstr("\"lamp\""), Not(HasSubstr("doves")), Not(HasSubstr("rock")),
                          Not(HasSubstr("Light")), Not(HasSubstr("camera"))))
            << name;
    }
    EXPECT_THAT(run({"-o", folder.path("a.glb"), "--ticks", "1", "--only", "doves"}).err, Not(HasSubstr("left out")));
    const auto isSilent = [&](const QString& target) {
        return written("a.wav", {"--only", target}).find_first_not_of('\0', 44) == std::string::npos;
    };
    EXPECT_TRUE(isSilent("hawk"));
    EXPECT_FALSE(isSilent("larks"));
}

TEST_F(ExportCommand, OnlyTakesTagsAndLeavesTheMotionAsItIs) {
    writeScene();
    const auto linesOf = [&](const QStringList& options) {
        return QString::fromStdString(written("a.csv", options)).split('\n');
    };
    const QStringList all = linesOf({});
    EXPECT_EQ(linesOf({"--only", "hawk"}).filter(",hawk,"), all.filter(",hawk,"));
    EXPECT_EQ(linesOf({"--only", "#prey"}).size(), 2 + 5 * 31);
    EXPECT_EQ(linesOf({"--only", "#prey", "--only", "hawk"}), all);
    const Outcome byName = run({"-o", folder.path("b.csv"), "--only", "Old Hawk"});
    EXPECT_EQ(byName.status, 2);
    EXPECT_THAT(byName.err, HasSubstr(R"(has the id "hawk")"));
}

TEST_F(ExportCommand, UseSettingsDoesWhatTheEditorLastDidUnlessAFlagSaysOtherwise) {
    writeScene(
        R"({"exportFormat": "csv", "exportFile": "motion", "exportFps": 2, "exportStart": 0.5, "exportEnd": 1.5, "exportOnly": ["doves"]})");
    ASSERT_EQ(run({"--use-settings"}).status, 0);
    run({"-o", folder.path("flags.csv"), "--fps", "2", "--from", "30", "--ticks", "90", "--only", "doves"});
    EXPECT_EQ(folder.read("motion.csv"), folder.read("flags.csv"));
    EXPECT_EQ(written("a.csv", {"--use-settings", "--from", "0", "--every", "10", "--only", "hawk"}),
              written("b.csv", {"--every", "10", "--only", "hawk"}));
    EXPECT_THAT(written("c.csv", {}), HasSubstr("larks"));
}

TEST_F(ExportCommand, UseSettingsRefusesWhatItCannotDoOrWasNotAskedTo) {
    for (const auto& [settings, cause] :
         {std::pair{R"({"exportFile": "../budget", "exportFormat": "csv"})", "outside its folder"},
          {R"({"exportFile": "a", "exportFormat": "exr"})", "covey-player --record"},
          {"{}", "name the file with -o"},
          {R"({"exportFile": "a", "exportOnly": ["gone"]})", R"(settings.exportOnly: "gone" names no entity)"}}) {
        writeScene(settings);
        const Outcome outcome = run({"--use-settings"});
        EXPECT_NE(outcome.status, 0);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_THAT(folder.names(), ElementsAre("shot.covey.json"));
    }
    EXPECT_EQ(run({}).status, 2);
}

TEST_F(ExportCommand, ATexturesDescriptionNeverReplacesTheSceneAndOneTooLargeIsRefusedAtOnce) {
    writeScene();
    EXPECT_THAT(run({"-o", folder.path("shot.covey.exr")}).err, HasSubstr("it would replace the scene itself"));
    EXPECT_THAT(run({"-o", folder.path("a.exr"), "--ticks", "100000000"}).err, HasSubstr("limited to 8192 by 8192"));
    EXPECT_THAT(run({"-o", folder.path("a.exr"), "--only", "rock", "--ticks", "1"}).err,
                HasSubstr("nothing for a texture to hold"));
    EXPECT_THAT(folder.names(), ElementsAre("shot.covey.json"));
    folder.write("mine.json", "{}");
    EXPECT_THAT(run({"-o", folder.path("mine.exr")}).err, HasSubstr("not from an earlier texture"));
    EXPECT_EQ(folder.read("mine.json"), "{}");
    EXPECT_NE(written("a.exr", {"--axes", "unity"}), written("a.exr", {"--axes", "unreal"}));
}

#ifdef Q_OS_UNIX
TEST_F(ExportCommand, BinaryUsdGoesThroughUsdcatOrSaysWhyNot) {
    writeScene();
    const Folder tools;
    const auto runWith = [&](const std::string& script) {
        if (!script.empty())
            QFile(tools.write("usdcat", "#!/bin/sh\n" + script))
                .setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        return runInShell(QString(R"(PATH='%1' exec "$@")").arg(tools.path("")), "covey",
                          {"export", scene, "-o", folder.path("a.usdc"), "--ticks", "30"});
    };
    EXPECT_THAT(runWith("").err, HasSubstr("usdcat, which is not on the PATH"));
    EXPECT_THAT(runWith("echo no licence; exit 1").err, HasSubstr("usdcat failed: no licence"));
    EXPECT_THAT(folder.names(), ElementsAre("shot.covey.json"));
    // This one only copies. `packaging/dev interop` has the real one.
    EXPECT_EQ(runWith(R"(/bin/cp "$1" "$3")").status, 0);
    EXPECT_EQ(folder.read("a.usdc"), written("a.usda", {}));
}
#endif

}  // namespace
}  // namespace covey::test
