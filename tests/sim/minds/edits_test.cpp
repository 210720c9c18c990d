#include "core/base/random.h"
#include "core/edit/clipboard.h"
#include "core/edit/graph_layout.h"
#include "core/edit/item_edits.h"
#include "core/edit/scene_edits.h"
#include "core/run/value_trace.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "tests/support/minds.h"

namespace covey::test {
namespace {

LoadedScene reloaded(const Result<Scene>& scene, const LoadedScene& like) {
    if (!scene) throw std::runtime_error(describe(scene.problems()));
    const auto resolved = resolve(*scene);
    if (!resolved) throw std::runtime_error(describe(resolved.problems()));
    return {*scene, *resolved, false, like.assets};
}

LoadedScene guards() { return loadFile("resources/scenes/guards.covey.json"); }

}  // namespace

TEST(Ids, ChangingAllOfThemKeepsTheStateBitForBit) {
    for (const char* name : {"guards", "chase-arena", "pond", "plaza", "slingshot"}) {
        const LoadedScene scene = loadFile(filled("resources/scenes/%1.covey.json", name));
        LoadedScene renamed = scene;
        // The new ones sort in the opposite order.
        int number = 999;
        for (const EntityIndex index : scene.resolved->byId)
            if (const std::string& id = scene.resolved->entities[index].id; scene.scene.find(id))
                renamed = reloaded(withIdChanged(renamed.scene, id, filled("e%1", number--)), scene);
        for (const Entity& entity : scene.scene.entities)
            if (renamed.scene.find(entity.id()))
                renamed = reloaded(withIdChanged(renamed.scene, entity.id(), filled("e%1", number--)), scene);
        EXPECT_EQ(run(renamed, 200).hash(), run(scene, 200).hash()) << name;
    }
}

TEST(Ids, OneThatIsTakenIsRefusedAndACopyHasItsOwnNumbers) {
    const LoadedScene scene = sceneOf({{"a", R"("spawner": {"count": 2})"}, {"b", ""}});
    EXPECT_FALSE(withIdChanged(scene.scene, "a", "b"));
    EXPECT_FALSE(withIdChanged(scene.scene, "a", "no spaces"));
    const Scene renamed = *withIdChanged(scene.scene, "a", "c");
    EXPECT_EQ(writeScene(*withIdChanged(renamed, "c", "a")), writeScene(scene.scene));
    EXPECT_FALSE(pasted(renamed, clipboardOf(renamed, {"c"})).scene.entities.back().json().find("seedId"));
}

TEST(Ids, WhatUsesAnItemFollowsItsNewId) {
    const LoadedScene scene =
        edited(edited(guards(), "guard.stateMachine.counters.suspicion.start", "[0, 0.5]"), "guard.animation",
               R"({"tracks": [{"field": "behavior.goals.round.weight", "keys": [[0, 1], [2, 0]]},
                       {"field": "stateMachine.states.search.rates.suspicion", "keys": [[0, 1]]}]})");
    LoadedScene renamed = scene;
    for (const char* item :
         {"behavior.goals.round", "behavior.goals.go", "stateMachine.counters.suspicion", "stateMachine.memories.spot",
          "stateMachine.states.search", "stateMachine.transitions.spots", "properties.values.sight"})
        renamed = reloaded(withItemRenamed(renamed.scene, filled("guard.%1", item),
                                           Value(filled("new%1", std::string(item).size()) + std::string(item).back())),
                           scene);
    renamed = reloaded(withFactChanged(renamed.scene, "guard.rules.rules.glimpse.fact", "noticed"), scene);
    EXPECT_EQ(describe(resolve(renamed.scene).problems()), "");
    const char* beforeTheWestGuard = "[-10, 0.35, -1]";
    Trial before(edited(scene, "intruder.transform.position", beforeTheWestGuard));
    Trial after(edited(renamed, "intruder.transform.position", beforeTheWestGuard));
    for (const char* id : {"west-guard", "east-guard", "south-guard"})
        EXPECT_EQ(after.runTo(600).members(id), before.runTo(600).members(id));
    EXPECT_EQ(after.events().size(), before.events().size());
    EXPECT_THAT(before.ticksOf("enter suspect"), testing::Not(testing::IsEmpty()));
}

TEST(Transitions, AnInstanceOverridesOneByItsIdAndInheritsTheRest) {
    const LoadedScene scene = guards();
    const auto own = [](const LoadedScene& one) { return one.scene.find("east-guard")->components()["stateMachine"]; };
    for (const char* step : {"gives-up", "8"}) {
        const LoadedScene changed =
            edited(scene, filled("east-guard.stateMachine.transitions.%1.when.0.seconds", step), "9");
        EXPECT_EQ(own(changed),
                  json(R"({"transitions": [{"id": "gives-up", "when": [{"type": "timeInState", "seconds": 9}]}]})"));
        EXPECT_EQ(fieldValue(changed.scene, "east-guard.stateMachine.transitions")->items().size(), 10);
        EXPECT_TRUE(edited(changed, "east-guard.stateMachine.transitions.gives-up.when.0.seconds", "4").scene ==
                    scene.scene);
        const LoadedScene shorter =
            reloaded(withoutItem(changed.scene, "guard.stateMachine.transitions.gives-up"), scene);
        EXPECT_EQ(fieldValue(shorter.scene, "east-guard.stateMachine.transitions")->items().size(), 9);
    }
    // A list without ids replaces the template's.
    const LoadedScene replaced = edited(scene, "east-guard.stateMachine.transitions", R"([{"to": "look"}])");
    EXPECT_EQ(fieldValue(replaced.scene, "east-guard.stateMachine.transitions")->items().size(), 1);
}

