#include <algorithm>

#include <gmock/gmock.h>
#include <glm/trigonometric.hpp>

#include "core/sim/world/world_state.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

std::string withGoals(std::string_view goals, std::string_view more = R"("agent": {})") {
    return filled(R"(%1, "behavior": {"goals": [%2]})", more, goals);
}

std::string placed(Vec3 at) { return filled(R"("transform": {"position": [%1, %2, %3]})", at.x, at.y, at.z); }

std::string goalOn(std::string_view type, std::string_view more = "") {
    return filled(R"({"id": "%1", "type": "%1", "target": "t"%2})", type, more);
}

float closestPair(const std::vector<MemberState>& members) {
    float least = everywhere;
    for (std::size_t i = 0; i < members.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            least = std::min(least, glm::distance(members[i].position, members[j].position));
    return least;
}

float polarizationOf(const std::vector<MemberState>& members) {
    Vec3 sum(0);
    for (const MemberState& member : members) sum += unitOr(member.velocity, Vec3(0));
    return glm::length(sum) / float(members.size());
}

float spreadOf(const std::vector<MemberState>& members) {
    Vec3 middle(0);
    for (const MemberState& member : members) middle += member.position / float(members.size());
    float sum = 0;
    for (const MemberState& member : members) sum += glm::distance(member.position, middle);
    return sum / float(members.size());
}

/// Agents on a circle swap with those opposite. Returns how close any two came.
float crossCircle(int count, std::string_view plane) {
    std::vector<EntityText> entities;
    for (int i = 0; i < count; ++i) {
        const SinCos turn = sinCosDegrees(360.0 * i / count);
        const Vec3 start = Vec3(turn.cos, 0, turn.sin) * 10.F;
        entities.push_back({filled("t%1", i), placed(-start)});
        entities.push_back(
            {filled("a%1", i),
             withGoals(
                 filled(R"({"id": "g", "type": "arrive", "target": "t%1"}, {"id": "h", "type": "avoidAgents"})", i),
                 placed(start) + filled(R"(, "agent": {"plane": "%1"})", plane))});
    }
    Trial trial(sceneOf(entities));
    const auto everyone = [&] {
        std::vector<MemberState> all(count);
        for (int i = 0; i < count; ++i) all[i] = trial.members(filled("a%1", i))[0];
        return all;
    };
    const std::vector<MemberState> starts = everyone();
    float closest = everywhere;
    trial.runTo(720, [&] { closest = std::min(closest, closestPair(everyone())); });
    for (int i = 0; i < count; ++i) EXPECT_TRUE(isNear(everyone()[i].position, -starts[i].position, 0.01F));
    return closest;
}

}  // namespace

TEST(Goals, ArriveComesToRestWithoutOrbitOrTremble) {
    for (const char* agent : {R"("mass": 1)", R"("mass": 4)", R"("mass": 0.02)", R"("maxTurnRate": 60)",
                              R"("maxAcceleration": 2)", R"("gravity": 4)"}) {
        Trial trial(
            sceneOf({{"t", ""},
                     {"a", withGoals(goalOn("arrive"),
                                     placed({-8, 1, 0}) + filled(R"(, "agent": {"velocity": [0, 0, 5], %1})", agent))}},
                    R"({"ground": false})"));
        float closest = everywhere;
        trial.runTo(1800, [&] {
            const float distance = glm::length(trial.position());
            ASSERT_TRUE(closest > 1 || distance < closest + 1e-3F) << agent;
            closest = std::min(closest, distance);
        });
        EXPECT_LT(glm::length(trial.position()), 1e-3F) << agent;
        EXPECT_LT(glm::length(trial.velocity()), 1e-3F) << agent;
    }
}

TEST(Goals, ArriveKeepsItsDistanceFromAMovingTarget) {
    Trial trial(sceneOf({{"t", placed({0, 0, 9}) + R"(, "agent": {"velocity": [0, 0, 2]})"},
                         {"a", withGoals(goalOn("arrive", R"(, "stopDistance": 3)"))}}));
    trial.runTo(900);
    EXPECT_TRUE(isNear(trial.position("t") - trial.position(), {0, 0, 3}, 0.01F));
}

