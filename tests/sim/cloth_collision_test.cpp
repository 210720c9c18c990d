#include <algorithm>
#include <array>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/random.h"
#include "core/geometry/triangle_tree.h"
#include "core/sim/context/solids_in_place.h"
#include "core/sim/world/world_state.h"
#include "tests/support/model_folder.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

constexpr const char* withoutGround = R"({"ground": false})";

/// A level square of 2 m round the Y axis. It has 10 by 10 vertices, so they are 22 cm apart and none is on an axis.
EntityText sheetAt(double height, const std::string& more = R"("pin": "none")") {
    return {"a", filled(R"("transform": {"position": [-1, %1, -1], "rotation": [-90, 0, 0]},
                           "cloth": {"width": 2, "height": 2, "columns": 10, "rows": 10, %2})",
                        height, more)};
}

/// Keys that take an entity from one place to another at an even speed.
std::string moving(const char* from, const char* to, double seconds) {
    return filled(
        R"("animation": {"tracks": [{"field": "transform.position", "keys": [[0, %1, "linear"], [%3, %2]]}]})", from,
        to, seconds);
}

std::string meshObstacle(const ModelFolder& folder, const std::string& name, const std::vector<Vec3>& corners) {
    return filled(R"("obstacle": {"shape": "mesh", "mesh": "%1"})", folder.writeMesh(name, corners));
}

std::vector<Triangle> trianglesOf(const ClothState& cloth) {
    const std::vector<std::uint32_t> corners = trianglesOfGrid(cloth.columns, cloth.rows);
    std::vector<Triangle> triangles;
    for (std::size_t at = 0; at < corners.size(); at += 3)
        triangles.push_back(
            {cloth.position[corners[at]], cloth.position[corners[at + 1]], cloth.position[corners[at + 2]]});
    return triangles;
}

/// How many of the triangles' edges run into the obstacle "o".
int edgesThrough(const World& world) {
    SolidsInPlace solids;
    solids.survey(world.state());
    const PlacedObstacle* obstacle = solids.find(known(world.scene().find("o")));
    int count = 0;
    for (const auto& [a, b, c] : trianglesOf(clothStateOf(world)))
        for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}})
            count += obstacle->sweep(from, to - from) ? 1 : 0;
    return count;
}

/// Whether the cloth is straight above the point.
bool covers(const World& world, Vec3 point) {
    return std::ranges::any_of(trianglesOf(clothStateOf(world)), [&](const Triangle& triangle) {
        return triangle.crossing(point, worldUp * 100.F).has_value();
    });
}

float gapTo(const World& world, Vec3 point) {
    float least = everywhere;
    for (const Triangle& triangle : trianglesOf(clothStateOf(world)))
        least = std::min(least, glm::distance(triangle.nearestTo(point), point));
    return least;
}

float lowestOf(const World& world) {
    return std::ranges::min(clothStateOf(world).position, {}, [](Vec3 point) { return point.y; }).y;
}

float fastestOf(const World& world) {
    return glm::length(std::ranges::max(clothStateOf(world).velocity, {}, [](Vec3 v) { return lengthSquared(v); }));
}

/// 5 mm, and a fifth of a cell's diagonal.
constexpr float thickness = 0.005F + 0.2F * std::numbers::sqrt2_v<float> * 2 / 9;

}  // namespace

TEST(ClothCollision, HangsOverALineThatIsThinnerThanItsCells) {
    const ModelFolder folder;
    const std::vector<Vec3> ribbon = sheetOf(6, [](float u, float v) { return Vec3(0, -0.01F * v, 6 * u - 3); });
    for (const std::string& line :
         {std::string(
              R"("transform": {"rotation": [90, 0, 0]}, "obstacle": {"shape": "cylinder", "size": [0.01, 6, 0.01]})"),
          std::string(R"("transform": {"rotation": [0, 30, 0]}, "obstacle": {"size": [0.002, 0.01, 6]})"),
          meshObstacle(folder, "ribbon", ribbon)}) {
        Trial trial(sceneOf({sheetAt(0.5), {"o", line}}, withoutGround));
        int crossings = 0;
        trial.runTo(600, [&] { crossings += edgesThrough(trial.world()); });
        EXPECT_EQ(crossings, 0) << line;
        EXPECT_TRUE(covers(trial.world(), Vec3(0))) << line;
        EXPECT_NEAR(gapTo(trial.world(), Vec3(0)), 0.75 * thickness, 0.25 * thickness + 0.005) << line;
        EXPECT_LT(lowestOf(trial.world()), -0.8) << line;
        EXPECT_LT(fastestOf(trial.world()), 0.1) << line;
    }
}

