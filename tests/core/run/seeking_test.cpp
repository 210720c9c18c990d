#include <gmock/gmock.h>

#include "core/present/inspection.h"
#include "core/run/forecast.h"
#include "core/sim/debug_view.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

constexpr std::size_t ampleBytes = std::size_t{1} << 28U;

LoadedScene keyedFeeding() {
    return edited(loadFile("resources/scenes/feeding.covey.json"), "birds.animation",
                  R"({"tracks": [{"field": "agent.maxAcceleration", "keys": [[2, 10], [8, 25]]}]})");
}

}  // namespace

TEST(Seeking, PlayingOnAfterAScrubGivesTheSameHashWithinAnyBudget) {
    const LoadedScene scene = keyedFeeding();
    const std::string expected = run(scene, 1200).hash();
    for (const std::size_t budget : {ampleBytes, run(scene, 300).bytes() * 6, std::size_t{0}}) {
        Runner runner(scene, {}, {{1}, budget});
        runner.runTo(1200);
        EXPECT_LE(runner.checkpoints().bytes(), budget);
        runner.seek(305);
        EXPECT_EQ(runner.world().hash(), run(scene, 305).hash());
        runner.runTo(1200);
        EXPECT_EQ(runner.world().hash(), expected);
    }
}

TEST(Seeking, WhatHasBeenPlayedIsReachedInFewTicksAndASeekCanBeCutShort) {
    Runner runner(sceneOf({{"a", R"("agent": {})"}}), {}, {{1}, ampleBytes});
    EXPECT_FALSE(runner.seek(3600, [&] { return runner.world().tick() < 100; }));
    EXPECT_TRUE(runner.seek(3600));
    int ticks = 0;
    runner.onTick = [&](const World& /*world*/) { ++ticks; };
    runner.seek(19);
    runner.seek(3001);
    EXPECT_EQ(ticks, 20);
}

TEST(Seeking, AfterAnEditShowsAFreshRunOfTheEditedScene) {
    const LoadedScene scene = keyedFeeding();
    const LoadedScene changed = edited(scene, "birds.agent.mass", "2");
    Runner runner(scene, {}, {{1}, ampleBytes});
    runner.runTo(100);
    runner.edit(changed);
    runner.runTo(160);
    EXPECT_NE(runner.world().hash(), run(changed, 160).hash());
    runner.seek(170);
    EXPECT_EQ(runner.world().hash(), run(changed, 170).hash());
}

TEST(Seeking, InputPlaysAgainUntilNewInputReplacesIt) {
    Runner runner(sceneOf({{"a", R"("agent": {}, "controller": {})"}}), {}, {{1}, ampleBytes});
    runner.runTo(50);
    runner.queue({"a", {.move = {1, 0, 0}}});
    runner.runTo(120);
    const std::string driven = runner.world().hash();
    runner.seek(30);
    runner.runTo(120);
    EXPECT_EQ(runner.world().hash(), driven);
    runner.seek(30);
    runner.queue({"a", {.move = {0, 0, 1}}});
    runner.seek(120);
    EXPECT_TRUE(isNear(membersOf(runner.world())[0].velocity, {0, 0, 5}, 1e-3F));
}

TEST(Forecast, ItsTrailIsExactlyWhatThenHappens) {
    Runner runner(keyedFeeding());
    runner.runTo(100);
    runner.edit(edited(keyedFeeding(), "birds.agent.mass", "2"));
    Forecast forecast(runner, {{"birds"}, 7});
    while (!forecast.isDone()) forecast.step();
    std::vector<Vec3> flown;
    for (std::int64_t tick = 100; tick <= 280; ++tick) {
        runner.runTo(tick);
        flown.push_back(membersOf(runner.world(), "birds")[7].position);
    }
    EXPECT_THAT(forecast.prediction().trails, testing::ElementsAre(flown));
}

TEST(Explanation, ThePushesAddUpToTheChangeOfVelocityAndTheCauseIsKnown) {
    const LoadedScene scene = sceneOf(
        {{"a",
          R"("spawner": {"shape": "points", "points": [[0, 0, 0], [1, 0, 0], [0, 2, 0], [9, 0, 0]]}, "agent": {"mass": 4},
        "behavior": {"goals": [{"id": "c", "type": "cohere", "response": "linear"}, {"id": "s", "type": "separate", "radius": 1.5, "response": "linear", "weight": 2}]},
        "stateMachine": {"states": [{"id": "x"}, {"id": "y"}], "transitions": [{"from": "y", "to": "y", "when": [{"type": "fasterThan", "speed": 9}]}, {"from": "x", "to": "y"}]})"}});
    const World start = run(scene, 0);
    Forecast forecast(Runner(scene), {{"a"}, 0});
    forecast.step();
    const std::vector<Probe::Push> pushes = forecast.prediction().probe.value_or(Probe{}).pushes;
    ASSERT_EQ(pushes.size(), 2);
    EXPECT_EQ(pushes[0].label, "Cohere");
    EXPECT_TRUE(isNear(pushes[0].added, {0.125F, 0.25F, 0}));
    EXPECT_TRUE(isNear(pushes[1].added, {-0.5F, 0, 0}));
    EXPECT_TRUE(isNear((pushes[0].added + pushes[1].added) / 60.F, membersOf(run(scene, 1))[0].velocity));
    const auto memberIn = [](const World& world) {
        return inspect(Frame(world), {}, {"a", 0, true}).member.value_or(Inspection::Member{});
    };
    EXPECT_EQ(memberIn(start).neighbors, 2);
    const MemberView::StateEntry cause = memberIn(run(scene, 31)).state.value_or(MemberView::StateEntry{});
    EXPECT_EQ(cause.transition, 1);
    EXPECT_NEAR(cause.seconds, 0.5, 1e-6);
}

}  // namespace covey::test
