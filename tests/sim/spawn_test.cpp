#include <gtest/gtest.h>

#include "tests/support/near.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

std::vector<MemberState> spawned(std::string_view components) { return membersOf(run(load(soloText(components)), 0)); }

}  // namespace

TEST(Spawn, ABoxAndASphereFillEvenly) {
    int inInnerBox = 0;
    for (const MemberState& member : spawned(R"("spawner": {"count": 8000, "size": [2, 4, 8]})")) {
        const Vec3 share = glm::abs(member.position / Vec3(1, 2, 4));
        ASSERT_LE(std::max({share.x, share.y, share.z}), 1);
        inInnerBox += std::max({share.x, share.y, share.z}) < 0.5F ? 1 : 0;
    }
    EXPECT_NEAR(inInnerBox, 1000, 100);
    int inInnerBall = 0;
    for (const MemberState& member : spawned(R"("spawner": {"shape": "sphere", "count": 8000})")) {
        ASSERT_LE(glm::length(member.position), 5.0001F);
        inInnerBall += glm::length(member.position) < 2.5F ? 1 : 0;
    }
    EXPECT_NEAR(inInnerBall, 1000, 100);
}

TEST(Spawn, ARingIsEvenlySpacedInTheAgentsPlane) {
    EXPECT_TRUE(isNear(spawned(R"("spawner": {"shape": "ring", "count": 4})")[1].position, {0, 0, 5}));
    EXPECT_TRUE(isNear(spawned(R"("spawner": {"shape": "ring", "count": 4}, "agent": {"plane": "xy"})")[3].position,
                       {0, -5, 0}));
}

TEST(Spawn, PointsAreLocalAndVelocityIsNot) {
    const std::vector<MemberState> members = spawned(R"("transform": {"position": [0, 1, 0], "rotation": [0, 90, 0]},
        "spawner": {"shape": "points", "count": 9, "points": [[0, 0, 0], [0, 0, 2]]}, "agent": {"velocity": [0, 0, 1]})");
    ASSERT_EQ(members.size(), 2);
    EXPECT_EQ(members[1], (MemberState{{2, 1, 0}, {0, 0, 1}}));
}

TEST(Spawn, SpeedIsAddedInARandomDirectionWithinThePlane) {
    Vec3 sum(0);
    for (const MemberState& member :
         spawned(R"("spawner": {"count": 2000, "speed": 3}, "agent": {"plane": "xz", "velocity": [1, 0, 0]})")) {
        ASSERT_NEAR(glm::distance(member.velocity, Vec3(1, 0, 0)), 3, 1e-5);
        ASSERT_EQ(member.velocity.y, 0);
        sum += member.velocity;
    }
    EXPECT_TRUE(isNear(sum / 2000.F, {1, 0, 0}, 0.15F));
}

TEST(Spawn, AnEmptyFlockRuns) {
    const World world = run(load(sceneText(R"({"id": "rider", "parent": "a", "components": {"emitter": {}}},
        {"id": "a", "components": {"spawner": {"count": 0}, "behavior": {"goals": [{"id": "g", "type": "align"}]}}},
        {"id": "b", "components": {"agent": {}, "behavior": {"goals": [{"id": "g", "type": "seek", "target": "a"}, {"id": "h", "type": "cohere", "among": ["a"]}]}}})")),
                            5);
    EXPECT_EQ(world.agentCount(), 1);
    EXPECT_EQ(world.particleCount(), 0);
    EXPECT_EQ(membersOf(world, "b")[0].velocity, Vec3(0));
}

}  // namespace covey::test
