// The player's --record.
#include <gmock/gmock.h>
#include <QProcess>
#include <QStandardPaths>
#include <csignal>
#include "tests/support/programs.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Filming : public testing::Test {
protected:
    QStringList callFor(const QString& output, const std::string& seconds, const QString& size = "64x48") const {
        const QString scene = folder.write("a.json", soloText(R"("agent": {})", R"({"duration": )" + seconds + '}'));
        return {scene, "--record", folder.path(output), "--size", size, "--fps", "6"};
    }

    Folder folder;
};

TEST_F(Filming, WritesEachFrameAndTellsOfOlderOnesThatAreLeft) {
    const Outcome outcome = runProgram("covey-player", callFor("a.png", "0.5"));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(folder.names(), ElementsAre("a-0000.png", "a-0001.png", "a-0002.png", "a.json"));
    EXPECT_THAT(runProgram("covey-player", callFor("a.png", "0.1")).err,
                HasSubstr("2 older frames, between a-0001.png and a-0002.png"));
    EXPECT_EQ(runProgram("covey-player", callFor("a.avi", "0.5")).status, 2);
}

TEST_F(Filming, AVideoOfAnOddSizePlaysEverywhereAndHasItsColorTags) {
    EXPECT_THAT(runProgram("covey-player", callFor("a.mp4", "0.5", "65x47")).err, HasSubstr("66x48"));
    const Outcome probe =
        runProgram(QStandardPaths::findExecutable("ffprobe"), {"-show_streams", folder.path("a.mp4")});
    for (const char* line : {"width=66", "height=48", "pix_fmt=yuv420p", "color_range=tv", "color_space=bt709",
                             "color_primaries=bt709", "color_transfer=iec61966-2-1", "nb_frames=3"})
        EXPECT_THAT(probe.out, HasSubstr(std::string("\n") + line + '\n'));
}

TEST_F(Filming, AnFfmpegWithoutLibx264GetsAdvice) {
    const Folder tools;
    QFile::setPermissions(tools.write("ffmpeg", R"(#!/bin/sh
        if [ "$2" = -encoders ]; then echo " V..... mpeg4"; else echo "Unrecognized option 'crf'." >&2; exit 1; fi)"),
                          QFile::ReadOwner | QFile::ExeOwner);
    const Outcome outcome =
        runInShell(QString(R"(PATH='%1' exec "$@")").arg(tools.path(".")), "covey-player", callFor("a.mp4", "0.5"));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("without libx264.*\\.png"));
}

TEST_F(Filming, CtrlCLeavesNothing) {
    for (const QString name : {"a.png", "a.mp4"}) {
        QProcess player;
        // A test that was started in the background has inherited an order to ignore it.
        player.setChildProcessModifier([] { std::ignore = std::signal(SIGINT, SIG_DFL); });
        startUntilAtWork(player, "covey-player", callFor(name, "100000"), folder.path(name));
        ASSERT_EQ(kill(pid_t(player.processId()), SIGINT), 0);
        ASSERT_TRUE(player.waitForFinished());
        EXPECT_EQ(player.exitStatus(), QProcess::CrashExit);
        EXPECT_THAT(folder.names(), ElementsAre("a.json"));
    }
}

}  // namespace
}  // namespace covey::test
