#include <gmock/gmock.h>

#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// The lowest that any member gets in five seconds of a dive at what lies far under the ground.
float lowestOf(const std::string& components, std::string_view settings = "{}") {
    Trial trial(sceneOf(
        {{"a", components + R"(, "behavior": {"goals": [{"id": "g", "type": "seek", "target": "pit", "weight": 50}]})"},
         {"pit", R"("transform": {"position": [0, -50, 30]})"}},
        settings));
    float lowest = everywhere;
    trial.runTo(300, [&] {
        for (const MemberState& member : trial.members()) lowest = std::min(lowest, member.position.y);
    });
    return lowest;
}

}  // namespace

TEST(SolidGround, StopsOnlyAFlockWhoseWholeSpawnShapeIsStrictlyAboveIt) {
    // Each reaches 2 m below its origin, and then by its radius of 0.5 m.
    for (const auto& [rotation, spawner] : {std::pair{"[0, 0, 0]", R"("size": [9, 4, 9])"},
                                            {"[0, 0, 90]", R"("size": [4, 9, 9])"},
                                            {"[45, 0, 45]", R"("shape": "sphere", "size": [4, 4, 4])"},
                                            {"[30, 0, 0]", R"("shape": "ring", "size": [8, 50, 8])"},
                                            {"[0, 0, 0]", R"("shape": "points", "points": [[0, 7, 0], [3, -2, 0]])"}}) {
        const auto from = [&](float height) {
            return filled(
                R"("transform": {"position": [0, %1, 0], "rotation": %2}, "spawner": {%3}, "agent": {"radius": 0.5})",
                height, rotation, spawner);
        };
        EXPECT_THAT(lowestOf(from(2.51F)), testing::AllOf(testing::Ge(0.5F), testing::Lt(0.6F))) << spawner;
        EXPECT_LT(lowestOf(from(2.49F)), -5) << spawner;
    }
    const char* touching = R"("transform": {"position": [0, 0.5, 0]}, "agent": {"radius": 0.5})";
    EXPECT_LT(lowestOf(touching), -5);
    EXPECT_LT(lowestOf(R"("transform": {"position": [0, 3, 0]}, "agent": {})", R"({"ground": false})"), -5);
}

TEST(SolidGround, IsAvoidedWithoutAHit) {
    for (const char* more :
         {"", R"(, "flight": {})", R"(, "swimming": {"maxPitch": 80})", R"(, "bounds": {"size": [400, 400, 400]})"})
        for (const char* blend : {"sum", "direction"}) {
            Trial trial(sceneOf(
                {{"a",
                  filled(
                      R"("transform": {"position": [0, 25, 0]}, "agent": {"minSpeed": 6, "maxSpeed": 12, "velocity": [0, 0, 9]} %1,
                "behavior": {"blend": "%2", "goals": [{"id": "g", "type": "seek", "target": "pit", "weight": 5}]})",
                      more, blend)},
                 {"pit", R"("transform": {"position": [0, -900, 600]})"}}));
            trial.runTo(600, [&] { ASSERT_GE(trial.position().y, 0.25F) << more << blend; });
            EXPECT_LT(trial.position().y, 3) << more << blend;
            EXPECT_THAT(trial.ticksOf("contact"), testing::IsEmpty()) << more << blend;
        }
}

TEST(SolidGround, ABallBouncesOnItAndComesToRest) {
    Trial trial(sceneOf(
        {{"a",
          R"("transform": {"position": [0, 5.25, 0]}, "agent": {"maxSpeed": 50, "gravity": 10, "bounce": 0.5})"}}));
    float highest = 0;
    trial.runTo(70).runTo(600, [&] { highest = std::max(highest, trial.position().y); });
    EXPECT_NEAR(highest, 0.25F + 5 * 0.25F, 0.06F);
    EXPECT_TRUE(isNear(trial.position(), {0, 0.25F, 0}));
    EXPECT_NEAR(trial.events().front().impulse, 15, 0.3F);
    EXPECT_LT(trial.ticksOf("contact").size(), 6);
}

TEST(SolidGround, WhatAnActionSpawnsIsStoppedByWhereItIsBorn) {
    const auto dropper = [](int height) {
        return filled(
            R"("transform": {"position": [0, %1, 0]}, "agent": {}, "stateMachine": {"states": [{"id": "s", "onEnter": [{"type": "spawn", "template": "stone"}]}]})",
            height);
    };
    Trial trial(sceneOf(
        {{"a", dropper(3)}, {"b", dropper(0)}, {"stone", R"("agent": {"gravity": 10})", R"("template": true)"}}));
    const std::vector<MemberState> stones = trial.runTo(180).members("stone");
    ASSERT_EQ(stones.size(), 2);
    EXPECT_EQ(stones[0].position.y, 0.25F);
    EXPECT_LT(stones[1].position.y, -5);
}

}  // namespace covey::test
