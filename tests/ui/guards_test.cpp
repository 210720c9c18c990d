#include <gmock/gmock.h>

#include "app/editor/inspector/typed_text.h"
#include "tests/support/minds.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {
namespace {

/// The second tutorial, step by step, from an empty window and by mouse and keyboard alone.
class Guards : public EditorWindow {
protected:
    /// An item's main field is in the item's own row.
    void open(const QString& path) {
        user.click("edit " + (user.find("edit " + path) ? path : path.section('.', 0, -2)));
    }
    void set(const QString& path, const QString& text) {
        open(path);
        user.type(text);
        user.press(Qt::Key_Return);
    }

    void pick(const QString& path, const QString& option) {
        open(path);
        user.choose(option);
    }
    /// Adds an item to a list, and gives its path.
    QString add(const QString& list, const QString& kind = {}) {
        user.click("add " + list);
        if (!kind.isEmpty()) user.choose(kind);
        const Value items = valueAt(list);
        if (items.items().empty()) throw std::runtime_error("nothing was added to " + list.toStdString());
        const std::string& id = items.items().back()["id"].text();
        return list + '.' + (id.empty() ? QString::number(items.items().size() - 1) : QString::fromStdString(id));
    }
    QString addNamed(const QString& list, const QString& id) {
        set(add(list) + ".id", id);
        return list + '.' + id;
    }
    void addComponent(const QString& key) {
        user.click("add " + selected());
        user.choose(key);
    }
    void name(const QString& text) {
        user.press(Qt::Key_F2);
        user.type(text);
        user.press(Qt::Key_Return);
    }

    void buildTheRooms() {
        user.drag(user.reach("preset Player"), user.pixelOf({10, 0, 0}));
        player = selected();
        user.click("tool Wall");
        user.click("snap");
        for (const float left : {-12.F, -4.F, 4.F})
            user.drag(user.pixelOf({left + 8, 0, -4}), user.pixelOf({left, 0, 4}));
        for (const float x : {-4.F, 4.F}) {
            user.click(user.pixelOf({x, 1, 0}));
            ASSERT_EQ(editor.document()->undoName(), "Cut Doorway");
        }
        user.press(Qt::Key_Escape);
        user.drag(user.reach("preset Door"), user.pixelOf({4, 0, 0}));
        ASSERT_TRUE(isNear(vectorAt(selected() + ".transform.position"), {4, 0, 0}, 0.6F));
    }

    void makeAGuardWhoWalksARound() {
        user.click("tool Path");
        for (const float z : {-2.5F, 2.5F}) user.click(user.pixelOf({0, 0, z}));
        user.press(Qt::Key_Return);
        round = selected();
        for (const char* point : {"0", "1"}) set(round + ".path.points." + point + ".4", "2");

        user.click("tool Agent");
        user.click(user.pixelOf({0, 0, -2.5F}));
        guard = selected();
        machine = guard + ".stateMachine";
        name("Guard");
        set(guard + ".agent.maxSpeed", "1.4");
        walk = add(guard + ".behavior.goals", "followPath");
        pick(walk + ".atEnd", "turnBack");
        look = add(guard + ".behavior.goals", "lookAround");
    }

    void makeItSuspicious() {
        addComponent("rules");
        const QString rule = add(guard + ".rules.rules");
        set(rule + ".fact", "seen");
        pick(add(rule + ".when", "visibility") + ".target", player);

        addComponent("stateMachine");
        const QString suspicion = addNamed(machine + ".counters", "suspicion");
        set(suspicion + ".rate", "$seen -0.2..1");
        set(suspicion + ".min", "0");
        set(suspicion + ".max", "1");
        pick(addNamed(machine + ".memories", "spot") + ".sees", player);
        user.click("fold " + guard + ".appearance Color by value");
        pick(guard + ".appearance.colorBy", "suspicion");
    }

    void giveItStates() {
        const QString go = add(guard + ".behavior.goals", "navigate");
        pick(go + ".target", "@spot");
        set(go + ".stopDistance", "1");
        const QString back = add(guard + ".behavior.goals", "navigate");
        pick(back + ".target", round);
        for (const QString& goal : {walk, look, go, back}) set(goal + ".weight", "0");

        const auto addState = [&](const QString& id, const QStringList& goals) {
            const QString state = addNamed(machine + ".states", id);
            for (const QString& goal : goals) set(state + ".weights." + goal.section('.', -1), "1");
            return state;
        };
        set(addState("patrol", {walk, look}) + ".groups", "calm");
        const QString chase = addState("chase", {go});
        user.click("fold " + chase + " Limits");
        set(chase + ".maxSpeed", "3");
        const QString call = add(chase + ".onEnter", "send");
        set(call + ".event", "alarm");
        pick(call + ".to", "radius");
        set(call + ".radius", "20");
        pick(call + ".about", "@spot");
        pick(add(addState("search", {go}) + ".onEnter", "remember") + ".memory", "spot");
        set(addState("look", {look}) + ".groups", "calm");
        set(addState("return", {back}) + ".groups", "calm");
    }