TEST(ClothCollision, IsHeldUpByABallOrASpikeThatIsSmallerThanItsCells) {
    const ModelFolder folder;
    const Vec3 tip(0.04F, 0, -0.03F);
    const std::vector<Vec3> spike{tip, tip + Vec3(-0.01F, -1, 0), tip + Vec3(0.01F, -1, 0)};
    for (
        const std::string& prop :
        {std::string(
             R"("transform": {"position": [0.04, -0.01, -0.03]}, "obstacle": {"shape": "sphere", "size": [0.02, 0.02, 0.02]})"),
         std::string(
             R"("transform": {"position": [0.04, -1, -0.03]}, "obstacle": {"shape": "cylinder", "size": [0.01, 2, 0.01]})"),
         meshObstacle(folder, "spike", spike)}) {
        Trial trial(
            sceneOf({sheetAt(0.1, R"("pin": "corners", "stretch": 10, "bend": 0, "damping": 0.5)"), {"o", prop}},
                    withoutGround));
        trial.runTo(240);
        EXPECT_TRUE(covers(trial.world(), tip)) << prop;
        EXPECT_NEAR(gapTo(trial.world(), tip), thickness / 2, 0.005) << prop;
        EXPECT_LT(fastestOf(trial.world()), 0.02) << prop;
    }
}

TEST(ClothCollision, ALineStopsItAtSpeed) {
    const std::string line =
        R"("transform": {"rotation": [90, 0, 0]}, "obstacle": {"shape": "cylinder", "size": [0.01, 6, 0.01]})";
    // It arrives at 20 m/s, which is a cell and a half in a tick.
    Trial trial(sceneOf({sheetAt(5, R"("pin": "none", "drag": 0, "gravity": 40)"), {"o", line}}, withoutGround));
    int crossings = 0;
    trial.runTo(36, [&] { crossings += edgesThrough(trial.world()); });
    EXPECT_EQ(crossings, 0);
    EXPECT_TRUE(covers(trial.world(), Vec3(0)));
}

TEST(ClothCollision, AThinPlateOrASmallBallThatMovesFastCarriesIt) {
    const ModelFolder folder;
    const std::vector<Vec3> square = sheetOf(2, [](float u, float v) { return Vec3(3 * u - 1.5F, 0, 3 * v - 1.5F); });
    for (const std::string& obstacle :
         {std::string(R"("obstacle": {"size": [3, 0.002, 3]})"), meshObstacle(folder, "square", square),
          std::string(R"("obstacle": {"shape": "sphere", "size": [0.04, 0.04, 0.04]})")}) {
        Trial trial(
            sceneOf({sheetAt(0), {"o", obstacle + ", " + moving("[0, -1.1, 0]", "[0, 18.9, 0]", 1)}}, withoutGround));
        int crossings = 0;
        trial.runTo(30, [&] { crossings += edgesThrough(trial.world()); });
        EXPECT_EQ(crossings, 0) << obstacle;
        EXPECT_TRUE(covers(trial.world(), {0, 8.9, 0})) << obstacle;
        EXPECT_NEAR(clothStateOf(trial.world()).velocity[44].y, 20, 1) << obstacle;
    }
}

TEST(ClothCollision, TheRimOfAThinPlateDoesNotCutIt) {
    const ModelFolder folder;
    const std::vector<Vec3> blade = sheetOf(3, [](float u, float v) { return Vec3(0, -2 * v, 6 * u - 3); });
    for (const std::string& plate :
         {std::string(R"("transform": {"position": [0, -1, 0]}, "obstacle": {"size": [0.002, 2, 6]})"),
          meshObstacle(folder, "blade", blade)}) {
        Trial trial(sceneOf({sheetAt(0.5), {"o", plate}}, withoutGround));
        int crossings = 0;
        trial.runTo(120, [&] { crossings += edgesThrough(trial.world()); });
        EXPECT_EQ(crossings, 0) << plate;
        EXPECT_TRUE(covers(trial.world(), Vec3(0))) << plate;
    }
}

TEST(ClothCollision, NoEdgeMeetsAThinObstacleThatTumblesThroughIt) {
    const ModelFolder folder;
    const std::vector<Vec3> folded = sheetOf(
        4, [](float u, float v) { return Vec3(2 * u - 1, std::abs(u - 0.5F) - std::abs(v - 0.5F), 2 * v - 1); });
    const std::array<std::string, 4> shapes{
        R"("obstacle": {"size": [1.2, 0.004, 0.5]})", R"("obstacle": {"shape": "sphere", "size": [0.03, 1, 0.4]})",
        R"("obstacle": {"shape": "cylinder", "size": [0.01, 2, 0.02]})", meshObstacle(folder, "folded", folded)};
    Random random(3, "cloth", "tumbling");
    for (std::size_t round = 0; round < 8; ++round) {
        const Vec3 turn = random.inCube() * 400.F;
        const std::string keys = filled(R"(, "animation": {"tracks": [
            {"field": "transform.position", "keys": [[0, [0, 0, 0], "linear"], [1, [0, 6, 0]]]},
            {"field": "transform.rotation", "keys": [[0, [0, 0, 0], "linear"], [1, [%1, %2, %3]]]}]})",
                                        turn.x, turn.y, turn.z);
        Trial trial(sceneOf({sheetAt(1.6), {"o", shapes.at(round % 4) + keys}}, withoutGround));
        int crossings = 0;
        float fastest = 0;
        trial.runTo(40, [&] {
            crossings += edgesThrough(trial.world());
            fastest = std::max(fastest, fastestOf(trial.world()));
        });
        EXPECT_EQ(crossings, 0) << round;
        EXPECT_GT(fastest, 4) << round;
    }
}

