#include <gmock/gmock.h>
#include <glm/trigonometric.hpp>

#include "core/base/random.h"
#include "core/edit/key_edits.h"
#include "core/edit/path_edits.h"
#include "core/edit/transform_edits.h"
#include "core/edit/tree_edits.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

AffineTransform startIn(const Result<Scene>& scene, std::string_view id) {
    const auto resolved = *resolve(*scene);
    return resolved->entities.at(resolved->find(id).value_or(-1)).start;
}

testing::AssertionResult isPlacedAt(const AffineTransform& actual, const AffineTransform& expected, float tolerance) {
    for (const auto part : {&AffineTransform::x, &AffineTransform::y, &AffineTransform::z, &AffineTransform::origin})
        if (!isNear(actual.*part, expected.*part, tolerance)) return isNear(actual.*part, expected.*part, tolerance);
    return testing::AssertionSuccess();
}

LoadedScene tilted() {
    return sceneOf({{"p", R"("transform": {"position": [1, 2, 3], "rotation": [20, 50, 10], "scale": [2, 2, 2]})"},
                    {"c", R"("transform": {"position": [1, 0, 0], "rotation": [0, 0, 30]})", R"("parent": "p")"},
                    {"o", ""}});
}

}  // namespace

TEST(Arranging, APlacementGivesItsTransformBack) {
    Random random(1, "transforms", "test");
    for (int round = 0; round < 500; ++round) {
        const Vec3 angles = random.inCube() * 400.F;
        const AffineTransform placement = AffineTransform::from(
            random.inCube(), round % 9 == 0 ? Vec3(90, angles.y, angles.z) : angles, random.inCube() + 1.5F);
        ASSERT_TRUE(isPlacedAt(transformOf(placement).placement(), placement, 2e-3F));
        ASSERT_TRUE(round % 9 == 0 || std::abs(std::cos(glm::radians(angles.x))) < 0.05F ||
                    isNear(transformOf(placement, angles + 5.F).rotation, angles, 0.02F));
    }
}

TEST(Arranging, ATurnIsAboutTheWorldsAxisUnderAnyParent) {
    const LoadedScene scene = tilted();
    const Result<Scene> turned =
        withTransformChanged(scene.scene, movablesOf(drawListOf(run(scene, 0)), {"c"}), {.degrees = 90}, 0);
    EXPECT_TRUE(isPlacedAt(startIn(turned, "c"),
                           AffineTransform::from({}, {0, 90, 0}, Vec3(1)) * startIn(scene.scene, "c"), 0.02F));
}

TEST(Arranging, ANewParentLeavesItWhereItIsAndACycleIsRefused) {
    const LoadedScene scene = tilted();
    const Result<Scene> freed = withParent(scene.scene, *scene.resolved, {"c"}, "", "p");
    EXPECT_EQ(freed->entities.front().id(), "c");
    EXPECT_TRUE(isPlacedAt(startIn(freed, "c"), startIn(scene.scene, "c"), 0.01F));
    EXPECT_TRUE(isPlacedAt(startIn(withParent(scene.scene, *scene.resolved, {"o"}, "c", ""), "o"), {}, 0.02F));
    EXPECT_FALSE(withParent(scene.scene, *scene.resolved, {"p"}, "c", ""));
}

TEST(Arranging, OneEditRetunesTwelveGuardsAndEachKeepsItsRoute) {
    std::vector<EntityText> entities{
        {"guard", R"("agent": {"maxSpeed": 2}, "behavior": {"goals": [{"id": "g", "type": "followPath"}]})"},
        {"lamp", R"("light": {})", R"("parent": "guard")"}};
    for (int route = 0; route < 12; ++route)
        entities.push_back(
            {filled("r%1", route), filled(R"("path": {"points": [[0, 0, %1], [50, 0, %1]]})", 5 * route)});
    Scene scene = *withTemplateMade(sceneOf(entities).scene, "guard");
    const Entity base = scene.entities.front();
    std::vector<std::string> guards{"guard"};
    for (int guard = 1; guard < 12; ++guard) {
        scene = withEntity(scene, newInstance(scene, base, {0, 0, 5 * guard}));
        guards.push_back(scene.entities.back().id());
    }
    for (int guard = 0; guard < 12; ++guard) scene = *withPathFollowed(scene, guards[guard], filled("r%1", guard));
    scene =
        *withOverrideApplied(*withField(scene, guards[3] + ".agent.maxSpeed", Value(4)), guards[3] + ".agent.maxSpeed");
    EXPECT_TRUE(scene.find(guards[3])->components()["agent"].isNull());
    const World world = run(load(writeScene(scene)), 180);
    EXPECT_TRUE(world.scene().find(guards[5] + "/lamp"));
    for (int guard = 0; guard < 12; ++guard) {
        EXPECT_TRUE(isNear(membersOf(world, guards[guard])[0].velocity, {4, 0, 0}, 0.01F));
        EXPECT_NEAR(membersOf(world, guards[guard])[0].position.z, 5 * guard, 0.01);
    }
}

TEST(Arranging, AFieldWithKeysIsEditedAtThePlayhead) {
    const Scene plain = sceneOf({{"a", R"("agent": {})"}}).scene;
    const Scene keyed = *withValueAtTime(*withKeyToggled(plain, "a.agent.mass", 0), "a.agent.mass", 3, 2);
    EXPECT_EQ(*fieldValue(keyed, "a.animation.tracks.0.keys"), json("[[0, 1], [2, 3]]"));
    EXPECT_EQ(*valueAtTime(keyed, "a.agent.mass", 1), Value(2));
    EXPECT_EQ(writeScene(*withKeyToggled(*withKeyToggled(keyed, "a.agent.mass", 2), "a.agent.mass", 0)),
              writeScene(plain));
}

TEST(Arranging, ASketchIsSimplifiedToItsCorners) {
    std::vector<Vec3> line;
    for (int step = 0; step <= 200; ++step)
        line.emplace_back(std::min(step, 100) / 10.0, step % 2 * 0.05, std::max(step - 100, 0) / 10.0);
    EXPECT_THAT(simplified(line, 0.2F), testing::ElementsAre(Vec3(0), Vec3(10, 0, 0), Vec3(10, 0, 10)));
}

}  // namespace covey::test
