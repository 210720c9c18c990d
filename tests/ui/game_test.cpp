#include <gmock/gmock.h>
#include <QQuickWindow>
#include <QTest>

#include "app/editor/inspector/item_titles.h"
#include "app/editor/inspector/typed_text.h"
#include "app/player/player.h"
#include "core/schema/records/record_access.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {
namespace {

std::string hashOfReplay(const QString& scene, const QString& input, std::int64_t ticks) {
    const Outcome outcome =
        runProgram("covey", {"simulate", scene, "--input", input, "--ticks", QString::number(ticks)});
    return outcome.status == 0 ? json(outcome.out)["hash"].text() : outcome.err;
}

void saveInputAs(Driver& user, const QString& path) {
    user.chooseFile(path);
    waitUntil([&] { return QFile::exists(path); }, "the input file");
    user.settle();
}

}  // namespace

TEST_F(EditorWindow, BuildsAnEnemyThatFleesADrivenAgent) {
    const QString file = folder.write("game.covey.json", sceneText(R"(
        {"id": "hero", "components": {"agent": {"plane": "xz"}}},
        {"id": "foe", "components": {"transform": {"position": [0, 0, -6]}, "agent": {},
            "behavior": {"goals": [{"id": "run", "type": "flee", "target": "hero", "weight": 0}]}}},
        {"id": "eye", "components": {"transform": {"position": [0, 20, 20], "rotation": [-45, 0, 0]}, "camera": {}}})"));
    editor.files()->open(file);
    user.click("outliner hero");
    user.click("add hero");
    user.choose("controller");

    user.click("outliner foe");
    user.click("add foe");
    user.choose("stateMachine");
    user.click("add foe.stateMachine.states");
    user.click("add foe.stateMachine.states");
    user.click("edit foe.stateMachine.states.state2.weights.run");
    user.type("1");
    user.press(Qt::Key_Return);
    user.click("add foe.stateMachine.transitions");
    const QString transition = "foe.stateMachine.transitions." + textOf(valueAt("foe.stateMachine.transitions.0.id"));
    user.click("add " + transition + ".when");
    user.choose("closerThan");
    user.click("edit " + transition + ".when.0.target");
    user.choose("hero");
    EXPECT_EQ(conditionsOf(valueAt("foe.stateMachine.transitions.0"), scene()).toLower(), "hero closer than 3 m");
    user.click("edit foe.stateMachine.states.state2.id");
    user.type("scared");
    user.press(Qt::Key_Return);
    EXPECT_EQ(valueAt("foe.stateMachine.transitions.0.to"), Value("scared"));
    EXPECT_THAT(editor.document()->warnings(), testing::IsEmpty());
    user.press(QKeySequence("Ctrl+S"));

    user.click("play");
    ASSERT_TRUE(user.find("legend"));
    user.hold(Qt::Key_W);
    waitUntil([&] { return editor.viewport()->debugOverlay()->facts().contains("scared"); }, "the enemy to flee");
    user.letGo(Qt::Key_W);
    EXPECT_LT(membersOf(shown(), "hero")[0].position.z, -2.9F);

    user.press(Qt::Key_Escape);
    EXPECT_FALSE(editor.playback()->inputRouter()->isDriving());
    EXPECT_EQ(selected(), "foe");
    editor.saveInput();
    saveInputAs(user, folder.path("game.input.json"));
    EXPECT_EQ(hashOfReplay(file, folder.path("game.input.json"), shown().tick), totals().hash);
}

TEST_F(EditorWindow, StartsANewSceneWhileAnAgentIsDriven) {
    editor.files()->open(folder.write("game.covey.json", sceneText(R"(
        {"id": "hero", "components": {"agent": {"plane": "xz"}, "controller": {}}})")));
    user.click("play");
    ASSERT_TRUE(editor.playback()->inputRouter()->isDriving());
    user.press(QKeySequence("Ctrl+N"));
    EXPECT_THAT(scene().entities, testing::IsEmpty());
    EXPECT_FALSE(editor.playback()->inputRouter()->isDriving());
}

TEST_F(EditorWindow, StandsAnObstacleOnTheGroundAndSelectsItByAClick) {
    user.press(Qt::Key_5);
    user.click(user.pixelOf({3, 0, 2}));
    const QString id = selected();
    EXPECT_TRUE(isNear(vectorAt(id + ".transform.position"), {3, 6, 2}, 0.3F));
    user.press(Qt::Key_Escape);
    const QPoint side = user.pixelOf({3, 10, 4});
    user.click(side);
    EXPECT_EQ(selected(), id);
}

class PlayerGame : public testing::Test {
protected:
    const DrawList& shown() { return *player.playback()->snapshot()->list; }
    const RunTotals& totals() { return player.playback()->report().totals; }

    Folder folder;
    Player player;
    Driver user{"Covey/Player/PlayerWindow.qml", player, *player.playback()};
};

TEST_F(PlayerGame, KeysAndSlidersAreRecordedAndReplayExactly) {
    ASSERT_FALSE(firstError(player.open(samplePath("chase-arena"))));
    waitUntil([&] { return player.playback()->snapshot() && shown().tick > 0; }, "the start");
    ASSERT_TRUE(user.find("legend"));
    user.hold(Qt::Key_Up);
    waitUntil([&] { return membersOf(shown(), "player")[0].position.z > 6; }, "a walk up the screen");
    user.click(user.reach("slider 1", 0.9));
    // The scene has Space for its attack, so it does not pause.
    user.press(Qt::Key_Space);
    waitUntil([&] { return totals().particles > 0; }, "the attack");
    user.letGo(Qt::Key_Up);
    EXPECT_TRUE(player.playback()->isPlaying());

    user.press(QKeySequence("Ctrl+S"));
    const QString input = folder.path("run.input.json");
    saveInputAs(user, input);
    EXPECT_THAT(folder.read("run.input.json"),
                testing::AllOf(testing::HasSubstr("chaseDistance"), testing::HasSubstr("attack")));
    const std::string played = totals().hash;
    EXPECT_EQ(hashOfReplay(samplePath("chase-arena"), input, shown().tick), played);
    const Outcome replayed = runProgram(
        "covey-player", {samplePath("chase-arena"), "--input", input, "--tick", QString::number(shown().tick), "--size",
                         "64x64", "--screenshot", folder.path("a.png")});
    EXPECT_EQ(json(replayed.out)["hash"].text(), played);
}

TEST_F(PlayerGame, ALureFollowsThePointerPastTheDuration) {
    player.open(folder.write(
        "lure.json",
        sceneText(
            R"({"id": "a", "components": {"agent": {"maxSpeed": 20, "maxAcceleration": 90}, "controller": {"mode": "pointer"}}},
        {"id": "eye", "components": {"transform": {"position": [0, 0, 20]}, "camera": {}}})",
            R"({"duration": 0.1})")));
    waitUntil([&] { return player.playback()->snapshot() && shown().tick > 30; }, "a tick past the duration");
    for (const float x : {3.F, 4.F}) user.hover(user.pixelOf({x, 2, 0}));
    waitUntil([&] { return glm::distance(membersOf(shown())[0].position, {4, 2, 0}) < 0.05F; }, "the lure to arrive");
    user.press(Qt::Key_Escape);
    EXPECT_FALSE(player.playback()->isPlaying());
}

}  // namespace covey::test
