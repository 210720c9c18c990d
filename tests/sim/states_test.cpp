#include <gmock/gmock.h>

#include "core/geometry/debug_lines.h"
#include "core/present/appearance.h"
#include "core/present/seen_particles.h"
#include "core/sim/compile/compile.h"
#include "core/sim/world/world_state.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Ticks = std::vector<std::int64_t>;

/// Goes from "off" to "on" when these conditions hold, and does these actions then.
std::string machine(std::string_view conditions, std::string_view actions = "") {
    return filled(
        R"("stateMachine": {"counters": [{"id": "n", "start": 3}], "states": [{"id": "off"}, {"id": "on", "onEnter": [%2]}],
        "transitions": [{"from": "off", "to": "on", "when": [%1]}]})",
        conditions, actions);
}

std::string atTick10(std::string_view actions) {
    return machine(R"({"type": "timeInState", "seconds": 0.15})", actions);
}

/// When "a", which leaves the origin along Z at 6 m/s, meets the condition; 0 for never. It is at z = 0.1 (tick - 1).
std::int64_t tickThatMeets(std::string_view condition, std::vector<EntityText> others = {},
                           std::string_view controls = "") {
    others.push_back({"a", R"("agent": {"velocity": [0, 0, 6], "maxSpeed": 6}, )" + machine(condition)});
    const Ticks ticks = Trial(sceneOf(others), controls).runTo(200).ticksOf("a.0 enter on");
    return ticks.empty() ? 0 : ticks.front();
}

EntityText ahead(std::string id, float z, std::string_view more = "", float x = 0) {
    return {std::move(id), filled(R"("transform": {"position": [%3, 0, %1]}%2)", z, more, x)};
}

constexpr const char* row = R"("spawner": {"shape": "points", "points": [[0, 0, 0], [2, 0, 0], [4, 0, 0], [9, 0, 0]]})";

/// The first that the first entity draws.
Instance instanceOf(const Trial& trial, InstanceSet::Source source = InstanceSet::Source::Appearance) {
    return drawListOf(trial.world()).setOf(0, source)->instances.at(0);
}

}  // namespace

