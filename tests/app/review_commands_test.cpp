// The command's part in directing a shot: caches, checks, differences and loops.

#include <gmock/gmock.h>
#include <QDir>
#include <QRegularExpression>

#include "tests/support/programs.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

using testing::HasSubstr;

class Reviewing : public testing::Test {
protected:
    static Outcome covey(const QStringList& arguments) { return runProgram("covey", arguments); }

    Folder folder;
    QString scene = folder.write("shot.covey.json", sceneText(R"(
        {"id": "a", "components": {"spawner": {"count": 4}, "agent": {}, "behavior": {"goals": [{"id": "g", "type": "wander"}]},
            "checks": {"checks": [{"id": "east", "when": [{"type": "inside", "volume": "east"}], "to": 0, "atLeast": 0.5}]}}},
        {"id": "east", "components": {"transform": {"position": [50, 0, 0]}, "volume": {"shape": "box", "size": [100, 100, 100]}}})",
                                                              R"({"duration": 1})"));
    QString locked = folder.write(
        "locked.covey.json", soloText(R"("agent": {}, "cache": {"file": "take.covey-cache"})", R"({"duration": 1})"));
    QString cache = folder.path("take.covey-cache");
};

TEST_F(Reviewing, CheckPrintsALineForEachSeedAndFailsIfOneDoes) {
    const Outcome all = covey({"check", scene, "--seeds", "1..12"});
    const QStringList lines = QString::fromStdString(all.out).split('\n', Qt::SkipEmptyParts);
    ASSERT_EQ(lines.size(), 12);
    EXPECT_EQ(all.status, 1);
    for (const QString& line : lines) {
        const Value run = json(line.toStdString());
        EXPECT_EQ(run["passed"].flag(), run["checks"].items().at(0)["share"].number() >= 0.5);
        const Outcome alone = covey({"check", scene, "--set", QString("settings.seed=%1").arg(run["seed"].number())});
        EXPECT_EQ(alone.out, line.toStdString() + '\n');
        EXPECT_EQ(alone.status, run["passed"].flag() ? 0 : 1);
    }
    EXPECT_EQ(covey({"check", scene, "--seeds", "5..2"}).status, 2);
}

TEST_F(Reviewing, DiffFindsALockedTakeTheSameAndSaysWhereAnEditParts) {
    ASSERT_EQ(covey({"export", scene, "-o", cache}).status, 0);
    const Outcome same = covey({"diff", scene, locked});
    EXPECT_EQ(std::pair(same.status, json(same.out)["same"].flag()), std::pair(0, true)) << same.out;
    const QString lifted =
        folder.write("lifted.covey.json", soloText(R"("agent": {}, "cache": {"file": "take.covey-cache"},
        "layers": {"layers": [{"id": "l", "members": [2], "offset": [0, 2, 0], "from": 0.5}]})",
                                                   R"({"duration": 1})"));
    const Outcome parted = covey({"diff", scene, lifted});
    EXPECT_EQ(parted.status, 1);
    EXPECT_THAT(parted.out, HasSubstr(R"("tick": 30, "time": 0.5, "entity": "a", "index": 2, "what": "position")"));
}

TEST_F(Reviewing, ATakeLeavesLayersAndHiddenMembersToTheScene) {
    const auto write = [&](const char* name, const std::string& fields) {
        return folder.write(
            name, soloText(R"("agent": {"velocity": [1, 0, 0]}, )" + fields, R"({"duration": 1, "preRoll": 0.5})"));
    };
    const QString retouched = write("retouched.covey.json", R"("spawner": {"count": 4, "hidden": [0]},
        "layers": {"layers": [{"id": "l", "members": [2], "offset": [0, 2, 0]}, {"id": "h", "members": [3], "hide": true}]})");
    const std::string revised =
        R"("spawner": {"count": 4}, "layers": {"layers": [{"id": "l", "members": [2], "offset": [0, 3, 0], "delay": 0.25}]})";
    const QString live = write("live.covey.json", revised);
    const QString played = write("played.covey.json", revised + R"(, "cache": {"file": "take.covey-cache"})");
    ASSERT_EQ(covey({"export", retouched, "-o", cache, "--take"}).status, 0);
    EXPECT_EQ(covey({"diff", live, played}).status, 0);
    ASSERT_EQ(covey({"export", retouched, "-o", cache, "--pre-roll"}).status, 0);
    EXPECT_EQ(covey({"diff", live, played}).status, 1);
    EXPECT_EQ(covey({"export", retouched, "-o", folder.path("out.csv"), "--take"}).status, 2);
}

