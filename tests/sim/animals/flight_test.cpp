#include <set>

#include <gmock/gmock.h>
#include <glm/trigonometric.hpp>

#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// One bird at a height of 100 m that cruises along +Z at 10 m/s, and a mark with these components.
LoadedScene birdWith(const std::string& goals, const std::string& mark = "", const std::string& flight = "") {
    return sceneOf(
        {{"a", filled(R"("transform": {"position": [0, 100, 0]}, "agent": {"maxSpeed": 16, "maxAcceleration": 15},
        "flight": {"cruiseSpeed": 10 %2}, "behavior": {"goals": [%1]})",
                      goals, flight)},
         {"mark", mark}});
}

std::string markAt(Vec3 place) {
    return filled(R"("transform": {"position": [%1, %2, %3]})", place.x, place.y, place.z);
}

AffineTransform bodyOf(const Trial& trial) { return poseOf(trial.world()); }

constexpr const char* seekMark = R"({"id": "g", "type": "seek", "target": "mark"})";

}  // namespace

TEST(Flight, LeftAloneItIsBornCruisingAndFliesLevel) {
    Trial trial(birdWith(""));
    EXPECT_TRUE(isNear(trial.velocity(), {0, 0, 10}));
    EXPECT_TRUE(isNear(trial.runTo(600).position(), {0, 100, 100}, 0.01F));
}

TEST(Flight, ItReturnsToItsCruisingSpeedFromEitherSide) {
    for (const char* velocity : {"[0, 0, 3]", "[0, 0, 16]"})
        EXPECT_NEAR(glm::length(Trial(edited(birdWith(""), "a.agent.velocity", velocity)).runTo(1800).velocity()), 10,
                    0.1F);
}

TEST(Flight, ASteadyTurnHasTheBankOfItsCurveAndCostsHeight) {
    Trial trial(birdWith(R"({"id": "g", "type": "circle", "target": "mark", "radius": 12})", markAt({12, 100, 0})));
    const Vec3 before = trial.runTo(1200).velocity();
    const Vec3 inward = across((trial.runTo(1201).velocity() - before) * 60.F, worldUp);
    const Vec3 up = bodyOf(trial).y;
    EXPECT_NEAR(glm::length(across(trial.position() - Vec3(12, 0, 0), worldUp)), 12, 1);
    // The tangent of the bank is the acceleration over gravity.
    EXPECT_NEAR(glm::dot(up, glm::normalize(inward)) / up.y, glm::length(inward) / 9.81F, 0.1F);
    EXPECT_GT(glm::length(inward), 7);
    EXPECT_LT(trial.velocity().y, -0.5F);
}

TEST(Flight, ItRollsBeforeItTurns) {
    Trial trial(birdWith(seekMark, markAt({1000, 100, 0})));
    float sideways = 0;
    trial.runTo(30, [&] {
        const float acceleration = (trial.velocity().x - std::exchange(sideways, trial.velocity().x)) * 60;
        // Lift acts along its back, and is at most its weight and its whole acceleration together.
        ASSERT_LE(acceleration, (9.81F + 13.5F) * bodyOf(trial).y.x + 13.5F * std::abs(bodyOf(trial).z.x) + 1e-3F);
    });
    EXPECT_GT(sideways, 1.5F);
}

TEST(Flight, ReactionTimeAndAgilityEachDelayATurn) {
    const auto sidewaysWith = [](const char* flight) {
        return Trial(birdWith(seekMark, markAt({1000, 100, 0}), flight)).runTo(20).velocity().x;
    };
    EXPECT_LT(sidewaysWith(R"(, "reactionTime": 0.4)"), 0.5F * sidewaysWith(""));
    EXPECT_LT(sidewaysWith(R"(, "agility": 0.1)"), 0.5F * sidewaysWith(""));
}

TEST(Flight, ItClimbsNoFasterThanItsClimbRateAndDivesFaster) {
    Trial up(birdWith(seekMark, markAt({0, 1100, 300}), R"(, "climbRate": 2)"));
    up.runTo(600, [&] { ASSERT_LT(up.velocity().y, 2.01F); });
    EXPECT_GT(up.velocity().y, 1.7F);
    EXPECT_LT(Trial(birdWith(seekMark, markAt({0, 1, 60}))).runTo(240).velocity().y, -8);
}

TEST(Flight, ADiveGainsSpeed) {
    Trial trial(edited(birdWith(""), "a.agent.velocity", "[0, -7, 7]"));
    EXPECT_GT(glm::length(trial.runTo(60).velocity()), 12);
}

