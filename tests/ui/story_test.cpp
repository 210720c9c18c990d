#include <algorithm>

#include <QQuickWindow>

#include "core/schema/records/record_access.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {

/// The main job, from an empty window to the player, by mouse and keyboard alone.
class Story : public EditorWindow {
protected:
    void placeAFlock() {
        user.click("tool Flock");
        user.click(user.pixelOf({-10, 6, 0}));
        flock = selected();
        ASSERT_EQ(totals().agents, 150);
        EXPECT_LT(glm::distance(vectorAt(flock + ".transform.position"), Vec3(-10, 6, 0)), 0.5F);
    }

    void drawAPath() {
        user.click("tool Path");
        for (const Vec3 corner : corners) user.click(user.pixelOf(corner));
        user.click(user.pixelOf(corners.front()));
        path = selected();
        ASSERT_EQ(valueAt(path + ".path.points").items().size(), corners.size());
        EXPECT_TRUE(valueAt(path + ".path.closed").flag());
    }

    void haveTheFlockFollowIt() {
        user.click("outliner Flock");
        user.click("add " + flock + ".behavior.goals");
        user.choose("followPath");
        ASSERT_EQ(valueAt(flock + ".behavior.goals").items().back()["path"], Value(path.toStdString()));
    }

    void giveTheBirdsFlames() {
        user.click("outliner Scene");
        EXPECT_EQ(flameShare(user.viewPicture()), 0);
        user.click("tool Emitter");
        user.click(user.pixelOf(membersOf(shown(), flock.toStdString())[7].position));
        ASSERT_TRUE(valueAt(flock + ".emitter").isObject());
    }

    void tuneThemWhileItPlays() {
        user.press(Qt::Key_Space);
        waitForTick(60);
        const std::size_t before = totals().particles;
        const QPoint rate = user.reach("edit " + flock + ".emitter.rate");
        user.drag(rate, rate + QPoint(60, 0));
        EXPECT_EQ(valueAt(flock + ".emitter.rate"), Value(150));
        EXPECT_TRUE(editor.playback()->isPlaying());
        EXPECT_GE(shown().tick, 60);
        waitUntil([&] { return totals().particles > 2 * before; }, "more flames");
    }

    void makeAMistakeAndUndoIt() {
        user.click("edit " + flock + ".agent.maxSpeed");
        user.type("25,5");
        user.press(Qt::Key_Return);
        EXPECT_EQ(valueAt(flock + ".agent.maxSpeed"), Value(25.5));
        user.press(QKeySequence("Ctrl+Z"));
        EXPECT_EQ(valueAt(flock + ".agent.maxSpeed"), Value(9));
        EXPECT_EQ(valueAt(flock + ".emitter.rate"), Value(150));
    }

    void save() {
        user.press(QKeySequence("Ctrl+S"));
        user.chooseFile(folder.path("story"));
        waitUntil([&] { return !editor.document()->isModified(); }, "the save");
        EXPECT_EQ(folder.read("story.covey.json"), writeScene(scene()));
        EXPECT_EQ(user.window().title(), "story – Covey");
    }

    void expectTheFlockToGoRound(const LoadedScene& saved) {
        World played = startOf(saved);
        Stepper stepper;
        for (const Vec3 corner : {corners[1], corners[2], corners[3], corners[0]}) {
            const auto isThere = [&](const MemberState& bird) { return glm::distance(bird.position, corner) < 8; };
            while (played.tick() < 1200 && std::ranges::count_if(membersOf(played, flock.toStdString()), isThere) < 50)
                stepper.tick(played);
        }
        EXPECT_LT(played.tick(), 1200);
    }

    const std::vector<Vec3> corners{{-14, 6, 4}, {-4, 6, -16}, {16, 6, -6}, {8, 6, 16}};
    QString flock;
    QString path;
};

TEST_F(Story, FromAnEmptySceneToThePlayer) {
    EXPECT_GT(colorCount(user.viewPicture()), 100) << "the viewport is blank";
    ASSERT_NO_FATAL_FAILURE(placeAFlock());
    ASSERT_NO_FATAL_FAILURE(drawAPath());
    ASSERT_NO_FATAL_FAILURE(haveTheFlockFollowIt());
    ASSERT_NO_FATAL_FAILURE(giveTheBirdsFlames());
    tuneThemWhileItPlays();
    makeAMistakeAndUndoIt();
    save();
    user.click("outliner Scene");
    EXPECT_GT(flameShare(user.viewPicture()), 0.001);
    user.click("stop");
    expectTheFlockToGoRound(load(folder.read("story.covey.json")));

    const QString file = folder.path("story.covey.json");
    const Value simulated = json(runProgram("covey", {"simulate", file, "--ticks", "240"}).out)["hash"];
    const Outcome played = runProgram(
        "covey-player", {file, "--size", "640x360", "--tick", "240", "--screenshot", folder.path("player.png")});
    ASSERT_EQ(played.status, 0);
    EXPECT_EQ(played.err, "");
    EXPECT_EQ(json(played.out)["hash"].text(), simulated.text());
    const QImage picture(folder.path("player.png"));
    ASSERT_EQ(picture.size(), QSize(640, 360));
    EXPECT_GT(flameShare(picture), 0.001);

    // The editor, too, gives that motion once it starts again.
    editor.playback()->step(240);
    user.settle();
    EXPECT_EQ(totals().hash, simulated.text());
}

}  // namespace covey::test
