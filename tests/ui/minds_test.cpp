#include <gmock/gmock.h>
#include <QQuickItem>
#include <QQuickWindow>

#include "app/editor/states/state_graph.h"
#include "tests/support/trial.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {
namespace {

/// A watcher who grows hungry, and a fox behind a bench.
class WatchingAMind : public EditorWindow {
protected:
    void SetUp() override {
        editor.files()->open(folder.write("a.covey.json", sceneText(R"(
            {"id": "hen", "components": {"agent": {"radius": 1}, "appearance": {"shape": "sphere", "color": "#ffffff"},
                "behavior": {"goals": [{"id": "roam", "type": "wander", "weight": 0}]},
                "rules": {"rules": [{"id": "near", "fact": "fear", "when": [{"type": "distance", "target": "fox", "from": 10, "to": 2}]}]},
                "stateMachine": {"counters": [{"id": "hunger", "rate": 0.1}, {"id": "health", "start": 10}],
                    "states": [{"id": "calm"}, {"id": "hurt", "onEnter": [{"type": "addToCounter", "counter": "health", "value": "$eventValue 0..-1"}]}],
                    "transitions": [{"id": "sees", "from": "calm", "to": "hurt", "when": [{"type": "inView", "target": "fox", "distance": 20}]},
                                    {"id": "hit", "from": "calm", "to": "hurt", "when": [{"type": "event", "event": "peck"}]}]}}},
            {"id": "bench", "name": "Bench", "components": {"transform": {"position": [0, 0, 4]}, "obstacle": {"size": [4, 4, 1]}}},
            {"id": "fox", "components": {"transform": {"position": [0, 0, 8]}, "agent": {}}},
            {"id": "eye", "components": {"transform": {"position": [16, 6, 0], "rotation": [-20, 90, 0]}, "camera": {}}})",
                                                                    R"({"duration": 10, "events": ["peck"]})")));
        user.click("outliner hen");
    }

    QVariantMap line(const char* list, int at) { return editor.whyNot()->property(list).toList().at(at).toMap(); }
    void enter(const QString& item, const QString& text) {
        user.click(item);
        user.type(text);
        user.press(Qt::Key_Return);
    }
};

TEST_F(WatchingAMind, WhyNotNamesWhatIsInTheWayAndLeadsToTheTerm) {
    user.click("tab Why not?");
    EXPECT_EQ(line("exits", 1)["detail"], "not in view: blocked by Bench");
    user.click("why rules.rules.near.when.0");
    user.reach("ramp hen.rules.rules.near.when.0");
    EXPECT_EQ(user.find("reading hen.rules.rules.near.when.0")->property("text"), "8.00 m → 0.25");
    user.click("edit hen.rules.rules.near.when.0.not");
    EXPECT_EQ(user.find("reading hen.rules.rules.near.when.0")->property("text"), "8.00 m → 0.75");
}

TEST_F(WatchingAMind, TheWordsOfArrowsNeverCoverEachOther) {
    user.click("tab States");
    const auto areaOf = [&](const char* name) {
        const QQuickItem* words = user.find(name);
        return words ? words->mapRectToScene(words->boundingRect()) : QRectF();
    };
    editor.stateGraph()->moveState("calm", {100, 60});
    editor.stateGraph()->moveState("hurt", {400, 60});
    user.hover(user.reach("state calm"));
    EXPECT_FALSE(areaOf("words 0").isEmpty() || areaOf("words 1").isEmpty());
    EXPECT_FALSE(areaOf("words 0").intersects(areaOf("words 1")));

    // One above the other, the two arrows have no room for both.
    editor.stateGraph()->moveState("hurt", {100, 140});
    user.hover(user.reach("state calm"));
    EXPECT_FALSE(areaOf("words 0").isEmpty());
    EXPECT_TRUE(areaOf("words 1").isEmpty());
    user.hover(user.reach("transition 1"));
    EXPECT_FALSE(areaOf("words 1").isEmpty());
}

TEST_F(WatchingAMind, ANumberColorsTheMembersAndIsPlotted) {
    user.click("tab Why not?");
    const auto blueness = [&] {
        const QColor color = user.window().grabWindow().pixelColor(user.pixelOf({0.5, 0.5, -0.4}));
        return color.blue() - color.red();
    };
    const int plain = blueness();
    user.click("color by hunger");
    EXPECT_TRUE(user.find("color legend"));
    EXPECT_GT(blueness(), plain + 30);
    user.click("plot hunger");
    waitUntil([&] { return user.find("plotted range") && user.find("plotted range")->property("text") == "0 to 1"; },
              "the plot");
    user.click("close plot");
    EXPECT_FALSE(user.find("plot"));
}

TEST_F(WatchingAMind, ASentEventCarriesItsValueAndIsFoundByTheFilter) {
    user.click("tab Events");
    enter("event value", "3");
    user.click("send event");
    user.choose("peck");
    editor.playback()->step(3);
    user.settle();
    enter("event filter", "hen hurt");
    EXPECT_TRUE(user.find("event 0"));
    EXPECT_FALSE(user.find("event 1"));
    user.click("tab Why not?");
    EXPECT_EQ(line("numbers", 1)["detail"].toString().toStdString(), "7");
}

TEST_F(WatchingAMind, AnIdChangesWithItsReferencesAndNamesTheFilesThatStillHaveIt) {
    folder.write("game.c", R"(covey_set_target(world, "fox", place);)");
    user.click("outliner fox");
    user.click("fold fox");
    enter("edit fox.id", "wolf");
    EXPECT_EQ(selected(), "wolf");
    EXPECT_EQ(valueAt("hen.rules.rules.near.when.0.target"), Value("wolf"));
    EXPECT_THAT(editor.prompt()->property("text").toString().toStdString(), testing::HasSubstr("game.c"));
    user.press(Qt::Key_Escape);
    user.press(QKeySequence::Undo);
    EXPECT_EQ(valueAt("hen.rules.rules.near.when.0.target"), Value("fox"));
}

}  // namespace
}  // namespace covey::test
