#include <gmock/gmock.h>

#include "core/sim/cloth_grid.h"
#include "core/sim/compile/compile.h"
#include "core/sim/world/world_state.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

Vec3 middleOf(const std::vector<Vec3>& points) {
    Vec3 sum(0);
    for (const Vec3 point : points) sum += point;
    return sum / float(points.size());
}

Vec3 middleOfParticles(const World& world) {
    std::vector<Vec3> points;
    for (const Particle& particle : particlesOf(world).living()) points.push_back(particle.position);
    return middleOf(points);
}

float furthestOf(const ClothState& clothState) {
    float furthest = 0;
    for (const Vec3 point : clothState.position)
        furthest = std::isfinite(glm::length(point)) ? std::max(furthest, glm::length(point)) : everywhere;
    return furthest;
}

LoadedScene flagInWind(const std::string& cloth, const std::string& wind = R"("speed": 6, "gusts": 0)") {
    return sceneOf({{"a", R"("cloth": {)" + cloth + "}"}, {"w", R"("wind": {)" + wind + "}"}});
}

void expectPinsToHold(const World& world) {
    const EntityIndex entity = world.state().plan->cloths.at(0);
    const Cloth cloth = world.scene().entities[entity]->cloth.value_or(Cloth{});
    ASSERT_FALSE(cloth.pinnedVertices().empty());
    for (const std::size_t pin : cloth.pinnedVertices())
        ASSERT_EQ(clothStateOf(world).position[pin], Frame(world).placeOf(entity).point(cloth.restPlaceOf(pin)));
}

/// How large a random jolt has become after many steps, in a sheet whose springs all lie along one line.
double joltAfterSteps(const Cloth& cloth, double seconds) {
    const ClothConstants constants = ClothConstants::of(cloth, {}, 1.F / 60);
    std::vector<double> places(cloth.vertices());
    std::vector<double> speeds(cloth.vertices());
    Random random;
    for (double& speed : speeds) speed = random.between(-1, 1);
    for (int step = 0; step < 300; ++step) {
        std::vector<double> pulls(cloth.vertices());
        for (std::size_t spring = 0; spring < ClothConstants::springs.size(); ++spring) {
            const auto [right, down] = ClothConstants::springs.at(spring);
            for (int from = 0; from < cloth.columns * (cloth.rows - down); ++from) {
                if (from % cloth.columns + right >= cloth.columns) continue;
                const int to = from + right + down * cloth.columns;
                const double pull = constants.stiffness.at(spring) * (places[to] - places[from]) +
                                    constants.damping * (speeds[to] - speeds[from]);
                pulls[from] += pull;
                pulls[to] -= pull;
            }
        }
        for (std::size_t at = 0; at < places.size(); ++at) {
            speeds[at] += (pulls[at] - constants.drag * speeds[at]) * seconds;
            places[at] += speeds[at] * seconds;
        }
    }
    return std::abs(std::ranges::max(speeds, {}, [](double speed) { return std::abs(speed); }));
}

}  // namespace

TEST(Cloth, MatchesTheReferenceFlag) {
    const LoadedScene flag = loadFile("tests/scenes/reference-flag.covey.json");
    EXPECT_TRUE(isNear(clothStateOf(run(flag, 100)).position[10 * 32 + 16], {16.13322, 0.64101, 10.02182}, 0.001F));
    EXPECT_TRUE(isNear(clothStateOf(run(edited(flag, "flag.cloth.pin", R"("none")"), 100)).position[10 * 32 + 16],
                       {16.01318, 0.64101, 10.00883}, 0.001F));
}

