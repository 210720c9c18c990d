#include "core/run/recording.h"
#include "tests/support/minds.h"

namespace covey::test {
namespace {

using testing::ElementsAre;

/// Each hit takes its value from `hp`, and each heal adds its own.
LoadedScene fighter(std::string_view more = "") {
    return sceneOf({{"a", filled(R"("agent": {}, "stateMachine": {"counters": [{"id": "hp", "start": 100}],
        "states": [{"id": "well"}, {"id": "hurt", "onEnter": [{"type": "addToCounter", "counter": "hp", "value": "$eventValue 0..-1"}]},
                   {"id": "healed", "onEnter": [{"type": "addToCounter", "counter": "hp", "value": "$eventValue"}]},
                   {"id": "dead", "onEnter": [{"type": "respawn"}]}],
        "transitions": [%1 {"from": ["*", "hurt"], "to": "hurt", "when": [{"type": "event", "event": "hit"}]},
                        {"from": ["*", "healed"], "to": "healed", "when": [{"type": "event", "event": "heal", "atMost": 50}]}]})",
                                 more)}},
                   R"({"events": ["hit", "heal"]})");
}

void send(Trial& trial, const char* event, double value) {
    ASSERT_FALSE(trial.runner().apply(command::Send{event, "a", 0, std::nullopt, value}));
}

}  // namespace

TEST(Events, ThreeHitsInOneTickCountAsThree) {
    Trial trial(loadFile("tests/scenes/minds/three-hits.covey.json"));
    for (int hit = 0; hit < 3; ++hit) trial.runner().apply(command::Send{"hit", "g"});
    EXPECT_EQ(trial.runTo(5).states("g"), "dead");
    EXPECT_THAT(trial.ticksOf("enter hurt"), ElementsAre(1, 2, 3));
}

TEST(Events, ThoseForOneMemberComeInOrderWithTheirValuesWhateverTheirNames) {
    Trial trial(fighter());
    send(trial, "hit", 1);
    send(trial, "heal", 40);
    send(trial, "hit", 20);
    send(trial, "heal", 60);
    std::vector<double> health;
    trial.runTo(5, [&] { health.push_back(valueOf(trial, "hp")); });
    EXPECT_THAT(health, ElementsAre(99, 79, 119, 119, 119));
}

TEST(Events, WaitForAsLongAsTheyAreActedOnAndNotForTheNextLife) {
    for (const auto& [sent, counted] : {std::pair(90, 90), {1500, 1001}}) {
        Trial flooded(fighter());
        for (int hit = 0; hit < sent; ++hit) send(flooded, "hit", 1);
        EXPECT_EQ(valueOf(flooded.runTo(1600), "hp"), 100 - counted);
    }

    // It acts on none of the first 90, so the last is stale by its turn.
    Trial idle(fighter());
    for (int heal = 0; heal < 90; ++heal) send(idle, "heal", 60);
    send(idle, "heal", 5);
    EXPECT_EQ(valueOf(idle.runTo(200), "hp"), 100);

    Trial killed(fighter(R"({"to": "dead", "when": [{"type": "counter", "counter": "hp"}]},)"));
    for (int hit = 0; hit < 9; ++hit) send(killed, "hit", 50);
    EXPECT_EQ(valueOf(killed.runTo(20), "hp"), 100);
    EXPECT_THAT(killed.ticksOf("a.0 despawn"), testing::SizeIs(1));
}

TEST(Events, ThoseToARadiusMergeIntoTheNearest) {
    Trial trial(fighter());
    trial.runner().apply(command::Broadcast{"hit", {3, 0, 0}, 9, 30});
    trial.runner().apply(command::Broadcast{"hit", {1, 0, 0}, 9, 10});
    EXPECT_EQ(valueOf(trial.runTo(9), "hp"), 90);
}

TEST(Events, AreRecordedAndAGamesAreDeclared) {
    Trial trial(fighter());
    send(trial.runTo(3), "hit", 7);
    trial.runTo(5).runner().apply(command::Broadcast{"heal", Vec3(0), everywhere, 2});
    trial.runTo(6).runner().apply(command::Broadcast{"hit", {0, 0, 9}, 4});
    const Result<CommandLog> log =
        readRecording(writeRecording(trial.runner().recording().log, fighter().scene, {}), fighter(), "");
    ASSERT_TRUE(log) << describe(log.problems());
    Runner replay(fighter(), *log);
    replay.runTo(9);
    EXPECT_THAT(valuesOf(replay.world(), "hp"), ElementsAre(95));
    EXPECT_EQ(replay.world().hash(), trial.runTo(9).world().hash());

    EXPECT_THAT(describe(readRecording(
                             R"({"format": "covey-input", "version": 1, "events": [{"event": "hit", "entity": "z"}]})",
                             fighter(), "")
                             .problems()),
                testing::HasSubstr("events.0.entity"));
    EXPECT_THAT(describe(resolve(fighter().scene).problems()), testing::Not(testing::HasSubstr("nobody sends")));
    EXPECT_THAT(describe(resolve(edited(fighter(), "settings.events", "[]").scene).problems()),
                testing::HasSubstr("nobody sends"));
}

