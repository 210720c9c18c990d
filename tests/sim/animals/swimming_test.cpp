#include <gtest/gtest.h>
#include <glm/trigonometric.hpp>

#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// One fish that cruises along +Z at 1 m/s, and a mark with these components.
LoadedScene fishWith(const std::string& swimming, const std::string& goals = "", const std::string& mark = "") {
    return sceneOf(
        {{"a", filled(R"("agent": {"maxSpeed": 4}, "swimming": {"cruiseSpeed": 1 %1}, "behavior": {"goals": [%2]})",
                      swimming, goals)},
         {"mark", mark}});
}

struct Stroking {
    float slowest = everywhere;
    float fastest = 0;
    int kicks = 0;
    int ticksRising = 0;
};

/// Over ten seconds.
Stroking strokingOf(Trial trial) {
    Stroking seen;
    float last = glm::length(trial.runTo(300).velocity());
    bool wasRising = true;
    trial.runTo(900, [&] {
        const float speed = glm::length(trial.velocity());
        const bool isRising = speed > std::exchange(last, speed);
        seen = {std::min(seen.slowest, speed), std::max(seen.fastest, speed), seen.kicks + int(isRising && !wasRising),
                seen.ticksRising + int(isRising)};
        wasRising = isRising;
    });
    return seen;
}

}  // namespace

TEST(Swimming, ItBurstsAndCoastsAboutItsCruisingSpeed) {
    const Stroking seen = strokingOf(Trial(fishWith(R"(, "kickRate": 3, "coasting": 0.4)")));
    EXPECT_NEAR(seen.kicks, 30, 6.5);
    EXPECT_NEAR(seen.fastest - seen.slowest, 0.4F, 0.08F);
    EXPECT_LT(seen.ticksRising, 600 * 0.36);
    EXPECT_NEAR(Trial(fishWith("")).runTo(1200).position().z, 20, 0.8F);
}

TEST(Swimming, WithNoCoastingItIsSteady) {
    const Stroking seen = strokingOf(Trial(fishWith(R"(, "coasting": 0)")));
    EXPECT_NEAR(seen.slowest, 1, 1e-4F);
    EXPECT_NEAR(seen.fastest, 1, 1e-4F);
}

TEST(Swimming, MembersDoNotKickInStep) {
    Trial trial(edited(fishWith(""), "a.spawner", R"({"count": 200})"));
    trial.runTo(120).runTo(240, [&] {
        float sum = 0;
        for (const MemberState& fish : trial.members()) sum += glm::length(fish.velocity);
        ASSERT_NEAR(sum / 200, 1, 0.05F);
    });
}

TEST(Swimming, ItReachesATargetStraightAboveWithinItsPitch) {
    Trial trial(fishWith(R"(, "maxPitch": 15)", R"({"id": "g", "type": "seek", "target": "mark"})",
                         R"("transform": {"position": [0, 6, 0]})"));
    trial.runTo(1800, [&] { ASSERT_LT(std::abs(glm::normalize(trial.velocity()).y), std::sin(glm::radians(15.1F))); });
    EXPECT_NEAR(trial.position().y, 6, 0.5F);
}

TEST(Swimming, ItArrives) {
    Trial trial(
        fishWith("", R"({"id": "g", "type": "arrive", "target": "mark"})", R"("transform": {"position": [9, 1, -4]})"));
    EXPECT_TRUE(isNear(trial.runTo(1500).position(), {9, 1, -4}, 0.15F));
}

TEST(Evade, WithAFleeAngleItLeavesTheWayStraightAwayByThatAngle) {
    for (const float angle : {0.F, 30.F, 60.F}) {
        // The threat is 45° off its tail, and all but stands still.
        Trial trial(
            sceneOf({{"a", filled(R"("transform": {"position": [1000, 0, 1000]}, "agent": {}, "behavior": {"goals": [
            {"id": "g", "type": "evade", "target": "threat", "fleeAngle": %1}]})",
                                  angle)},
                     {"threat", R"("agent": {"velocity": [0, 0, 0.01]})"}}));
        const Vec3 way = glm::normalize(trial.runTo(120).velocity());
        EXPECT_NEAR(glm::degrees(std::atan2(way.x, way.z)), 45 + angle, 0.5F);
    }
}

}  // namespace covey::test
