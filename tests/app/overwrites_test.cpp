// Lays every output of every command over every kind of input.
#include <gmock/gmock.h>
#include <QDir>
#include "tests/support/programs.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using testing::HasSubstr;

std::string fixtureBytes(const std::string& name) { return readFile(projectPath("tests/fixtures/" + name)); }

/// By kind, the name that each file has unless it is the one at stake.
std::map<std::string, std::string> usualNames() {
    return {{"scene", "a.covey.json"}, {"input", "a.input.json"}, {"model", "bird.glb"},
            {"mesh", "set.gltf"},      {"buffer", "set.bin"},     {"texture", "floor.png"},
            {"sprite", "spark.png"},   {"cloth", "flag.png"},     {"music", "music.wav"},
            {"sample", "hit.wav"},     {"bank", "bank.sf2"},      {"unusedTemplate", "spare.glb"}};
}

/// A scene that has one file of each kind. An output's extension is fixed and an input's is not, so one input takes the
/// output's name.
class Project : public Folder {
public:
    Project(const std::string& kind, const QString& name) : names_(usualNames()) {
        names_[kind] = name.toStdString();
        const std::string image = fixtureBytes("blender/quarters.png");
        const std::string wave = fixtureBytes("format-1/assets/tone.wav");
        QString gltf = QString::fromStdString(fixtureBytes("blender/set.gltf"));
        const QDir besideMesh = QFileInfo(pathOf("mesh")).dir();
        gltf.replace("set.bin", besideMesh.relativeFilePath(pathOf("buffer")))
            .replace("quarters.png", besideMesh.relativeFilePath(pathOf("texture")));
        const auto relative = [&](const char* asset) {
            return QFileInfo(pathOf("scene")).dir().relativeFilePath(pathOf(asset)).toStdString();
        };
        const std::string scene = sceneText(
            filled(
                R"({"id": "a", "components": {"agent": {}, "appearance": {"model": "%1"}, "emitter": {"sprite": "%2"}}},
            {"id": "set", "components": {"obstacle": {"shape": "mesh", "mesh": "%3"}, "music": {"file": "%4"}}},
            {"id": "flag", "components": {"cloth": {"image": "%5"}, "sound": {"bank": "%6", "preset": "Tone"}}},
            {"id": "drum", "components": {"sound": {"instrument": "samples", "samples": [{"file": "%7"}]}}},
            {"id": "spare", "template": true, "components": {"appearance": {"model": "%8"}}})",
                relative("model"), relative("sprite"), relative("mesh"), relative("music"), relative("cloth"),
                relative("bank"), relative("sample"), relative("unusedTemplate")),
            R"({"duration": 0.1})");
        const std::map<std::string, std::string> bytes{{"scene", scene},
                                                       {"input", R"({"format": "covey-input", "version": 1})"},
                                                       {"model", fixtureBytes("blender/bird.glb")},
                                                       {"mesh", gltf.toStdString()},
                                                       {"buffer", fixtureBytes("blender/set.bin")},
                                                       {"texture", image},
                                                       {"sprite", image},
                                                       {"cloth", image},
                                                       {"music", wave},
                                                       {"sample", wave},
                                                       {"bank", fixtureBytes("format-1/assets/tone.sf2")},
                                                       {"unusedTemplate", fixtureBytes("blender/bird.glb")}};
        for (const auto& [each, content] : bytes) write(QString::fromStdString(names_.at(each)), content);
    }

    QString pathOf(const std::string& kind) const { return path(QString::fromStdString(names_.at(kind))); }

    static Outcome run(const QString& program, const QStringList& arguments) {
        return runInShell(R"(QT_QPA_PLATFORM=offscreen exec "$@")", program, arguments);
    }

    void expectRefused(const QString& program, const QStringList& arguments) const {
        const auto before = contents();
        const Outcome outcome = run(program, arguments);
        SCOPED_TRACE((program + ' ' + arguments.join(' ')).toStdString());
        EXPECT_GT(outcome.status, 0);
        EXPECT_THAT(outcome.err, HasSubstr("would replace"));
        EXPECT_TRUE(contents() == before);
    }

private:
    std::map<std::string, std::string> names_;
};

std::vector<std::string> kindsOfInput() {
    std::vector<std::string> kinds;
    for (const auto& [kind, name] : usualNames()) kinds.push_back(kind);
    return kinds;
}

class EveryInput : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Overwrites, EveryInput, testing::ValuesIn(kindsOfInput()),
                         [](const auto& info) { return info.param; });

TEST_P(EveryInput, OutlastsEveryExport) {
    for (const QString extension : {".glb", ".usda", ".csv", ".wav"}) {
        const Project project(GetParam(), "out" + extension);
        const QStringList call{"export", project.pathOf("scene"), "--input", project.pathOf("input"), "-o"};
        project.expectRefused("covey", call + QStringList{project.path("out" + extension)});
        ASSERT_TRUE(QFile::link(project.path("out" + extension), project.path("link" + extension)));
        project.expectRefused("covey", call + QStringList{project.path("./link" + extension)});
        EXPECT_EQ(Project::run("covey", call + QStringList{project.path("new" + extension)}).status, 0);
    }
}

