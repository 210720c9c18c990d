#include <gmock/gmock.h>
#include <QDir>
#include <QProcess>
#include <csignal>
#include "tests/support/programs.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

class Interruption : public testing::Test {
protected:
    void startEndlessExport(QProcess& process, const QString& name) const {
        startUntilAtWork(process, "covey",
                         {"export", scene, "--ticks", "1000000000", "--every", "1000000", "-o", folder.path(name)},
                         folder.path(name));
    }
    static void end(QProcess& process, int signal) {
        ASSERT_EQ(kill(pid_t(process.processId()), signal), 0);
        ASSERT_TRUE(process.waitForFinished());
        EXPECT_EQ(process.exitStatus(), QProcess::CrashExit) << "a shell must see that a signal ended it";
    }
    qsizetype workFolders() const { return folder.names().filter(".covey-").size(); }

    Folder folder;
    QString scene = folder.write("a.json", soloText(R"("agent": {})"));
};

TEST_F(Interruption, AnExportLeavesOnlyTheOlderFile) {
    folder.write("a.usda", "older");
    QProcess process;
    startEndlessExport(process, "a.usda");
    end(process, SIGTERM);
    EXPECT_EQ(folder.read("a.usda"), "older");
    EXPECT_EQ(folder.names(), (QStringList{"a.json", "a.usda"}));
}

TEST_F(Interruption, APackLeavesNothing) {
    QProcess process;
    startUntilAtWork(process, "covey", {"pack", scene, "--with-player", "-o", folder.path("pack")},
                     folder.path("pack/a"));
    end(process, SIGTERM);
    EXPECT_EQ(workFolders(), 0);
    // On a busy machine the pack may have been finished by then.
    EXPECT_THAT(QDir(folder.path("pack")).entryList({".covey-*", "*.lock"}, QDir::AllEntries | QDir::Hidden),
                testing::IsEmpty());
}

TEST_F(Interruption, TheNextJobClearsUpAfterAKilledOneAndAfterNoOther) {
    folder.write(".covey-backup/mine", "the user's");
    QProcess alive;
    QProcess killed;
    startEndlessExport(alive, "alive.csv");
    startEndlessExport(killed, "killed.usda");
    end(killed, SIGKILL);
    ASSERT_EQ(workFolders(), 3);
    ASSERT_EQ(runProgram("covey", {"export", scene, "--ticks", "1", "-o", folder.path("next.csv")}).status, 0);
    EXPECT_EQ(workFolders(), 2);
    end(alive, SIGTERM);
    EXPECT_EQ(folder.names(), (QStringList{".covey-backup", "a.json", "next.csv"}));
}

TEST_F(Interruption, AWriteThatFailsNamesItsCause) {
    // A limit on a file's size fails a write as a full disk does, and takes no privilege.
    for (const QString name : {"a.csv", "a.glb", "a.usda", "a.wav"}) {
        const Outcome outcome =
            runInShell(R"(trap "" XFSZ; ulimit -f 8; exec "$@")", "covey",
                       {"export", samplePath("first-flock"), "--ticks", "60", "-o", folder.path(name)});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::HasSubstr("cannot write the file: File too large"));
    }
    EXPECT_EQ(folder.names(), QStringList{"a.json"});
}

}  // namespace
}  // namespace covey::test
