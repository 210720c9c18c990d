#include <gmock/gmock.h>

#include <QFile>

#include "core/base/version.h"
#include "core/scene/scene_json.h"
#include "tests/support/programs.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

Outcome command(const QStringList& arguments) { return runProgram("covey", arguments); }

/// With this many kilobytes of memory, and with no display, so a window's program gets only as far as its file.
Outcome capped(int kilobytes, const QString& name, const QStringList& arguments) {
    return runInShell(QString(R"(ulimit -v %1 && QT_QPA_PLATFORM=offscreen exec "$@")").arg(kilobytes), name,
                      arguments);
}

void expectAllToRefuse(int kilobytes, const QString& scene, const std::string& reason) {
    const Folder folder;
    for (const QString name : {"covey", "covey-editor", "covey-player"}) {
        const Outcome outcome = capped(kilobytes, name,
                                       name == "covey" ? QStringList{"validate", scene}
                                                       : QStringList{scene, "--screenshot", folder.path("a.png")});
        EXPECT_EQ(outcome.status, 1) << name.toStdString();
        EXPECT_THAT(outcome.err, HasSubstr(scene.toStdString() + ": error: " + reason));
    }
}

}  // namespace

TEST(Programs, AnswerHelpVersionAndAWrongCallWithoutADisplay) {
    qunsetenv("DISPLAY");
    qunsetenv("WAYLAND_DISPLAY");
    for (const char* name : {"covey", "covey-editor", "covey-player"}) {
        EXPECT_EQ(runProgram(name, {"--version"}).out, std::string(name) + ' ' + version() + '\n');
        const Outcome help = runProgram(name, {"--help"});
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.out, HasSubstr("Usage"));
        const Outcome wrong = runProgram(name, {"--frobnicate"});
        EXPECT_EQ(wrong.status, 2);
        EXPECT_THAT(wrong.err, HasSubstr("frobnicate"));
    }
    EXPECT_EQ(runProgram("covey-player", {"--size", "big"}).status, 2);
    EXPECT_EQ(runProgram("covey-player", {"--tick", "-1"}).status, 2);
}

TEST(Programs, RefuseAFileThatIsTooLargeOrHasNoEnd) {
    const Folder folder;
    const QString large = folder.write("large.json", "");
    ASSERT_TRUE(QFile::resize(large, qint64{3} << 30U));
    for (const QString& scene : {large, QString("/dev/zero")})
        expectAllToRefuse(2'000'000, scene, "a scene file can be at most 256 MiB");
}

TEST(Programs, SayThatAFileWithinTheLimitsIsTooLargeForMemory) {
    std::string entities = R"({"id": "a"})";
    for (int entity = 0; entity < 400'000; ++entity) entities += R"(,{"id":"e)" + std::to_string(entity) + R"("})";
    const Folder folder;
    expectAllToRefuse(700'000, folder.write("many.json", sceneText(entities)), "there is not enough memory");
}

TEST(Command, SaysThatARunIsTooLargeForMemory) {
    const Folder folder;
    const QString scene = folder.write("a.json", soloText(R"("spawner": {"count": 1e7})"));
    const Outcome outcome = capped(500'000, "covey", {"simulate", scene, "--ticks", "1", "--threads", "1"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("there is not enough memory"));
}

TEST(Command, ValidateReportsEveryProblemOfEveryFile) {
    const Folder folder;
    const QString bad =
        folder.write("bad.covey.json", soloText(R"("agent": {"mass": -1, "radius": "big", "flavor": 1})"));
    const Outcome outcome = command({"validate", bad, folder.path("absent.json"), samplePath("first-flock")});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(bad.toStdString() + ": error: a.agent.mass: expected"),
                                   HasSubstr("error: a.agent.radius"), HasSubstr("warning: a.agent.flavor"),
                                   HasSubstr("absent.json: error: cannot read")));
    EXPECT_THAT(outcome.out, HasSubstr("first-flock.covey.json: valid"));
    EXPECT_EQ(command({"validate", samplePath("fire-birds")}).status, 0);
}

TEST(Command, FormatPrintsOrReplacesAndLeavesABadFileAlone) {
    const Folder folder;
    const std::string typed = "// Mine\n" + soloText(R"("agent": {"mass": 1})");
    const QString scene = folder.write("a.json", typed);
    const Outcome printed = command({"format", scene});
    EXPECT_EQ(printed.out, writeScene(load(typed).scene));
    EXPECT_THAT(printed.err, HasSubstr("drops the file's comments"));
    EXPECT_EQ(folder.read("a.json"), typed);
    const Outcome refused = command({"format", "--write", scene});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr("--force"));
    EXPECT_EQ(folder.read("a.json"), typed);
    EXPECT_EQ(command({"format", "--write", "--force", scene}).out, "");
    EXPECT_EQ(command({"format", "--write", scene}).status, 0);
    EXPECT_EQ(folder.read("a.json"), printed.out);

    EXPECT_EQ(command({"format", "--write", folder.write("b.json", "{\"format\"")}).status, 1);
    EXPECT_EQ(folder.read("b.json"), "{\"format\"");
}

