#include <QQuickItem>
#include <QQuickWindow>

#include "core/schema/records/record_access.h"
#include "tests/support/near.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {

TEST_F(EditorWindow, PlaysPausesStepsAndStops) {
    user.click("sample First flock");
    const std::string start = totals().hash;
    user.click("play");
    waitForTick(5);
    user.click("play");
    const std::int64_t paused = shown().tick;
    user.click("step");
    user.press(Qt::Key_Period);
    EXPECT_EQ(shown().tick, paused + 2);
    EXPECT_EQ(totals().hash, run(loadFile("resources/scenes/first-flock.covey.json"), paused + 2).hash());
    user.click("stop");
    EXPECT_EQ(totals().hash, start);
    EXPECT_FALSE(editor.document()->isModified());
}

TEST_F(EditorWindow, OrbitsPansZoomsAndFrames) {
    user.click("sample First flock");
    const ViewCamera& camera = *editor.playback()->camera();
    const View home = camera.view();
    const QPoint sky = user.reach("playback", 0.1) - QPoint(0, 200);
    user.drag(sky, sky + QPoint(100, 0), Qt::RightButton);
    EXPECT_NEAR(glm::dot(camera.view().eye.x, home.eye.x), std::sqrt(3) / 2, 0.001);
    const View turned = camera.view();
    user.drag(sky, sky + QPoint(100, 0), Qt::RightButton, Qt::ShiftModifier);
    EXPECT_TRUE(isNear(glm::normalize(turned.eye.origin - camera.view().eye.origin), turned.eye.x, 0.001F));
    const double distance = camera.focusDistance();
    user.scroll(sky, 2);
    EXPECT_LT(camera.focusDistance(), distance * 0.9);
    user.click("outliner Birds");
    user.press(Qt::Key_F);
    const Vec3 first = membersOf(shown(), "birds").front().position;
    Aabb flock{first, first};
    for (const MemberState& bird : membersOf(shown(), "birds")) flock = flock.joined({bird.position, bird.position});
    EXPECT_LT((user.pixelOf(flock.center()) - user.reach("playback")).manhattanLength(), 40);
    EXPECT_FALSE(editor.document()->isModified());
}

TEST_F(EditorWindow, SelectsOneAgentOfAFlock) {
    editor.files()->open(folder.write("a.json", soloText(R"("spawner": {"shape": "ring", "count": 8})")));
    user.settle();
    user.click(user.pixelOf(membersOf(shown())[5].position));
    EXPECT_EQ(editor.selection()->get(), (Selection{"a", 5}));
    EXPECT_TRUE(editor.viewport()->debugOverlay()->title() == "Member 5");
    user.click(user.pixelOf({0, 0, 0}));
    EXPECT_EQ(selected(), "");
}

TEST_F(EditorWindow, DragsAnAgentAsOneStepThatEscCancels) {
    user.press(Qt::Key_1);
    user.click(user.pixelOf({0, 6, 0}));
    const QString position = selected() + ".transform.position";
    const Vec3 placed = vectorAt(position);
    user.drag(user.pixelOf(placed), user.pixelOf({8, 6, 5}));
    EXPECT_TRUE(isNear(vectorAt(position), {8, 6, 5}, 0.4F));
    user.drag(user.pixelOf(vectorAt(position)), user.pixelOf({8, 12, 5}), Qt::LeftButton, Qt::ShiftModifier);
    const Vec3 raised = vectorAt(position);
    EXPECT_TRUE(isNear(raised, {8, 12, 5}, 0.4F));

    user.pressAndMove(user.pixelOf(raised), user.pixelOf({0, 12, 0}));
    EXPECT_NE(vectorAt(position), raised);
    user.press(Qt::Key_Escape);
    user.release(user.pixelOf({0, 12, 0}));
    EXPECT_EQ(vectorAt(position), raised);
    user.press(QKeySequence("Ctrl+Z"));
    user.press(QKeySequence("Ctrl+Z"));
    EXPECT_EQ(vectorAt(position), placed);
    user.press(QKeySequence("Ctrl+Shift+Z"));
    EXPECT_NEAR(vectorAt(position).x, 8, 0.4);
}

TEST_F(EditorWindow, DrawsAnOpenPathMovesAPointAndDeletesIt) {
    user.press(Qt::Key_3);
    for (const float x : {-10.F, 0.F, 10.F}) user.click(user.pixelOf({x, 6, 0}));
    user.press(Qt::Key_Backspace);
    user.press(Qt::Key_Return);
    const QString points = selected() + ".path.points";
    ASSERT_EQ(valueAt(points).items().size(), 2);
    user.drag(user.pixelOf(vectorAt(points + ".1")), user.pixelOf({5, 6, 10}));
    EXPECT_TRUE(isNear(vectorAt(points + ".1"), {5, 6, 10}, 0.4F));
    EXPECT_TRUE(isNear(vectorAt(points + ".0"), {-10, 6, 0}, 0.4F));
    user.press(Qt::Key_Delete);
    EXPECT_EQ(valueAt(points).items().size(), 1);
    user.press(Qt::Key_Delete);
    EXPECT_TRUE(scene().entities.empty());
}

