#include "core/playback/playback.h"

#include <gtest/gtest.h>

#include "tests/support/near.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

constexpr std::int64_t endless = 1'000'000;

LoadedScene firstFlock() { return loadFile("resources/scenes/first-flock.covey.json"); }
Vec3 shownPosition(const Playback& playback) {
    return Frame(playback.world(), playback.blend()).member(playback.world().flocks[0], 0).origin;
}

}  // namespace

TEST(Playback, GivesTheSameHashAtAnyDisplayRate) {
    const LoadedScene scene = firstFlock();
    const std::string expected = run(scene, 600).hash();
    for (const int hertz : {24, 60, 144}) {
        Playback playback(scene.resolved, {1});
        for (int frame = 0; frame < 10 * hertz; ++frame) playback.advance(1.0 / hertz, endless);
        EXPECT_EQ(playback.world().tick, 600) << hertz;
        EXPECT_EQ(playback.world().hash(), expected) << hertz;
    }
}

TEST(Playback, ShowsSteadyMotionBetweenTicks) {
    Playback playback(load(soloText(R"("agent": {"velocity": [3, 0, 0]})")).resolved);
    for (int frame = 1; frame <= 100; ++frame) {
        playback.advance(1.0 / 144, endless);
        ASSERT_TRUE(isNear(shownPosition(playback), {3.F * float(frame) / 144, 0, 0}, 1e-4F));
    }
}

TEST(Playback, DoesNotShowAWrapAsAFlightAcrossTheBox) {
    Playback playback(
        load(soloText(R"("agent": {"velocity": [5, 0, 0]}, "bounds": {"size": [1, 1, 1], "mode": "wrap"})")).resolved);
    for (int frame = 0; frame < 200; ++frame) {
        const float before = shownPosition(playback).x;
        playback.advance(1.0 / 500, endless);
        const float step = std::abs(shownPosition(playback).x - before);
        ASSERT_TRUE(step < 0.02F || step > 0.85F) << step;
    }
}

TEST(Playback, SlowsUnderLoadAndStopsAtTheLastTick) {
    Playback playback(firstFlock().resolved);
    EXPECT_FALSE(playback.advance(1, endless, [] { return false; }));
    EXPECT_EQ(playback.world().tick, 1);
    EXPECT_TRUE(playback.advance(1, 20));
    EXPECT_EQ(playback.world().tick, 20);
    EXPECT_EQ(playback.blend(), 1);
}

TEST(Playback, ALiveEditCarriesOnFromThePresentState) {
    const LoadedScene scene = firstFlock();
    Playback playback(scene.resolved);
    playback.runTo(100);
    playback.adopt(edited(scene, "birds.appearance.color", "\"#00ff00\"").resolved);
    playback.runTo(200);
    EXPECT_EQ(playback.world().hash(), run(scene, 200).hash());

    const std::vector<MemberState> before = membersOf(playback.world(), "birds");
    playback.adopt(edited(scene, "birds.agent.maxSpeed", "4").resolved);
    EXPECT_EQ(membersOf(playback.world(), "birds"), before);
    playback.runTo(201);
    for (const MemberState& member : membersOf(playback.world(), "birds"))
        ASSERT_LE(glm::length(member.velocity), 4.0001F);
}

TEST(Playback, AnEditOfTheStartRestartsOnlyThatEntity) {
    const LoadedScene scene = load(sceneText(R"(
        {"id": "a", "components": {"spawner": {"speed": 1}, "emitter": {"space": "local"}}}, {"id": "b", "components": {"spawner": {"speed": 1}}})"));
    Playback playback(scene.resolved);
    playback.runTo(30);
    const LoadedScene fewer = edited(scene, "a.spawner.count", "5");
    playback.adopt(fewer.resolved);
    EXPECT_EQ(membersOf(playback.world(), "a"), membersOf(run(fewer, 0), "a"));
    EXPECT_EQ(membersOf(playback.world(), "b"), membersOf(run(scene, 30), "b"));
    EXPECT_EQ(playback.world().particleCount(), 0);

    playback.adopt(edited(fewer, "settings.seed", "2").resolved);
    EXPECT_EQ(playback.world().tick, 0);
}

}  // namespace covey::test
