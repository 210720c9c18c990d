// Where keys and clicks go.

#include <gmock/gmock.h>
#include <QQuickItem>
#include <QQuickWindow>

#include "app/player/player.h"
#include "core/schema/records/record_access.h"
#include "tests/support/trial.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {
namespace {

TEST(Focus, APlayerThatStartsOnAGameHasItsKeysWithoutAClick) {
    Player player;
    ASSERT_FALSE(firstError(player.open(samplePath("guards"))));
    const Driver user("Covey/Player/PlayerWindow.qml", player, *player.playback());
    const auto position = [&] { return membersOf(*player.playback()->snapshot()->list, "intruder").at(0).position; };
    waitUntil([&] { return player.playback()->snapshot() != nullptr; }, "the start");
    const Vec3 start = position();
    user.hold(Qt::Key_Right);
    waitUntil([&] { return position().x > start.x + 0.5F; }, "a step");
}

TEST(Focus, EnterAnswersAPromptThatWaitsAtTheStart) {
    Editor editor({});
    bool isAnswered = false;
    editor.prompt()->ask("Recover?", "", {{"Recover", [&] { isAnswered = true; }}, {"Later", {}}});
    Driver user("Covey/Editor/EditorWindow.qml", editor, *editor.playback());
    user.press(Qt::Key_Return);
    EXPECT_TRUE(isAnswered);
}

TEST_F(EditorWindow, AMenuOpensAtTheFirstClickAfterEsc) {
    const auto isOpen = [&](const QString& name) {
        return user.find(name)->property("menu").value<QObject*>()->property("visible").toBool();
    };
    for (const QString next : {"menu File", "menu Edit"}) {
        user.click("menu File");
        ASSERT_TRUE(isOpen("menu File"));
        user.press(Qt::Key_Escape);
        ASSERT_FALSE(isOpen("menu File"));
        user.click(next);
        EXPECT_TRUE(isOpen(next));
        user.click(next);
        EXPECT_FALSE(isOpen(next));
    }
    user.click("menu File");
    user.press(Qt::Key_Right);
    user.press(Qt::Key_Left);
    EXPECT_TRUE(isOpen("menu File"));
}

TEST_F(EditorWindow, EnterInAFieldEntersItAndOnlyTheNextAcceptsTheDialog) {
    editor.exports()->showOptions("csv");
    user.settle();
    user.click("edit settings.exportFps");
    user.type("2");
    user.press(Qt::Key_Return);
    ASSERT_TRUE(editor.exports()->property("choosing").toBool());
    user.hold(Qt::Key_Return);
    user.chooseFile(folder.path("motion"));
    waitUntil([&] { return editor.document()->isModified(); }, "the export");
    EXPECT_EQ(valueAt("settings.exportFps"), Value(2));
}

std::string hundredEntities() {
    std::string entities = R"({"id": "e0"})";
    for (int number = 1; number < 100; ++number) entities += filled(R"(, {"id": "e%1"})", number);
    return sceneText(entities);
}

TEST_F(EditorWindow, ADraggedRowOutlastsTheScrollingThatItCauses) {
    editor.files()->open(folder.write("a.json", hundredEntities()));
    user.settle();
    const QPoint start = user.reach("outliner e0");
    const QPoint below(start.x(), user.window().height() - 1);
    user.pressAndMove(start, below);
    for (int nudge = 0; nudge < 100 && !user.find("outliner e99"); ++nudge) user.hover(below + QPoint(nudge % 2, 0));
    user.hover(user.reach("outliner e98"));
    user.release(user.reach("outliner e98"));
    EXPECT_EQ(valueAt("e0.parent"), Value("e98"));
}

TEST_F(EditorWindow, DeselectingLeavesTheOutlinerWhereItIs) {
    editor.files()->open(folder.write("a.json", hundredEntities()));
    editor.selection()->select("e80");
    user.settle();
    const QPoint place = user.reach("outliner e80");
    user.press(Qt::Key_Escape);
    ASSERT_EQ(selected(), "");
    ASSERT_TRUE(user.find("outliner e80"));
    EXPECT_EQ(user.reach("outliner e80"), place);
}

}  // namespace
}  // namespace covey::test
