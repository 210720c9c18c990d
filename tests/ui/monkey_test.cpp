#include <iostream>
#include <set>

#include <QDir>
#include <QQuickWindow>
#include <QTest>

#include "tests/ui/editor_fixture.h"
#include "tests/ui/monkey.h"

namespace covey::test {
namespace {

int numberFromEnvironment(const char* name, int otherwise) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : otherwise;
}

/// A monkey's run through the samples, in rounds that are mostly stopped and mostly playing by turns.
class MonkeyRun : public EditorWindow {
public:
    static constexpr int eventsInRound = 100;

    explicit MonkeyRun(int seed) : monkey(user, std::uint32_t(seed)) {
        // One folder down, so that even an export named ".." stays inside.
        QDir(folder.path("")).mkdir("work");
        QDir::setCurrent(folder.path("work"));
        QObject::connect(editor.document(), &Document::sceneChanged, &monkey, [this] { ++changes_; });
        QObject::connect(editor.viewport(), &Viewport::toolChanged, &monkey,
                         [this] { tools.insert(editor.viewport()->toolKind()); });
    }
    ~MonkeyRun() override { QDir::setCurrent(startFolder_); }

    void playRound(int events, bool keepsPlaying) {
        const QVariantList samples = FileActions::samples();
        const QString sample = samples[monkey.below(samples.size())].toMap()["key"].toString();
        SCOPED_TRACE(sample.toStdString());
        ASSERT_FALSE(firstError(editor.document()->open(sample)));
        ASSERT_FALSE(editor.document()->save(file_));
        editor.selection()->set({scene().entities[monkey.below(std::ssize(scene().entities))].id()});
        user.settle();
        for (int event = 0; event < events; ++event) {
            // So much of what it does pauses that it would hardly ever meet a running scene.
            if (keepsPlaying && event % 5 == 0) editor.playback()->play();
            act();
        }
        saveAndReopen();
    }

    Monkey monkey;
    int edits = 0;
    int whilePlaying = 0;
    int whileStopped = 0;
    std::int64_t ticks = 0;
    std::set<Viewport::ToolKind> tools;

private:
    void TestBody() override {}

    void act() {
        const int changesBefore = changes_;
        const std::int64_t tickBefore = shown().tick;
        const bool wasPlaying = editor.playback()->isPlaying();
        monkey.act();
        // Not for long, because it may have asked for a seek of days.
        std::ignore =
            QTest::qWaitFor([this] { return editor.playback()->isPlaying() || editor.playback()->isSettled(); }, 50);
        ++(wasPlaying ? whilePlaying : whileStopped);
        edits += changes_ > changesBefore ? 1 : 0;
        // A jump of more than a second was a seek.
        if (const std::int64_t ran = shown().tick - tickBefore; wasPlaying && ran > 0 && ran <= 60) ticks += ran;
    }

    void saveAndReopen() {
        editor.exports()->exporter()->cancel();
        waitUntil([this] { return !editor.exports()->exporter()->isRunning(); }, "the export");
        // Out of a field, a menu and its submenu, and a tool.
        for (int level = 0; level < 4; ++level) QTest::keyClick(&user.window(), Qt::Key_Escape);
        editor.playback()->stop();
        // It may have made a scene that takes minutes to start. The next round waits for the run to give way.
        user.waitForFrame();
        ASSERT_FALSE(editor.document()->save(file_));
        const std::string saved = writeScene(scene());
        editor.document()->clear();
        ASSERT_FALSE(firstError(editor.document()->open(file_)));
        EXPECT_EQ(writeScene(scene()), saved);
        user.waitForFrame();
    }

    QString startFolder_ = QDir::currentPath();
    QString file_ = folder.path("work/monkey.covey.json");
    int changes_ = 0;
};

TEST(Monkey, BreaksNothingAndLeavesScenesThatReopen) {
    const int events = numberFromEnvironment("COVEY_MONKEY_EVENTS", 300);
    const int seed = numberFromEnvironment("COVEY_MONKEY_SEED", 1);
    MonkeyRun run(seed);
    // It goes on after a warning, so that one long run lists them all.
    for (int done = 0; done < events && !HasFatalFailure(); done += MonkeyRun::eventsInRound) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", after " << done << " events");
        run.playRound(std::min(MonkeyRun::eventsInRound, events - done), done / MonkeyRun::eventsInRound % 2 == 1);
        // A crash leaves no other sign of how far it got.
        std::cerr << done + MonkeyRun::eventsInRound << " events\n";
    }

    std::cout << "Seed " << seed << ": " << run.whilePlaying << " events while playing and " << run.whileStopped
              << " while stopped, " << run.edits << " edits, " << run.ticks << " ticks, " << run.tools.size()
              << " tools\n";
    for (const auto& [part, count] : run.monkey.aimed())
        std::cout << "  " << part.toStdString() << ' ' << count << '\n';
    // Far below what is usual, because what a click hits while it plays depends on the machine's speed.
    EXPECT_GT(run.edits, events / 100);
    EXPECT_GT(run.whilePlaying, 0);
    EXPECT_GT(run.ticks, 0);
    EXPECT_GT(run.whileStopped, 0);
    EXPECT_GT(run.tools.size(), 2);
    for (const char* part : {"dock", "inspector", "menus", "outliner", "popup", "presets", "tools", "viewport"})
        EXPECT_TRUE(run.monkey.aimed().contains(part)) << part;
}

}  // namespace
}  // namespace covey::test
