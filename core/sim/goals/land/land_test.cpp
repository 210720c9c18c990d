#include <set>

#include <gmock/gmock.h>

#include "tests/support/trial.h"

namespace covey::test {
namespace {

TEST(Land, BirdsComeToRestOnAPerchWaitAndTakeOff) {
    const std::vector<EntityText> perches{
        {"perch", R"("transform": {"position": [0, 1, 0]}, "obstacle": {"size": [6, 2, 6]})"},
        {"perch", R"("path": {"points": [[-8, 2, 0], [8, 2, 0]]})"}};
    for (const EntityText& perch : perches) {
        Trial trial(sceneOf(
            {{"a",
              R"("transform": {"position": [10, 9, 10]}, "spawner": {"count": 20, "size": [4, 4, 4]}, "agent": {"minSpeed": 2, "radius": 0.2},
            "behavior": {"goals": [{"id": "sit", "type": "land", "target": "perch", "stay": 10, "away": 30}]})"},
             perch}));
        trial.runTo(600);
        ASSERT_THAT(trial.ticksOf(" land"), testing::SizeIs(20));
        std::set<float> places;
        for (const MemberState& member : trial.members()) {
            EXPECT_EQ(member.velocity, Vec3(0));
            EXPECT_NEAR(member.position.y, 2.2, 0.02);
            places.insert(member.position.x);
        }
        EXPECT_THAT(places, testing::SizeIs(20));
        trial.runTo(1260);
        ASSERT_THAT(trial.ticksOf("takeOff"), testing::SizeIs(20));
        EXPECT_NEAR(double(trial.ticksOf("takeOff")[0] - trial.ticksOf(" land")[0]), 600, 2);
        for (const MemberState& member : trial.members()) EXPECT_GT(glm::length(member.velocity), 1.99F);
    }
}

}  // namespace
}  // namespace covey::test