TEST(Flight, ItSwingsRoundToATargetBehindItWithoutStopping) {
    Trial trial(birdWith(seekMark, markAt({0, 100, -80})));
    float nearest = everywhere;
    trial.runTo(720, [&] {
        nearest = std::min(nearest, glm::distance(trial.position(), {0, 100, -80}));
        ASSERT_GT(glm::length(trial.velocity()), 5);
    });
    EXPECT_LT(nearest, 1);
}

TEST(Flight, ItArrivesAndHovers) {
    Trial trial(birdWith(R"({"id": "g", "type": "arrive", "target": "mark"})", markAt({30, 90, 40})));
    EXPECT_TRUE(isNear(trial.runTo(1800).position(), {30, 90, 40}, 0.1F));
    EXPECT_LT(glm::length(trial.velocity()), 0.05F);
}

TEST(Flight, ItKeepsToTheCorridorOfAPath) {
    Trial trial(
        birdWith(R"({"id": "g", "type": "followPath", "path": "mark", "lookAhead": 0.8})", R"("path": {"radius": 3,
        "closed": true, "smooth": true, "points": [[0, 100, 0], [12, 100, 28], [40, 100, 40], [68, 100, 28], [80, 100, 0],
        [68, 100, -28], [40, 100, -40], [12, 100, -28]]})"));
    trial.runTo(2400, [&] {
        const Vec3 offset = trial.position() - Vec3(40, 100, 0);
        ASSERT_LT(glm::length(Vec2(glm::length(across(offset, worldUp)) - 40, offset.y)), 3) << trial.tick();
    });
    EXPECT_GT(glm::length(trial.velocity()), 9);
}

TEST(Flight, ItGoesRoundAnObstacle) {
    Trial trial(birdWith(R"({"id": "g", "type": "avoidObstacles", "weight": 2, "lookAhead": 1.5})",
                         markAt({0, 100, 50}) + R"(, "obstacle": {"shape": "sphere", "size": [14, 14, 14]})"));
    EXPECT_THAT(trial.runTo(480).ticksOf("contact"), testing::IsEmpty());
    EXPECT_GT(trial.position().z, 55);
}

TEST(Flight, ItAllowsForAWindThatCarriesItTowardAWall) {
    for (const char* locomotion : {R"(, "flight": {"cruiseSpeed": 10})", ""}) {
        Trial trial(sceneOf(
            {{"a",
              filled(
                  R"("transform": {"position": [0, 100, 0]}, "agent": {"velocity": [0, 0, 10], "maxSpeed": 10, "maxAcceleration": 15, "wind": 1},
                "behavior": {"goals": [{"id": "on", "type": "seek", "target": "mark"}, {"id": "g", "type": "avoidObstacles"}]} %1)",
                  locomotion)},
             {"mark", markAt({0, 100, 1e4})},
             {"wall", markAt({20, 100, 100}) + R"(, "obstacle": {"shape": "box", "size": [10, 180, 400]})"},
             {"wind", R"("wind": {"speed": 7, "gusts": 0})"}}));
        EXPECT_THAT(trial.runTo(900).ticksOf("contact"), testing::IsEmpty()) << locomotion;
        EXPECT_THAT(trial.position().x, testing::AllOf(testing::Gt(8), testing::Lt(14))) << locomotion;
        EXPECT_GT(trial.position().z, 90) << locomotion;
    }
}

TEST(Flight, ItFlaresSitsLevelAndGathersSpeedAfterALeap) {
    for (const Vec3 perch : {Vec3(0, 95, 40), Vec3(6, 99, 2), Vec3(0, 80, -30)}) {
        Trial trial(
            edited(birdWith(R"({"id": "g", "type": "land", "target": "mark", "stay": 2, "away": 20})", markAt(perch)),
                   "a.agent.minSpeed", "7"));
        while (trial.ticksOf("land").empty() && trial.tick() < 900) trial.runTo(trial.tick() + 1);
        ASSERT_LT(trial.tick(), 900) << perch.z;
        EXPECT_GT(bodyOf(trial).z.y, 0.5F);
        EXPECT_TRUE(isNear(bodyOf(trial.runTo(trial.tick() + 60)).y, worldUp, 0.01F));
        EXPECT_LT(glm::length(trial.runTo(trial.tick() + 62).velocity()), 4);
        EXPECT_GE(glm::length(trial.runTo(trial.tick() + 60).velocity()), 6.99F);
        EXPECT_GT(trial.position().y, perch.y + 1.5F);
    }
}