TEST_F(Reviewing, AMissingOrDamagedCacheFailsEveryCommandAndWritesNothing) {
    const auto expectFailures = [&](const char* cause) {
        for (const QStringList& call : {QStringList{"validate", locked},
                                        {"simulate", locked},
                                        {"check", locked},
                                        {"diff", locked, locked},
                                        {"export", locked, "-o", folder.path("out.csv")},
                                        {"export", locked, "-o", folder.path("out.glb")}}) {
            const Outcome outcome = covey(call);
            EXPECT_EQ(outcome.status, 1) << cause << call.front().toStdString();
            EXPECT_THAT(outcome.err + outcome.out, HasSubstr("error: a.cache.file"));
        }
        EXPECT_TRUE(folder.names().filter("out.").isEmpty());
    };
    expectFailures("missing");
    covey({"export", scene, "-o", cache});
    std::string bytes = folder.read("take.covey-cache");
    bytes[bytes.size() / 2] = char(~bytes[bytes.size() / 2]);
    folder.write("take.covey-cache", bytes);
    expectFailures("damaged");
}

TEST_F(Reviewing, ACacheIsPackedAndNeverReplacedByTheSceneThatPlaysIt) {
    covey({"export", scene, "-o", cache});
    EXPECT_THAT(covey({"export", locked, "-o", cache}).err, HasSubstr("it would replace a file that the scene uses"));
    ASSERT_EQ(covey({"pack", locked, "-o", folder.path("packed")}).status, 0);
    QFile::remove(cache);
    const QDir packed(folder.path("packed"));
    EXPECT_EQ(covey({"diff", scene, packed.filePath(packed.entryList({"*.covey.json"}).value(0))}).status, 0);
}

TEST_F(Reviewing, TheManualsReaderGetsTheCsvsNumbersFromTheFrozenCache) {
    const QString page = QString::fromStdString(readFile(projectPath("docs/cache-format.md")));
    const QString reader = QRegularExpression("```python\n(.*?)```", QRegularExpression::DotMatchesEverythingOption)
                               .match(page)
                               .captured(1);
    const QString script = folder.write("read.py", reader.toStdString() + R"(
import csv
table = list(csv.DictReader(open(sys.argv[2])))
rows = [(time, row) for time, tracks in frames(sys.argv[1]) for row in tracks["birds", "members"]]
assert len(rows) == len(table) > 0
for (time, row), line in zip(rows, table):
    numbers = [*row["position"], *row["velocity"], *row["rotation"], row["phase"]]
    assert numbers == [np.float32(line[key]) for key in "x y z vx vy vz qx qy qz qw phase".split()]
    assert (time, row["index"]) == (float(line["time"]), int(line["index"]))
)");
    const QString frozen = QString::fromStdString(projectPath("tests/fixtures/cache-1/take"));
    const Outcome read = runProgram("/usr/bin/python3", {script, frozen + ".covey-cache", frozen + ".csv"});
    EXPECT_EQ(read.status, 0) << read.err;
}

TEST_F(Reviewing, ALoopThatEndsBetweenTwoFramesGetsAWarning) {
    const QString loop =
        folder.write("loop.covey.json", soloText(R"("agent": {})", R"({"duration": 2, "loop": true})"));
    EXPECT_THAT(covey({"export", loop, "--fps", "23.976", "-o", folder.path("a.csv")}).err,
                HasSubstr("not a whole number of frames"));
    EXPECT_THAT(covey({"export", loop, "--fps", "24", "-o", folder.path("a.csv")}).err,
                testing::Not(HasSubstr("warning")));
}

TEST_F(Reviewing, ALoopsSoundRunsOnFromItsEndIntoItsStart) {
    // The note begins just before the end, so a plain run begins in silence.
    const QString bell = folder.write("bell.covey.json", soloText(R"("sound": {},
        "stateMachine": {"states": [{"id": "s"}, {"id": "t", "onEnter": [{"type": "playNote"}]}], "transitions": [{"from": "s", "to": "t", "when": [{"type": "timeInState", "seconds": 1.9}]}]})",
                                                                  R"({"duration": 2, "loop": true})"));
    const auto loudnessAtStart = [&](const char* loop) {
        const Outcome outcome = covey({"export", bell, "--set", loop, "-o", folder.path("bell.wav")});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return std::ranges::count_if(folder.read("bell.wav").substr(200, 4000), [](char byte) { return byte != 0; });
    };
    EXPECT_EQ(loudnessAtStart("settings.loop=false"), 0);
    const std::size_t plainSize = folder.read("bell.wav").size();
    EXPECT_GT(loudnessAtStart("settings.loop=true"), 1000);
    EXPECT_EQ(folder.read("bell.wav").size(), plainSize);
}

}  // namespace
}  // namespace covey::test
