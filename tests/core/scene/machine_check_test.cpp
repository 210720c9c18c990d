#include <gmock/gmock.h>

#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using testing::HasSubstr;

std::string problemsIn(std::string_view machine) {
    return describe(
        loadScene(sceneText(filled(R"({"id": "t", "template": true}, {"id": "b", "components": {"emitter": {}}},
        {"id": "a", "components": {"agent": {}, "behavior": {"goals": [{"id": "roam", "type": "wander"}]}, "stateMachine": {%1}}})",
                                   machine)))
            .problems());
}

LoadedScene patrol() {
    return sceneOf({{"base", R"("agent": {}, "properties": {"values": [{"id": "near", "value": 2}]},
        "behavior": {"goals": [{"id": "g", "type": "wander"}, {"id": "h", "type": "wander"}]},
        "stateMachine": {"states": [{"id": "x", "weights": {"g": "$near", "h": 5}}, {"id": "y"}],
            "transitions": [{"from": "x", "to": "y", "when": [{"type": "timeInState", "seconds": "$near"}]}, {"to": "x"}]})",
                     R"("template": true)"},
                    {"a", "", R"("basedOn": "base")"}});
}

}  // namespace

TEST(MachineCheck, NamesEachMistakeWithItsPath) {
    const std::string one = R"("states": [{"id": "idle"}], )";
    const auto entering = [](std::string_view action) {
        return filled(R"("states": [{"id": "idle", "onEnter": [%1]}])", action);
    };
    const auto waiting = [&](std::string_view condition) {
        return one + filled(R"("transitions": [{"from": "idle", "to": "idle", "when": [%1]}])", condition);
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {one + R"("transitions": [{"to": "idle"}, {"to": "idel"}])",
         R"(error: a.stateMachine.transitions.1.to: this entity has no state with the id "idel")"},
        {one + R"("transitions": [{"from": "gone", "to": "idle"}])", "error: a.stateMachine.transitions.0.from"},
        {one + R"("transitions": [{"to": "*"}])", "error: a.stateMachine.transitions.0.to"},
        {R"("states": [{"id": "idle", "weights": {"raom": 1}}])",
         "error: a.stateMachine.states.idle.weights.raom: this entity has no goal"},
        {R"("states": [{"id": "idle", "weights": {"roam": "high"}}])",
         "error: a.stateMachine.states.idle.weights.roam: expected a number"},
        {R"("states": [{"id": "idle", "minSpeed": 3, "maxSpeed": 2}])", "error: a.stateMachine.states.idle.minSpeed"},
        {entering(R"({"type": "setCounter", "counter": "n"})"), "error: a.stateMachine.states.idle.onEnter.0.counter"},
        {entering(R"({"type": "spawn", "template": "b"})"), R"(onEnter.0.template: "b" is not a template)"},
        {entering(R"({"type": "spawn", "template": "t"})"), R"(onEnter.0.template: "t" has nothing to spawn)"},
        {entering(R"({"type": "send", "event": "contact"})"), "error: a.stateMachine.states.idle.onEnter.0.event"},
        {entering(R"({"type": "burst"})"), "warning: a.stateMachine.states.idle.onEnter.0.emitter"},
        {entering(R"({"type": "switch", "entity": "b"})"), "warning: a.stateMachine.states.idle.onEnter.0.entity"},
        {entering(R"({"type": "switch"})"), "warning: a.stateMachine.states.idle.onEnter.0.component"},
        {waiting(R"({"type": "inside", "volume": "b"})"),
         R"(error: a.stateMachine.transitions.0.when.0.volume: "b" has no volume)"},
        {waiting(R"({"type": "event", "event": "boo"})"),
         R"(warning: a.stateMachine.transitions.0.when.0.event: nobody sends the event "boo")"},
        {waiting(R"({"type": "input", "button": "fire"})"), "warning: a.stateMachine.transitions.0.when.0.button"},
        {waiting(R"({"type": "closer"})"), "warning: a.stateMachine.transitions.0.when.0.type"},
        {R"("states": [{"id": "x"}, {"id": "y"}, {"id": "z"}], "transitions": [{"from": "y", "to": "z"}])",
         "warning: a.stateMachine.states.z: no transition leads here"},
    };
    for (const auto& [machine, expected] : cases) EXPECT_THAT(problemsIn(machine), HasSubstr(expected));
    EXPECT_EQ(problemsIn(R"("states": [{"id": "x", "onExit": [{"type": "send", "event": "boo"}]}, {"id": "y"}],
        "transitions": [{"to": "y", "when": [{"type": "event", "event": "boo"}]}])"),
              "");
}

TEST(MachineCheck, ATransitionWithAnUnknownConditionIsNeverTaken) {
    Trial trial(sceneOf(
        {{"a",
          R"("agent": {}, "stateMachine": {"states": [{"id": "x"}, {"id": "y"}], "transitions": [{"to": "y", "when": [{"type": "closer"}]}]})"}}));
    EXPECT_EQ(trial.runTo(3).states(), "x");
}

TEST(MachineCheck, WeightsMergeByGoalAndAListWithoutIdsIsOverriddenWhole) {
    const LoadedScene scene = edited(edited(patrol(), "a.stateMachine.states.x.weights.h", "0"),
                                     "a.stateMachine.transitions.1.from", R"("y")");
    const Value& own = scene.scene.entities[1].components()["stateMachine"];
    EXPECT_EQ(own["states"], json(R"([{"id": "x", "weights": {"h": 0}}])"));
    EXPECT_EQ(own["transitions"].items().size(), 2);
    const StateMachine machine = scene.resolved->entities[0]->stateMachine.value_or(StateMachine{});
    EXPECT_EQ(machine.states.at(0).weights, (NamedNumbers{{"g", 2}, {"h", 0}}));
    EXPECT_EQ(machine.transitions.at(0).when.at(0)["seconds"], Value(2));

    const LoadedScene back =
        edited(edited(scene, "a.stateMachine.states.x.weights.h", "5"), "a.stateMachine.transitions.1.from", R"("*")");
    EXPECT_EQ(writeScene(back.scene), writeScene(patrol().scene));
    EXPECT_EQ(*fieldValue(edited(patrol(), "a.stateMachine.transitions", "[]").scene, "a.stateMachine.transitions"),
              json("[]"));
}

}  // namespace covey::test
