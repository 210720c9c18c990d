#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/edit/item_edits.h"
#include "core/edit/new_entities.h"
#include "core/edit/scene_change.h"
#include "core/edit/scene_edits.h"
#include "core/edit/transform_edits.h"
#include "core/present/view/orbit.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "core/schema/fields/field.h"
#include "tests/support/near.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

LoadedScene family() {
    return load(sceneText(R"(
        {"id": "group", "components": {"transform": {"rotation": [0, 90, 0], "scale": [2, 2, 2]}}},
        {"id": "kid", "parent": "group", "components": {"transform": {"position": [0, 0.123456, 0]}, "agent": {}, "bounds": {}}},
        {"id": "t", "template": true, "components": {"agent": {}, "behavior": {"goals": [
            {"id": "g", "type": "seek", "target": "kid"}, {"id": "h", "type": "align", "among": ["kid", "a", "group"]}]}}},
        {"id": "a", "basedOn": "t"})"));
}

float polarization(const std::vector<MemberState>& members) {
    Vec3 sum(0);
    for (const MemberState& member : members) sum += glm::normalize(member.velocity);
    return glm::length(sum) / float(members.size());
}

}  // namespace

TEST(SceneEdits, DeletingTakesDescendantsAndClearsReferences) {
    const Result<Scene> scene = withoutEntities(family().scene, {"group"});
    ASSERT_TRUE(scene);
    EXPECT_EQ(scene->entities.size(), 2);
    EXPECT_TRUE(resolve(*scene));
    EXPECT_EQ(*fieldValue(*scene, "a.behavior.goals.h.among"), json(R"(["a"])"));
    EXPECT_TRUE(scene->find("a")->components().isNull());
}

TEST(SceneEdits, ATemplateInUseCannotBeDeleted) {
    EXPECT_THAT(describe(withoutEntities(family().scene, {"t"}).problems()),
                testing::HasSubstr("\"a\" is based on this template"));
}

TEST(SceneEdits, RemovingAnInheritedComponentMasksItUntilItIsAddedAgain) {
    const Result<Scene> masked = withoutComponent(family().scene, "a", "behavior");
    EXPECT_EQ(masked->find("a")->components(), json(R"({"behavior": null})"));
    EXPECT_EQ(writeScene(*withComponent(*masked, "a", "behavior")), writeScene(family().scene));
}

TEST(SceneEdits, NewBoundsAreRoundTheirEntity) {
    const Scene scene =
        load(sceneText(R"({"id": "a", "components": {"transform": {"position": [9, 50, 0]}, "agent": {}}},
        {"id": "b", "components": {"agent": {}}})"))
            .scene;
    EXPECT_EQ(*fieldValue(*withComponent(scene, "a", "bounds"), "a.bounds.center"), json("[9, 50, 0]"));
    EXPECT_EQ(*fieldValue(*withComponent(scene, "b", "bounds"), "b.bounds.center"), json("[0, 0, 0]"));
}

TEST(SceneEdits, MovingGoesByTheWorldAndTakesTheBoundsAlong) {
    const LoadedScene before = family();
    const Result<Scene> moved =
        withTransformChanged(before.scene, movablesOf(drawListOf(run(before, 0)), {"kid"}), {.offset = {4, 0, 0}}, 0);
    EXPECT_EQ(*fieldValue(*moved, "kid.transform.position"), json("[0, 0.123456, 2]"));
    EXPECT_EQ(*fieldValue(*moved, "kid.bounds.center"), json("[0, 0, 2]"));
}

TEST(SceneEdits, ANewPathGoalFollowsTheLatestPath) {
    Scene scene = withEntity(family().scene, newPath(family().scene, {{0, 0, 0}, {1, 0, 0}}, false));
    const std::string pathId = scene.entities.back().id();
    scene = *withItem(scene, "a.behavior.goals", *Behavior::descriptor().find("goals"),
                      *Behavior::descriptor().find("goals")->descriptorOf(json(R"({"type": "followPath"})")));
    EXPECT_EQ(fieldValue(scene, "a.behavior.goals")->items().back()["path"], Value(pathId));
}

TEST(SceneEdits, BoundsGrowToLetAFlockFollowItsNewPath) {
    const LoadedScene before = load(sceneText(R"({"id": "a", "components": {"agent": {}, "bounds": {"margin": 2}}},
        {"id": "p", "components": {"path": {"points": [[0, 0, 0], [-50, 1, 0]]}}})"));
    EXPECT_EQ(
        *fieldValue(*withItem(before.scene, "a.behavior.goals", *Behavior::descriptor().find("goals"),
                              *Behavior::descriptor().find("goals")->descriptorOf(json(R"({"type": "followPath"})"))),
                    "a.bounds.size"),
        json("[106, 40, 40]"));
}

TEST(NewEntities, AreValidAndDistinct) {
    Scene scene;
    for (int round = 0; round < 2; ++round) {
        for (const auto make : {newAgent, newFlock, newEmitter, newLight})
            scene = withEntity(scene, make(scene, {1, 6, 3}));
        scene = withEntity(scene, newObstacle(scene, {1, 0, 3}));
        scene = withEntity(scene, newCamera(scene, Orbit().view({4, 3})));
    }
    EXPECT_EQ(describe(resolve(scene).problems()), "");
    EXPECT_EQ(scene.entities[7].label(), "Flock 2");
    EXPECT_THAT(scene.entities[1].id(), testing::MatchesRegex("flock-...."));
    const LoadedScene loaded = load(writeScene(scene));
    EXPECT_TRUE(isNear(loaded.resolved->entities.at(loaded.resolved->camera.value_or(-1)).start.z,
                       Orbit().view({4, 3}).eye.z, 1e-3F));
}

TEST(NewEntities, AFlockFlocksAtOnce) {
    Value flock = newFlock({}, {0, 8, 0}).json();
    flock.edit("id") = "a";
    const LoadedScene scene = load(writeScene(withEntity({}, Entity(flock))));
    EXPECT_LT(polarization(membersOf(run(scene, 0))), 0.2F);
    EXPECT_GT(polarization(membersOf(run(scene, 120))), 0.7F);
}

TEST(SceneChange, UndoesAndRedoesRandomEdits) {
    Random random(5, "edits", "test");
    std::vector<Scene> history{family().scene};
    std::vector<SceneChange> changes;
    for (int step = 0; step < 200; ++step) {
        const Scene& scene = history.back();
        const std::string id = scene.entities[std::size_t(random.unit() * float(scene.entities.size()))].id();
        const std::vector<Result<Scene>> options{
            withEntity(scene, newAgent(scene, random.inCube())), withoutEntities(scene, {id}),
            withField(scene, id + ".agent.mass", random.between(1, 2)), withField(scene, "settings.seed", step)};
        const Result<Scene>& next = options[std::size_t(random.unit() * 4)];
        if (!next || next->entities.empty()) continue;
        changes.emplace_back(scene, *next);
        history.push_back(*next);
    }
    ASSERT_GT(changes.size(), 100);
    Scene scene = history.back();
    for (std::size_t i = changes.size(); i-- > 0;) {
        changes[i].swapWith(scene);
        ASSERT_EQ(scene, history[i]);
    }
    for (SceneChange& change : changes) change.swapWith(scene);
    EXPECT_EQ(scene, history.back());
}

}  // namespace covey::test
