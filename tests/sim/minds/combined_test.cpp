// Minds together with spawning, templates, edits and limits.

#include "tests/support/minds.h"

namespace covey::test {

TEST(MindsCombined, OneThatRidesOnNobodyWaitsAndThenStartsAfresh) {
    Trial trial(sceneOf(
        {{"a",
          R"("agent": {}, "stateMachine": {"states": [{"id": "alive"}, {"id": "gone", "onEnter": [{"type": "respawn", "delay": 2}]}],
        "transitions": [{"from": "alive", "to": "gone", "when": [{"type": "timeInState", "seconds": 0.5}]}]})"},
         {"fuse", R"("stateMachine": {"counters": [{"id": "age", "rate": 1}], "states": [{"id": "lit"}, {"id": "out"}],
        "transitions": [{"from": "lit", "to": "out", "when": [{"type": "timeInState", "seconds": 1}]}]})",
          R"("parent": "a")"}}));
    EXPECT_NEAR(valueOf(trial.runTo(24), "age", "fuse"), 0.4, 1e-6);
    EXPECT_EQ(valueOf(trial.runTo(120), "age", "fuse"), 0);
    EXPECT_NEAR(valueOf(trial.runTo(170), "age", "fuse"), 0.33, 0.05);
    EXPECT_THAT(trial.ticksOf("out"), testing::IsEmpty());
}

TEST(MindsCombined, SlotsAreFoundAmongIndexesFarApart) {
    const std::vector<std::uint32_t> indexes{4'000'000'000, 7, 90'000};
    const SlotFinder finder(indexes);
    for (std::size_t slot = 0; slot < indexes.size(); ++slot) EXPECT_EQ(finder.find(indexes[slot]), slot);
    EXPECT_FALSE(finder.find(8));
    EXPECT_THAT(finder.inOrder(), testing::ElementsAre(1, 2, 0));
}

TEST(MindsCombined, EachRememberedPlaceHasAFormationOfItsOwn) {
    Trial trial(sceneOf(
        {{"a",
          R"("agent": {"plane": "xz"}, "spawner": {"shape": "points", "points": [[0, 0, 0], [100, 0, 0], [200, 0, 0]]},
        "behavior": {"goals": [{"id": "g", "type": "formation", "shape": "column", "spacing": 2, "target": "@home"}]},
        "stateMachine": {"memories": [{"id": "home"}], "states": [{"id": "s", "onEnter": [{"type": "remember", "memory": "home", "what": "here"}]}]})"}}));
    trial.runTo(600);
    for (std::size_t member = 0; member < 3; ++member)
        EXPECT_NEAR(glm::distance(trial.members()[member].position, {100 * member, 0, 0}), 2, 0.1);
}

TEST(MindsCombined, ANameExcusesOnlyTheConflictThatItIsPartOf) {
    const std::string counter = R"("stateMachine": {"counters": [{"id": "k"}]}, )";
    EXPECT_THAT(problemsOf(counter + R"("agent": {"minSpeed": 9, "maxSpeed": 2, "maxTurnRate": "$k"})"),
                testing::HasSubstr("a.agent.minSpeed"));
    EXPECT_EQ(problemsOf(counter + R"("agent": {"minSpeed": 9, "maxSpeed": "$k"})"), "");
}

TEST(MindsCombined, AStartIsKeptWithinALimitThatIsAnotherCounter) {
    const Trial trial(sceneOf(
        {{"a",
          R"("agent": {}, "stateMachine": {"counters": [{"id": "health", "start": 5, "max": "$cap"}, {"id": "cap", "start": 2}]})"}}));
    EXPECT_EQ(valueOf(trial, "health"), 2);
}

TEST(MindsCombined, AnInstanceChangesOneTransitionThoughAnotherHasNoId) {
    Trial trial(
        sceneOf({{"t", R"("agent": {}, "stateMachine": {"states": [{"id": "one"}, {"id": "two"}, {"id": "three"}],
        "transitions": [{"id": "x", "from": "one", "to": "two"}, {"from": "one", "to": "three"}]})",
                  R"("template": true)"},
                 {"a", R"("stateMachine": {"transitions": [{"id": "x", "muted": true}]})", R"("basedOn": "t")"}}));
    EXPECT_EQ(trial.runTo(3).states(), "three");
    EXPECT_THAT(
        problemsOf(
            R"("stateMachine": {"states": [{"id": "s"}], "transitions": [{"id": "1", "from": "s", "to": "s"}]})"),
        testing::HasSubstr("put a letter in the id"));
}

TEST(MindsCombined, WhatIsInViewThroughASlitHasSomeVisibility) {
    const auto visibility = [](float slit) {
        Trial trial(sceneOf(
            {{"a",
              R"("agent": {}, "rules": {"rules": [{"id": "r", "fact": "seen", "when": [{"type": "visibility", "target": "b"}]}]})"},
             {"b", at({0, 0, 5}) + R"(, "agent": {"radius": 1})"},
             box("left", {-2 - slit / 2, 0, 3}, {4, 6, 0.1F}),
             box("right", {2 + slit / 2, 0, 3}, {4, 6, 0.1F})}));
        return valueOf(trial.runTo(1), "seen");
    };
    EXPECT_THAT(visibility(0.1F), testing::AllOf(testing::Gt(0), testing::Lt(0.1)));
    EXPECT_EQ(visibility(-3), 0);
}

TEST(MindsCombined, AnIdChangedInPlayKeepsItsMembersAndItsReuseIsWarnedOf) {
    const std::string flock = R"("agent": {"velocity": [1, 0, 0]}, "spawner": {"count": 3})";
    World world = run(sceneOf({{"a", flock}}), 60);
    const std::vector<MemberState> before = membersOf(world);
    world.edit(sceneOf({{"b", flock, R"("seedId": "a")"}}).resolved, World::Restart::Edited);
    EXPECT_EQ(membersOf(world, "b"), before);
    EXPECT_THAT(
        describe(
            loadScene(sceneText(filled(
                          R"({"id": "a", "components": {%1}}, {"id": "b", "seedId": "a", "components": {%1}})", flock)))
                .problems()),
        testing::HasSubstr("b.seedId: \"a\" has the same seed id"));
}

}  // namespace covey::test