TEST(Cloth, IsTheSameOnAnyThreadsAndSimdLevel) {
    const LoadedScene scene =
        sceneOf({{"a", R"("cloth": {"columns": 131, "rows": 67, "stretch": 5, "bend": 1})"},
                 {"w", R"("wind": {})"},
                 {"o", R"("transform": {"position": [1.5, -2.3, 0.1]}, "obstacle": {"shape": "sphere"})"}});
    const std::string expected = run(scene, 12, {1, SimdLevel::Scalar}).hash();
    for (const SimdLevel level : simdLevels)
        EXPECT_TRUE(!isSupported(level) || run(scene, 12, {3, level}).hash() == expected) << nameOf(level);
}

TEST(Cloth, ItsStepIsStableWithAllItsSpringsInLineAndNotMuchShorterThanItNeedBe) {
    Random random(1, "cloth", "test");
    for (int trial = 0; trial < 20; ++trial) {
        const Cloth cloth{.width = random.between(1, 4),
                          .rows = 24,
                          .stretch = random.between(20, 300),
                          .bend = random.between(0, 200),
                          .damping = random.between(0, 0.5F) * float(trial % 2)};
        EXPECT_LT(joltAfterSteps(cloth, cloth.stableStep()), 10) << trial;
        EXPECT_FALSE(joltAfterSteps(cloth, 1.2 * cloth.stableStep()) < 1000) << trial;
    }
}

TEST(Cloth, KeepsItsLookAtAnotherResolution) {
    const auto meanMiddle = [](int columns, int rows) {
        Trial trial(flagInWind(filled(R"("columns": %1, "rows": %2)", columns, rows)));
        std::vector<Vec3> middles;
        trial.runTo(120).runTo(240, [&] { middles.push_back(middleOf(clothStateOf(trial.world()).position)); });
        return middleOf(middles);
    };
    const Vec3 usual = meanMiddle(32, 20);
    EXPECT_GT(usual.x, 1);
    for (const auto& [columns, rows] : {std::pair{16, 10}, {64, 40}, {48, 12}})
        EXPECT_TRUE(isNear(meanMiddle(columns, rows), usual, 0.15F)) << columns;
}

TEST(Cloth, StretchesAsItsStiffnessSaysWithAnyNumberOfVertices) {
    // Each of the two columns of springs is as stiff as a strip of the whole width, and carries as much.
    constexpr double weighed = 0.1 * 9.81 * 0.5 * 0.5 / (2 * 100);
    for (const int rows : {64, 512}) {
        for (const double height : {0, 100}) {
            World world = startOf(sceneOf({{"a", filled(R"("transform": {"position": [0, %2, 0]}, "cloth": {
                "width": 0.1, "height": 0.5, "columns": 2, "rows": %1, "pin": "top", "mass": 0.1, "stretch": 100,
                "bend": 0, "drag": 0})",
                                                        rows, height)}}));
            double sum = 0;
            // It bounces about where it would rest.
            for (Stepper stepper({1}); world.tick() < 30; sum += height - 0.5 - clothStateOf(world).position.back().y)
                stepper.tick(world);
            EXPECT_NEAR(sum / 30, weighed, 0.05 * weighed) << rows << " rows at " << height;
        }
    }
}

TEST(Cloth, OneThatIsStifferThanItsSubstepsAllowIsRigidAndKeepsItsDrag) {
    const std::string stiff =
        R"("width": 0.02, "height": 0.1, "columns": 4, "rows": 100, "stretch": 1e6, "skinDrag": 1)";
    const World hanging = run(flagInWind(stiff + R"(, "pin": "top")", R"("speed": 0)"), 12);
    EXPECT_NEAR(clothStateOf(hanging).position.back().y, -0.1, 1.2e-4);

    // It falls at g × mass / drag. The last row and column have weight, and no square for the air to push.
    const World falling = run(flagInWind(stiff + R"(, "pin": "none")", R"("speed": 0)"), 40);
    EXPECT_NEAR(middleOf(clothStateOf(falling).velocity).y, -9.81 * 0.2 / 3 * (4 * 100) / (3 * 99), 0.01);
}

