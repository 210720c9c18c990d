#include <numbers>

#include <gmock/gmock.h>

#include "core/sim/world/world_state.h"
#include "tests/support/audit.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

TEST(Crowds, TwoHundredAndFiftyCrossACircleInTimeWithoutOverlapping) {
    constexpr int count = 250;
    std::vector<EntityText> entities;
    std::vector<Vec3> ends;
    for (int at = 0; at < count; ++at) {
        const float angle = 2 * std::numbers::pi_v<float> * float(at) / count;
        const Vec3 end = ends.emplace_back(Vec3(std::cos(angle), 0, std::sin(angle)) * 200.F);
        entities.push_back({fmt::format("a{:03}", at), filled(R"("transform": {"position": [%1, 0, %2]},
            "agent": {"radius": 1.5, "maxSpeed": 2, "plane": "xz", "solid": true}, "behavior": {"goals": [
            {"id": "go", "type": "arrive", "target": "end%3", "speed": 1}, {"id": "room", "type": "avoidAgents"}]})",
                                                              -end.x, -end.z, at)});
        entities.push_back(
            {fmt::format("end{}", at), filled(R"("transform": {"position": [%1, 0, %2]})", end.x, end.z)});
    }
    World world = run(sceneOf(entities, R"({"tickRate": 10})"), 0);
    Stepper stepper({1});
    const auto hasArrived = [&] {
        for (std::size_t at = 0; at < ends.size(); ++at)
            if (glm::distance(world.state().flocks[at].now[Members::Position][0], ends[at]) > 1.5F) return false;
        return true;
    };
    float deepest = 0;
    while (world.time() < 1000 && !hasArrived()) {
        stepper.tick(world);
        deepest = std::max(deepest, deepestOverlap(world));
    }
    EXPECT_LE(world.time(), 890);
    EXPECT_LE(deepest, 0.05F);
    RecordProperty("result", fmt::format("{} s, {}", world.time(), deepest));
}

TEST(Crowds, AHundredWithOneTargetPackRoundItAndComeToRest) {
    for (const char* goal : {"arrive", "seek", "navigate"}) {
        Trial trial(sceneOf(
            {{"a",
              filled(
                  R"("spawner": {"count": 100, "size": [30, 0, 30]}, "agent": {"plane": "xz", "solid": true, "maxSpeed": 2},
            "behavior": {"goals": [{"id": "go", "type": "%1", "target": "goal"}]})",
                  goal)},
             {"goal", ""}}));
        trial.runTo(10).runTo(1800, [&] { ASSERT_LE(deepestOverlap(trial.world()), 0.05F) << goal << trial.tick(); });
        const std::vector<MemberState> before = trial.members();
        const std::vector<MemberState> after = trial.runTo(1860).members();
        float fastest = 0;
        for (std::size_t at = 0; at < before.size(); ++at) {
            // Packed perfectly, they would reach 2.6 m.
            EXPECT_LT(glm::length(after[at].position), 3.3F) << goal;
            fastest = std::max(
                {fastest, glm::distance(before[at].position, after[at].position), glm::length(after[at].velocity)});
        }
        EXPECT_LT(fastest, 0.03F) << goal;
    }
}

TEST(Crowds, SolidAgentsOnOnePointPartAndTheHeavierMovesLess) {
    Trial trial(sceneOf({{"a", R"("agent": {"solid": true, "mass": 9})"},
                         {"b", R"("agent": {"solid": true})"},
                         {"c", R"("agent": {})"}}));
    trial.runTo(1);
    EXPECT_NEAR(glm::length(trial.position("a")), 0.05, 1e-3);
    EXPECT_NEAR(glm::length(trial.position("b")), 0.45, 1e-3);
    EXPECT_EQ(trial.position("c"), Vec3(0));
}

}  // namespace
}  // namespace covey::test
