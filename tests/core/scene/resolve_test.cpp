#include <gmock/gmock.h>

#include "core/scene/scene_json.h"
#include "tests/support/near.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string problemsOf(std::string_view entities) { return describe(loadScene(sceneText(entities)).problems()); }

const ResolvedEntity& entityOf(const LoadedScene& scene, std::string_view id) {
    return scene.resolved->entities.at(scene.resolved->find(id).value_or(-1));
}

Agent agentOf(const LoadedScene& scene, std::string_view id) {
    return entityOf(scene, id)->agent.value_or(Agent{.mass = -1});
}

constexpr std::string_view guards = R"(
    {"id": "guard", "template": true, "tags": ["enemy"], "components": {
        "properties": {"values": [{"id": "pace", "value": 3}]},
        "agent": {"mass": 2, "maxSpeed": "$pace"}, "emitter": {},
        "behavior": {"goals": [{"id": "apart", "type": "separate", "radius": 2}, {"id": "light", "type": "seek", "target": "torch"}]}}},
    {"id": "torch", "parent": "guard", "components": {"transform": {"position": [0, 1, 0]}, "light": {}}},
    {"id": "plain", "basedOn": "guard"},
    {"id": "odd", "basedOn": "guard", "components": {
        "properties": {"values": [{"id": "pace", "value": 8}]}, "transform": {"position": [5, 0, 0]},
        "agent": {"mass": 1}, "emitter": null,
        "behavior": {"goals": [{"id": "apart", "weight": 4}, {"id": "along", "type": "align"}]}}})";

}  // namespace

TEST(Resolve, GivesClearErrors) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"id": "a", "components": {"agent": {"maxSpeed": "fast"}}})",
         R"(error: a.agent.maxSpeed: expected a number from 0 to 1000000000, but found "fast")"},
        {R"({"id": "a", "components": {"agent": {"mass": -1}}})",
         "error: a.agent.mass: expected a number from 0.001 to"},
        {R"({"id": "a", "components": {"agent": {"minSpeed": 6}}})",
         "error: a.agent.minSpeed: the least speed, 6, is above the greatest, 5"},
        {R"({"id": "a", "components": {"agent": 3}})", "error: a.agent: expected an object, but found 3"},
        {R"({"id": "a", "components": []})", "error: a: expected an object, but found []"},
        {R"({"id": "a", "components": {"path": {"points": [[0, 0, 0], [1, 2]]}}})",
         "error: a.path.points.1: expected three numbers"},
        {R"({"id": "a"}, {"id": "a"})", R"(error: a.id: duplicate id: entities 0 and 1 are both "a")"},
        {R"({"id": "a.b"})", "error: entities.0.id: expected an id"},
        {R"({"name": "x"})", "error: entities.0.id: this is missing"},
        {"7", "error: entities.0: expected an object"},
        {R"({"id": "settings"})", "error: entities.0.id: the id \"settings\" is reserved"},
        {R"({"id": "fox", "components": {"agent": {}, "behavior": {"goals": [{"id": "g", "type": "seek", "target": "fax"}]}}})",
         R"(error: fox.behavior.goals.g.target: there is no entity with the id "fax"; did you mean "fox"?)"},
        {R"({"id": "a", "components": {"behavior": {"goals": [{"id": "g", "type": "followPath", "path": "a"}]}}})",
         R"(error: a.behavior.goals.g.path: "a" has no path)"},
        {R"({"id": "a", "components": {"behavior": {"goals": [{"id": "g", "type": "align"}, {"id": "g", "type": "cohere"}]}}})",
         "error: a.behavior.goals.g.id: duplicate id"},
        {R"({"id": "a", "components": {"behavior": {"goals": [{"id": "g"}]}}})",
         "error: a.behavior.goals.g.type: expected a type"},
        {R"({"id": "a", "parent": "b"}, {"id": "b", "parent": "a"}, {"id": "c", "parent": "a"})",
         "error: a.parent: this makes a cycle, a -> b -> a"},
        {R"({"id": "a", "parent": "z"})", R"(error: a.parent: there is no entity with the id "z")"},
        {R"({"id": "a", "template": true, "basedOn": "a"})", "error: a.basedOn: this makes a cycle"},
        {R"({"id": "a"}, {"id": "b", "basedOn": "a"})", R"(error: b.basedOn: "a" is not a template)"},
        {R"({"id": "t", "template": true}, {"id": "c", "parent": "t", "basedOn": "t"}, {"id": "a", "basedOn": "t"})",
         "error: c.basedOn: this makes a cycle"},
        {R"({"id": "t", "template": true}, {"id": "a", "components": {"behavior": {"goals": [{"id": "g", "type": "seek", "target": "t"}]}}})",
         R"(error: a.behavior.goals.g.target: "t" is a template)"},
        {R"({"id": "a", "components": {"agent": {"mass": "$heft"}}})",
         R"(error: a.agent.mass: there is no property "heft")"},
        {R"({"id": "a", "components": {"agent": {"mass": "$m"}, "properties": {"values": [{"id": "m", "value": -2}]}}})",
         "error: a.agent.mass: expected a number from 0.001 to 1000000, but found -2 in $m"},
    };
    for (const auto& [entities, expected] : cases) {
        EXPECT_THAT(problemsOf(entities), HasSubstr(expected));
        EXPECT_FALSE(loadScene(sceneText(entities))) << entities;
    }
}