TEST(Cloth, CarriesOnThroughAChangeOfResolution) {
    const LoadedScene scene = flagInWind("");
    World world = run(scene, 60);
    const ClothState coarse = clothStateOf(world);
    world.edit(edited(scene, "a.cloth.columns", "63").resolved, World::Restart::Edited);
    EXPECT_TRUE(isNear(clothStateOf(world).position[5 * 63 + 40], coarse.position[5 * 32 + 20], 1e-4F));
}

TEST(Cloth, NoValuesBlowItUp) {
    Random random(7, "cloth", "extremes");
    const auto either = [&](double low, double high) { return random.unit() < 0.5F ? low : high; };
    for (int round = 0; round < 60; ++round) {
        const double size = either(0.01, 20);
        const std::string cloth = filled(
            R"("columns": 7, "rows": 5, "width": %1, "height": %2, "mass": %3, "stretch": %4, "bend": %5, "damping": %6, "drag": %7)",
            size, either(size, 2), either(0.005, 100), either(100, 1e6), either(0, 1e6), either(0, 2), either(0, 1000));
        const World world = run(flagInWind(cloth, R"("speed": 200, "gusts": 1)"), 30);
        // Nothing can outrun the strongest gust.
        EXPECT_LT(furthestOf(clothStateOf(world)), 30 + 500 * 0.5F) << cloth;
        expectPinsToHold(world);
    }
}

TEST(Cloth, StaysFiniteWithTwoVerticesOnOnePointOrTooFewSubsteps) {
    World world = run(flagInWind(R"("stretch": 1e6, "bend": 1e6, "columns": 12, "rows": 8)", R"("speed": 200)"), 0);
    world.state().clothStates[0].position[30] = clothStateOf(world).position[31];
    for (Stepper stepper({1}); world.tick() < 30;) stepper.tick(world);
    EXPECT_LT(furthestOf(clothStateOf(world)), 10);
    expectPinsToHold(world);

    const LoadedScene starved = flagInWind(R"("stretch": 1e6, "substeps": 1)");
    EXPECT_THAT(describe(resolve(starved.scene).problems()), testing::HasSubstr("a.cloth.substeps: with fewer than"));
    EXPECT_LT(furthestOf(clothStateOf(run(starved, 60))), 1e5F);
}

TEST(Cloth, SettlesOverABallAndOnAFloor) {
    Trial trial(sceneOf(
        {{"a",
          R"("transform": {"position": [-1.5, 1.5, -1.5], "rotation": [-90, 0, 0]}, "cloth": {"height": 3, "columns": 21, "rows": 21, "pin": "none"})"},
         {"ball", R"("obstacle": {"shape": "sphere", "size": [2, 2, 2]})"},
         {"floor", R"("transform": {"position": [0, -0.1, 0]}, "obstacle": {"size": [20, 0.01, 20]})"}},
        R"({"ground": false})"));
    const ClothState& clothState = clothStateOf(trial.world());
    trial.runTo(300, [&] {
        for (const Vec3 point : clothState.position)
            ASSERT_TRUE(glm::length(point) > 1 && point.y > -0.1F) << trial.tick();
    });
    const auto top = std::size_t(std::ranges::max_element(clothState.position, {}, [](Vec3 point) { return point.y; }) -
                                 clothState.position.begin());
    EXPECT_NEAR(clothState.position[top].y, 1.05, 0.02);
    EXPECT_GT(clothState.normal[top].y, 0.99);
    EXPECT_LT(clothState.position[0].y, 0.3);
    for (const Vec3 velocity : clothState.velocity) ASSERT_LT(glm::length(velocity), 0.1F);
}