TEST(Transitions, LeaveAListOrAGroupButAGroupNotTheStateThatTheyLeadTo) {
    for (const auto& [from, first, entries] : {std::tuple{R"("#calm")", "a", 1},
                                               {R"("#calm")", "c", 0},
                                               {R"(["c", "a"])", "c", 1},
                                               {R"(["c", "a"])", "b", 0},
                                               {R"(["a", "z"])", "a", 3}}) {
        const std::string others =
            filled(R"({"id": "%1", "groups": ["%2"]})", first, first[0] == 'c' ? "wild" : "calm");
        Trial trial(sceneOf(
            {{"a", filled(R"("agent": {}, "stateMachine": {"states": [%1, {"id": "z", "groups": ["calm"]}, %2, %3],
            "transitions": [{"from": %4, "to": "z"}]})",
                          others, first[0] == 'a' ? R"({"id": "b"})" : R"({"id": "a"})",
                          first[0] == 'c' ? R"({"id": "b"})" : R"({"id": "c"})", from)}}));
        EXPECT_THAT(trial.runTo(3).ticksOf("enter z"), testing::SizeIs(entries)) << from << first;
    }
}

TEST(WithoutAnAgent, AnAlarmSeesCallsAndSwitchesItsParts) {
    Trial trial(sceneOf(
        {{"alarm", R"("emitter": {"rate": "$ringing 0..60", "lifetime": 9}, "obstacle": {}, "stateMachine": {
            "counters": [{"id": "ringing"}], "states": [{"id": "off", "onEnter": [{"type": "switch", "component": "light", "entity": "lamp", "on": false}]},
                {"id": "on", "onEnter": [{"type": "switch", "component": "light", "entity": "lamp"}, {"type": "setCounter", "counter": "ringing"},
                                         {"type": "send", "event": "seen", "to": "other"}]}],
            "transitions": [{"to": "on", "when": [{"type": "inView", "target": "a", "viewAngle": 90}]}]})"},
         {"lamp", R"("light": {})", R"("parent": "alarm")"},
         {"a", at({-5.02, 0, 3}) +
                   R"(, "agent": {"velocity": [2, 0, 0]}, "stateMachine": {"states": [{"id": "free"}, {"id": "caught"}],
            "transitions": [{"to": "caught", "when": [{"type": "event", "event": "seen"}, {"type": "targetState", "target": "alarm", "state": "on"}]}]})"}}));
    EXPECT_EQ(drawListOf(trial.runTo(60).world()).lights.at(0).light.intensity, 0);
    EXPECT_THAT(particlesOf(trial.world()).living(), testing::IsEmpty());
    EXPECT_GT(drawListOf(trial.runTo(121).world()).lights.at(0).light.intensity, 0);
    EXPECT_THAT(particlesOf(trial.world()).living(), testing::SizeIs(60));
    EXPECT_THAT(trial.ticksOf("alarm.0 enter on"), ElementsAre(62));
    EXPECT_THAT(trial.ticksOf("a.0 enter caught"), ElementsAre(63));
    EXPECT_EQ(trial.world().agentCount(), 1);
}

TEST(WithoutAnAgent, ALockedDoorOpensTheWayWhenItIsSwitchedOffOrSlidesAside) {
    for (const char* action : {R"({"type": "switch", "component": "obstacle", "on": false})",
                               R"({"type": "moveTo", "offset": [0, 3, 0]})"}) {
        EntityText door = box("door", {0, 1, 0}, {1.2, 2, 0.1});
        door.components += filled(R"(, "stateMachine": {"states": [{"id": "shut"}, {"id": "open", "onEnter": [%1]}],
            "transitions": [{"to": "open", "when": [{"type": "event", "event": "unlock"}]}]})",
                                  action);
        Trial trial(sceneOf(
            {door,
             box("left", {-50.6, 1, 0}, {100, 2, 0.2}),
             box("right", {50.6, 1, 0}, {100, 2, 0.2}),
             {"goal", at({0, 0, 3})},
             {"a", at({0, 0.25, -3}) +
                       filled(R"(, %1, "behavior": {"goals": [{"id": "g", "type": "navigate", "target": "goal"}]})",
                              person)}}));
        EXPECT_GT(std::abs(trial.runTo(120).position().x), 2);
        EXPECT_FALSE(trial.runner().apply(command::Send{"unlock", "door"}));
        EXPECT_TRUE(isNear(trial.runTo(720).position(), {0, 0.25, 3}, 0.1F)) << action;
    }
}

TEST(WithoutAnAgent, AMoveIsAlongItsOwnAxesAndOutlastsAnEdit) {
    const LoadedScene scene = sceneOf({{"a", R"("transform": {"position": [1, 0, 0], "rotation": [0, 90, 0]},
        "stateMachine": {"states": [{"id": "s", "onEnter": [{"type": "moveTo", "offset": [0, 0, 4], "rotation": [0, 90, 0], "seconds": 1}]}]})"}});
    Trial trial(scene);
    const auto place = [&] { return Frame(trial.world()).placeOf(0); };
    trial.runTo(31);
    EXPECT_TRUE(isNear(place().origin, {3, 0, 0}, 1e-4F));
    trial.runner().edit(edited(scene, "a.light", "{}"));
    EXPECT_TRUE(isNear(place().origin, {3, 0, 0}, 0.11F));
    trial.runTo(90);
    EXPECT_TRUE(isNear(place().origin, {5, 0, 0}, 1e-4F));
    EXPECT_TRUE(isNear(place().z, {0, 0, -1}, 1e-4F));
    trial.runner().restart();
    EXPECT_EQ(place().origin, Vec3(1, 0, 0));
}

}  // namespace covey::test