TEST(Resolve, ReportsEveryProblem) {
    EXPECT_THAT(problemsOf(R"({"id": "a", "parent": "a", "components": {"agent": {"mass": 0, "radius": -1}}},
                              {"id": "b", "components": {"behavior": {"goals": [{"id": "g", "type": "seek", "target": "c"}]}}})"),
                AllOf(HasSubstr("a.parent"), HasSubstr("a.agent.mass"), HasSubstr("a.agent.radius"),
                      HasSubstr("b.behavior.goals.g.target")));
}

TEST(Resolve, WarnsOfWhatWillDoNothing) {
    const std::string entities =
        R"({"id": "a", "components": {"bounds": {}, "path": {}, "emitter": {"rate": 9e6}, "behavior": {"goals": [
        {"id": "g", "type": "seek"}, {"id": "h", "type": "seek", "target": "#food"}]}}},
        {"id": "b", "components": {"agent": {}, "bounds": {}, "path": {"points": [[0, 0, 0], [30, 0, 0]]},
                                   "behavior": {"goals": [{"id": "g", "type": "followPath", "path": "b"}]}}})";
    EXPECT_TRUE(loadScene(sceneText(entities)));
    for (const char* where : {"a.bounds", "a.behavior", "a.path.points", "a.emitter.rate", "a.behavior.goals.g.target",
                              "a.behavior.goals.h.target", "b.bounds.size"})
        EXPECT_THAT(problemsOf(entities), HasSubstr(std::string("warning: ") + where + ":"));
}

TEST(Resolve, ReportsATemplatesMistakeOnce) {
    const Result<LoadedScene> loaded = loadScene(sceneText(
        R"({"id": "a", "basedOn": "t"}, {"id": "t", "template": true, "components": {"agent": {"mass": -1}}}, {"id": "b", "basedOn": "t"})"));
    ASSERT_EQ(loaded.problems().size(), 1);
    EXPECT_EQ(loaded.problems()[0].where, "t.agent.mass");
}

TEST(Resolve, AnInstanceIsItsTemplateWithOverrides) {
    const LoadedScene scene = load(sceneText(guards));
    EXPECT_FALSE(scene.resolved->find("guard"));
    EXPECT_FALSE(scene.resolved->find("torch"));
    EXPECT_EQ(agentOf(scene, "plain").mass, 2);
    EXPECT_EQ(agentOf(scene, "plain").maxSpeed, 3);
    EXPECT_TRUE(entityOf(scene, "plain")->emitter);
    EXPECT_EQ(agentOf(scene, "odd").mass, 1);
    EXPECT_EQ(agentOf(scene, "odd").maxSpeed, 8);
    EXPECT_FALSE(entityOf(scene, "odd")->emitter);
    EXPECT_EQ(scene.resolved->tagged.at("enemy").size(), 2);

    const std::vector<Item<GoalBase>> goals = entityOf(scene, "odd")->behavior.value_or(Behavior{}).goals;
    ASSERT_EQ(goals.size(), 3);
    EXPECT_EQ(goals[0]->weight, 4);
    EXPECT_EQ(goals[0]["radius"], Value(2));
    EXPECT_EQ(goals[2]->id, "along");
    EXPECT_EQ(goals[2].descriptor().key, "align");
}

TEST(Resolve, AnInstanceHasItsOwnCopyOfRidingChildren) {
    const LoadedScene scene = load(sceneText(guards));
    const ResolvedEntity& torch = entityOf(scene, "odd/torch");
    EXPECT_TRUE(isNear(torch.start.origin, {5, 1, 0}));
    EXPECT_EQ(torch.attachment.carrier, scene.resolved->find("odd"));
    EXPECT_EQ(scene.resolved->lookUp(entityOf(scene, "odd"), "torch"), scene.resolved->find("odd/torch"));
}

TEST(Resolve, SavingKeepsOverridesThatEqualADefault) {
    const LoadedScene scene = load(writeScene(load(sceneText(guards)).scene));
    EXPECT_EQ(agentOf(scene, "odd").mass, 1);
    EXPECT_FALSE(entityOf(scene, "odd")->emitter);
    EXPECT_EQ(json(writeScene(scene.scene))["entities"], json(sceneText(guards))["entities"]);
}

TEST(Resolve, AChildUsesItsParentsPropertiesAndPlace) {
    const LoadedScene scene = load(sceneText(R"(
        {"id": "kid", "parent": "group", "components": {"transform": {"position": [0, 0, 1]}, "agent": {"maxSpeed": "$pace"}}},
        {"id": "group", "components": {"transform": {"position": [10, 0, 0], "rotation": [0, 90, 0], "scale": [2, 2, 2]},
                                       "properties": {"values": [{"id": "pace", "value": 7}]}}})"));
    EXPECT_EQ(agentOf(scene, "kid").maxSpeed, 7);
    EXPECT_TRUE(isNear(entityOf(scene, "kid").start.origin, {12, 0, 0}));
}

TEST(Resolve, RefusesAChainOfParentsThatIsTooLong) {
    std::string entities = R"({"id": "e0"})";
    for (int i = 1; i < 3000; ++i)
        entities += R"(, {"id": "e)" + std::to_string(i) + R"(", "parent": "e)" + std::to_string(i - 1) + "\"}";
    EXPECT_THAT(problemsOf(entities), HasSubstr("more than 100 long"));
}

}  // namespace covey::test
