#include <fmt/format.h>
#include <gtest/gtest.h>
#include <glm/trigonometric.hpp>

#include "tests/support/near.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

LoadedScene tenBirds() { return loadFile("tests/scenes/ten-birds.covey.json"); }

double meanPolarization(const LoadedScene& scene) {
    World world = run(scene, 300);
    Stepper stepper({1});
    double sum = 0;
    for (; world.tick() < 3600; stepper.tick(world)) {
        Vec3 velocity(0);
        float speed = 0;
        for (const MemberState& bird : membersOf(world, "birds")) {
            velocity += bird.velocity;
            speed += glm::length(bird.velocity);
        }
        sum += glm::length(velocity) / speed;
    }
    return sum / 3300;
}

/// "a" at the origin with these goals, at one tick a second, among "b" at (2, 0, 0) and "c" at (0, 4, 0).
Vec3 velocityAfterATick(std::string_view agent, std::string_view behavior) {
    return membersOf(run(load(sceneText(fmt::format(R"(
        {{"id": "a", "components": {{"agent": {}, "behavior": {}}}}},
        {{"id": "b", "tags": ["x"], "components": {{"transform": {{"position": [2, 0, 0]}}, "agent": {{"velocity": [0, 0, 1]}}}}}},
        {{"id": "c", "tags": ["x"], "components": {{"transform": {{"position": [0, 4, 0]}}, "agent": {{"velocity": [0, 0, 3]}}}}}})",
                                                    agent, behavior),
                                        R"({"tickRate": 1})")),
                         1))[0]
        .velocity;
}

std::string linear(std::string_view type, float radius, std::string_view more = "") {
    return fmt::format(R"({{"id": "{0}", "type": "{0}", "radius": {1}, "response": "linear", "among": ["#x"]{2}}})",
                       type, radius, more);
}

std::string goals(std::string_view list, std::string_view blend = "sum") {
    return fmt::format(R"({{"blend": "{}", "goals": [{}]}})", blend, list);
}

float degreesBetween(Vec3 a, Vec3 b) { return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b))); }

}  // namespace

TEST(Motion, TenBirdsGiveTheReferenceValues) {
    for (const LoadedScene& scene : {tenBirds(), loadFile("resources/scenes/fire-birds.covey.json")}) {
        const std::vector<MemberState> first = trailOf(scene, 120, "birds", 0);
        const std::vector<MemberState> eighth = trailOf(scene, 120, "birds", 7);
        EXPECT_TRUE(isNear(first[1].position, {1.19556, 0, 0}, 0.001F));
        EXPECT_TRUE(isNear(eighth[1].position, {-0.36943, -1.13711, 0}, 0.001F));
        EXPECT_TRUE(isNear(first[30].position, {0.34098, 0.15908, 0}, 0.001F));
        EXPECT_TRUE(isNear(eighth[30].position, {0.05562, -0.60808, 0}, 0.001F));
        EXPECT_TRUE(isNear(first[120].position, {-0.68795, -1.03874, 0}, 0.001F));
        EXPECT_TRUE(isNear(eighth[120].position, {-0.34659, -1.04792, 0}, 0.001F));
    }
}

TEST(Motion, TenBirdsFlockOnlyInTurn) {
    EXPECT_NEAR(meanPolarization(tenBirds()), 0.76, 0.1);
    // Together, the ring's perfect symmetry would last for ever, so one bird starts a millimeter out of line.
    const LoadedScene nudged = edited(tenBirds(), "birds.spawner.points.0.1", "0.001");
    EXPECT_NEAR(meanPolarization(edited(nudged, "birds.behavior.order", "\"together\"")), 0.18, 0.1);
}

TEST(Motion, LinearGoalsAreExact) {
    EXPECT_TRUE(isNear(velocityAfterATick("{}", goals(linear("separate", 5))), {-2, -4, 0}));
    EXPECT_TRUE(isNear(velocityAfterATick("{}", goals(linear("cohere", 5))), {1, 2, 0}));
    EXPECT_TRUE(isNear(velocityAfterATick(R"({"velocity": [1, 0, 0]})", goals(linear("align", 5))), {0, 0, 2}));
    EXPECT_TRUE(isNear(velocityAfterATick(R"({"velocity": [1, 0, 0]})", goals(linear("align", 1))), {1, 0, 0}));
    EXPECT_TRUE(isNear(velocityAfterATick("{}", goals(linear("cohere", 4))), {2, 0, 0})) << "the radius is exclusive";
    EXPECT_TRUE(
        isNear(velocityAfterATick(R"({"velocity": [1, 0, 0]})", goals(linear("cohere", 5, R"(, "viewAngle": 170)"))),
               {3, 0, 0}));
}