TEST(Goals, FleeRunsStraightAwayButOnlyWithinItsRange) {
    const auto fleeing = [](float range) {
        return Trial(sceneOf({{"t", placed({-3, -4, 0})},
                              {"a", withGoals(goalOn("flee", filled(R"(, "range": %1)", range)))}}))
            .runTo(120)
            .velocity();
    };
    EXPECT_TRUE(isNear(fleeing(100), {3, 4, 0}, 0.01F));
    EXPECT_EQ(fleeing(4.9F), Vec3(0));
}

TEST(Goals, InterceptTakesTheCollisionCourse) {
    // At 5 m/s, 20 m abeam of one at 3 m/s, they meet after 5 s at (0, 0, 15).
    Trial trial(sceneOf({{"t", R"("agent": {"velocity": [0, 0, 3]})"},
                         {"a", withGoals(goalOn("intercept", R"(, "lookAhead": 9)"),
                                         placed({-20, 0, 0}) + R"(, "agent": {"velocity": [4, 0, 3]})")}}));
    EXPECT_TRUE(isNear(trial.runTo(297).velocity(), {4, 0, 3}, 0.01F));
}

TEST(Goals, EvadeStepsOffTheLineThatFleeWouldBeRunDownOn) {
    const auto closestWith = [](const char* type) {
        Trial trial(sceneOf({{"t", placed({0, 0, -10}) + R"(, "agent": {"velocity": [0, 0, 5]})"},
                             {"a", withGoals(goalOn(type), R"("agent": {"maxSpeed": 2})")}}));
        float closest = everywhere;
        trial.runTo(400, [&] { closest = std::min(closest, glm::distance(trial.position(), trial.position("t"))); });
        return closest;
    };
    EXPECT_LT(closestWith("flee"), 0.1F);
    EXPECT_GT(closestWith("evade"), 2);
}

TEST(Goals, WanderRoamsAtItsSpeedWithinItsTurnRateAndEachItsOwnWay) {
    Trial trial(sceneOf({{"a", withGoals(R"({"id": "g", "type": "wander", "speed": 3, "turnRate": 90})",
                                         R"("spawner": {"count": 2, "size": [0, 0, 0]}, "agent": {"plane": "xz"})")}}));
    Vec3 last = glm::normalize(trial.runTo(120).velocity());
    float sharpest = 0;
    trial.runTo(3600, [&] {
        ASSERT_NEAR(glm::length(trial.velocity()), 3, 0.15);
        const Vec3 heading = glm::normalize(trial.velocity());
        sharpest = std::max(sharpest, glm::degrees(glm::distance(heading, std::exchange(last, heading))) * 60);
    });
    EXPECT_THAT(sharpest, testing::AllOf(testing::Gt(60), testing::Lt(91)));
    EXPECT_GT(closestPair(trial.members()), 3);
}

TEST(Goals, TargetSpeedChangesTheSpeedAlone) {
    Trial trial(sceneOf({{"a", withGoals(R"({"id": "g", "type": "targetSpeed", "speed": 2.5})",
                                         R"("agent": {"velocity": [3, 4, 0]})")}}));
    EXPECT_TRUE(isNear(trial.runTo(180).velocity(), {1.5, 2, 0}, 1e-3F));
}

TEST(Goals, StayOnPathKeepsWanderersWithinTheRadiusOfEachPoint) {
    Trial trial(
        sceneOf({{"p", R"("path": {"radius": 4, "points": [[0, 0, 0, 1], [30, 0, 0]]})"},
                 {"a", withGoals(R"({"id": "g", "type": "wander"}, {"id": "h", "type": "stayOnPath", "path": "p"})",
                                 placed({15, 0, 0}) +
                                     R"(, "spawner": {"count": 20, "size": [30, 0, 0]}, "agent": {"plane": "xz"})")}}));
    float widest = 0;
    trial.runTo(3600, [&] {
        for (const auto& [position, velocity] : trial.members()) {
            ASSERT_LT(std::abs(position.z), 1 + std::clamp(position.x, 0.F, 30.F) / 10);
            widest = std::max(widest, std::abs(position.z));
        }
    });
    EXPECT_GT(widest, 1.8F);
}