TEST(ClothCollision, SlidesOffALineThatItHangsOverUnevenly) {
    // With a friction of a half, one side pulls the other over if it is e^(π/2), or 4.8, times as long.
    const auto staysOn = [](double x) {
        const std::string line = filled(
            R"("transform": {"position": [%1, 0, 0], "rotation": [90, 0, 0]}, "obstacle": {"shape": "cylinder", "size": [0.01, 6, 0.01]})",
            x);
        return lowestOf(run(sceneOf({sheetAt(0.1, R"("pin": "none", "bend": 0)"), {"o", line}}, withoutGround), 300)) >
               -2;
    };
    EXPECT_TRUE(staysOn(0.2));
    EXPECT_FALSE(staysOn(0.85));
}

TEST(ClothCollision, AFlagFliesFreelyFromAPoleThatIsAnObstacle) {
    const std::vector<EntityText> flag{{"a", R"("cloth": {})"}, {"w", R"("wind": {"speed": 10, "gusts": 0})"}};
    std::vector<EntityText> onPole = flag;
    onPole.push_back({"o", R"("obstacle": {"shape": "cylinder", "size": [0.08, 8, 0.08]})"});
    EXPECT_TRUE(isNear(clothStateOf(run(sceneOf(onPole), 90)).position[31],
                       clothStateOf(run(sceneOf(flag), 90)).position[31], 0.05F));
}

TEST(ClothCollision, IsTheSameOnAnyThreadsAndSimdLevel) {
    const LoadedScene scene =
        sceneOf({{"a", R"("transform": {"position": [-1, 0.05, -1], "rotation": [-90, 0, 0]},
                  "cloth": {"width": 2, "height": 2, "columns": 37, "rows": 41, "pin": "none", "stretch": 20})"},
                 {"o", R"("obstacle": {"size": [0.01, 0.01, 3]}, )" + moving("[0, -0.1, 0]", "[1, 3, 0]", 1)}});
    const std::string expected = run(scene, 15, {1, SimdLevel::Scalar}).hash();
    for (const SimdLevel level : simdLevels)
        EXPECT_TRUE(!isSupported(level) || run(scene, 15, {3, level}).hash() == expected) << nameOf(level);
}

TEST(ClothCollision, TheGroundStopsAClothThatStartsWhollyAboveIt) {
    const EntityText falling{"a", R"("transform": {"position": [0, 2.5, 0], "rotation": [-40, 0, 0]},
                                     "cloth": {"columns": 12, "rows": 8, "pin": "none"})"};
    Trial trial(sceneOf({falling}));
    float lowest = everywhere;
    trial.runTo(300, [&] { lowest = std::min(lowest, lowestOf(trial.world())); });
    EXPECT_GT(lowest, 0);
    EXPECT_NEAR(lowestOf(trial.world()), 0.005, 1e-4);
    EXPECT_LT(fastestOf(trial.world()), 0.01);

    EXPECT_LT(lowestOf(run(sceneOf({falling}, withoutGround), 300)), -1);
    EXPECT_LT(lowestOf(run(sceneOf({sheetAt(0)}), 300)), -1);
    const EntityText dipping{"a", R"("transform": {"position": [0, 1.9, 0]}, "cloth": {"pin": "none"})"};
    EXPECT_EQ(run(sceneOf({dipping}), 60).hash(), run(sceneOf({dipping}, withoutGround), 60).hash());
}

TEST(ClothCollision, SlidesOnTheGroundAsFarAsItsFrictionLets) {
    World world = run(sceneOf({sheetAt(0.005, R"("pin": "none", "drag": 0)")}), 0);
    std::ranges::fill(world.state().clothStates[0].velocity, Vec3(3, 0, 0));
    for (Stepper stepper({1}); world.tick() < 60;) stepper.tick(world);
    EXPECT_NEAR(clothStateOf(world).position[0].x, -1 + 3 * 3 / (2 * 0.5 * 9.81), 0.01);
}

TEST(ClothCollision, OneThatIsTakenUnderTheGroundIsFree) {
    const LoadedScene scene = sceneOf({{"a", R"("transform": {"position": [0, 3, 0]}, "cloth": {"pin": "top"},
        "animation": {"tracks": [{"field": "transform.position", "keys": [[0, [0, 3, 0], "hold"], [0.1, [0, -5, 0]]]}]})"}});
    EXPECT_NEAR(lowestOf(run(scene, 30)), -7, 0.1);
}

}  // namespace covey::test