TEST(Command, SchemaIsJson) { EXPECT_EQ(json(command({"schema"}).out)["title"], Value("Covey scene")); }

TEST(Command, SimulateSummarizesTheRunWithItsSettings) {
    const Outcome outcome = command({"simulate", "--set", "birds.spawner.count=40", samplePath("first-flock"), "--set",
                                     "settings.duration=0.5", "--threads", "3", "--simd", "scalar"});
    const World world =
        run(edited(loadFile("resources/scenes/first-flock.covey.json"), "birds.spawner.count", "40"), 30);
    const Value summary = json(outcome.out);
    EXPECT_EQ(summary["ticks"], Value(30));
    EXPECT_EQ(summary["agents"], Value(40));
    EXPECT_EQ(summary["particles"], Value(world.particleCount()));
    EXPECT_EQ(summary["hash"], Value(world.hash()));
    EXPECT_EQ(summary["threads"], Value(3));
    EXPECT_EQ(summary["simd"], Value("scalar"));
    EXPECT_GT(summary["msPerTick"].number(), 0);
    EXPECT_EQ(json(command({"simulate", samplePath("fire-birds"), "--ticks", "010"}).out)["ticks"], Value(10));
}

TEST(Command, AWrongCallIsStatusTwoAndSaysWhy) {
    const QString scene = samplePath("first-flock");
    const std::vector<std::pair<QStringList, std::string>> cases{
        {{}, "Usage"},
        {{"simulate"}, "SCENE"},
        {{"simulate", scene, "--ticks", "-1"}, "expected a whole number from 0"},
        {{"simulate", scene, "--threads", "0"}, "expected a whole number from 1"},
        {{"simulate", scene, "--simd", "mmx"}, "avx2"},
        {{"simulate", scene, "--set", "birds.agent.mass"}, "expected PATH=JSON"},
        {{"simulate", scene, "--set", "birds.agent.mas=2"}, "did you mean \"mass\""},
        {{"simulate", scene, "--set", "birds.agent.mass=-2"}, "birds.agent.mass: expected a number"},
        {{"simulate", scene, "--set", "birds.agent.plane=xz"}, "double quotes"},
        {{"simulate", scene, "--set", "birds.agent.mass=8,5"}, "decimals take a point"},
        {{"simulate", scene, "--set", "birds.transform.position=1,2,3"}, "lists take brackets"},
        {{"simulate", scene, "--set", "birds.transform.position=[1,\u00A02,3]"}, "no-break space"},
        {{"simulate", scene, "--set", "birds.appearance.color=#ff0000"}, "double quotes"},
        {{"export", scene, "-o", "out.csv", "--fps", "29,97"}, "decimals take a point"},
        {{"export", scene, "-o", "out.txt"}, "expected .glb, .usda, .usdc, .exr, .csv, .wav or .covey-cache"},
        {{"export", scene, "-o", "out.csv", "--fps", "0"}, "--fps"},
        {{"export", scene, "-o", "out.csv", "--from", "9", "--ticks", "3"}, "after the last"},
    };
    for (const auto& [arguments, expected] : cases) {
        const Outcome outcome = command(arguments);
        EXPECT_EQ(outcome.status, 2) << expected;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr(expected));
    }
}

