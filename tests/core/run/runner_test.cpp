#include <gtest/gtest.h>

#include "core/present/presenter.h"
#include "core/run/clock.h"
#include "core/sim/frame.h"
#include "tests/support/near.h"
#include "tests/support/scenes.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

constexpr std::int64_t endless = 1'000'000;

LoadedScene firstFlock() {
    return edited(loadFile("resources/scenes/first-flock.covey.json"), "settings.preRoll", "0");
}
Vec3 shownPosition(const Runner& runner, const DisplayClock& clock) {
    return Presenter().present(Frame(runner.world(), clock.blend())).placeOfMember(0, 0).origin;
}

}  // namespace

TEST(DisplayClock, GivesTheSameHashAtAnyDisplayRate) {
    const LoadedScene scene = firstFlock();
    const std::string expected = run(scene, 600).hash();
    for (const int hertz : {24, 60, 144}) {
        Runner runner(scene);
        DisplayClock clock;
        for (int frame = 0; frame < 10 * hertz; ++frame) clock.advance(runner, 1.0 / hertz, endless);
        EXPECT_EQ(runner.world().tick(), 600) << hertz;
        EXPECT_EQ(runner.world().hash(), expected) << hertz;
    }
}

TEST(DisplayClock, ShowsSteadyMotionBetweenTicks) {
    Runner runner(load(soloText(R"("agent": {"velocity": [3, 0, 0]})")));
    DisplayClock clock;
    for (int frame = 1; frame <= 100; ++frame) {
        clock.advance(runner, 1.0 / 144, endless);
        ASSERT_TRUE(isNear(shownPosition(runner, clock), {3.F * float(frame) / 144, 0, 0}, 1e-4F));
    }
}

TEST(DisplayClock, DoesNotShowAWrapAsAFlightAcrossTheBox) {
    Runner runner(load(soloText(R"("agent": {"velocity": [5, 0, 0]}, "bounds": {"size": [1, 1, 1], "mode": "wrap"})")));
    DisplayClock clock;
    for (int frame = 0; frame < 200; ++frame) {
        const float before = shownPosition(runner, clock).x;
        clock.advance(runner, 1.0 / 500, endless);
        const float step = std::abs(shownPosition(runner, clock).x - before);
        ASSERT_TRUE(step < 0.02F || step > 0.85F) << step;
    }
}

TEST(DisplayClock, SlowsUnderLoadAndStopsAtTheLastTick) {
    Runner runner(firstFlock());
    DisplayClock clock;
    EXPECT_FALSE(clock.advance(runner, 1, endless, [] { return false; }));
    EXPECT_EQ(runner.world().tick(), 1);
    EXPECT_TRUE(clock.advance(runner, 1, 20));
    EXPECT_EQ(runner.world().tick(), 20);
    EXPECT_EQ(clock.blend(), 1);
}

TEST(Runner, ALiveEditCarriesOnFromThePresentState) {
    const LoadedScene scene = firstFlock();
    Runner runner(scene);
    runner.runTo(100);
    runner.edit(edited(scene, "birds.appearance.color", "\"#00ff00\""));
    runner.runTo(200);
    EXPECT_EQ(runner.world().hash(), run(scene, 200).hash());

    const std::vector<MemberState> before = membersOf(runner.world(), "birds");
    runner.edit(edited(scene, "birds.agent.maxSpeed", "4"));
    EXPECT_EQ(membersOf(runner.world(), "birds"), before);
    runner.runTo(201);
    for (const MemberState& member : membersOf(runner.world(), "birds"))
        ASSERT_LE(glm::length(member.velocity), 4.0001F);
}

TEST(Runner, AnEditOfTheStartRestartsOnlyThatEntity) {
    const LoadedScene scene = load(sceneText(R"(
        {"id": "a", "components": {"spawner": {"speed": 1}, "emitter": {"space": "local"}}}, {"id": "b", "components": {"spawner": {"speed": 1}}})"));
    Runner runner(scene);
    runner.runTo(30);
    const LoadedScene fewer = edited(scene, "a.spawner.count", "5");
    runner.edit(fewer);
    EXPECT_EQ(membersOf(runner.world(), "a"), membersOf(run(fewer, 0), "a"));
    EXPECT_EQ(membersOf(runner.world(), "b"), membersOf(run(scene, 30), "b"));
    EXPECT_EQ(runner.world().particleCount(), 0);

    runner.edit(edited(fewer, "settings.seed", "2"));
    EXPECT_EQ(runner.world().tick(), 0);
}

TEST(Runner, ACameraFollowsAnEntityThatIsMoved) {
    Runner runner(
        sceneOf({{"a", R"("transform": {"position": [1, 0, 0]})"},
                 {"eye", R"("transform": {"position": [1, 2, 9]}, "camera": {"follow": "a", "lag": 0.05})"}}));
    for (int tick = 1; tick <= 120; ++tick) {
        runner.apply(command::MoveEntity{"a", {1 + float(std::min(tick, 60)), 0, 0}});
        runner.runTo(tick);
    }
    EXPECT_TRUE(isNear(Frame(runner.world()).placeOf(1).origin, {61, 2, 9}, 1e-3F));
}

}  // namespace covey::test
