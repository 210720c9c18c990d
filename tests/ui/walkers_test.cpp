#include <QQuickItem>
#include <QQuickWindow>

#include "tests/support/near.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {

/// A dense knot of people at (-6, 0, 0), seen from above and in front.
class AmongWalkers : public EditorWindow {
protected:
    void SetUp() override {
        editor.files()->open(folder.write("a.json", sceneText(R"(
            {"id": "people", "components": {"transform": {"position": [-6, 0.2, 0]},
                "spawner": {"count": 200, "size": [4, 0, 4]}, "appearance": {"shape": "none"},
                "agent": {"radius": 0.2, "height": 1.75, "plane": "xz", "walks": true}}},
            {"id": "eye", "components": {"transform": {"position": [0, 16, 16], "rotation": [-45, 0, 0]}, "camera": {}}})")));
        user.settle();
    }
};

TEST_F(AmongWalkers, TheWallToolBuildsARoomAndCutsADoorwayInAStepEach) {
    user.press(Qt::Key_9);
    user.click("snap");
    user.pressAndMove(user.pixelOf({0, 0, -2}), user.pixelOf({6, 0, 2}));
    EXPECT_EQ(user.find("measure")->property("text").toString(), "Room, 6.0 × 4.0 m");
    user.release(user.pixelOf({6, 0, 2}));
    EXPECT_EQ(vectorAt(selected() + ".transform.position"), Vec3(3, 0, 0));
    const Scene room = scene();
    ASSERT_EQ(room.entities.size(), 7);

    user.drag(user.pixelOf({2, 1, 2.1F}), user.pixelOf({4, 1, 2.1F}));
    EXPECT_EQ(editor.document()->undoName(), "Cut Doorway");
    EXPECT_EQ(scene().entities.at(6).components()["obstacle"]["size"], json("[2.1, 2.5, 0.2]"));
    user.press(QKeySequence::Undo);
    EXPECT_TRUE(scene() == room);

    user.pressAndMove(user.pixelOf({0, 0, 4}), user.pixelOf({6, 0, 6}));
    user.press(Qt::Key_Escape);
    user.release(user.pixelOf({6, 0, 6}));
    EXPECT_TRUE(scene() == room);
}

TEST_F(AmongWalkers, PathsAndLinksLieOnTheGroundAndBirdsStayInTheAir) {
    user.press(Qt::Key_3);
    user.click(user.pixelOf({0, 0, 4}));
    user.click(user.pixelOf({4, 0, 4}));
    user.press(Qt::Key_Return);
    EXPECT_TRUE(isNear(vectorAt(selected() + ".path.points.1"), {4, 0, 4}, 0.1F));
    EXPECT_EQ(valueAt(selected() + ".path.radius"), Value(1));

    editor.viewport()->setTool(Viewport::Link);
    user.drag(user.pixelOf({0, 0, 0}), user.pixelOf({4, 0, 0}));
    const QString link = selected();
    user.press(Qt::Key_Escape);
    user.click(user.pixelOf({2, 1, 0}));
    ASSERT_EQ(selected(), link);
    user.drag(user.pixelOf({4, 0, 0}), user.pixelOf({3, 0, -2}));
    EXPECT_TRUE(isNear(vectorAt(link + ".link.end"), {3, 0, -2}, 0.1F));

    user.press(Qt::Key_2);
    user.click(user.pixelOf({0, 6, 0}));
    EXPECT_EQ(vectorAt(selected() + ".transform.position").y, 6);
}

TEST_F(AmongWalkers, APresetOfObstaclesStandsOnTheGroundAtItsOwnSize) {
    editor.viewport()->stamp(load(soloText(R"("agent": {}, "obstacle": {"size": [1, 2, 0.1]})")).scene);
    user.click(user.pixelOf({2, 0, 2}));
    EXPECT_TRUE(isNear(vectorAt(selected() + ".transform.position"), {2, 1, 2}, 0.1F));
    EXPECT_EQ(vectorAt(selected() + ".transform.scale"), Vec3(1));
}

TEST_F(AmongWalkers, ADoorThatIsPutInADoorwayTurnsToFitIt) {
    user.press(Qt::Key_9);
    user.click("snap");
    user.drag(user.pixelOf({0, 0, -3}), user.pixelOf({0, 0, -0.5}));
    user.drag(user.pixelOf({0, 0, 5}), user.pixelOf({0, 0, 0.5}));
    editor.viewport()->stamp(load(soloText(R"("obstacle": {"size": [1, 2, 0.1]})")).scene);
    user.click(user.pixelOf({0, 0, -0.2}));
    EXPECT_TRUE(isNear(vectorAt(selected() + ".transform.position"), {0, 1, 0}, 0.01F));
    EXPECT_TRUE(isNear(glm::abs(vectorAt(selected() + ".transform.rotation")), {0, 90, 0}, 0.01F));
}

TEST_F(AmongWalkers, DensityColorsTheGroundUnderACrowd) {
    const auto redness = [&] {
        const QColor color = user.window().grabWindow().pixelColor(user.pixelOf({-6, 0, 0}));
        return color.red() - color.blue();
    };
    EXPECT_LT(redness(), 30);
    user.press(QKeySequence("Shift+D"));
    EXPECT_TRUE(user.find("density legend"));
    EXPECT_GT(redness(), 100);
    user.press(QKeySequence("Shift+D"));
    EXPECT_LT(redness(), 30);
}

}  // namespace covey::test