TEST(Command, ExportWritesATableOrNothing) {
    const Folder folder;
    const QString scene =
        folder.write("a.json", soloText(R"("agent": {"velocity": [0, 0, 1.5]}, "emitter": {})", R"({"tickRate": 2})"));
    EXPECT_EQ(
        command({"export", scene, "-o", folder.path("a.csv"), "--from", "1", "--ticks", "4", "--every", "2"}).status,
        0);
    EXPECT_EQ(folder.read("a.csv"),
              "tick,time,entity,index,x,y,z,vx,vy,vz,state,clip,phase,qx,qy,qz,qw\n"
              "2,1,a,0,0,0,1.5,0,0,1.5,,,,0,0,0,1\n4,2,a,0,0,0,3,0,0,1.5,,,,0,0,0,1\n");
    EXPECT_EQ(command({"export", scene, "-o", folder.path("a.csv"), "--ticks", "1", "--table", "particles"}).status, 0);
    EXPECT_THAT(folder.read("a.csv"),
                StartsWith("tick,time,entity,index,x,y,z,size,r,g,b,a,rotation,frame\n1,0.5,a,0,"));

    const Outcome failed = command({"export", scene, "-o", folder.path("absent/a.csv")});
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.err, HasSubstr("absent/a.csv: error: cannot write"));
    EXPECT_EQ(folder.names(), (QStringList{"a.csv", "a.json"}));
}

TEST(Command, TheEventsTableLosesNothingToAFrameRateAndAgentsShowTheirStates) {
    const Folder folder;
    const QString scene = folder.write(
        "a.json", sceneText(R"({"id": "wall", "components": {"transform": {"position": [0, 0, 4]}, "obstacle": {}}},
        {"id": "a", "components": {"agent": {"velocity": [0, 0, 4]}, "controller": {"buttons": [{"id": "go"}]}, "behavior": {"goals": [{"id": "g", "type": "targetSpeed", "speed": 4}]},
            "stateMachine": {"states": [{"id": "x"}, {"id": "-y", "onEnter": [{"type": "send", "event": "hello", "to": "everyone"}]}],
                "transitions": [{"to": "-y", "when": [{"type": "input", "button": "go"}]}]}}})",
                            R"({"tickRate": 1})"));
    const QString input = folder.write(
        "in.json",
        R"({"format": "covey-input", "version": 1, "controls": [{"tick": 2, "entity": "a", "buttons": ["go"]}]})");
    const QStringList call{"export", scene,     "--input", input, "--ticks",
                           "4",      "--every", "4",       "-o",  folder.path("out.csv")};
    ASSERT_EQ(command(call + QStringList{"--table", "events"}).status, 0);
    EXPECT_EQ(folder.read("out.csv"),
              "tick,time,entity,index,event,detail,impulse\n1,1,a,0,contact,wall,4\n3,3,a,0,enter,'-y,\n3,3,a,0,hello,"
              "everyone,\n");
    ASSERT_EQ(command(call).status, 0);
    EXPECT_THAT(folder.read("out.csv"), testing::AllOf(testing::HasSubstr(",x,,,"), testing::HasSubstr(",'-y,,,")));
    EXPECT_EQ(command({"simulate", scene, "--input", scene}).status, 1);
}

TEST(RecordedEdits, SayWhenTheyOverrideASetting) {
    const Folder folder;
    const QString input =
        folder.write("a.input.json",
                     R"({"format": "covey-input", "version": 1, "edits": [{"tick": 3, "set": {"a.agent.mass": 2}}]})");
    const Outcome outcome =
        runProgram("covey", {"simulate", folder.write("a.json", soloText(R"("agent": {})")), "--input", input,
                             "--ticks", "5", "--set", "a.agent.mass=4", "--set", "a.agent.maxSpeed=4"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::AllOf(testing::HasSubstr("a.agent.mass: an edit at tick 3"),
                                            testing::Not(testing::HasSubstr("maxSpeed"))));
}

}  // namespace covey::test
