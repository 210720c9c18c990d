#include <QGuiApplication>
#include <QSignalSpy>
#include <QTimer>
#include <QWindow>

#include "app/playback/playback_window.h"
#include "app/player/player.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {
namespace {

/// Runs a program's window on a scene whose pre-roll takes seconds, until the window is on screen.
class SlowStart : public testing::TestWithParam<std::optional<std::int64_t>> {
protected:
    static void expectWindowDuringPreRoll(const QString& qmlFile, QObject& backend, PlaybackController& playback) {
        QTimer watch;
        watch.callOnTimeout([&] {
            const bool isShown = std::ranges::any_of(QGuiApplication::topLevelWindows(), &QWindow::isExposed);
            if (playback.snapshot() || (isShown && playback.note().startsWith("Running the pre-roll")))
                QCoreApplication::exit();
        });
        watch.start(10);
        EXPECT_EQ(runWindow(qmlFile, backend, playback, {.tick = GetParam()}, {}), 0);
        EXPECT_EQ(playback.snapshot(), nullptr);
        EXPECT_GT(playback.transport().status().shareDone, 0);
    }

    Folder folder;
    QString file = folder.write("slow.covey.json", soloText(R"("spawner": {"count": 200, "speed": 3})",
                                                            R"({"tickRate": 10000, "preRoll": 600})"));
};

TEST_P(SlowStart, TheEditorShowsItsWindowFirst) {
    Editor editor(folder.path("player"));
    ASSERT_FALSE(firstError(editor.document()->open(file)));
    editor.selection()->set({editor.document()->scene().entities.front().id()});
    expectWindowDuringPreRoll("Covey/Editor/EditorWindow.qml", editor, *editor.playback());

    const QSignalSpy hints(editor.viewport(), &Viewport::redrawn);
    editor.viewport()->setTool(Viewport::Path);
    EXPECT_FALSE(hints.isEmpty());
}

TEST_P(SlowStart, ThePlayerShowsItsWindowFirst) {
    Player player;
    ASSERT_FALSE(firstError(player.open(file)));
    expectWindowDuringPreRoll("Covey/Player/PlayerWindow.qml", player, *player.playback());
}

INSTANTIATE_TEST_SUITE_P(Starting, SlowStart, testing::Values(std::nullopt, 30),
                         [](const auto& info) { return info.param ? "AtATick" : "Plainly"; });

}  // namespace
}  // namespace covey::test
