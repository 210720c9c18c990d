#include <gmock/gmock.h>
#include <QClipboard>
#include <QGuiApplication>
#include <QQuickItem>

#include "core/base/math/trig.h"
#include "core/scene/resolve/resolve.h"
#include "core/schema/records/record_access.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {

/// Two agents, a route and a block, seen from above and in front.
class Yard : public EditorWindow {
protected:
    void SetUp() override {
        editor.files()->open(folder.write("yard.json", sceneText(R"(
            {"id": "a", "components": {"transform": {"position": [-6, 1, 4]}, "agent": {"mass": 2, "radius": 0.5},
                "behavior": {"goals": [{"id": "g", "type": "seek", "target": "b"}, {"id": "h", "type": "align"}, {"id": "i", "type": "wander"}]}}},
            {"id": "b", "components": {"transform": {"position": [-2, 1, 4]}, "agent": {"radius": 0.5}}},
            {"id": "route", "components": {"path": {"points": [[-8, 0, -4], [0, 0, -4], [0, 0, -12]]}}},
            {"id": "block", "components": {"transform": {"position": [8, 1, 0]}, "obstacle": {"size": [6, 2, 6]}}},
            {"id": "eye", "components": {"transform": {"position": [0, 20, 20], "rotation": [-45, 0, 0]}, "camera": {}}})")));
        user.settle();
    }

    void clickAt(Vec3 point, Qt::KeyboardModifiers modifiers = {}) {
        user.click(user.pixelOf(point), Qt::LeftButton, modifiers);
    }
    void typeInto(const QString& name, const QString& text, double across = 0.5) {
        user.click(user.reach(name, across));
        user.type(text);
        user.press(Qt::Key_Return);
    }
    void chooseFromContextMenu(const QString& label, const QString& command) {
        user.click(user.reach("outliner " + label), Qt::RightButton);
        user.choose(command);
    }
    InspectorRow& rowOf(const std::string& path) {
        for (InspectorRow* row : editor.inspector()->rows())
            if (row->spec().path == path) return *row;
        throw std::runtime_error("there is no row for " + path);
    }
};

TEST_F(Yard, AClickOnWhatTakesNoFocusEntersWhatWasTyped) {
    user.click("outliner a");
    user.click("edit a.agent.mass");
    user.type("7");
    user.click("step back");
    EXPECT_EQ(valueAt("a.agent.mass"), Value(7));
    user.click("edit a.agent.radius");
    user.type("3");
    user.click("preset Chaser");
    EXPECT_EQ(valueAt("a.agent.radius"), Value(3));
    EXPECT_TRUE(user.find("edit " + selected() + ".transform.position"));
}

TEST_F(Yard, TypingInARowThatGoesAwayReachesNoOtherScene) {
    user.click("outliner a");
    user.click("edit a.agent.mass");
    user.type("7");
    ASSERT_FALSE(firstError(editor.document()->open(folder.path("yard.json"))));
    editor.selection()->set({"block"});
    user.settle();
    EXPECT_EQ(valueAt("a.agent.mass"), Value(2));
    EXPECT_TRUE(user.find("edit block.obstacle.size"));
}

TEST_F(Yard, ABoxSelectsSeveralAndTheInspectorEditsThemAll) {
    user.drag(user.pixelOf({-9, 1, 2}), user.pixelOf({0, 1, 7}));
    EXPECT_THAT(editor.selection()->get().ids(), testing::ElementsAre("a", "b"));
    EXPECT_EQ(rowOf("a.agent.mass").shown().toMap()["placeholder"], "Mixed");
    EXPECT_EQ(rowOf("a.agent.radius").shown().toMap()["text"], "0.5");
    EXPECT_FALSE(user.find("fold a.behavior"));
    typeInto("edit a.agent.mass", "3");
    typeInto("edit a.transform.position", "2");
    EXPECT_EQ(valueAt("b.agent.mass"), Value(3));
    EXPECT_EQ(vectorAt("b.transform.position"), Vec3(-2, 2, 4));
    user.drag(user.pixelOf({-2, 2, 4}), user.pixelOf({1, 2, 4}));
    EXPECT_TRUE(isNear(vectorAt("a.transform.position"), {-3, 2, 4}, 0.1F));
    clickAt({1, 2, 4}, Qt::ControlModifier);
    EXPECT_THAT(editor.selection()->get().ids(), testing::ElementsAre("a"));
}

TEST_F(Yard, APathIsSketchedOnSurfacesAndItsPointsAreEdited) {
    user.press(Qt::Key_3);
    user.click("On surfaces");
    std::vector<QPoint> loop;
    for (int degrees = 0; degrees < 360; degrees += 5)
        loop.push_back(user.pixelOf({2 + 6 * sinCosDegrees(degrees).cos, 2, 5 * sinCosDegrees(degrees).sin}));
    user.stroke(loop);
    const auto points = decoded<std::vector<Vec3>>(valueAt(selected() + ".path.points"));
    EXPECT_THAT(points.size(), testing::AllOf(testing::Ge(4), testing::Le(12)));
    EXPECT_TRUE(valueAt(selected() + ".path.closed").flag());
    EXPECT_EQ(points.front().y, 2);
    EXPECT_EQ(points[points.size() / 2].y, 0);

    user.click("outliner route");
    user.drag(user.pixelOf({-4, 0, -4}), user.pixelOf({-4, 0, -8}));
    EXPECT_TRUE(isNear(vectorAt("route.path.points.1"), {-4, 0, -8}, 0.2F));
    const Vec3 point = vectorAt("route.path.points.1");
    user.drag(user.pixelOf(point + Vec3(0, 0, -1)), user.pixelOf(point + Vec3(0, 0, -3)));
    EXPECT_NEAR(valueAt("route.path.points.1.3").number(), 3, 0.2);
    clickAt({0, 0, -12});
    user.press(Qt::Key_Delete);
    chooseFromContextMenu("route", "Reverse Path");
    chooseFromContextMenu("route", "Closed Path");
    EXPECT_EQ(valueAt("route.path.points").items().size(), 3);
    EXPECT_EQ(vectorAt("route.path.points.0"), Vec3(0, 0, -4));
    EXPECT_TRUE(valueAt("route.path.closed").flag());
}

TEST_F(Yard, TheBrushPaintsAndErasesAndLightsAndCamerasArePlaced) {
    user.press(Qt::Key_6);
    user.drag(user.pixelOf({-9, 6, 0}), user.pixelOf({9, 6, 0}));
    const QString points = selected() + ".spawner.points";
    const std::size_t painted = valueAt(points).items().size();
    EXPECT_GT(painted, 20);
    EXPECT_EQ(editor.document()->undoName(), "Paint Agents");
    user.drag(user.pixelOf({2, 6, 0}), user.pixelOf({12, 6, 0}), Qt::LeftButton, Qt::ShiftModifier);
    EXPECT_THAT(valueAt(points).items().size(), testing::AllOf(testing::Gt(5), testing::Lt(painted - 5)));

    user.click("tool Light");
    clickAt({3, 6, 3});
    EXPECT_TRUE(valueAt(selected() + ".light").isObject());
    user.click("tool Camera");
    clickAt({-9, 6, 3});
    chooseFromContextMenu("Camera", "Look Through Camera");
    EXPECT_TRUE(isNear(editor.playback()->camera()->view().eye.origin, {-9, 6, 3}, 0.2F));
}

TEST_F(Yard, TheOutlinerArrangesRenamesSearchesHidesAndLocks) {
    user.drag(user.reach("outliner route"), user.reach("outliner b"));
    EXPECT_EQ(valueAt("b.behavior.goals").items().at(0)["path"], Value("route"));
    user.drag(user.reach("outliner route"), user.pixelOf({-6, 1, 4}));
    EXPECT_EQ(valueAt("a.behavior.goals").items().back()["path"], Value("route"));
    user.drag(user.reach("outliner route"), user.reach("outliner block"));
    EXPECT_EQ(valueAt("route.parent"), Value("block"));
    user.drag(user.reach("outliner eye"), user.reach("outliner a") - QPoint(0, 11));
    EXPECT_EQ(scene().entities.front().id(), "eye");
    user.press(Qt::Key_F2);
    user.type("Lens");
    user.press(Qt::Key_Return);
    EXPECT_EQ(valueAt("eye.name"), Value("Lens"));

    const QImage shown = user.viewPicture();
    user.hover(user.reach("outliner block"));
    user.click("hide block");
    EXPECT_NE(user.viewPicture(), shown);
    user.hover(user.reach("outliner b"));
    user.click("lock b");
    clickAt({-2, 1, 4});
    EXPECT_EQ(selected(), "");
    user.click("search");
    user.type("ROU");
    user.settle();
    EXPECT_TRUE(user.find("outliner route") && user.find("outliner block") && !user.find("outliner a"));
}

TEST_F(Yard, CopiesKeepTheirLinksAndDeletingSaysWhoRefers) {
    clickAt({-6, 1, 4});
    clickAt({-2, 1, 4}, Qt::ShiftModifier);
    user.press(QKeySequence("Ctrl+C"));
    EXPECT_EQ(load(QGuiApplication::clipboard()->text().toStdString()).scene.entities.size(), 2);
    Editor other({});
    other.actions()->paste();
    const Scene& pasted = other.document()->scene();
    ASSERT_EQ(pasted.entities.size(), 2);
    EXPECT_EQ(fieldValue(pasted, pasted.entities[0].id() + ".behavior.goals.g.target")->text(),
              pasted.entities[1].id());

    user.click("outliner a");
    user.press(QKeySequence("Ctrl+D"));
    user.click("outliner b");
    user.press(Qt::Key_Delete);
    EXPECT_THAT(editor.prompt()->text().toStdString(), testing::HasSubstr("a  (Seek: Target)\na 2  (Seek: Target)"));
    user.click("answer Delete");
    EXPECT_FALSE(scene().find("b"));
    user.click("tab Problems");
    user.click("problem a.behavior.goals.g.target");
    EXPECT_EQ(selected(), "a");
}

TEST_F(Yard, InstancesOverrideRevertAndApply) {
    chooseFromContextMenu("a", "Make Template");
    clickAt({2, 6, 8});
    clickAt({5, 6, 8});
    user.press(Qt::Key_Escape);
    const QString mass = selected() + ".agent.mass";
    EXPECT_EQ(totals().agents, 4);
    typeInto("edit " + mass, "5");
    EXPECT_TRUE(user.find("override " + mass));
    user.click("reset " + mass);
    EXPECT_EQ(valueAt(mass), Value(2));
    typeInto("edit " + mass, "6");
    user.click("apply " + mass);
    EXPECT_EQ(valueAt("a.agent.mass"), Value(6));
    EXPECT_FALSE(user.find("override " + mass));
}

TEST_F(Yard, EnemiesStandWhereTheyArePutAndLeadToTheirTemplate) {
    user.drag(user.reach("preset Chaser"), user.pixelOf({-12, 0, -8}));
    const QString first = selected();
    chooseFromContextMenu("Chaser", "Make Template");
    EXPECT_FALSE(user.find("At height"));
    clickAt({-6, 0, -2});
    const QString near = selected();
    clickAt({8, 0, 6});
    const QString far = selected();
    user.press(Qt::Key_Escape);
    EXPECT_EQ(vectorAt(near + ".bounds.center"), vectorAt(first + ".bounds.center"));
    editor.playback()->step(2);
    user.settle();
    EXPECT_TRUE(isNear(membersOf(shown(), first.toStdString())[0].position, {-12, 0.5, -8}, 0.2F));
    EXPECT_TRUE(isNear(membersOf(shown(), far.toStdString())[0].position, {8, 0.5, 6}, 0.2F));

    EXPECT_EQ(user.find("lineage")->property("text"), "Based on Chaser template");
    user.click("relative");
    EXPECT_EQ(user.find("lineage")->property("text"), "Changes reach 3 instances");
    typeInto("edit " + selected() + ".agent.mass", "4");
    EXPECT_EQ(valueAt(far + ".agent.mass"), Value(4));
}

TEST_F(Yard, GoalsOfOneKindAreToldApartAndOnlyTheStatesOwnAreExplained) {
    editor.files()->open(samplePath("guards"));
    user.settle();
    editor.selection()->select("west-guard");
    EXPECT_EQ(rowOf("west-guard.behavior.goals.go").label(), "Go to the spot");
    EXPECT_EQ(rowOf("west-guard.behavior.goals.return").label(), "Back to the round");
    const DebugOverlay& debugOverlay = *editor.viewport()->debugOverlay();
    waitUntil([&] { return !debugOverlay.pushes().empty(); }, "the pushes");
    EXPECT_EQ(debugOverlay.pushes().size(), 2);
    editor.selection()->select("guard");
    rowOf("guard.behavior.goals.go").fold();
    rowOf("guard.behavior.goals.go.name").type("", "");
    EXPECT_EQ(rowOf("guard.behavior.goals.go").label(), "Navigate: go");
}

TEST_F(Yard, GoalsAreReorderedMutedAndAimedWithTheEyedropper) {
    user.click("outliner a");
    const QPoint last = user.reach("grip a.behavior.goals.i");
    user.drag(user.reach("grip a.behavior.goals.g"), last);
    EXPECT_EQ(valueAt("a.behavior.goals").items().back()["id"], Value("g"));
    user.click("mute a.behavior.goals.h");
    EXPECT_TRUE(valueAt("a.behavior.goals.h.muted").flag());
    user.click("fold a.behavior.goals.g");
    user.click("pick a.behavior.goals.g.target");
    clickAt({8, 2, 0});
    EXPECT_EQ(valueAt("a.behavior.goals.g.target"), Value("block"));
    user.click("pick a.behavior.goals.g.target");
    user.click("outliner eye");
    EXPECT_EQ(valueAt("a.behavior.goals.g.target"), Value("eye"));
    EXPECT_EQ(selected(), "a");
}

TEST_F(Yard, ViewsFollowingAndAPresetOfTheUsersOwn) {
    const ViewCamera& camera = *editor.playback()->camera();
    user.click("axis Y");
    EXPECT_TRUE(camera.isOrthographic() && isNear(camera.view().eye.z, worldUp));
    user.press(QKeySequence("Ctrl+4"));
    EXPECT_TRUE(isNear(camera.view().eye.z, {1, 0, 0}));
    user.press(QKeySequence("Ctrl+1"));
    chooseFromContextMenu("a", "Follow");
    editor.playback()->step(40);
    user.settle();
    EXPECT_LT((user.pixelOf(membersOf(shown())[0].position) - user.reach("playback")).manhattanLength(), 3);

    chooseFromContextMenu("block", "Save as Preset");
    user.drag(user.reach("preset block"), user.reach("playback"));
    EXPECT_EQ(valueAt(selected() + ".name"), Value("block 2"));
    EXPECT_EQ(vectorAt(selected() + ".obstacle.size"), Vec3(6, 2, 6));
}

TEST_F(Yard, APresetThatLandsOutOfViewIsFollowedAndNoneBringsAWarning) {
    const ViewCamera& camera = *editor.playback()->camera();
    const View before = camera.view();
    for (const char* preset : {"preset Herd", "preset Fish"}) {
        user.drag(user.reach(preset), user.pixelOf({0, 0, 0}));
        user.settle();
        EXPECT_TRUE(camera.view().isSameAs(before)) << preset;
        EXPECT_EQ(describe(resolve(editor.document()->scene()).problems()), "") << preset;
        user.press(QKeySequence::Undo);
    }
    user.drag(user.reach("preset Starlings"), user.pixelOf({0, 0, 0}));
    user.settle();
    editor.playback()->step(240);
    user.settle();
    const View view = camera.view();
    Vec3 sum(0);
    for (const MemberState& bird : membersOf(shown(), selected().toStdString())) {
        const Vec2 pixel = view.project(bird.position).value_or(Vec2(-1));
        ASSERT_EQ(glm::clamp(pixel, Vec2(0), view.size), pixel);
        sum += bird.position;
    }
    EXPECT_LT((user.pixelOf(sum / 2000.F) - user.reach("playback")).manhattanLength(), 3);
}

TEST_F(Yard, StatesAreJoinedInTheGraphCountedAndExplained) {
    user.click("outliner a");
    user.click("tab States");
    user.click("add state");
    user.click("add state");
    user.drag(user.reach("port state"), user.reach("state state2"));
    user.click("add a.stateMachine.transitions." +
               QString::fromStdString(valueAt("a.stateMachine.transitions.0.id").text()) + ".when");
    user.choose("timeInState");
    EXPECT_EQ(user.find("count state")->property("text"), "1");
    typeInto("time", "1,5");
    EXPECT_EQ(user.find("count state2")->property("text"), "1");
    const DebugOverlay& debugOverlay = *editor.viewport()->debugOverlay();
    EXPECT_THAT(debugOverlay.facts().toStdString(), testing::HasSubstr("From “state”: time in state 1 s"));
    waitUntil([&] { return debugOverlay.pushes().size() == 3; }, "the pushes");
    user.click("tab Events");
    user.click("event 0");
    EXPECT_EQ(shown().tick, 61);
}

TEST_F(Yard, AKeyLandsOnTheFrameThatWasAskedForThoughThePictureIsBehind) {
    editor.selection()->select("block");
    editor.timeline()->setProperty("frameRate", 24);
    // No event is handled between these, so no picture comes.
    editor.timeline()->seekToTyped("120");
    editor.actions()->keyPosition();
    editor.timeline()->seekToTyped("240");
    rowOf("block.transform.position").type("0", "3");
    user.settle();
    editor.playback()->step(30);
    editor.actions()->keyPosition();
    editor.playback()->stop();
    editor.actions()->keyPosition();
    EXPECT_EQ(valueAt("block.animation.tracks.0.keys"),
              json("[[0, [8, 1, 0]], [5, [8, 1, 0]], [10, [3, 1, 0]], [10.5, [3, 1, 0]]]"));

    // At 60 ticks a second, this frame lies between two.
    editor.timeline()->setProperty("frameRate", 25);
    typeInto("time", "1");
    EXPECT_EQ(user.find("time")->property("text"), "1");
}

TEST_F(Yard, HidingLockingAndTheStateBoxesOutlastTheEditorAndLeaveTheFileAlone) {
    editor.document()->apply("Add", withField(scene(), "a.stateMachine", json(R"({"states": [{"id": "calm"}]})")));
    editor.selection()->toggleHidden("block");
    ASSERT_FALSE(editor.document()->save(folder.path("copy.json")));
    const auto files = folder.contents();
    editor.selection()->toggleLocked("b");
    editor.selection()->select("a");
    editor.stateGraph()->moveState("calm", {300, 90});
    EXPECT_FALSE(editor.document()->isModified());
    ASSERT_FALSE(editor.document()->save(folder.path("copy.json")));
    EXPECT_EQ(folder.contents(), files);

    editor.document()->clear();
    EXPECT_THAT(editor.selection()->unpickableIds(), testing::IsEmpty());
    Editor next({});
    next.document()->open(folder.path("copy.json"));
    next.selection()->select("a");
    EXPECT_THAT(next.selection()->hiddenIds(), testing::ElementsAre("block"));
    EXPECT_THAT(next.selection()->unpickableIds(), testing::ElementsAre("block", "b"));
    EXPECT_EQ(next.stateGraph()->property("states").toList().at(0).toMap()["x"], 300);
}

TEST_F(Yard, KeysAreSetInTheInspectorAndMovedOnTheTimeline) {
    user.click("outliner block");
    user.click("key block.transform.position");
    typeInto("time", "6");
    user.drag(user.pixelOf({8, 2, 0}), user.pixelOf({2, 2, 0}));
    EXPECT_EQ(valueAt("block.animation.tracks.0.keys.1.0"), Value(6));
    typeInto("time", "3");
    EXPECT_NEAR(rowOf("block.transform.position").spec().value.items()[0].number(), 5, 0.1);
    user.drag(user.reach("key 0 1"), {user.reach("ruler").x(), user.reach("key 0 1").y()});
    EXPECT_NEAR(valueAt("block.animation.tracks.0.keys.1.0").number(), 15, 0.1);
    user.click(user.reach("key 0 0"), Qt::RightButton);
    user.choose("hold");
    EXPECT_EQ(valueAt("block.animation.tracks.0.keys.0.2"), Value("hold"));
}

TEST_F(Yard, APausedDragAndItsUndoShowTheirScenesAtThePlayhead) {
    editor.playback()->step(130);
    user.settle();
    const std::string before = totals().hash;
    const Vec3 at = membersOf(shown(), "b").at(0).position;
    user.drag(user.pixelOf(at), user.pixelOf(at + Vec3(0, 0, 4)));
    EXPECT_EQ(shown().tick, 130);
    EXPECT_NE(totals().hash, before);
    EXPECT_EQ(totals().hash, run(editor.document()->loaded(), 130).hash());
    user.press(QKeySequence::Undo);
    EXPECT_EQ(totals().hash, before);
}

TEST_F(Yard, TheSkyTakesKeysAndTheTimelineListsThem) {
    user.click("key settings.skyColor");
    typeInto("time", "4");
    editor.inspector()->set(rowOf("settings.skyColor").spec(), Value("#ff0000"));
    user.settle();
    EXPECT_EQ(valueAt("settings.animation.tracks.0.keys.1"), json(R"([4, "#ff0000"])"));
    EXPECT_EQ(shown().parameters.settings().skyColor, decoded<Color>(Value("#ff0000")));
    for (const char* key : {"key 0 1", "key 0 0"}) {
        user.click(user.reach(key), Qt::RightButton);
        user.choose("remove");
    }
    EXPECT_FALSE(scene().settings.find("animation"));
}

TEST_F(Yard, TheTimelineScrubsStepsBackLoopsAndCancels) {
    const LoadedScene saved = load(folder.read("yard.json"));
    user.drag(user.reach("ruler", 0.7), user.reach("ruler", 0.2));
    const std::int64_t scrubbed = shown().tick;
    EXPECT_NEAR(double(scrubbed), 330, 30);
    user.click("step back");
    EXPECT_EQ(totals().hash, run(saved, scrubbed - 1).hash());

    user.click("outliner a");
    waitUntil(
        [&] { return editor.playback()->prediction() && editor.playback()->prediction()->trails[0].size() == 181; },
        "the future");
    const Vec3 foreseen = editor.playback()->prediction()->trails[0].back();
    editor.playback()->step(180);
    user.settle();
    EXPECT_EQ(membersOf(shown())[0].position, foreseen);

    user.drag(user.reach("ruler", 0.1), user.reach("ruler", 0.13), Qt::LeftButton, Qt::ShiftModifier);
    user.click("play");
    waitUntil([&] { return shown().tick < 240; }, "the loop's start");
    user.click("play");
    user.click("time");
    user.type("900000");
    user.hold(Qt::Key_Return);
    EXPECT_EQ(editor.playback()->seekTime(), 900000);
    user.click("cancel seek");
    EXPECT_EQ(editor.playback()->seekTime(), -1);
    EXPECT_LT(editor.playback()->time(), 900000);
}

TEST_F(Yard, RenamingOneEntityEntersTheNameTypedForAnother) {
    user.click("outliner a");
    user.press(Qt::Key_F2);
    user.type("First");
    editor.selection()->select("b");
    user.press(Qt::Key_F2);
    user.type("Second");
    user.press(Qt::Key_Return);
    EXPECT_EQ(valueAt("a.name"), Value("First"));
    EXPECT_EQ(valueAt("b.name"), Value("Second"));
}

TEST_F(Yard, ALongPreRollShowsItsProgressAndCanBeUndone) {
    const std::string start = totals().hash;
    editor.document()->apply("Finer", withField(scene(), "settings.tickRate", Value(10'000)));
    editor.document()->apply("Longer", withField(scene(), "settings.preRoll", Value(600)));
    waitUntil([&] { return !editor.playback()->note().isEmpty(); }, "the pre-roll");
    EXPECT_TRUE(user.find("playback note")->property("text").toString().startsWith("Running the pre-roll"));

    std::int64_t earliestShown = 0;
    const QObject listener;
    QObject::connect(editor.playback(), &PlaybackController::snapshotChanged, &listener,
                     [&] { earliestShown = std::min(earliestShown, shown().tick); });
    user.press(QKeySequence::Undo);
    user.press(QKeySequence::Undo);
    EXPECT_EQ(totals().hash, start);
    EXPECT_EQ(earliestShown, 0);
    EXPECT_EQ(user.find("playback note"), nullptr);
}

}  // namespace covey::test
