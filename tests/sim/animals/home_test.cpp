#include <gmock/gmock.h>

#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

float levelDistance(Vec3 from, Vec3 to) { return glm::length(across(to - from, worldUp)); }

}  // namespace

TEST(Roost, EveryKindOfBodyRoamsItsWholeRangeAndComesBack) {
    for (const char* body :
         {R"("agent": {"maxSpeed": 4})", R"("agent": {"maxSpeed": 4, "plane": "xz", "walks": true})",
          R"("agent": {"maxSpeed": 4}, "flight": {})", R"("agent": {"maxSpeed": 4}, "swimming": {})"}) {
        Trial trial(sceneOf({{"a", filled(R"("transform": {"position": [500, 20, -70]}, %1, "behavior": {"goals": [
            {"id": "roam", "type": "wander", "weight": 0.5, "speed": 3, "turnRate": 30}, {"id": "home", "type": "roost", "radius": 15}]})",
                                          body)}}));
        float furthest = 0;
        float nearestLater = everywhere;
        trial.runTo(7200, [&] {
            const float distance = levelDistance(trial.position(), {500, 0, -70});
            furthest = std::max(furthest, distance);
            if (furthest > 15) nearestLater = std::min(nearestLater, distance);
        });
        EXPECT_THAT(furthest, testing::AllOf(testing::Gt(15), testing::Lt(23))) << body;
        EXPECT_LT(nearestLater, 11) << body;
    }
}

TEST(Roost, ItGoesWithItsTarget) {
    Trial trial(sceneOf(
        {{"a",
          R"("agent": {}, "behavior": {"goals": [{"id": "home", "type": "roost", "target": "boat", "radius": 5}]})"},
         {"boat", R"("transform": {"position": [30, -9, 0]}, "agent": {"velocity": [1, 0, 0]})"}}));
    trial.runTo(3600);
    EXPECT_LT(levelDistance(trial.position(), trial.position("boat")), 9);
    EXPECT_EQ(trial.position().y, 0);
}

TEST(Altitude, ItKeepsItsHeightOverWhatLiesBelowAndIgnoresARoof) {
    Trial trial(
        sceneOf({{"a", R"("transform": {"position": [0, 20, 0]}, "agent": {"maxSpeed": 8}, "flight": {"cruiseSpeed": 6},
        "behavior": {"goals": [{"id": "g", "type": "altitude", "height": 5}]})"},
                 {"roof", R"("transform": {"position": [0, 9, 120]}, "obstacle": {"size": [50, 1, 60]})"},
                 {"mesa", R"("transform": {"position": [0, 2, 260]}, "obstacle": {"size": [50, 4, 120]})"}}));
    for (const auto& [z, height] : {std::pair{140.F, 5.F}, {300, 9}, {420, 5}}) {
        while (trial.position().z < z && trial.tick() < 6000) trial.runTo(trial.tick() + 1);
        EXPECT_NEAR(trial.position().y, height, 0.3F) << z;
    }
    EXPECT_THAT(trial.ticksOf("contact"), testing::IsEmpty());
}

TEST(Altitude, ThoseBornUnderTheGroundGoByTheSeabedUnderAnyBlend) {
    for (const char* blend : {"sum", "direction"}) {
        Trial trial(sceneOf(
            {{"a",
              filled(R"("transform": {"position": [0, -10, 0]}, "spawner": {"count": 1, "size": [1, 1, 1], "rate": 1},
            "agent": {"velocity": [0, 0, 2]}, "behavior": {"blend": "%1", "goals": [{"id": "g", "type": "altitude", "height": 3}]})",
                     blend)},
             {"seabed", R"("transform": {"position": [0, -21, 0]}, "obstacle": {"size": [400, 2, 400]})"}}));
        trial.runTo(1500).runTo(1510, [&] { ASSERT_NEAR(trial.velocity().y, 0, 0.01F) << blend; });
        EXPECT_NEAR(trial.position().y, -17, 0.05F) << blend;
    }
}

TEST(Altitude, ItRestsAtTheEdgeOfItsLeewayAndUndulatesWithinItsBound) {
    const auto flyer = [](const char* fields) {
        return sceneOf(
            {{"a", filled(R"("transform": {"position": [0, 50, 0]}, "agent": {"maxSpeed": 9, "velocity": [0, 0, 3]},
            "behavior": {"goals": [{"id": "g", "type": "altitude", "height": 20, %1}]})",
                          fields)}});
    };
    EXPECT_NEAR(Trial(flyer(R"("leeway": 4)")).runTo(1800).position().y, 24, 0.05F);
    Trial trial(flyer(R"("undulation": 6)"));
    std::vector<float> heights;
    trial.runTo(1200).runTo(9000, [&] { heights.push_back(trial.position().y); });
    EXPECT_THAT(std::ranges::min(heights), testing::AllOf(testing::Gt(14), testing::Lt(17.5F)));
    EXPECT_THAT(std::ranges::max(heights), testing::AllOf(testing::Gt(22.5F), testing::Lt(26)));
}

TEST(Circle, ItSettlesOnItsCircleInEitherSense) {
    for (const bool clockwise : {false, true}) {
        Trial trial(sceneOf({{"a", filled(R"("agent": {}, "behavior": {"goals": [
            {"id": "g", "type": "circle", "target": "post", "radius": 6, "speed": 3, "clockwise": %1}]})",
                                          clockwise)},
                             {"post", R"("transform": {"position": [20, 0, 0]})"}}));
        const Vec3 offset = trial.runTo(1800).position() - Vec3(20, 0, 0);
        EXPECT_NEAR(glm::length(offset), 6, 0.05F);
        // From above, a turn about +Y is counterclockwise.
        EXPECT_NEAR(glm::cross(offset, trial.velocity()).y, clockwise ? -18 : 18, 0.3F);
    }
}

TEST(Separate, WithADistanceTheNearestRepelAsWithinThatRadius) {
    const auto after = [](const char* fields) {
        return Trial(sceneOf({{"a", filled(R"("spawner": {"count": 12, "size": [3, 3, 3]}, "behavior": {"goals": [
            {"id": "g", "type": "separate", %1}]})",
                                           fields)}}))
            .runTo(10)
            .members();
    };
    const std::vector<MemberState> expected = after(R"("radius": 1.5)");
    const std::vector<MemberState> actual = after(R"("neighbors": "nearest", "count": 11, "distance": 1.5)");
    for (std::size_t at = 0; at < expected.size(); ++at)
        EXPECT_TRUE(isNear(actual[at].velocity, expected[at].velocity, 1e-3F));
    EXPECT_NE(expected[0].velocity + expected[1].velocity + expected[2].velocity, Vec3(0));
}

}  // namespace covey::test
