#include <gmock/gmock.h>

#include "core/sim/goals/face/face_fields.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {

namespace {

/// It starts at the origin, pointing along +Z.
LoadedScene facing(std::string_view goal, std::string_view agent = "", std::string_view more = "") {
    return sceneOf(
        {{"a", filled(R"("agent": {%2}, "behavior": {"goals": [{"id": "g", "type": "face", "target": "b" %1}]} %3)",
                      goal, agent, more)},
         {"b", R"("transform": {"position": [4, 3, 0]})"}});
}

TEST(Face, TurnsAtItsRateWithoutMovingAndThenHolds) {
    Trial trial(facing(R"(, "turnRate": 90)", R"("plane": "xz")"));
    EXPECT_TRUE(isNear(poseOf(trial.runTo(20).world()).z, {0.5F, 0, std::sqrt(0.75F)}, 1e-4F));
    EXPECT_TRUE(isNear(poseOf(trial.runTo(200).world()).z, {1, 0, 0}));
    EXPECT_EQ(trial.position(), Vec3(0));
    EXPECT_TRUE(isNear(poseOf(run(facing(""), 60)).z, {0.8F, 0.6F, 0}));
}

TEST(Face, LeavesTheMotionAsItIs) {
    const LoadedScene scene = facing("", R"("velocity": [0, 0, 2])");
    EXPECT_EQ(trailOf(scene, 90), trailOf(edited(scene, "a.behavior.goals.g.muted", "true"), 90));
    EXPECT_TRUE(isNear(poseOf(run(scene, 91)).z, glm::normalize(Vec3(4, 3, -3)), 1e-4F));
}

TEST(Face, IgnoresATargetOutOfRangeAndTurnsAwayWithANegativeWeight) {
    EXPECT_EQ(poseOf(run(facing(R"(, "range": 4.9)"), 60)).z, Vec3(0, 0, 1));
    EXPECT_TRUE(isNear(poseOf(run(facing(R"(, "weight": -1)"), 60)).z, {-0.8F, -0.6F, 0}));
}

TEST(Face, TurnsAnAgentThatKeysMove) {
    const World world = run(
        facing(
            "", "",
            R"(, "animation": {"tracks": [{"field": "transform.position", "keys": [[0, [0, 0, 0]], [2, [4, 0, 4]]]}]})"),
        130);
    EXPECT_TRUE(isNear(poseOf(world).origin, {4, 0, 4}));
    EXPECT_TRUE(isNear(poseOf(world).z, {0, 0.6F, -0.8F}));
}

TEST(Face, BringsTheTargetIntoView) {
    Trial trial(facing("", "", R"(, "stateMachine": {"states": [{"id": "blind"}, {"id": "sees"}], "transitions": [
        {"from": "blind", "to": "sees", "when": [{"type": "inView", "target": "b", "distance": 9, "viewAngle": 20}]}]})"));
    EXPECT_EQ(trial.runTo(25).states(), "blind");
    EXPECT_EQ(trial.runTo(30).states(), "sees");
}

}  // namespace

}  // namespace covey::test
