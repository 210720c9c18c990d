#include <gmock/gmock.h>
#include "core/edit/explanation.h"
#include "core/playback/forecast.h"
#include "core/playback/playback.h"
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
        Playback playback(scene.resolved, {1}, Replay(), budget);
        playback.runTo(1200);
        EXPECT_LE(playback.checkpoints().bytes(), budget);
        playback.seek(305);
        EXPECT_EQ(playback.world().hash(), run(scene, 305).hash());
        playback.runTo(1200);
        EXPECT_EQ(playback.world().hash(), expected);
    }
}

TEST(Seeking, WhatHasBeenPlayedIsReachedInFewTicksAndASeekCanBeCutShort) {
    Playback playback(sceneOf({{"a", R"("agent": {})"}}).resolved, {1}, Replay(), ampleBytes);
    EXPECT_FALSE(playback.seek(3600, [&] { return playback.world().tick < 100; }));
    EXPECT_TRUE(playback.seek(3600));
    int ticks = 0;
    playback.onTick = [&](const World& /*world*/) { ++ticks; };
    playback.seek(19);
    playback.seek(3001);
    EXPECT_EQ(ticks, 20);
}

TEST(Seeking, AfterAnEditShowsAFreshRunOfTheEditedScene) {
    const LoadedScene scene = keyedFeeding();
    const LoadedScene changed = edited(scene, "birds.agent.mass", "2");
    Playback playback(scene.resolved, {1}, Replay(), ampleBytes);
    playback.runTo(100);
    playback.adopt(changed.resolved);
    playback.runTo(160);
    EXPECT_NE(playback.world().hash(), run(changed, 160).hash());
    playback.seek(170);
    EXPECT_EQ(playback.world().hash(), run(changed, 170).hash());
}

TEST(Seeking, InputPlaysAgainUntilNewInputReplacesIt) {
    Playback playback(sceneOf({{"a", R"("agent": {}, "controller": {})"}}).resolved, {1}, Replay(), ampleBytes);
    playback.runTo(50);
    playback.control({{.move = {1, 0, 0}}, 0, "a"});
    playback.runTo(120);
    const std::string driven = playback.world().hash();
    playback.seek(30);
    playback.runTo(120);
    EXPECT_EQ(playback.world().hash(), driven);
    playback.seek(30);
    playback.control({{.move = {0, 0, 1}}, 0, "a"});
    playback.seek(120);
    EXPECT_TRUE(isNear(membersOf(playback.world())[0].velocity, {0, 0, 5}, 1e-3F));
}

TEST(Forecast, ItsTrailIsExactlyWhatThenHappens) {
    Playback playback(keyedFeeding().resolved);
    playback.runTo(100);
    playback.adopt(edited(keyedFeeding(), "birds.agent.mass", "2").resolved);
    Forecast forecast(playback.world(), playback.replay(), {{"birds"}, 7});
    while (!forecast.isDone()) forecast.step(playback.stepper());
    std::vector<Vec3> flown;
    for (std::int64_t tick = 100; tick <= 280; ++tick) {
        playback.runTo(tick);
        flown.push_back(membersOf(playback.world(), "birds")[7].position);
    }
    EXPECT_THAT(forecast.future().trails, testing::ElementsAre(flown));
}

TEST(Explanation, ThePushesAddUpToTheChangeOfVelocityAndTheCauseIsKnown) {
    const LoadedScene scene = sceneOf(
        {{"a",
          R"("spawner": {"shape": "points", "points": [[0, 0, 0], [1, 0, 0], [0, 2, 0], [9, 0, 0]]}, "agent": {"mass": 4},
        "behavior": {"goals": [{"id": "c", "type": "cohere", "response": "linear"}, {"id": "s", "type": "separate", "radius": 1.5, "response": "linear", "weight": 2}]},
        "stateMachine": {"states": [{"id": "x"}, {"id": "y"}], "transitions": [{"from": "y", "to": "y", "when": [{"type": "fasterThan", "speed": 9}]}, {"from": "x", "to": "y"}]})"}});
    const World start = run(scene, 0);
    Forecast forecast(start, Replay(), {{"a"}, 0});
    Stepper stepper({1});
    forecast.step(stepper);
    const std::vector<Probe::Push> pushes = forecast.future().probe.value_or(Probe{}).pushes;
    ASSERT_EQ(pushes.size(), 2);
    EXPECT_EQ(pushes[0].label, "Cohere");
    EXPECT_TRUE(isNear(pushes[0].added, {0.125F, 0.25F, 0}));
    EXPECT_TRUE(isNear(pushes[1].added, {-0.5F, 0, 0}));
    EXPECT_TRUE(isNear((pushes[0].added + pushes[1].added) / 60.F, membersOf(run(scene, 1))[0].velocity));
    EXPECT_EQ(neighborsOf(start, 0, 0).size(), 2);
    const Cause cause = causeOf(run(scene, 31), 0, 0).value_or(Cause{});
    EXPECT_EQ(cause.transition, 1);
    EXPECT_NEAR(cause.seconds, 0.5, 1e-6);
}

}  // namespace covey::test