TEST(Motion, WeightMassAndLimitsApplyInOrder) {
    const std::string pull = goals(linear("cohere", 3, R"(, "weight": 3)"));
    EXPECT_TRUE(isNear(velocityAfterATick(R"({"mass": 2})", pull), {3, 0, 0}));
    EXPECT_TRUE(isNear(velocityAfterATick(R"({"mass": 2, "maxAcceleration": 1})", pull), {1, 0, 0}));
    EXPECT_TRUE(isNear(velocityAfterATick(R"({"maxSpeed": 2})", pull), {2, 0, 0}));
    EXPECT_TRUE(isNear(velocityAfterATick(R"({"minSpeed": 2})", "{}"), {0, 0, 2}));
    EXPECT_TRUE(isNear(velocityAfterATick(R"({"plane": "xz"})", goals(linear("cohere", 5))), {1, 0, 0}));
}

TEST(Motion, PriorityGoalsSpendTheAccelerationInOrder) {
    EXPECT_TRUE(isNear(velocityAfterATick(R"({"maxAcceleration": 3})",
                                          goals(linear("cohere", 3) + "," + linear("align", 5), "priority")),
                       {2, 0, 1}));
}

TEST(Motion, DirectionKeepsTheSpeedAndAveragesHeadings) {
    EXPECT_TRUE(isNear(velocityAfterATick(R"({"velocity": [3, 0, 0]})", goals(linear("align", 5), "direction")),
                       Vec3(1, 0, 1) * (3 / std::sqrt(2.F))));
}

TEST(Motion, TheTurnRateHoldsEvenForAnAboutTurn) {
    const std::vector<MemberState> trail = trailOf(load(sceneText(R"(
        {"id": "a", "components": {"agent": {"velocity": [5, 0, 0], "minSpeed": 5, "maxAcceleration": 900, "maxTurnRate": 120},
                                   "behavior": {"goals": [{"id": "g", "type": "seek", "target": "b"}]}}},
        {"id": "b", "components": {"transform": {"position": [-100, 0, 0]}}})")),
                                                   200);
    for (std::size_t tick = 1; tick < trail.size(); ++tick)
        ASSERT_LE(degreesBetween(trail[tick - 1].velocity, trail[tick].velocity), 2.01F);
    EXPECT_LT(trail.back().velocity.x, -4.9F);
}

TEST(Motion, SeekTakesTheNearestOtherMemberAndTheLowestIdOnATie) {
    EXPECT_GT(velocityAfterATick("{}", goals(R"({"id": "g", "type": "seek", "target": "#x"})")).x, 2);
    EXPECT_EQ(velocityAfterATick("{}", goals(R"({"id": "g", "type": "seek", "target": "a"})")), Vec3(0));
    const World tie = run(load(soloText(R"("spawner": {"shape": "points", "points": [[0, 0, 0], [1, 0, 0], [-1, 0, 0]]},
        "behavior": {"goals": [{"id": "g", "type": "seek", "target": "a"}, {"id": "h", "type": "align", "radius": 0.5}]})")),
                          1);
    EXPECT_GT(membersOf(tie)[0].velocity.x, 0);
}

TEST(Motion, AgentsOnOnePointPart) {
    const std::vector<MemberState> members = membersOf(run(
        load(soloText(
            R"("spawner": {"count": 50, "size": [0, 0, 0]}, "behavior": {"goals": [{"id": "g", "type": "separate"}]})")),
        120));
    for (std::size_t i = 0; i < members.size(); ++i)
        for (std::size_t j = 0; j < i; ++j) ASSERT_GT(glm::distance(members[i].position, members[j].position), 0.1F);
}

TEST(Motion, ABirdLeansIntoItsTurn) {
    const LoadedScene scene =
        load(sceneText(R"({"id": "b"}, {"id": "a", "components": {"transform": {"position": [4, 0, 0]},
        "agent": {"velocity": [0, 0, 5], "minSpeed": 5, "maxAcceleration": 7}, "behavior": {"goals": [{"id": "g", "type": "seek", "target": "b"}]}}})"));
    const AffineTransform pose = poseOf(run(scene, 40));
    EXPECT_GT(glm::dot(pose.y, -glm::normalize(pose.origin)), 0.2F);
    EXPECT_TRUE(isNear(poseOf(run(edited(scene, "a.agent.banking", "0"), 40)).y, worldUp));
}

}  // namespace covey::test