    void joinThem() {
        const auto join = [&](const QString& from, const QString& to, const QString& kind) {
            const QString transition = add(machine + ".transitions");
            set(transition + ".from", from);
            pick(transition + ".to", to);
            return add(transition + ".when", kind);
        };
        const auto joinOnSuspicion = [&](const QString& from, const QString& to, const QString& is,
                                         const QString& value) {
            const QString condition = join(from, to, "value");
            pick(condition + ".name", "suspicion");
            pick(condition + ".is", is);
            set(condition + ".value", value);
        };
        joinOnSuspicion("*", "chase", "atLeast", "1");
        set(join("#calm", "search", "event") + ".event", "alarm");
        joinOnSuspicion("chase", "search", "below", "0.9");
        set(join("search", "look", "event") + ".event", "arrived");
        set(join("look", "return", "timeInState") + ".seconds", "4");
        set(join("return", "patrol", "event") + ".event", "arrived");
        // This one is taken from the list.
        const QString gaveUp = join("search", "look", "event");
        user.click("list " + gaveUp);
        user.choose("unreachable");
        EXPECT_EQ(valueAt(gaveUp + ".event"), Value("unreachable"));
    }

    void postASecondGuard() {
        user.click("outliner Guard");
        user.click(user.reach("outliner Path"), Qt::LeftButton, Qt::ControlModifier);
        user.press(QKeySequence("Ctrl+D"));
        set(selected() + ".transform.position.0", "-8");
        for (const Entity& entity : scene().entities)
            if (entity.components()["rules"].isObject() && entity.id() != guard.toStdString()) other = entity.id();
    }

    /// The player stands in the middle room until the alarm is raised, and is then far away.
    void expectTheWholeStory(const LoadedScene& saved) {
        const std::string keys = R"({"tracks": [{"field": "transform.position", "keys": [[0, [10, 0.25, 0], "hold"],
            [20, [2.5, 0.25, 3], "hold"], [%1, [10, 0.25, 60]]]}]})";
        const auto trialLeavingAt = [&](double seconds) {
            return Trial(edited(saved, player.toStdString() + ".animation", filled(keys, seconds)));
        };
        const std::string first = guard.toStdString();
        Trial staying = trialLeavingAt(1000);
        int waiting = 0;
        staying.runTo(1199, [&] {
            ASSERT_EQ(staying.states(first) + staying.states(other), "patrolpatrol");
            waiting += glm::length(staying.velocity(first)) < 0.05F ? 1 : 0;
        });
        EXPECT_THAT(waiting, testing::AllOf(testing::Gt(300), testing::Lt(700)));
        int suspicious = 0;
        while (staying.tick() < 2400 && staying.states(first) == "patrol")
            suspicious += valueOf(staying.runTo(staying.tick() + 1), "suspicion", first) > 0 ? 1 : 0;
        EXPECT_GE(suspicious, 60);

        Trial leaving = trialLeavingAt(double(staying.tick() + 10) / 60);
        std::map<std::string, std::vector<std::string>> story;
        leaving.runTo(staying.tick() + 2400, [&] {
            for (const std::string& id : {first, other}) {
                std::vector<std::string>& states = story[id];
                if (!states.empty() && states.back() == leaving.states(id)) continue;
                states.push_back(leaving.states(id));
                if (states.back() != "look") continue;
                EXPECT_LT(glm::distance(leaving.position(id), {2.5, 0.25, 3}), 2) << id;
            }
        });
        EXPECT_THAT(story[first], testing::ElementsAre("patrol", "chase", "search", "look", "return", "patrol"));
        EXPECT_THAT(story[other], testing::ElementsAre("patrol", "search", "look", "return", "patrol"));
        EXPECT_NEAR(leaving.position(first).x, 0, 1);
        EXPECT_NEAR(leaving.position(other).x, -8, 1);
    }

    QString whyNot(const char* list) {
        QStringList lines;
        for (const QVariant& line : editor.whyNot()->property(list).toList())
            lines << line.toMap()["label"].toString() + ": " + line.toMap()["detail"].toString();
        return lines.join('\n');
    }

    QString player;
    QString round;
    QString guard;
    QString machine;
    QString walk;
    QString look;
    std::string other;
};

TEST_F(Guards, AreBuiltAsTheTutorialSays) {
    ASSERT_NO_FATAL_FAILURE(buildTheRooms());
    makeAGuardWhoWalksARound();
    makeItSuspicious();
    giveItStates();
    joinThem();
    postASecondGuard();
    EXPECT_THAT(editor.document()->warnings(), testing::IsEmpty());
    user.press(QKeySequence("Ctrl+S"));
    user.chooseFile(folder.path("guards"));
    waitUntil([&] { return !editor.document()->isModified(); }, "the save");

    expectTheWholeStory(load(folder.read("guards.covey.json")));

    user.click("outliner Guard");
    user.click("tab Why not?");
    EXPECT_THAT(whyNot("rules").toStdString(), testing::HasSubstr("not in view"));
    // The door opens for the player, who walks through it into the guard's sight.
    user.click("axis Z");
    user.click("play");
    user.hold(Qt::Key_A);
    waitUntil([&] { return membersOf(shown(), player.toStdString())[0].position.x < 3; }, "a walk through the door");
    user.letGo(Qt::Key_A);
    waitUntil([&] { return editor.whyNot()->property("title").toString().contains("chase"); }, "the chase");
}

}  // namespace
}  // namespace covey::test