TEST(Goals, TwoThatSwapHeadOnAndSixteenAcrossACircleAllArrive) {
    EXPECT_GT(crossCircle(2, "none"), 0.5F);
    EXPECT_GT(crossCircle(2, "xz"), 0.5F);
    EXPECT_GT(crossCircle(16, "xz"), 0.45F);
    EXPECT_GT(crossCircle(16, "none"), 0.45F);
}

TEST(Goals, TwoThatMeetOnAVerticalLinePass) {
    const auto swapper = [](float y, const char* target) {
        return withGoals(
            filled(R"({"id": "g", "type": "arrive", "target": "%1"}, {"id": "h", "type": "avoidAgents"})", target),
            placed({0, y, 0}) + R"(, "agent": {})");
    };
    Trial trial(sceneOf({{"a", swapper(-8, "top")},
                         {"b", swapper(8, "bottom")},
                         {"top", placed({0, 8, 0})},
                         {"bottom", placed({0, -8, 0})}}));
    trial.runTo(720, [&] { ASSERT_GT(glm::distance(trial.position(), trial.position("b")), 0.5F); });
    EXPECT_TRUE(isNear(trial.position(), {0, 8, 0}, 0.01F));
}

TEST(Goals, WithEveryWeightAtOneAFlockFlocksAndGoesRoundWhatIsInItsWay) {
    for (const char* obstacle : {R"("shape": "cylinder", "size": [6, 100, 6])",
                                 R"("shape": "sphere", "size": [12, 12, 12])", R"("size": [1, 100, 16])"}) {
        Trial trial(sceneOf(
            {{"t", placed({80, 0, 0})},
             {"p", filled(R"("obstacle": {%1})", obstacle)},
             {"a", withGoals(goalOn("seek") + R"(, {"id": "s", "type": "separate"}, {"id": "l", "type": "align"},
                                 {"id": "c", "type": "cohere"}, {"id": "o", "type": "avoidObstacles"})",
                             placed({-25, 0, 0}) + R"(, "spawner": {"size": [6, 6, 6]})")}}));
        const std::vector<MemberState> flock = trial.runTo(1080).members();
        EXPECT_THAT(trial.ticksOf("contact"), testing::IsEmpty()) << obstacle;
        EXPECT_TRUE(std::ranges::all_of(flock, [](const MemberState& member) { return member.position.x > 20; }))
            << obstacle;
        EXPECT_GT(polarizationOf(flock), 0.95F) << obstacle;
        EXPECT_GT(closestPair(flock), 0.4F) << obstacle;
    }
}

TEST(Goals, ArriveReachesATargetJustBehindAnObstacle) {
    Trial trial(sceneOf({{"t", placed({2.7F, 0, 0})},
                         {"p", R"("obstacle": {"size": [4, 4, 4]})"},
                         {"a", withGoals(goalOn("arrive") + R"(, {"id": "o", "type": "avoidObstacles"})",
                                         placed({-10, 0, 0}) + R"(, "agent": {"plane": "xz"})")}}));
    EXPECT_TRUE(isNear(trial.runTo(1200).position(), {2.7F, 0, 0}, 0.01F));
}

TEST(Goals, EachTakesTheSameCourseAt30And120TicksASecond) {
    for (const std::string& goal : {goalOn("seek"), goalOn("flee"), goalOn("arrive"), goalOn("intercept"),
                                    goalOn("evade"), std::string(R"({"id": "g", "type": "wander"})"),
                                    std::string(R"({"id": "g", "type": "followPath", "path": "p"})"),
                                    std::string(R"({"id": "g", "type": "stayOnPath", "path": "p"})"),
                                    std::string(R"({"id": "g", "type": "avoidObstacles"})")}) {
        const auto after4Seconds = [&](int rate) {
            return Trial(sceneOf({{"t", placed({-14, 3, 0}) + R"(, "agent": {"velocity": [1, 0, 1]})"},
                                  {"a", withGoals(goal, R"("agent": {"velocity": [0, 0, 4]})")},
                                  {"p", R"("path": {"points": [[0, 0, 0], [0, 0, 6], [30, 0, 6]]})"},
                                  {"o",
                                   placed({-0.5F, 0, 13}) + R"(, "obstacle": {"shape": "sphere", "size": [3, 3, 3]})"}},
                                 filled(R"({"tickRate": %1})", rate)))
                .runTo(std::int64_t{4} * rate)
                .position();
        };
        EXPECT_TRUE(isNear(after4Seconds(30), after4Seconds(120), 0.35F)) << goal;
    }
}