TEST_F(EditorWindow, AddsAndRemovesEveryComponentAndGoal) {
    editor.addGroup();
    // Past the start, where an emitter's preview would keep the window drawing.
    user.click("step");
    const QString id = selected();
    const std::string before = writeScene(scene());
    const auto add = [&](const QString& key) {
        user.click("add " + id);
        user.choose(key);
        ASSERT_TRUE(valueAt(id + '.' + key).isObject()) << key.toStdString();
    };
    for (const Field& component : Components::descriptor().fields) {
        const QString key = QString::fromUtf8(component.key);
        if (key == "transform") continue;
        add(key);
        user.click("remove " + id + '.' + key);
    }
    add("behavior");
    for (const TypeDescriptor* goal : Behavior::descriptor().find("goals")->descriptors) {
        user.click("add " + id + ".behavior.goals");
        user.choose(QString::fromUtf8(goal->key));
        const Value goals = valueAt(id + ".behavior.goals");
        ASSERT_EQ(goals.items().size(), 1) << goal->key;
        EXPECT_EQ(goals.items()[0]["type"], Value(goal->key));
        user.click("remove " + id + ".behavior.goals." + QString::fromStdString(goals.items()[0]["id"].text()));
    }
    user.click("remove " + id + ".behavior");
    EXPECT_EQ(writeScene(scene()), before);
}

TEST_F(EditorWindow, EditsEachKindOfValue) {
    user.click("sample First flock");
    user.click("outliner Birds");
    user.click("edit birds.name");
    user.type("<b>Q 1</b>");
    user.press(Qt::Key_Return);
    EXPECT_TRUE(user.find("outliner <b>Q 1</b>"));

    user.click("edit birds.emitter.blend");
    user.click("option alpha");
    EXPECT_EQ(valueAt("birds.emitter.blend"), Value("alpha"));
    user.click("reset birds.emitter.blend");
    EXPECT_EQ(valueAt("birds.emitter.blend"), Value("additive"));

    const QPoint curve = user.reach("edit birds.emitter.sizeOverLife");
    user.drag(curve, curve - QPoint(0, 100));
    EXPECT_EQ(valueAt("birds.emitter.sizeOverLife.1.1"), Value(2));
    user.press(Qt::Key_Delete);
    EXPECT_EQ(valueAt("birds.emitter.sizeOverLife").items().size(), 2);

    user.click(user.reach("edit birds.appearance.color", 0.05));
    user.drag(user.reach("shades"), user.reach("shades", 0) + QPoint(-10, 75));
    EXPECT_EQ(valueAt("birds.appearance.color"), Value("#000000"));
    user.press(Qt::Key_Escape);
    EXPECT_FALSE(user.find("shades"));

    user.click("outliner Route");
    user.click(user.reach("edit route.path.closed", 0.05));
    EXPECT_FALSE(valueAt("route.path.closed").flag());
    user.click("add point");
    EXPECT_EQ(valueAt("route.path.points").items().size(), 5);
}

TEST_F(EditorWindow, SavesWhatIsHalfTypedAndAsksBeforeClosingOnUnsavedWork) {
    user.press(QKeySequence("Ctrl+O"));
    user.chooseFile(folder.write("a.covey.json", soloText(R"("agent": {})")));
    user.click("outliner a");
    user.click("edit a.agent.mass");
    user.type("3");
    user.press(QKeySequence("Ctrl+Q"));
    user.click("answer Cancel");
    EXPECT_TRUE(user.window().isVisible());
    user.press(QKeySequence("Ctrl+Q"));
    user.press(Qt::Key_Return);
    EXPECT_FALSE(user.window().isVisible());
    EXPECT_EQ(*fieldValue(load(folder.read("a.covey.json")).scene, "a.agent.mass"), Value(3));
}

TEST_F(EditorWindow, HandsThePlayerTheSceneAsItIsNow) {
    const QString player =
        folder.write("player", "#!/bin/sh\ncd \"$(dirname \"$0\")\" && cp \"$1\" part && mv part played.json\n");
    ASSERT_TRUE(QFile::setPermissions(player, QFile::ReadOwner | QFile::ExeOwner));
    user.press(Qt::Key_2);
    user.click(user.pixelOf({0, 6, 0}));
    user.click("run in player");
    waitUntil([&] { return folder.names().contains("played.json"); }, "the player");
    EXPECT_EQ(folder.read("played.json"), writeScene(scene()));
}

TEST_F(EditorWindow, TheProgramSavesAScreenshot) {
    const Outcome outcome =
        runProgram("covey-editor", {samplePath("fire-birds"), "--tick", "60", "--screenshot", folder.path("a.png")});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_GT(flameShare(QImage(folder.path("a.png"))), 0.0005);
    EXPECT_EQ(runProgram("covey-editor", {folder.write("bad.json", "{"), "--screenshot", folder.path("b.png")}).status,
              1);
}

}  // namespace covey::test
