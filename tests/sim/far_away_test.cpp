#include <gmock/gmock.h>

#include "core/sim/world/plan.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {

namespace {

/// Meters from the origin, along both level axes.
class FarAway : public testing::TestWithParam<int> {
protected:
    /// How far "a" gets in ten seconds, when it and the others start out there and when they start at the origin.
    template <class Read>
    static void expectTheSameWay(const std::vector<EntityText>& entities, const Read& positionIn,
                                 const char* settings = "{}") {
        const auto wayFrom = [&](int distance) {
            std::vector<EntityText> moved = entities;
            for (EntityText& entity : moved) entity.components = filled(entity.components, distance, distance + 30);
            const LoadedScene scene = sceneOf(moved, settings);
            const auto second = std::int64_t(scene.resolved->settings.tickRate);
            return positionIn(run(scene, 11 * second)) - positionIn(run(scene, second));
        };
        const Vec3 near = wayFrom(0);
        EXPECT_GT(glm::length(near), 0.9F);
        EXPECT_TRUE(isNear(wayFrom(GetParam()), near, 0.01F * glm::length(near))) << entities[0].components;
    }
};

INSTANTIATE_TEST_SUITE_P(Meters, FarAway, testing::Values(200, 3000, 20'000, -100'000));

std::string outThere() { return R"("transform": {"position": [%1, 0.3, %1]}, )"; }

TEST_P(FarAway, SlowAgentsKeepTheirSpeeds) {
    const auto position = [](const World& world) { return membersOf(world).at(0).position; };
    const EntityText end{"end", R"("transform": {"position": [%2, 0.3, %1]})"};
    for (const char* fields :
         {R"("agent": {"velocity": [0.2, 0, 0]})", R"("agent": {"velocity": [1.4, 0, -0.05]})",
          R"("agent": {"maxSpeed": 0.2}, "behavior": {"goals": [{"id": "g", "type": "seek", "target": "end"}]})",
          R"("agent": {"maxSpeed": 0.3, "radius": 0.3, "plane": "xz", "walks": true, "solid": true},
                                  "behavior": {"goals": [{"id": "g", "type": "arrive", "target": "end"}]})"})
        for (const char* settings : {"{}", R"({"tickRate": 240})"})
            expectTheSameWay(
                {{"a", outThere() + fields},
                 end,
                 {"floor", R"("transform": {"position": [%1, -0.5, %1]}, "obstacle": {"size": [99, 0.9, 99]})"}},
                position, settings);
    expectTheSameWay({{"a", outThere() + R"("agent": {"wind": 1})"}, {"w", R"("wind": {"speed": 0.2, "gusts": 0})"}},
                     position);
}

TEST(FarAwayCloth, AnswersALightBreezeTenKilometersOut) {
    const auto swingAt = [](int distance) {
        const LoadedScene scene =
            sceneOf({{"a", filled(R"("transform": {"position": [%1, 5, %1]}, "cloth": {"pin": "top"})", distance)},
                     {"w", R"("wind": {"gusts": 0, "direction": [0, 0, 1], "speed": 0.2})"}});
        return clothStateOf(run(scene, 240)).position.at(32 * 20 - 16).z - float(distance);
    };
    EXPECT_GT(swingAt(0), 0.3F);
    EXPECT_NEAR(swingAt(10'000), swingAt(0), 0.02F);
}

TEST_P(FarAway, SlowParticlesKeepTheirSpeeds) {
    const auto position = [](const World& world) { return particlesOf(world).living().at(0).position; };
    const std::string one =
        R"("emitter": {"rate": 0, "bursts": [{"count": 1}], "lifetime": 20, "spread": 0, "direction": [1, 0, 0], )";
    for (const char* fields :
         {R"("speed": 0.2})", R"("speed": 0.1, "radialAcceleration": 0.02, "collision": "bounce"})"})
        expectTheSameWay({{"a", outThere() + one + fields}}, position);
}

TEST_P(FarAway, ARunStillRepeatsAtEveryWidthAndFromACopy) {
    const LoadedScene scene = sceneOf(
        {{"a", filled(outThere(), GetParam()) + R"("spawner": {"count": 37, "speed": 1, "rate": 40}, "emitter": {},
        "behavior": {"goals": [{"id": "s", "type": "separate"}, {"id": "w", "type": "wander"}]})"}});
    Runner runner(scene, {}, {.stepper = {2, SimdLevel::Scalar}, .checkpointBytes = 1U << 24U});
    runner.runTo(90);
    runner.seek(30);
    runner.runTo(90);
    EXPECT_EQ(runner.world().hash(), run(scene, 90).hash());
}

}  // namespace

}  // namespace covey::test