TEST(Goals, AFlockHasTheSameShapeAt30And120TicksASecond) {
    for (const char* neighbors : {"radius", "nearest"}) {
        const auto flockAt = [&](int rate) {
            const std::string goals = filled(
                R"({"id": "s", "type": "separate", "neighbors": "%1"}, {"id": "l", "type": "align", "neighbors": "%1"},
                {"id": "c", "type": "cohere", "neighbors": "%1"})",
                neighbors);
            return Trial(
                       sceneOf(
                           {{"a",
                             withGoals(
                                 goals,
                                 R"("spawner": {"size": [5, 5, 5], "speed": 2}, "agent": {"minSpeed": 2, "velocity": [2, 0, 0]})")}},
                           filled(R"({"tickRate": %1})", rate)))
                .runTo(std::int64_t{8} * rate)
                .members();
        };
        EXPECT_NEAR(polarizationOf(flockAt(30)), polarizationOf(flockAt(120)), 0.02) << neighbors;
        EXPECT_NEAR(spreadOf(flockAt(30)) / spreadOf(flockAt(120)), 1, 0.1) << neighbors;
    }
}

TEST(Goals, HeadingsOf10And350DegreesAlignTo0) {
    const auto bird = [](float z, float sine) {
        return placed({0, z, 0}) + filled(R"(, "agent": {"plane": "xy", "velocity": [0.98480775, %1, 0]},
            "behavior": {"blend": "direction", "goals": [{"id": "g", "type": "align", "neighbors": "all", "among": ["a", "b"]}]})",
                                          sine);
    };
    Trial trial(sceneOf({{"a", bird(0, 0.17364818F)}, {"b", bird(5, -0.17364818F)}}));
    EXPECT_TRUE(isNear(trial.runTo(1).velocity("a"), {1, 0, 0}, 1e-6F));
    EXPECT_TRUE(isNear(trial.velocity("b"), {1, 0, 0}, 1e-6F));
}

TEST(Goals, AHeadingOf45DegreesAtTheRightWallIsAveragedWith135) {
    Trial trial(sceneOf(
        {{"a",
          placed({19, 0, 0}) +
              R"(, "agent": {"plane": "xy", "velocity": [2, 2, 0]}, "behavior": {"blend": "direction"}, "bounds": {})"}}));
    EXPECT_TRUE(isNear(trial.runTo(1).velocity(), {0, std::sqrt(8.F), 0}, 1e-5F));
}

TEST(Goals, GravityAndDragReachTheirTerminalSpeed) {
    Trial falling(sceneOf({{"a", R"("agent": {"gravity": 9.81, "maxSpeed": 100})"}}));
    EXPECT_TRUE(isNear(falling.runTo(120).velocity(), {0, -19.62F, 0}, 1e-3F));
    Trial drifting(sceneOf({{"a", R"("agent": {"gravity": 6, "drag": 2, "velocity": [4, 0, 0]})"}}));
    EXPECT_TRUE(isNear(drifting.runTo(600).velocity(), {0, -3, 0}, 1e-3F));
}

TEST(Goals, MembersVaryInSpeedAndSizeWithinTheirShares) {
    Trial trial(sceneOf(
        {{"a", withGoals(R"({"id": "g", "type": "targetSpeed", "speed": 9})",
                         R"("spawner": {"count": 200}, "agent": {"speedVariation": 0.4, "sizeVariation": 0.5})")}}));
    std::vector<float> speeds;
    std::vector<float> sizes;
    for (const MemberState& member : trial.runTo(120).members()) {
        sizes.push_back(trial.world().state().flocks[0].parameters.sizeOf(speeds.size()));
        speeds.push_back(glm::length(member.velocity));
    }
    EXPECT_NEAR(std::ranges::min(speeds), 3.025, 0.026);
    EXPECT_NEAR(std::ranges::max(speeds), 4.975, 0.026);
    EXPECT_NEAR(std::ranges::min(sizes), 0.52, 0.021);
    EXPECT_NEAR(std::ranges::max(sizes), 1.48, 0.021);
}

}  // namespace covey::test