TEST(States, OverridesHoldFromTheTickOfEntryUntilTheStateIsLeft) {
    Trial trial(sceneOf(
        {ahead("t", 1000),
         {"a",
          R"("agent": {"maxAcceleration": 600}, "behavior": {"goals": [{"id": "go", "type": "seek", "target": "t", "weight": 0}]},
        "stateMachine": {"states": [{"id": "rest"}, {"id": "run", "weights": {"go": 30}, "maxSpeed": 8}], "transitions": [
            {"from": "rest", "to": "run", "when": [{"type": "slowerThan"}]}, {"from": "*", "to": "rest", "when": [{"type": "timeInState"}]}]})"}}));
    EXPECT_EQ(trial.states(), "rest");
    EXPECT_EQ(trial.runTo(1).states(), "run");
    EXPECT_GT(trial.velocity().z, 1);
    EXPECT_NEAR(trial.runTo(60).velocity().z, 8, 1e-3);
    EXPECT_EQ(trial.runTo(61).states(), "rest");
    EXPECT_NEAR(trial.velocity().z, 5, 1e-5);
    EXPECT_THAT(trial.runTo(200).ticksOf("enter"), ElementsAre(1, 61));
}

TEST(States, AnAlwaysTrueCycleTakesOneStepATickAndTheFirstTransitionWins) {
    Trial trial(sceneOf({{"a", R"("agent": {}, "stateMachine": {"states": [{"id": "x"}, {"id": "y"}, {"id": "z"}],
        "transitions": [{"from": "x", "to": "y"}, {"from": "x", "to": "z"}, {"from": "y", "to": "x"}]})"}}));
    EXPECT_THAT(trial.runTo(5).ticksOf("enter y"), ElementsAre(1, 3, 5));
    EXPECT_THAT(trial.ticksOf("enter z"), IsEmpty());
}

TEST(Conditions, DistancesAreStrictAndInfiniteWithNobodyLeft) {
    EXPECT_EQ(tickThatMeets(R"({"type": "closerThan", "target": "t", "distance": 3})", {ahead("t", 3)}), 2);
    EXPECT_EQ(tickThatMeets(R"({"type": "fartherThan", "target": "t", "distance": 3})", {ahead("t", -3)}), 2);
    EXPECT_EQ(tickThatMeets(R"({"type": "closerThan", "target": "t", "distance": 3.05, "not": true})", {ahead("t", 0)}),
              32);
    EXPECT_EQ(tickThatMeets(R"({"type": "closerThan", "target": "a", "distance": 1e9})"), 0);
    EXPECT_EQ(tickThatMeets(R"({"type": "fartherThan", "target": "a", "distance": 1e9})"), 1);
}

TEST(Conditions, InViewNeedsTheConeTheDistanceAndNoWall) {
    const char* sees = R"({"type": "inView", "target": "t", "distance": 5, "viewAngle": 90})";
    EXPECT_EQ(tickThatMeets(sees, {ahead("t", 8.05F)}), 32);
    EXPECT_EQ(tickThatMeets(sees, {ahead("t", 2, "", 2.1F)}), 0);
    EXPECT_EQ(tickThatMeets(sees, {ahead("t", 4), ahead("wall", 2, R"(, "obstacle": {})")}), 0);
}

TEST(Conditions, SpeedsVolumesAndTouches) {
    EXPECT_EQ(tickThatMeets(R"({"type": "fasterThan", "speed": 5.9})"), 1);
    EXPECT_EQ(tickThatMeets(R"({"type": "fasterThan", "speed": 6}, {"type": "slowerThan", "speed": 7})"), 0);
    const EntityText zone = ahead("zone", 5, R"(, "volume": {"shape": "sphere", "size": [1, 1, 3.9]})");
    EXPECT_EQ(tickThatMeets(R"({"type": "inside", "volume": "zone"})", {zone}), 32);
    EXPECT_EQ(tickThatMeets(R"({"type": "inside", "volume": "zone", "target": "t"})", {zone, ahead("t", 6.9F)}), 1);
    EXPECT_EQ(tickThatMeets(R"({"type": "inside", "volume": "zone", "target": "t"})", {zone, ahead("t", 5, "", 0.6F)}),
              0);
    const EntityText wall = ahead("wall", 3.8F, R"(, "obstacle": {})");
    EXPECT_EQ(tickThatMeets(R"({"type": "touching"})", {wall}), 32);
    EXPECT_EQ(tickThatMeets(R"({"type": "touching", "target": "t"})", {wall, ahead("t", 50, R"(, "obstacle": {})")}),
              0);
    EXPECT_EQ(
        tickThatMeets(R"({"type": "touching", "target": "t"})", {ahead("t", 4.3F, R"(, "agent": {"radius": 1})")}), 32);
}

TEST(Conditions, TheTargetsStateIsThatOfTheTickBefore) {
    EXPECT_EQ(tickThatMeets(R"({"type": "targetState", "target": "t", "state": "on"})",
                            {{"t", R"("agent": {}, )" + atTick10("")}}),
              11);
}

TEST(Conditions, CountersCompare) {
    for (const auto& [comparison, expected] :
         {std::pair{"below", "001"}, {"atMost", "011"}, {"equal", "010"}, {"atLeast", "110"}, {"above", "100"}}) {
        std::string found;
        for (const int value : {2, 3, 4})
            found += std::to_string(tickThatMeets(
                filled(R"({"type": "counter", "counter": "n", "is": "%1", "value": %2})", comparison, value)));
        EXPECT_EQ(found, expected) << comparison;
    }
}

TEST(Conditions, AChanceIsPerSecondAtAnyTickRate) {
    for (const int rate : {30, 120}) {
        Trial trial(
            sceneOf({{"a", R"("spawner": {"count": 4000}, )" + machine(R"({"type": "chance", "perSecond": 0.5})")}},
                    filled(R"({"tickRate": %1})", rate)));
        EXPECT_NEAR(double(trial.runTo(rate).ticksOf("enter on").size()) / 4000, 1 - std::exp(-0.5), 0.025) << rate;
    }
}

TEST(Conditions, APressCountsOnceEvenIfItIsOverWithinATick) {
    const EntityText driver{"p", R"("agent": {}, "controller": {"buttons": [{"id": "fire"}]})"};
    const char* tap = R"({"tick": 7, "entity": "p", "buttons": ["fire"]}, {"tick": 7, "entity": "p"})";
    const char* hold = R"({"tick": 7, "entity": "p", "buttons": ["fire"]})";
    const std::string later = R"(, {"type": "timeInState", "seconds": 0.5})";
    EXPECT_EQ(tickThatMeets(R"({"type": "input", "button": "fire"})", {driver}, tap), 8);
    EXPECT_EQ(tickThatMeets(R"({"type": "input", "button": "fire"})" + later, {driver}, hold), 0);
    EXPECT_EQ(tickThatMeets(R"({"type": "input", "button": "fire", "is": "held"})" + later, {driver}, hold), 31);
}

TEST(Actions, AnEventArrivesInTheNextTickAtThoseItIsSentTo) {
    const auto hearing = [](std::string_view to) {
        Trial trial(sceneOf(
            {{"a", std::string(row) + ", " + machine(R"({"type": "event", "event": "boo"})")},
             ahead("s", 0,
                   R"(, "agent": {}, )" + machine(R"({"type": "closerThan", "target": "a"})",
                                                  filled(R"({"type": "send", "event": "boo", "to": "%1"})", to)),
                   2.5F)}));
        EXPECT_EQ(trial.runTo(1).states(), "off off off off");
        EXPECT_THAT(trial.ticksOf("s.0 boo"), ElementsAre(1));
        return trial.runTo(2).states();
    };
    EXPECT_EQ(hearing("self"), "off off off off");
    EXPECT_EQ(hearing("other"), "off on off off");
    EXPECT_EQ(hearing("radius"), "on on on off");
    EXPECT_EQ(hearing("everyone"), "on on on on");
}

TEST(Actions, ThreeHitsKillTheEnemyThatWasHitAndNoOther) {
    std::string presses;
    for (const int tick : {10, 20, 30, 40})
        presses += filled(R"(%2{"tick": %1, "entity": "p", "buttons": ["hit"]}, {"tick": %1, "entity": "p"})", tick,
                          tick > 10 ? "," : "");
    Trial trial(
        sceneOf({{"a", std::string(row) +
                           R"(, "stateMachine": {"counters": [{"id": "health", "start": 3}], "states": [{"id": "well"},
            {"id": "hurt", "onEnter": [{"type": "addToCounter", "counter": "health", "value": -1}]}, {"id": "dead", "onEnter": [{"type": "despawn"}]}],
            "transitions": [{"to": "dead", "when": [{"type": "counter", "counter": "health"}]}, {"from": "hurt", "to": "well"},
                            {"to": "hurt", "when": [{"type": "event", "event": "hit"}]}]})"},
                 ahead("p", 0, R"(, "agent": {}, "controller": {"buttons": [{"id": "hit"}]}, "stateMachine": {
            "states": [{"id": "ready", "onExit": [{"type": "send", "event": "hit", "to": "other"}]}],
            "transitions": [{"from": "ready", "to": "ready", "when": [{"type": "input", "button": "hit"}, {"type": "closerThan", "target": "a"}]}]})",
                       2.5F)}),
        presses);
    EXPECT_EQ(trial.runTo(32).members().size(), 4);
    EXPECT_THAT(trial.runTo(99).ticksOf("a.1 enter hurt"), ElementsAre(12, 22, 32));
    EXPECT_THAT(trial.ticksOf("despawn"), ElementsAre(33));
    EXPECT_THAT(trial.ticksOf("a.2 enter hurt"), ElementsAre(42));
    EXPECT_EQ(trial.members().at(1).position.x, 4);
}

TEST(Actions, APushThrowsItTheDistanceInTheTimeWhileItSpins) {
    Trial trial(sceneOf(
        {ahead("t", -1),
         {"a", R"("agent": {"maxSpeed": 1}, )" +
                   atTick10(R"({"type": "push", "target": "t", "distance": 1.5, "seconds": 0.4, "spin": 225})")}}));
    EXPECT_TRUE(isNear(trial.runTo(21).position(), {0, 0, 0.75F}));
    EXPECT_TRUE(isNear(trial.runTo(99).position(), {0, 0, 1.5F}));
    EXPECT_TRUE(isNear(poseOf(trial.world()).z, {1, 0, 0}));
}

TEST(Actions, ADeathBurstOutlivesItsMemberButLocalParticlesDoNot) {
    for (const auto& [space, left] : {std::pair{"world", 30}, {"local", 0}}) {
        Trial trial(sceneOf(
            {{"a", R"("agent": {"velocity": [3, 0, 0]}, )" +
                       atTick10(R"({"type": "burst", "emitter": "boom", "count": 30}, {"type": "despawn"})")},
             {"boom", filled(R"("emitter": {"rate": 0, "speed": 0, "space": "%1"})", space), R"("parent": "a")"}}));
        EXPECT_EQ(trial.runTo(20).world().agentCount(), 0);
        const std::vector<SeenParticle> particles = seenOf(trial.world());
        EXPECT_EQ(particles.size(), left);
        for (const SeenParticle& particle : particles) EXPECT_TRUE(isNear(particle.position, {0.5F, 0, 0}));
    }
}

TEST(Actions, SwitchesStopEachComponent) {
    const auto switchingOff = [](std::string_view component) {
        return sceneOf(
            {{"a",
              R"("agent": {}, "behavior": {"goals": [{"id": "g", "type": "targetSpeed"}]}, "controller": {"mode": "pointer"}, "emitter": {}, "obstacle": {}, "light": {}, )" +
                  atTick10(filled(R"({"type": "switch", "component": "%1", "on": false})", component))}});
    };
    EXPECT_EQ(particlesOf(Trial(switchingOff("emitter")).runTo(20).world()).born, 9);
    EXPECT_EQ(particlesOf(Trial(switchingOff("behavior")).runTo(20).world()).born, 20);
    const char* lure = R"({"entity": "a", "pointer": [-50, 0, 0]})";
    EXPECT_NEAR(Trial(switchingOff("behavior"), lure).runTo(200).velocity().x, -5, 0.01);
    EXPECT_NEAR(glm::length(Trial(switchingOff("controller"), lure).runTo(200).velocity()), 2, 0.01);
    Trial solid(switchingOff("obstacle"));
    EXPECT_TRUE(instanceOf(solid.runTo(9), InstanceSet::Source::Obstacle).isVisible);
    EXPECT_FALSE(instanceOf(solid.runTo(10), InstanceSet::Source::Obstacle).isVisible);
    EXPECT_TRUE(Frame(solid.world()).isOn(0, Switchable::Light));
    EXPECT_FALSE(instanceOf(Trial(switchingOff("appearance")).runTo(10)).isVisible);
}

TEST(Actions, ColorAndBlinkingShowAndEnd) {
    Trial trial(sceneOf(
        {{"a", R"("agent": {}, )" + atTick10(R"({"type": "setColor", "color": "#12fe56"}, {"type": "blink"})")}}));
    const auto color = [&] { return instanceOf(trial).color.text(); };
    EXPECT_EQ(color(), Appearance().color.text());
    Ticks hidden;
    trial.runTo(200, [&] {
        if (!instanceOf(trial).isVisible) hidden.push_back(trial.tick());
    });
    EXPECT_EQ(color(), "#12fe56");
    EXPECT_NEAR(double(hidden.size()), 30, 5);
    EXPECT_LT(hidden.back(), 70);
}

TEST(Actions, ASpawnedTemplateStartsFromTheMemberAndIsATarget) {
    Trial trial(sceneOf(
        {{"a", R"("agent": {"velocity": [6, 0, 0], "maxSpeed": 6}, )" +
                   atTick10(R"({"type": "spawn", "template": "shot"}, {"type": "spawn", "template": "shot"})")},
         {"shot", R"("transform": {"position": [0, 0, 2]}, "agent": {"velocity": [0, 0, 4]})",
          R"("template": true, "tags": ["danger"])"},
         {"b", R"("agent": {}, )" + machine(R"({"type": "closerThan", "target": "#danger", "distance": 9})")}}));
    EXPECT_THAT(trial.runTo(9).members("shot"), IsEmpty());
    EXPECT_EQ(trial.runTo(10).members("shot").size(), 2);
    EXPECT_TRUE(isNear(trial.position("shot"), {3, 0, 0}));
    EXPECT_TRUE(isNear(trial.velocity("shot"), {4, 0, 0}));
    EXPECT_THAT(trial.runTo(20).ticksOf("shot.1 spawn"), ElementsAre(10));
    EXPECT_THAT(trial.ticksOf("b.0 enter on"), ElementsAre(11));
}

TEST(Actions, ATemplateThatSpawnsItselfStopsAtTheLimit) {
    const std::string breeding =
        R"("stateMachine": {"states": [{"id": "s", "onEnter": [{"type": "spawn", "template": "b"}]}]})";
    const World world = run(sceneOf({{"a", R"("agent": {}, )" + breeding},
                                     {"b", R"("spawner": {"count": 1000}, )" + breeding, R"("template": true)"}}),
                            4);
    EXPECT_EQ(world.state().flocks[1].count(), mostSpawned);
}

TEST(Actions, ARespawnedMemberKeepsItsIndexAndStartsAfresh) {
    for (const std::string place : {"start", "random"}) {
        Trial trial(
            sceneOf({{"a", R"("spawner": {"count": 3, "speed": 2}, )" +
                               atTick10(filled(R"({"type": "respawn", "delay": 0.5, "place": "%1"})", place))}}));
        const std::vector<MemberState> start = trial.members();
        EXPECT_THAT(trial.runTo(39).members(), IsEmpty());
        EXPECT_EQ(trial.runTo(40).states(), "off off off");
        EXPECT_EQ(trial.members() == start, place == "start");
        EXPECT_THAT(trial.runTo(85).ticksOf("a.2 spawn"), ElementsAre(40, 80));
    }
}

TEST(States, ASpawnerWithARateBearsItsMembersOverTimeWhereTheyWouldHaveStarted) {
    Trial trial(sceneOf({{"a", R"("spawner": {"count": 4, "rate": 2.5})"}}));
    EXPECT_EQ(trial.members().size(), 1);
    EXPECT_THAT(trial.runTo(200).ticksOf("spawn"), ElementsAre(24, 48, 72));
    EXPECT_EQ(trial.members(), Trial(sceneOf({{"a", R"("spawner": {"count": 4})"}})).members());
}

TEST(States, AnEditKeepsStatesCountersAndEventsOnTheirWay) {
    const std::string sender =
        R"("agent": {}, )" +
        atTick10(R"({"type": "send", "event": "boo", "to": "everyone"}, {"type": "setCounter", "counter": "n"})");
    const EntityText listener{"b", R"("agent": {}, )" + machine(R"({"type": "event", "event": "boo"})")};
    Trial trial(sceneOf({{"a", sender}, listener}));
    trial.runTo(10).runner().edit(sceneOf({{"0", R"("agent": {}, "obstacle": {})"},
                                           listener,
                                           {"a", R"("agent": {}, "stateMachine": {"counters": [{"id": "n", "start": 3}],
        "states": [{"id": "new"}, {"id": "off"}, {"id": "on"}], "transitions": [{"from": "on", "to": "new", "when": [{"type": "counter", "counter": "n", "value": 1}]}]})"}}));
    EXPECT_EQ(trial.states(), "on");
    EXPECT_EQ(trial.runTo(11).states(), "new");
    EXPECT_EQ(trial.states("b"), "on");
}

TEST(Actions, APushUnderTheDirectionBlendGivesItsSpeedBack) {
    Trial trial(sceneOf({{"a", R"("agent": {"velocity": [2, 0, 0]}, "behavior": {"blend": "direction"},
        "stateMachine": {"states": [{"id": "s", "onEnter": [{"type": "push", "distance": 2, "seconds": 0.5}]}]})"}}));
    EXPECT_NEAR(glm::length(trial.runTo(20).velocity()), 4, 1e-4);
    EXPECT_NEAR(glm::length(trial.runTo(40).velocity()), 2, 1e-4);
}

TEST(Actions, OneThatWasSpawnedRespawnsWhereItWasBorn) {
    Trial trial(sceneOf(
        {{"a", R"("transform": {"position": [7, 1, 2]}, "agent": {},
            "stateMachine": {"states": [{"id": "s", "onEnter": [{"type": "spawn", "template": "egg"}]}]})"},
         {"egg",
          R"("agent": {"velocity": [0, 1, 0]}, "stateMachine": {"states": [{"id": "new"}, {"id": "old", "onEnter": [{"type": "respawn"}]}],
            "transitions": [{"from": "new", "to": "old", "when": [{"type": "timeInState"}]}]})",
          R"("template": true)"}}));
    ASSERT_THAT(trial.runTo(62).ticksOf("egg.0 spawn"), testing::ElementsAre(1, 62));
    EXPECT_TRUE(isNear(trial.position("egg"), {7, 1, 2}));
}

}  // namespace covey::test