TEST(Transitions, OneGoesOnlyWithTheLastStateThatItLeaves) {
    const LoadedScene scene = guards();
    const LoadedScene without = reloaded(withoutItem(scene.scene, "guard.stateMachine.states.suspect"), scene);
    EXPECT_EQ(*fieldValue(without.scene, "guard.stateMachine.transitions.spots.from"),
              json(R"(["#calm", "search", "look"])"));
    EXPECT_FALSE(fieldValue(without.scene, "guard.stateMachine.transitions.shrugs"));
}

TEST(Transitions, AreAddedAndRemovedByTheirIds) {
    const LoadedScene bare = sceneOf({{"a", R"("stateMachine": {"states": [{"id": "s"}]})"}});
    const std::string path = "a.stateMachine.transitions.first";
    const LoadedScene added = edited(bare, path, R"({"id": "first", "from": "s", "to": "s"})");
    EXPECT_EQ(*fieldValue(added.scene, path + ".to"), Value("s"));
    EXPECT_EQ(writeScene(reloaded(withoutItem(added.scene, path), added).scene), writeScene(bare.scene));
}

TEST(GraphLayout, ADozenStatesHaveNoArrowThroughABox) {
    for (int seed = 0; seed < 8; ++seed) {
        Random random = Random().of(seed);
        std::vector<GraphEdge> edges;
        for (std::size_t state = 1; state < 12; ++state) edges.push_back({random.bits() % state, state});
        while (edges.size() < 22)
            if (const GraphEdge edge{random.bits() % 12, random.bits() % 12}; edge.from != edge.to)
                edges.push_back(edge);
        const std::vector<Vec2> middles = layOutGraph(std::vector<std::optional<Vec2>>(12), edges);
        const std::vector<float> bends = bendsOf(middles, edges);
        for (std::size_t box = 0; box < middles.size(); ++box) {
            EXPECT_EQ(std::ranges::count(middles, middles[box]), 1);
            for (std::size_t at = 0; at < edges.size(); ++at) {
                for (int share = 0; share < 100 && box != edges[at].from && box != edges[at].to; ++share) {
                    const Vec2 point =
                        pointOnEdge(middles[edges[at].from], middles[edges[at].to], bends[at], float(share) / 100);
                    ASSERT_TRUE(glm::any(glm::greaterThan(glm::abs(point - middles[box]), graphBox / 2.F)))
                        << seed << ' ' << at;
                }
            }
        }
    }
}

TEST(GraphLayout, ArrowsThatCrossInTheMiddleKeepTheirDotsApart) {
    const std::vector<Vec2> corners{{100, 100}, {400, 100}, {100, 300}, {400, 300}};
    const std::vector<float> bends = bendsOf(corners, std::vector<GraphEdge>{{0, 3}, {1, 2}});
    EXPECT_GE(glm::distance(pointOnEdge(corners[0], corners[3], bends[0], 0.5F),
                            pointOnEdge(corners[1], corners[2], bends[1], 0.5F)),
              graphDotSpacing);
}

TEST(GraphLayout, AnArrowFromAboveMissesTheDotOfALoop) {
    const std::vector<Vec2> boxes{{100, 100}, {100, 176}};
    const std::vector<float> bends = bendsOf(boxes, std::vector<GraphEdge>{{0, 1}, {1, 1}});
    EXPECT_EQ(bends[1], 0);
    EXPECT_GE(glm::distance(pointOnEdge(boxes[0], boxes[1], bends[0], 0.5F), boxes[1] - Vec2(0, graphLoopHeight)),
              graphDotSpacing);
}

TEST(ValueTrace, HasThePastAndTheFutureOfAMemberThatIsChosenLate) {
    const LoadedScene scene =
        sceneOf({{"a", R"("spawner": {"count": 3}, "stateMachine": {"counters": [{"id": "n", "rate": 60}],
        "states": [{"id": "s"}, {"id": "t", "rates": {"n": 0}}], "transitions": [{"to": "t", "when": [{"type": "event", "event": "stop"}]}]})"}},
                R"({"duration": 1})");
    Runner runner(scene);
    runner.runTo(10);
    runner.apply(command::Send{"stop", "a", 2});
    runner.runTo(30);
    ValueTrace trace({"a", 2, "n"});
    while (!trace.isComplete(runner)) trace.extend(runner);
    ASSERT_EQ(trace.samples().size(), 61);
    for (int tick = 0; tick <= 60; ++tick) EXPECT_FLOAT_EQ(trace.samples()[tick], float(std::min(tick, 11)));
}

}  // namespace covey::test
