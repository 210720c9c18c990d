// Flyers among the small parts of large meshes.

#include <cmath>
#include <cstddef>
#include <numbers>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/base/simd_level.h"
#include "tests/support/audit.h"
#include "tests/support/model_folder.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

Vec3 roundZ(float turns) {
    const float angle = 2 * std::numbers::pi_v<float> * (turns == 1 ? 0 : turns);
    return {std::cos(angle), std::sin(angle), 0};
}

void append(std::vector<Vec3>& corners, const std::vector<Vec3>& more) {
    corners.insert(corners.end(), more.begin(), more.end());
}

/// Level, 8 m below the origin.
std::vector<Vec3> groundOf(float size) {
    return sheetOf(8, [=](float u, float v) { return Vec3((u - 0.5F) * size, -8, (v - 0.5F) * size); });
}

/// The ground, and a rough cliff at z = 0 with a round hole about the Z axis, which a tunnel of this length continues.
std::vector<Vec3> cliffOf(float size, float width, float length) {
    std::vector<Vec3> corners = groundOf(size);
    append(corners, sheetOf(32, [=](float u, float v) {
               const Vec3 at = roundZ(u) * (width / 2 * std::pow(size / width, v));
               return at + Vec3(0, 0, v == 0 ? 0 : 0.15F * std::sin(1.3F * at.x) * std::sin(1.7F * at.y));
           }));
    append(corners, sheetOf(32, [=](float u, float v) { return roundZ(u) * (width / 2) + Vec3(0, 0, v * length); }));
    return corners;
}

/// 2 km of ground, with five rows of upright trunks about 4 m apart round the origin.
std::vector<Vec3> woodOf(float trunkRadius) {
    std::vector<Vec3> corners = groundOf(2000);
    Random random(1, "wood", "test");
    for (int row = -3; row < 2; ++row)
        for (int column = -8; column < 8; ++column) {
            const Vec3 foot = Vec3(4 * column, -8, 4 * row) + random.inCube() * Vec3(1, 0, 1);
            append(corners, sheetOf(6, [=](float u, float v) {
                       return foot + Vec3(roundZ(u).x * trunkRadius, 40 * v, roundZ(u).y * trunkRadius);
                   }));
        }
    return corners;
}

constexpr int flyerCount = 40;
constexpr std::string_view seekingInside = R"({"id": "g", "type": "seek", "target": "inside"})";
constexpr std::string_view fromTheFront = R"("position": [0, 0, -25])";

/// Flyers with one goal beside `avoidObstacles`. Those that come near the entity "inside" despawn, unless they leave.
LoadedScene flyersAt(const std::string& mesh, std::string_view goal, std::string_view start = fromTheFront,
                     bool leave = false) {
    return sceneOf(
        {{"set", filled(R"("obstacle": {"shape": "mesh", "mesh": "%1"})", mesh)},
         {"inside", R"("transform": {"position": [0, 0, 15]})"},
         {"way", R"("path": {"points": [[9, 3, -30], [3, 1, -10], [0, 0, 0], [0, 0, 8], [0, 0, 17]], "smooth": true})"},
         {"a", filled(R"("transform": {%1}, "spawner": {"count": %2, "rate": 10, "size": %3, "speed": 3},
            "agent": {"radius": 0.15, "minSpeed": 3, "maxSpeed": 8, "maxAcceleration": 25}, "behavior": {"goals": [%4,
                {"id": "s", "type": "separate"}, {"id": "l", "type": "align"}, {"id": "o", "type": "avoidObstacles"}]},
            "stateMachine": {"states": [{"id": "out"}, {"id": "in", "onEnter": [{"type": "despawn"}]}], "transitions": [
                {"from": "out", "to": "in", "when": [{"type": "closerThan", "target": "inside", "distance": %5}]}]})",
                      start, flyerCount, leave ? "[1, 1, 1]" : "[14, 8, 6]", goal, leave ? 0 : 3)}});
}

