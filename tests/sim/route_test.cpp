#include <algorithm>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/sim/world/world_state.h"
#include "tests/support/near.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

LoadedScene follower(std::string_view path, std::string_view agent = "{}") {
    return load(sceneText(fmt::format(R"({{"id": "p", "components": {{"path": {}}}}},
        {{"id": "a", "components": {{"agent": {}, "behavior": {{"goals": [{{"id": "g", "type": "followPath", "path": "p"}}]}}}}}})",
                                      path, agent)));
}

/// How many of the points the trail comes near, in order.
std::size_t visited(const std::vector<MemberState>& trail, const std::vector<Vec3>& points, float tolerance) {
    std::size_t next = 0;
    for (const MemberState& state : trail)
        if (next < points.size() && glm::distance(state.position, points[next]) < tolerance) ++next;
    return next;
}

}  // namespace

TEST(ArcLengthPath, EndsAtRestOnTheLastPointWithoutOvershoot) {
    const std::vector<MemberState> trail = trailOf(follower(R"({"points": [[0, 0, 0], [20, 0, 0]]})"), 900);
    for (const MemberState& state : trail) ASSERT_LT(state.position.x, 20.01F);
    EXPECT_NEAR(trail[120].velocity.x, 5, 0.01);
    EXPECT_TRUE(isNear(trail.back().position, {20, 0, 0}, 0.01F));
    EXPECT_LT(glm::length(trail.back().velocity), 0.01F);
}

TEST(ArcLengthPath, IsFollowedInOrderThroughARepeatAClimbACrossingAndAHairpin) {
    const LoadedScene scene =
        follower(R"({"radius": 0.5, "points": [[0, 0, 0], [10, 0, 0], [10, 0, 0], [10, 6, 0], [10, 6, 5],
        [5, 0, 5], [5, 0, -8], [5, 0, -2], [-3, 0, -2]]})");
    const std::vector<Vec3> corners{{10, 0, 0}, {10, 6, 0}, {10, 6, 5}, {5, 0, 5}, {5, 0, -8}, {5, 0, -2}, {-3, 0, -2}};
    EXPECT_EQ(visited(trailOf(scene, 2400), corners, 1), corners.size());
}

TEST(ArcLengthPath, AFastAgentTakesNoShortcutFromANarrowOne) {
    const LoadedScene scene =
        follower(R"({"radius": 0.05, "points": [[0, 0, 0], [8, 0, 0], [0, 0, 0], [0, 6, 0], [5, 6, 5], [-4, 0, 0]]})",
                 R"({"maxSpeed": 40, "maxAcceleration": 400})");
    const std::vector<Vec3> corners{{8, 0, 0}, {0, 0, 0}, {0, 6, 0}, {5, 6, 5}, {-4, 0, 0}};
    EXPECT_EQ(visited(trailOf(scene, 900), corners, 0.2F), corners.size());
}

TEST(ArcLengthPath, AFastAgentOnClosePointsArrives) {
    std::string points = "[0, 0, 0]";
    for (int i = 1; i <= 500; ++i) points += fmt::format(", [{}, 0, 0]", i * 0.2);
    const std::vector<MemberState> trail =
        trailOf(follower(fmt::format(R"({{"radius": 0.05, "points": [{}]}})", points),
                         R"({"maxSpeed": 40, "maxAcceleration": 80, "velocity": [40, 0, 0]})"),
                900);
    for (const MemberState& state : trail) ASSERT_GE(state.velocity.x, -0.01F);
    EXPECT_TRUE(isNear(trail.back().position, {100, 0, 0}, 0.05F));
}

TEST(ArcLengthPath, AFastAgentOnACloseWindingOneNeverLosesProgress) {
    std::string points = "[0, 0, 0]";
    for (int i = 1; i <= 200; ++i)
        points += fmt::format(", [{}, 0, {}]", i * 0.16, i / 5 % 2 == 0 ? i % 5 * 0.12 : (5 - i % 5) * 0.12);
    World world = run(follower(fmt::format(R"({{"radius": 0.05, "points": [{}]}})", points),
                               R"({"maxSpeed": 40, "maxAcceleration": 400, "velocity": [40, 0, 0]})"),
                      1);
    Stepper stepper({1});
    const Flock& flock = world.state().flocks[0];
    ASSERT_THAT(flock.plan->attributes.all().front().key, testing::HasSubstr("progress"));
    for (const Column<float> progress; world.tick() < 1200; stepper.tick(world))
        ASSERT_GE(flock.now[progress][0], flock.before[progress][0]);
    EXPECT_TRUE(isNear(membersOf(world)[0].position, {32, 0, 0}, 0.05F));
}

TEST(ArcLengthPath, AClosedOneIsLappedEitherWay) {
    const LoadedScene scene =
        follower(R"({"closed": true, "points": [[0, 0, 0], [10, 0, 0], [10, 0, 10], [0, 0, 10]]})");
    const Vec3 a{10, 0, 0};
    const Vec3 b{10, 0, 10};
    const Vec3 c{0, 0, 10};
    EXPECT_EQ(visited(trailOf(scene, 1200), {a, b, c, a, b, c}, 1.6F), 6);
    EXPECT_EQ(visited(trailOf(edited(scene, "a.behavior.goals.g.forward", "false"), 1200), {c, b, a, c, b, a}, 1.6F),
              6);
}

TEST(ArcLengthPath, ASmoothPathPassesThroughItsPointsWithoutCorners) {
    const Path path{{{{0, 0, 0}}, {{10, 0, 0}}, {{11, 0, 1}}, {{10, 5, 10}}}, 1, true, true};
    const std::vector<Vec3> line = path.polyline({});
    for (const Waypoint& point : path.points) EXPECT_NE(std::ranges::find(line, point.position), line.end());
    for (std::size_t i = 2; i < line.size(); ++i)
        EXPECT_GT(glm::dot(glm::normalize(line[i] - line[i - 1]), glm::normalize(line[i - 1] - line[i - 2])), 0.8F);
}

TEST(ArcLengthPath, TheSampleFlockKeepsToItsCorridorAndGoesRound) {
    const LoadedScene scene = loadFile("resources/scenes/first-flock.covey.json");
    const Path path = scene.resolved->entities.at(scene.resolved->find("route").value_or(-1))->path.value_or(Path{});
    const std::vector<Vec3> line = path.polyline({});
    const std::vector<MemberState> birds = membersOf(run(scene, 900), "birds");
    const auto isInside = [&](const MemberState& bird) {
        return std::ranges::any_of(
            line, [&](Vec3 point) { return glm::distance(point, bird.position) < path.radius * 1.1F; });
    };
    EXPECT_GT(double(std::ranges::count_if(birds, isInside)), 0.95 * double(birds.size()));
    EXPECT_EQ(
        visited(trailOf(scene, 1800, "birds"),
                {path.points[1].position, path.points[2].position, path.points[3].position, path.points[0].position},
                path.radius * 1.5F),
        4);
}

}  // namespace covey::test
