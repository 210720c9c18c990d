#include <gmock/gmock.h>

#include "core/sim/world/world_state.h"
#include "tests/support/audit.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

LoadedScene sample(const std::string& name) { return loadFile("resources/scenes/" + name + ".covey.json"); }

/// For tests that run it many times. A pre-roll is only more ticks.
LoadedScene sampleWithoutPreRoll(const std::string& name) { return edited(sample(name), "settings.preRoll", "0"); }

/// Checks each change of an enemy's state against its distance from the player in the tick before.
void expectReactions(Trial& trial, std::int64_t ticks) {
    while (trial.tick() < ticks) {
        const float toChaser = glm::distance(trial.position("chaser"), trial.position("player"));
        const float toScared = glm::distance(trial.position("scared"), trial.position("player"));
        trial.runTo(trial.tick() + 1);
        ASSERT_EQ(trial.states("chaser"), toChaser < 3 ? "chase" : "wander");
        ASSERT_EQ(trial.states("scared"), toScared < 2 ? "flee" : "wander");
    }
}

/// The player walks to the middle of the yard.
constexpr const char* walkIn = R"({"entity": "player", "move": [0, 0, 1]}, {"tick": 170, "entity": "player"})";

}  // namespace

class Sample : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Every, Sample, testing::ValuesIn(sampleNames()));

TEST_P(Sample, KeepsItsLimitsAndDoesNotJitter) {
    World world = run(sample(GetParam()), 0);
    // Other tests have the other cores.
    Stepper stepper({1});
    Audit audit;
    // A minute of the largest would take as long as all the other tests together.
    const double seconds = world.agentCount() > 5000 ? 15 : 60;
    while (world.time() < seconds) {
        stepper.tick(world);
        audit.check(world);
    }
    EXPECT_GT(audit.moves, 3000);
    EXPECT_EQ(audit.notFinite, 0);
    EXPECT_EQ(audit.outsideSpeeds, 0);
    EXPECT_EQ(audit.tooSharp, 0);
    // A bird that dodges one neighbor and then another may do it once in a while.
    EXPECT_LT(double(audit.zigzags) / double(audit.moves), 1e-3);
    RecordProperty("zigzags", fmt::format("{} of {}", audit.zigzags, audit.moves));
}

TEST_P(Sample, GivesTheSameHashOnAnyThreadsAndSimdLevel) {
    const LoadedScene scene = sampleWithoutPreRoll(GetParam());
    const std::int64_t ticks = run(scene, 0).agentCount() > 5000 ? 30 : 600;
    const std::string expected = run(scene, ticks, {1}).hash();
    for (const SimdLevel level : simdLevels) {
        const int threads = level == bestSimdLevel() ? 8 : 2;
        EXPECT_TRUE(!isSupported(level) || run(scene, ticks, {threads, level}).hash() == expected) << nameOf(level);
    }
}

TEST_P(Sample, GivesTheSameHashAcrossASeek) {
    const LoadedScene scene = sampleWithoutPreRoll(GetParam());
    const std::int64_t ticks = run(scene, 0).agentCount() > 5000 ? 25 : 200;
    Runner runner(scene, {}, {{}, std::size_t{1} << 28U});
    runner.runTo(ticks);
    const std::string expected = runner.world().hash();
    runner.seek(ticks / 2);
    runner.runTo(ticks);
    EXPECT_EQ(runner.world().hash(), expected);
}

TEST(Audit, SeesJitter) {
    World world = run(sceneOf({{"a", R"("agent": {"minSpeed": 5})"}}), 0);
    Stepper stepper;
    Audit audit;
    for (const float side : {1.F, -1.F, 1.F, -1.F}) {
        world.state().flocks[0].now[Members::Velocity].set(0, {side * 0.1F, 0, 5});
        stepper.tick(world);
        audit.check(world);
    }
    EXPECT_EQ(audit.zigzags, 2);
}

TEST(ChaseArena, EnemiesReactWithinTheirDistancesAndGoBackToWandering) {
    Trial trial(sample("chase-arena"),
                std::string(walkIn) + R"(, {"tick": 600, "entity": "player", "move": [0, 0, -1]})");
    expectReactions(trial, 900);
    for (const char* change :
         {"chaser.0 enter chase", "chaser.0 enter wander", "scared.0 enter flee", "scared.0 enter wander"})
        EXPECT_THAT(trial.ticksOf(change), testing::Not(testing::IsEmpty())) << change;
    EXPECT_EQ(trial.states("chaser") + trial.states("scared"), "wanderwander");
}

TEST(ChaseArena, ATouchIsReportedAtMostOnceASecond) {
    const std::vector<std::int64_t> touches =
        Trial(sample("chase-arena"), walkIn).runTo(1800).ticksOf("player.0 touch self");
    EXPECT_GT(touches.size(), 5);
    for (std::size_t i = 1; i < touches.size(); ++i) EXPECT_GE(touches[i] - touches[i - 1], 60);
}

TEST(ChaseArena, AnAttackedEnemyDiesOnceAndStaysDead) {
    std::string controls = walkIn;
    for (int tick = 200; tick < 1500; tick += 45)
        controls +=
            filled(R"(, {"tick": %1, "entity": "player", "buttons": ["attack"]}, {"tick": %2, "entity": "player"})",
                   tick, tick + 5);
    Trial trial(sample("chase-arena"), controls);
    trial.runTo(1800);
    ASSERT_EQ(trial.ticksOf("chaser.0 enter thrown").size(), 1);
    EXPECT_THAT(trial.ticksOf("chaser.0 despawn"),
                testing::ElementsAre(trial.ticksOf("chaser.0 enter thrown")[0] + 24));
    EXPECT_THAT(trial.members("chaser"), testing::IsEmpty());
}

TEST(ChaserPreset, SeveralAfterOnePlayerDoNotMergeIntoOne) {
    Trial trial(edited(loadFile("resources/presets/chaser.covey.json"), "chaser.spawner",
                       R"({"count": 2, "size": [4, 0, 4]})"));
    trial.runTo(120).runTo(600, [&] {
        const std::vector<MemberState> pair = trial.members("chaser");
        ASSERT_GT(glm::distance(pair[0].position, pair[1].position), 0.9F) << trial.tick();
    });
}

TEST(Guards, SeeChaseSearchAndReturn) {
    Trial trial(sample("guards"),
                R"({"entity": "intruder", "move": [-1, 0, 0]}, {"tick": 88, "entity": "intruder", "move": [0, 0, -1]},
        {"tick": 170, "entity": "intruder"})");
    trial.runTo(5400);
    for (const char* step :
         {"enter suspect", "enter chase", "enter caught", "enter search", "enter return", "enter patrol"})
        EXPECT_THAT(trial.ticksOf(step), testing::Not(testing::IsEmpty())) << step;
}

TEST(Plaza, PigeonsLandScatterAndLandAgain) {
    Trial trial(sample("plaza"));
    trial.runTo(1200, [&] {
        if (trial.tick() % 100 == 0) {
            EXPECT_LT(deepestOverlap(trial.world()), 0.05F);
        }
    });
    EXPECT_GT(trial.ticksOf("enter scatter").size(), 10);
    EXPECT_GT(trial.ticksOf("enter sit").size(), 120);
}

TEST(Feeding, BirdsEatTheFoodAndItGrowsBack) {
    Trial trial(sample("feeding"));
    trial.runTo(1800);
    EXPECT_GT(trial.ticksOf("despawn").size(), 30);
    EXPECT_GT(trial.ticksOf(" spawn").size(), 55);
}

}  // namespace covey::test
