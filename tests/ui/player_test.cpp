#include <gmock/gmock.h>
#include <QQuickWindow>

#include "app/player/player.h"
#include "tests/support/near.h"
#include "tests/support/programs.h"
#include "tests/support/scenes.h"
#include "tests/ui/driver.h"

namespace covey::test {

class PlayerWindow : public testing::Test {
protected:
    const DrawList& shown() { return *player.playback()->snapshot()->list; }
    const RunTotals& totals() { return player.playback()->report().totals; }

    void open(const QString& path) {
        user.press(QKeySequence("Ctrl+O"));
        user.chooseFile(path);
        waitUntil([&] { return player.playback()->snapshot() != nullptr; }, "the scene");
    }

    Folder folder;
    Player player;
    Driver user{"Covey/Player/PlayerWindow.qml", player, *player.playback()};
};

TEST_F(PlayerWindow, PlaysInRealTimeToTheSameStateAsTheCommandAndRestarts) {
    const QString file = folder.write("a.covey.json", soloText(R"("spawner": {"speed": 3}, "emitter": {"rate": 5},
        "behavior": {"goals": [{"id": "g", "type": "align"}]})",
                                                               R"({"duration": 3})"));
    open(file);
    waitUntil([&] { return !player.playback()->isPlaying(); }, "the end");
    user.settle();
    EXPECT_EQ(shown().tick, 180);
    EXPECT_EQ(totals().hash, json(runProgram("covey", {"simulate", file}).out)["hash"].text());

    user.press(Qt::Key_R);
    EXPECT_TRUE(player.playback()->isPlaying());
    user.press(Qt::Key_Space);
    EXPECT_FALSE(player.playback()->isPlaying());
    EXPECT_LT(shown().tick, 180);
}

TEST_F(PlayerWindow, LooksThroughTheScenesCameraUntilTheUserOrbits) {
    open(samplePath("fire-birds"));
    waitUntil([&] { return shown().tick > 20; }, "some flames");
    user.press(Qt::Key_Space);
    const ViewCamera& camera = *player.playback()->camera();
    EXPECT_TRUE(camera.isOrthographic());
    EXPECT_TRUE(isNear(camera.view().eye.origin, {0, 0, 12}));
    // What is drawn agrees with the view that picks.
    const QImage picture = user.window().grabWindow();
    for (const MemberState& bird : membersOf(shown(), "birds"))
        EXPECT_GT(qRed(picture.pixel(user.pixelOf(bird.position))), 150);

    user.drag({100, 100}, {400, 100});
    EXPECT_TRUE(isNear(camera.view().eye.z, {-1, 0, 0}, 0.001F));
    user.press(Qt::Key_C);
    EXPECT_TRUE(isNear(camera.view().eye.origin, {0, 0, 12}));
}

TEST_F(PlayerWindow, GoesToTheFullScreenAndBack) {
    user.press(Qt::Key_F);
    EXPECT_EQ(user.window().windowState(), Qt::WindowFullScreen);
    user.press(Qt::Key_Escape);
    EXPECT_EQ(user.window().windowState(), Qt::WindowNoState);
}

TEST_F(PlayerWindow, ABadFileIsExplainedAndTheLastScenePlaysOn) {
    open(samplePath("fire-birds"));
    open(folder.write("bad.covey.json", soloText(R"("agent": {"mass": -1})")));
    EXPECT_THAT(player.prompt()->text().toStdString(), testing::HasSubstr("a.agent.mass"));
    user.click("answer OK");
    EXPECT_FALSE(player.prompt()->isOpen());
    EXPECT_EQ(player.sceneName(), "fire-birds");
}

TEST_F(PlayerWindow, ScenesLightsReplaceTheKeyLight) {
    for (const std::string type : {"directional", "point", "spot"}) {
        player.open(folder.write(
            "lit.json", sceneText(R"({"id": "wall", "components": {"appearance": {"shape": "box", "color": "#ffffff"}}},
            {"id": "eye", "components": {"transform": {"position": [0, 0, 3]}, "camera": {}, "light": {"color": "#ff0000", "type": ")" +
                                  type + "\"}}}")));
        player.playback()->pause();
        user.settle();
        const QColor lit = user.window().grabWindow().pixelColor(user.pixelOf({0, 0, 0.5F}));
        EXPECT_GT(lit.red(), lit.blue() + 70) << type;
    }
}

}  // namespace covey::test