TEST(Cloth, TrailsBehindAnAgentAndJumpsWithIt) {
    Trial trial(
        sceneOf({{"a", R"("agent": {"velocity": [0, 0, 5]}, "bounds": {"size": [10, 10, 10], "mode": "wrap"})"},
                 {"banner", R"("cloth": {"width": 2, "height": 0.5, "columns": 12, "rows": 4})", R"("parent": "a")"}}));
    trial.runTo(240, [&] {
        expectPinsToHold(trial.world());
        ASSERT_LT(glm::distance(clothStateOf(trial.world()).position[11], trial.position()), 2.4F);
    });
    EXPECT_LT(clothStateOf(trial.world()).position[11].z, trial.position().z - 1);
}

TEST(Wind, TurningItDuringPlayTurnsFlagAndSmoke) {
    const LoadedScene scene = sceneOf(
        {{"a", R"("cloth": {})"}, {"smoke", R"("emitter": {"lifetime": 2, "speed": 1})"}, {"w", R"("wind": {})"}});
    Runner runner(scene);
    runner.runTo(180);
    EXPECT_GT(middleOf(clothStateOf(runner.world()).position).x, 0.8F);
    EXPECT_GT(middleOfParticles(runner.world()).x, 2);
    runner.edit(edited(scene, "w.transform.rotation", "[0, 180, 0]"));
    runner.runTo(420);
    EXPECT_LT(middleOf(clothStateOf(runner.world()).position).x, -0.8F);
    EXPECT_LT(middleOfParticles(runner.world()).x, -2);
}

TEST(Wind, CarriesAgentsByTheirShareUntilTheyLeaveItsVolume) {
    Trial trial(sceneOf({{"a", R"("agent": {"wind": 0.5})"},
                         {"b", R"("agent": {"wind": 0})"},
                         {"w", R"("wind": {"speed": 4, "gusts": 0, "volume": "w"}, "volume": {"size": [6, 6, 6]})"}}));
    EXPECT_TRUE(isNear(trial.runTo(60).position(), {2, 0, 0}, 1e-3F));
    EXPECT_NEAR(trial.runTo(300).position().x, 3, 0.05);
    EXPECT_EQ(trial.position("b"), Vec3(0));
}

TEST(Wind, GustsKeepItsMeanVelocity) {
    Trial trial(sceneOf(
        {{"a", R"("agent": {"wind": 0.01})"}, {"w", R"("wind": {"speed": 10, "gusts": 1, "gustSeconds": 1})"}}));
    Vec3 last(0);
    float fastest = 0;
    trial.runTo(3000, [&] {
        fastest = std::max(fastest, (trial.position() - std::exchange(last, trial.position())).x * 6000);
    });
    EXPECT_TRUE(isNear(trial.position() * 2.F, {10, 0, 0}, 0.3F));
    EXPECT_GT(fastest, 17);
}

TEST(Slingshot, FliesAgainstThePullAndComesBack) {
    Trial trial(
        sceneOf({{"a", R"("agent": {"maxSpeed": 50}, "controller": {"mode": "slingshot", "reload": 1})"}}),
        R"({"tick": 5, "entity": "a", "pointer": [-9, 0, 0]}, {"tick": 10, "entity": "a", "pointer": [0, -1, 0]}, {"tick": 20, "entity": "a"})");
    EXPECT_EQ(trial.runTo(10).position(), Vec3(-2, 0, 0));
    EXPECT_TRUE(isNear(trial.runTo(50).velocity(), {0, 10, 0}, 1e-4F));
    EXPECT_EQ(trial.runTo(81).position(), Vec3(0));
    EXPECT_THAT(trial.runTo(200).ticksOf("launch"), testing::ElementsAre(21));
}

TEST(Slingshot, TheSampleOpensWithOneShotAtWoodAndStone) {
    Trial trial(loadFile("resources/scenes/slingshot.covey.json"));
    EXPECT_EQ(trial.runTo(900).ticksOf("launch").size(), 1);
    EXPECT_FALSE(trial.ticksOf("contact beam").empty());
    EXPECT_FALSE(trial.ticksOf("contact boulder").empty());
}

}  // namespace covey::test