TEST(Flight, BoundsAndNeighborsNeverTipItIntoADiveThatItCannotLeave) {
    Trial trial(sceneOf({{"a", R"("transform": {"position": [0, 15, 0]}, "spawner": {"count": 60, "speed": 7},
        "agent": {"minSpeed": 4.3, "maxSpeed": 10, "maxAcceleration": 13}, "flight": {}, "behavior": {"goals": [{"id": "g", "type": "separate", "radius": 4}]},
        "bounds": {"shape": "cylinder", "center": [0, 15, 0], "size": [80, 24, 80], "margin": 8})"}}));
    int steep = 0;
    trial.runTo(300).runTo(3600, [&] {
        for (const MemberState& bird : trial.members()) steep += int(glm::normalize(bird.velocity).y < -0.7F);
    });
    EXPECT_LT(steep, 60 * 3300 / 200);
}

TEST(Flight, ItLandsUprightOnASlopeAndThenHasNoSpeed) {
    Trial trial(sceneOf(
        {{"a", R"("transform": {"position": [0, 20, 0]}, "spawner": {"count": 12, "size": [30, 10, 30]},
        "agent": {"radius": 0.8, "minSpeed": 4, "maxSpeed": 10}, "flight": {}, "behavior": {"goals": [{"id": "g", "type": "land", "target": "roof", "stay": 100}]})"},
         {"roof",
          R"("transform": {"position": [0, 6, 0], "rotation": [45, 0, 0]}, "obstacle": {"size": [12, 1, 12]})"}}));
    trial.runTo(1800, [&] {
        for (std::uint32_t index = 0; index < 12; ++index) ASSERT_GT(poseOf(trial.world(), "a", index).y.y, 0.1F);
    });
    EXPECT_EQ(trial.ticksOf(" land").size(), 12);
    for (const MemberState& bird : trial.members()) EXPECT_LT(glm::length(bird.velocity), 1e-3F);
}

TEST(Flight, NoWeightReactionOrTickRateMakesItWeave) {
    for (const char* rate : {"20", "60", "240"})
        for (const char* flight :
             {"", R"(, "reactionTime": 0.5)", R"(, "agility": 0)", R"(, "agility": 1, "reactionTime": 0)"}) {
            const LoadedScene scene = birdWith(R"({"id": "g", "type": "seek", "target": "mark", "weight": 8})",
                                               markAt({9000, 100, 0}), flight);
            Trial trial(edited(scene, "settings.tickRate", rate));
            trial.runTo(std::stoi(rate) * std::int64_t{25}).runTo(std::stoi(rate) * std::int64_t{28}, [&] {
                ASSERT_TRUE(isNear(bodyOf(trial).y, worldUp, 0.02F)) << rate << flight;
                ASSERT_GT(glm::normalize(trial.velocity()).x, 0.999F) << rate << flight;
            });
        }
}

TEST(Flight, ItReachesATargetInAPlaneAndUnderEveryBlend) {
    for (const auto& [field, value] : {std::pair{"a.agent.plane", R"("xz")"},
                                       {"a.behavior.blend", R"("direction")"},
                                       {"a.behavior.blend", R"("priority")"}}) {
        Trial trial(edited(birdWith(seekMark, markAt({80, 100, 0})), field, value));
        float nearest = everywhere;
        trial.runTo(900, [&] { nearest = std::min(nearest, glm::distance(trial.position(), {80, 100, 0})); });
        EXPECT_LT(nearest, 1.5F) << value;
    }
}

TEST(Draft, AnyStartBecomesOneV) {
    for (int seed = 1; seed <= 4; ++seed) {
        Trial trial(sceneOf(
            {{"a", R"("transform": {"position": [0, 50, 0]}, "spawner": {"count": 15, "size": [20, 6, 20], "speed": 1},
            "agent": {"minSpeed": 8, "maxSpeed": 18, "velocity": [0, 0, 13]}, "flight": {"agility": 0.4},
            "behavior": {"goals": [{"id": "v", "type": "draft", "spacing": 2, "angle": 60}]})"}},
            filled(R"({"seed": %1})", seed)));
        const std::vector<MemberState> geese = trial.runTo(2400).members();
        const Vec3 way = glm::normalize(geese[0].velocity);
        const Vec3 apex =
            std::ranges::max(geese, {}, [&](const MemberState& one) { return glm::dot(one.position, way); }).position;
        std::set<long> places;
        for (const MemberState& goose : geese) {
            // Each is a whole number of steps along one arm.
            const float left = glm::dot(goose.position - apex, glm::cross(worldUp, way));
            EXPECT_NEAR(left, std::round(left), 0.15F) << seed;
            EXPECT_NEAR(glm::dot(apex - goose.position, way), std::abs(left) * std::sqrt(3.F), 0.3F) << seed;
            places.insert(std::lround(left));
        }
        EXPECT_EQ(places.size(), geese.size());
        EXPECT_EQ(*places.rbegin() - *places.begin() + 1, std::ssize(geese));
    }
}

}  // namespace covey::test
