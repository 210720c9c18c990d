#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/geometry/distance_field.h"
#include "tests/support/model_folder.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

EntityText meshEntity(const std::string& path, const std::string& transform = "{}") {
    return {"mesh", filled(R"("transform": %1, "obstacle": {"shape": "mesh", "mesh": "%2"})", transform, path)};
}

TEST(TriangleTree, AgreesWithTryingEveryTriangle) {
    Random random(1, "tree", "test");
    std::vector<Triangle> triangles;
    std::vector<TriangleTree> singles;
    for (int count = 0; count < 200; ++count) {
        const Vec3 corner = random.inCube() * 10.F;
        triangles.push_back({corner, corner + random.inCube() * 3.F, corner + random.inCube() * 3.F});
        singles.emplace_back(std::vector{triangles.back()});
    }
    const TriangleTree tree(triangles);
    const DistanceField field(tree);
    const auto distanceTo = [](const TriangleTree& some, Vec3 point) {
        const auto found = some.nearest(point, 100, [](Vec3 /*point*/) { return true; });
        return found ? glm::distance(found->point, point) : 100;
    };
    const auto shareTo = [](const TriangleTree& some, Vec3 from, Vec3 move) {
        const auto crossing = some.firstCrossing(from, move);
        return crossing ? crossing->share : 2;
    };
    int hits = 0;
    for (int round = 0; round < 300; ++round) {
        const Vec3 from = random.inCube() * 14.F;
        const Vec3 move = random.inCube() * 20.F;
        float nearest = 100;
        float first = 2;
        for (const TriangleTree& single : singles) {
            nearest = std::min(nearest, distanceTo(single, from));
            first = std::min(first, shareTo(single, from, move));
        }
        ASSERT_FLOAT_EQ(distanceTo(tree, from), nearest);
        ASSERT_FLOAT_EQ(shareTo(tree, from, move), first);
        ASSERT_EQ(tree.isCrossed(from, move), first <= 1);
        ASSERT_LE(field.clearance(from), nearest);
        hits += first <= 1 ? 1 : 0;
    }
    EXPECT_GT(hits, 30);
}

TEST(MeshObstacles, NoAgentGetsThroughAHundredThousandTrianglesAtThirtyMetersASecond) {
    const ModelFolder folder;
    const EntityText boulder = meshEntity(folder.writeMesh("boulder", boulderOf(10)), R"({"rotation": [10, 20, 30]})");
    const std::string agent = R"("agent": {"minSpeed": 30, "maxSpeed": 30, "maxAcceleration": 200, "radius": %1}, )";
    Trial trial(sceneOf(
        {{"a", filled(agent, 0.01) + R"("spawner": {"count": 300, "size": [4, 4, 4], "speed": 30})"},
         {"b", filled(agent, 0.3) + R"("spawner": {"count": 300, "size": [4, 4, 4], "speed": 30},
               "behavior": {"goals": [{"id": "out", "type": "flee", "target": "mesh"}]})"},
         {"c", filled(agent, 0.1) + R"("spawner": {"shape": "ring", "count": 300, "size": [40, 0, 40], "speed": 30},
               "behavior": {"goals": [{"id": "in", "type": "seek", "target": "mesh"}]})"},
         boulder}));
    // It is closed, and its surface lies between these two radii.
    trial.runTo(300, [&] {
        for (const char* inside : {"a", "b"})
            for (const MemberState& member : trial.members(inside)) ASSERT_LT(glm::length(member.position), 12);
        for (const MemberState& member : trial.members("c")) ASSERT_GT(glm::length(member.position), 8);
    });
    EXPECT_GT(trial.ticksOf("contact mesh").size(), 900);
    for (const MemberState& member : trial.members("a")) EXPECT_NEAR(glm::length(member.velocity), 30, 0.01);
}

TEST(MeshObstacles, AreAvoidedOnTheWayToATarget) {
    const ModelFolder folder;
    const EntityText boulder = meshEntity(folder.writeMesh("boulder", boulderOf(10)));
    const auto contactsWith = [&](const char* avoidance) {
        Trial trial(sceneOf({{"a", filled(R"("transform": {"position": [0, 0, -30]}, "spawner": {"count": 100},
                  "agent": {"maxSpeed": 8, "maxAcceleration": 25},
                  "behavior": {"goals": [{"id": "to", "type": "arrive", "target": "far"}%1]})",
                                          avoidance)},
                             {"far", R"("transform": {"position": [0, 0, 30]})"},
                             boulder}));
        trial.runTo(1200);
        return std::pair(
            trial.ticksOf("contact").size(),
            std::ranges::count_if(trial.members(), [](const MemberState& member) { return member.position.z > 25; }));
    };
    EXPECT_GE(contactsWith("").first, 100);
    const auto [contacts, arrived] = contactsWith(R"(, {"id": "around", "type": "avoidObstacles"})");
    EXPECT_LE(contacts, 2);
    EXPECT_EQ(arrived, 100);
}

TEST(MeshObstacles, HideWhatIsBehindThem) {
    const ModelFolder folder;
    const std::string wall =
        folder.writeMesh("wall", sheetOf(1, [](float u, float v) { return Vec3(4 * u - 2, 4 * v - 2, 3); }));
    const auto stateWith = [&](const char* transform) {
        return Trial(sceneOf(
                         {{"a",
                           R"("agent": {}, "stateMachine": {"states": [{"id": "calm"}, {"id": "alert"}], "transitions":
            [{"from": "calm", "to": "alert", "when": [{"type": "inView", "target": "b", "distance": 10}]}]})"},
                          {"b", R"("transform": {"position": [0, 0, 6]}, "agent": {})"},
                          meshEntity(wall, transform)}))
            .runTo(2)
            .states();
    };
    EXPECT_EQ(stateWith("{}"), "calm");
    EXPECT_EQ(stateWith(R"({"position": [3, 0, 0]})"), "alert");
}

}  // namespace
}  // namespace covey::test