/// Whether all have despawned after 14 s, with few contacts and next to no jitter.
testing::AssertionResult allGetThrough(const LoadedScene& scene, std::size_t mostContacts = 0) {
    Trial trial(scene);
    Audit audit;
    trial.runTo(840, [&] { audit.check(trial.world()); });
    const std::size_t contacts = trial.ticksOf("contact").size();
    if (trial.members().empty() && contacts <= mostContacts && audit.zigzags <= audit.moves / 500)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << trial.members().size() << " are left, after " << contacts << " contacts and "
                                       << audit.zigzags << " zigzags in " << audit.moves << " moves";
}

class CaveMouth : public testing::TestWithParam<int> {};

TEST_P(CaveMouth, IsFoundByThoseThatSeekOrFollowAPathInOrOut) {
    const ModelFolder folder;
    const std::string cave = folder.writeMesh("cave", cliffOf(float(GetParam()), 3, 20));
    const std::string follow = R"({"id": "g", "type": "followPath", "path": "way", "atEnd": "despawn", %1})";
    EXPECT_TRUE(allGetThrough(flyersAt(cave, seekingInside)));
    EXPECT_TRUE(allGetThrough(flyersAt(cave, filled(follow, R"("forward": true)"))));
    EXPECT_TRUE(allGetThrough(flyersAt(cave, filled(follow, R"("spread": 1)"))));
    // These are born heading any way, some straight at the wall beside them.
    EXPECT_TRUE(
        allGetThrough(flyersAt(cave, filled(follow, R"("forward": false)"), R"("position": [0, 0, 15])", true), 2));
}

INSTANTIATE_TEST_SUITE_P(InASetOfMeters, CaveMouth, testing::Values(20, 200, 2000, 10'000),
                         testing::PrintToStringParamName());

TEST(MeshOpenings, ACaveIsFoundAlongItsCliffAndInASetThatIsScaled) {
    const ModelFolder folder;
    std::vector<Vec3> corners = cliffOf(2000, 3.5F, 20);
    for (Vec3& corner : corners) corner /= 100;
    const LoadedScene scene = flyersAt(folder.writeMesh("cave", corners), seekingInside, R"("position": [25, 5, -15])");
    EXPECT_TRUE(allGetThrough(edited(scene, "set.transform.scale", "[100, 100, 100]")));
}

TEST(MeshOpenings, AWindowIsFlownThroughAndAHoleTooSmallIsNot) {
    const ModelFolder folder;
    EXPECT_TRUE(allGetThrough(flyersAt(folder.writeMesh("window", cliffOf(2000, 2.2F, 0)), seekingInside)));
    Trial trial(flyersAt(folder.writeMesh("hole", cliffOf(2000, 0.2F, 0)), seekingInside));
    EXPECT_THAT(trial.runTo(600).ticksOf("contact"), testing::SizeIs(testing::Le(2)));
}

TEST(MeshOpenings, TrunksAndWiresInALargeSetArePassedAndSeldomTouched) {
    const ModelFolder folder;
    for (const float radius : {0.4F, 0.02F}) {
        const LoadedScene scene = flyersAt(folder.writeMesh(filled("wood %1", radius), woodOf(radius)), seekingInside);
        EXPECT_TRUE(allGetThrough(scene, 2)) << radius;
        EXPECT_GT(Trial(edited(scene, "a.behavior.goals.o.muted", "true")).runTo(840).ticksOf("contact").size(), 8);
    }
}

TEST(MeshOpenings, AreFoundWithTheSameBitsOnAnyThreadsAndSimdLevel) {
    const ModelFolder folder;
    const LoadedScene few =
        flyersAt(folder.writeMesh("cave", cliffOf(2000, 3, 20)), seekingInside, R"("position": [0, 0, -9])");
    const LoadedScene scene = edited(edited(few, "a.spawner.count", "700"), "a.spawner.rate", "7000");
    const std::string plain = run(scene, 25, {1, SimdLevel::Scalar}).hash();
    for (const SimdLevel level : simdLevels)
        EXPECT_TRUE(!isSupported(level) || run(scene, 25, {3, level}).hash() == plain) << nameOf(level);
}

}  // namespace
}  // namespace covey::test