TEST_P(EveryInput, OutlastsEveryPictureAndVideo) {
    const auto play = [](const Project& project, const QString& option, const QString& output) {
        project.expectRefused("covey-player", {project.pathOf("scene"), "--input", project.pathOf("input"), option,
                                               project.path(output)});
    };
    play({GetParam(), "out.mp4"}, "--record", "out.mp4");
    const Project project(GetParam(), "out-0001.png");
    play(project, "--record", "out.png");
    play(project, "--screenshot", "out-0001.png");
    // The editor takes no recorded input.
    if (GetParam() != "input")
        project.expectRefused("covey-editor", {project.pathOf("scene"), "--screenshot", project.path("out-0001.png")});
}

TEST_P(EveryInput, OutlastsAUsdsTextures) {
    const Project usual(GetParam(), QString::fromStdString(usualNames().at(GetParam())));
    ASSERT_EQ(Project::run("covey", {"export", usual.pathOf("scene"), "-o", usual.path("a.usda")}).status, 0);
    const QStringList textures = QDir(usual.path("textures")).entryList(QDir::Files);
    ASSERT_FALSE(textures.isEmpty());
    for (const QString& texture : textures) {
        const Project project(GetParam(), "textures/" + texture);
        const auto before = project.contents();
        EXPECT_EQ(Project::run("covey", {"export", project.pathOf("scene"), "-o", project.path("a.usda")}).status, 0);
        EXPECT_THAT(project.contents(), testing::IsSupersetOf(before));
    }
}

TEST_P(EveryInput, OutlastsEveryFileOfAPack) {
    for (const QString name : {"assets/bird.glb", "assets/set/set.bin", "a.covey.json", "covey-pack.manifest"}) {
        const Project project(GetParam(), "pack/" + name);
        const auto before = project.contents();
        const Outcome outcome = Project::run("covey", {"pack", project.pathOf("scene"), "-o", project.path("pack")});
        // An asset can take another name, and the other two cannot.
        EXPECT_EQ(outcome.status, name.startsWith("assets") ? 0 : 1) << name.toStdString() << outcome.err;
        EXPECT_THAT(project.contents(), testing::IsSupersetOf(before));
    }
}

TEST(Overwrites, APackWithThePlayerReplacesNoFileOfTheUsers) {
    for (const QString name : {"a.run", "runtime/bin/qt.conf"}) {
        const Project project("music", "pack/" + name);
        project.expectRefused("covey", {"pack", project.pathOf("scene"), "--with-player", "-o", project.path("pack")});
    }
}

TEST(Overwrites, AFileThatSetBringsOrTakesAwayIsKept) {
    const Project project("music", "old.wav");
    project.write("new.wav", fixtureBytes("format-1/assets/tone.wav"));
    for (const char* output : {"old.wav", "new.wav"})
        project.expectRefused(
            "covey", {"export", project.pathOf("scene"), "--set", "set.music.file=\"" + project.path("new.wav") + '"',
                      "-o", project.path(output)});
}

TEST(Overwrites, AFileThatTheSceneFailsToLoadIsKeptToo) {
    const Project project("texture", "my floor.png");
    project.write("set.gltf",
                  QString::fromStdString(project.read("set.gltf")).replace("my floor", "my%20floor").toStdString());
    ASSERT_TRUE(QFile::remove(project.pathOf("buffer")));
    project.expectRefused("covey-player", {project.pathOf("scene"), "--screenshot", project.pathOf("texture")});
    const QString scene = project.write("b.json", soloText(R"("music": {"file": "Music.wav"})"));
    project.expectRefused("covey", {"export", scene, "-o", project.path("music.wav")});
}

TEST(Overwrites, NoImportReplacesWhatItReadsEvenByForce) {
    const Project project("mesh", "set.gltf");
    const QString emitter = project.write(
        "a.pex", "<particleEmitterConfig><texture name='spark.png'/><maxParticles value='5'/></particleEmitterConfig>");
    for (const char* kind : {"mesh", "buffer", "texture"})
        project.expectRefused("covey", {"import", project.pathOf("mesh"), "--force", "-o", project.pathOf(kind)});
    for (const QString& output : {emitter, project.pathOf("sprite")})
        project.expectRefused("covey", {"import", emitter, "--force", "-o", output});
}

TEST(Overwrites, NoConversionReplacesWhatItReadsOrAModelOfTheUsers) {
    const Project project("model", "leaf.glb");
    const QString model =
        project.write("leaf.obj", "mtllib leaf.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl green\nf 1 2 3\n");
    const QString materials = project.write("leaf.mtl", "newmtl green\nmap_Kd spark.png\n");
    for (const QString& output : {model, materials, project.pathOf("sprite"), project.path("leaf-2.glb")})
        project.expectRefused("covey", {"import", model, "--force", "-o", output});
    project.expectRefused("covey", {"import", model, "-o", project.pathOf("scene")});
    const auto before = project.contents();
    EXPECT_EQ(Project::run("covey", {"import", model, "-o", project.path("new.json")}).status, 0);
    EXPECT_THAT(project.contents(), testing::IsSupersetOf(before));
    EXPECT_THAT(project.read("new.json"), HasSubstr("leaf-2.glb"));
}

TEST(Overwrites, AnImportReplacesAnotherSceneOnlyByForce) {
    const Project project("mesh", "set.gltf");
    const QStringList call{"import", project.pathOf("mesh"), "-o", project.pathOf("scene")};
    project.expectRefused("covey", call);
    EXPECT_EQ(Project::run("covey", call + QStringList{"--force"}).status, 0);
    EXPECT_THAT(project.read("a.covey.json"), HasSubstr("set-shot"));
    EXPECT_EQ(Project::run("covey", call).status, 0) << "the same import again loses nothing";
}

}  // namespace
}  // namespace covey::test
