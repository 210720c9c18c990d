#include "core/edit/item_edits.h"
#include <gmock/gmock.h>
#include "core/edit/path_edits.h"
#include "core/edit/scene_edits.h"
#include "core/scene/field_access.h"
#include "core/schema/fields/field.h"
#include "core/schema/json/json_writer.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

Scene sentries() {
    return sceneOf(
               {{"base",
                 R"("agent": {}, "behavior": {"goals": [{"id": "g", "type": "wander"}]}, "controller": {"buttons": [{"id": "fire"}]},
        "stateMachine": {"counters": [{"id": "n"}], "states": [{"id": "x", "weights": {"g": 2}}, {"id": "y", "onEnter": [{"type": "setCounter", "counter": "n"}]}],
            "transitions": [{"from": "x", "to": "y", "when": [{"type": "input", "button": "fire"}]}, {"from": "y", "to": "y"}, {"to": "x"}]})",
                 R"("template": true)"},
                {"plain", "", R"("basedOn": "base")"},
                {"odd",
                 R"("behavior": {"goals": [{"id": "g", "weight": 3}]}, "path": {"points": [[0, 0, 0, 2], [1, 0, 0]]},
        "stateMachine": {"states": [{"id": "x", "weights": {"g": 4}}, {"id": "y", "maxSpeed": 1}, {"id": "v"}, {"id": "w"}], "transitions": [{"from": "y", "to": "x"}]})",
                 R"("basedOn": "base")"}})
        .scene;
}

/// Fails unless the edit gives a valid scene, in which "plain" has no override.
std::string after(const Result<Scene>& edit, std::string_view path) {
    if (!edit || !resolve(*edit)) return describe(edit ? resolve(*edit).problems() : edit.problems());
    EXPECT_TRUE(edit->entities[1].components().members().empty());
    return writeJsonLine(*fieldValue(*edit, path));
}

const Field& listOf(std::string_view key) { return *StateMachine::descriptor().find(key); }

}  // namespace

TEST(ItemEdits, WhatRefersToAnItemFollowsItsNewName) {
    const Result<Scene> renamed = withItemRenamed(sentries(), "base.stateMachine.states.y", "z");
    EXPECT_EQ(after(renamed, "plain.stateMachine.transitions.1"), R"({"from": "z", "to": "z"})");
    EXPECT_EQ(after(renamed, "odd.stateMachine.transitions.0.from"), R"("z")");
    EXPECT_EQ(after(renamed, "odd.stateMachine.states.z.maxSpeed"), "1");
    EXPECT_EQ(after(withItemRenamed(sentries(), "base.stateMachine.counters.n", "m"),
                    "odd.stateMachine.states.y.onEnter.0.counter"),
              R"("m")");
    EXPECT_EQ(after(withItemRenamed(sentries(), "base.controller.buttons.fire", "hit"),
                    "plain.stateMachine.transitions.0.when.0.button"),
              R"("hit")");
}

TEST(ItemEdits, APropertysUsesFollowItsNewName) {
    const Scene scene =
        sceneOf({{"a", R"("properties": {"values": [{"id": "pace", "value": 3}]}, "agent": {"maxSpeed": "$pace"})"},
                 {"b", ""},
                 {"c", R"("agent": {"mass": "$pace"})", R"("parent": "a")"},
                 {"d", R"("properties": {"values": [{"id": "pace", "value": 3}]}, "agent": {"mass": "$pace"})"}})
            .scene;
    const Result<Scene> renamed = withItemRenamed(scene, "a.properties.values.pace", "haste");
    EXPECT_EQ(after(renamed, "a.agent.maxSpeed") + after(renamed, "c.agent.mass") + after(renamed, "d.agent.mass"),
              R"("$haste""$haste""$pace")");
}

TEST(ItemEdits, WhatRefersToARemovedItemGoesWithIt) {
    const Result<Scene> stateless = withoutItem(sentries(), "base.stateMachine.states.y");
    EXPECT_EQ(after(stateless, "plain.stateMachine.transitions"), R"([{"to": "x"}])");
    EXPECT_EQ(after(stateless, "odd.stateMachine.transitions"), "[]");
    EXPECT_EQ(after(withoutItem(sentries(), "base.behavior.goals.g"), "odd.stateMachine.states.x.weights"), "{}");
    EXPECT_EQ(after(withoutComponent(sentries(), "odd", "behavior"), "odd.stateMachine.states.x.weights.g"), "null");
}

TEST(ItemEdits, NewItemsGetReadableNamesAndLikelyReferences) {
    const Scene scene = *withItem(sentries(), "odd.stateMachine.states", listOf("states"), State::descriptor());
    EXPECT_EQ(after(withItem(scene, "odd.stateMachine.states", listOf("states"), State::descriptor()),
                    "odd.stateMachine.states.state2.id"),
              R"("state2")");
    EXPECT_EQ(after(withItem(scene, "odd.stateMachine.transitions", listOf("transitions"), Transition::descriptor()),
                    "odd.stateMachine.transitions.1.to"),
              R"("state")");
}

TEST(ItemEdits, ItemsMoveUpButNotPastTheirTemplates) {
    EXPECT_EQ(after(withItemMovedUp(sentries(), "base.stateMachine.transitions.2", listOf("transitions")),
                    "plain.stateMachine.transitions.1"),
              R"({"to": "x"})");
    EXPECT_THAT(
        after(withItemMovedUp(sentries(), "base.stateMachine.states.y", listOf("states")), "odd.stateMachine.states"),
        testing::StartsWith(R"([{"id": "y")"));
    EXPECT_THAT(
        after(withItemMovedUp(sentries(), "odd.stateMachine.states.w", listOf("states")), "odd.stateMachine.states"),
        testing::EndsWith(R"({"id": "w"}, {"id": "v"}])"));
    EXPECT_THAT(after(withItemMovedUp(sentries(), "odd.stateMachine.states.v", listOf("states")), ""),
                testing::HasSubstr("move them there"));
}

TEST(ItemEdits, AMovedPointKeepsItsRadius) {
    EXPECT_EQ(after(withPointMoved(sentries(), "odd", 0, {3, 4, 5}), "odd.path.points.0"), "[3, 4, 5, 2]");
}

}  // namespace covey::test
