// Situations in which other tools' walkers are reported to fail. The scenes are in tests/scenes/walkers.

#include "tests/sim/walkers/sets.h"
#include "tests/support/near.h"

namespace covey::test {
namespace {

LoadedScene reported(const std::string& name) { return loadFile("tests/scenes/walkers/" + name + ".covey.json"); }

TEST(Reported, APairOrTwentyAllGetThroughADoor) {
    Trial pair(reported("pair-at-door"));
    EXPECT_EQ(leftAfter(pair, 12), 0);
    for (int seed = 1; seed <= 12; ++seed) {
        Trial twenty(edited(reported("pair-at-door"), "people.spawner",
                            filled(R"({"count": 20, "size": [8, 0, 8], "seed": %1})", seed)));
        EXPECT_EQ(leftAfter(twenty, 30), 0) << seed;
    }
}

TEST(Reported, OneThatAvoidsObstaclesDoesNotDitherAtADoor) {
    Trial trial(reported("lone-at-door"));
    EXPECT_EQ(leftAfter(trial, 11), 0);
}

TEST(Reported, NobodyFallsOffABridge) {
    for (int seed = 1; seed <= 4; ++seed) {
        Trial trial(edited(reported("bridge"), "settings.seed", filled("%1", seed)));
        const auto expectOnDeck = [&] {
            for (const char* id : {"a", "b"})
                for (const MemberState& member : trial.members(id)) ASSERT_NEAR(member.position.y, 4.25, 1e-3);
        };
        EXPECT_EQ(leftAfter(trial, 90, expectOnDeck), 0) << seed;
        EXPECT_THAT(trial.ticksOf("unreachable"), testing::IsEmpty());
    }
}

TEST(Reported, ARampLeadsBelowHeightZero) {
    Trial trial(reported("basement"));
    EXPECT_TRUE(isNear(trial.runTo(1200).position("down"), {14, -2.75, 0}, 0.05F));
    EXPECT_TRUE(isNear(trial.position("up"), {-6, 0.25, 2}, 0.05F));
    EXPECT_THAT(trial.ticksOf("unreachable"), testing::IsEmpty());
}

TEST(Reported, PlatformsCarryTheirRiders) {
    Trial trial(reported("moving-platform"));
    EXPECT_TRUE(isNear(trial.runTo(360).position("rider"), {0, 6.25, 10}, 0.01F));
    EXPECT_TRUE(isNear(trial.runTo(720).position("sailor"), {10, 1.25, 0}, 0.01F));
    EXPECT_TRUE(isNear(trial.position("rider"), {0, 1.25, 10}, 0.01F));
}

TEST(Reported, ATagMeansTheNearestOnFoot) {
    EXPECT_TRUE(isNear(Trial(reported("nearest-exit")).runTo(600).position("man"), {-9, 0.25, -9}, 0.05F));
}

TEST(Reported, ADoorStaysOpenOnALargeSet) {
    for (const int width : {500, 2000, 5000, 100'000}) {
        Trial trial(edited(reported("large-world-door"), "land.obstacle.size", filled("[%1, 1, %1]", width)));
        EXPECT_EQ(answerOf(trial, 11), "arrived") << width;
    }
}

TEST(Reported, WhenADoorShutsItTakesTheOther) {
    Trial trial(reported("door-shuts"));
    EXPECT_EQ(answerOf(trial, 20), "arrived");
}

TEST(Reported, ItGoesRoundALowBeam) {
    Trial trial(reported("low-beam"));
    const auto expectClear = [&] {
        const Vec3 at = trial.position("man");
        ASSERT_GT(levelDistance(at, glm::clamp(at, {-0.3, 0, -2}, {0.3, 0, 2})), 0.299F);
    };
    EXPECT_EQ(answerOf(trial, 10, expectClear), "arrived");
}

TEST(Reported, ItGoesToWhereATargetThatIsGoneLastWas) {
    Trial trial(reported("target-gone"));
    EXPECT_EQ(answerOf(trial, 10), "arrived");
    EXPECT_LT(levelDistance(trial.runTo(900).position("g"), {0, 0, 8}), 0.5F);
}

TEST(Reported, APathMeansItsNearestPoint) {
    EXPECT_TRUE(isNear(Trial(reported("navigate-to-path")).runTo(600).position("g"), {20, 0.4, 0}, 0.05F));
    Trial aside(edited(reported("navigate-to-path"), "g.transform.position", "[26.3, 0.4, -7]"));
    EXPECT_TRUE(isNear(aside.runTo(600).position("g"), {26.3, 0.4, 0}, 0.02F));
}

TEST(Reported, OneThatWantsNothingStops) {
    Trial trial(reported("wait-coasts"));
    EXPECT_GT(trial.runTo(60).velocity("g").x, 2.9F);
    EXPECT_EQ(trial.runTo(120).velocity("g"), Vec3(0));
}

}  // namespace
}  // namespace covey::test
