#include "core/edit/scene_edits.h"
#include "core/scene/scene_json.h"
#include "core/sim/explainer.h"
#include "tests/support/minds.h"

namespace covey::test {
namespace {

/// It stands at the origin, and looks along +Z.
EntityText watcher() {
    return {"a", at({0, 0.25, 0}) + filled(R"(, %1,
        "rules": {"rules": [{"id": "r", "fact": "seen", "when": [{"type": "visibility", "target": "b"}]}]},
        "stateMachine": {"states": [{"id": "blind"}, {"id": "sees"}],
                         "transitions": [{"from": "blind", "to": "sees", "when": [{"type": "inView", "target": "b"}]}]})",
                                           person)};
}

EntityText personAt(Vec3 feet) { return {"b", at(feet + worldUp * 0.25F) + ", " + std::string(person)}; }

std::string whyNot(const std::vector<EntityText>& entities) {
    const World world = startOf(sceneOf(entities));
    return Explainer().explain(world, {0, 0}).value_or(Explanation()).exits.at(0).conditions.at(0).measured;
}

}  // namespace

TEST(Sight, AGuardSeesOverACurb) {
    EXPECT_EQ(Trial(loadFile("tests/scenes/minds/low-box-blinds.covey.json")).runTo(2).states("g"), "sees");
}

TEST(Sight, KeysTurnASentry) {
    Trial trial(loadFile("tests/scenes/minds/rotation-keys.covey.json"));
    EXPECT_EQ(trial.runTo(60).states("g"), "a");
    EXPECT_EQ(trial.runTo(120).states("g"), "sees");
    EXPECT_TRUE(isNear(poseOf(trial.world(), "g").z, {0, 0, -1}, 1e-4F));
}

TEST(Sight, VisibilityIsTheShareOfTheBodyThatShows) {
    // A wall just before the other hides it up to the wall's height, or out to the wall's edge.
    for (const float height : {0.3F, 0.6F, 0.9F, 1.2F, 1.5F, 2.F}) {
        Trial trial(sceneOf({watcher(), personAt({0, 0, 6}), box("wall", {0, height / 2, 5.7}, {4, height, 0.02})}));
        EXPECT_NEAR(valueOf(trial.runTo(1), "seen"), std::max(1 - height / 1.8, 0.0), 0.01) << height;
        EXPECT_EQ(trial.states(), height < 1.8F ? "sees" : "blind");
    }
    for (const float edge : {-0.12F, 0.F, 0.12F}) {
        Trial trial(sceneOf({watcher(), personAt({0, 0, 6}), box("wall", {edge - 2, 1.5, 5.7}, {4, 3, 0.02})}));
        EXPECT_NEAR(valueOf(trial.runTo(1), "seen"), 0.5 - edge / 0.48, 0.01) << edge;
        EXPECT_EQ(trial.states(), "sees");
    }
}

TEST(Sight, SaysWhyItDoesNotSee) {
    EntityText bench = box("bench", {0, 1.5, 3}, {2, 3, 0.2});
    bench.header = R"("name": "Bench")";
    EXPECT_EQ(whyNot({watcher(), personAt({0, 0, 6}), bench}), "not in view: blocked by Bench");
    EXPECT_EQ(whyNot({watcher(), personAt({0, 0, 12})}), "not in view: 12.0 m away, and it sees 10 m");
    EXPECT_EQ(whyNot({watcher(), personAt({4, 0, 0})}),
              "not in view: 90° from straight ahead, and it sees 60° each way");
    EXPECT_EQ(whyNot({watcher(), personAt({0, 0, 6})}), "sees 100% of b, 6.0 m away");
}

TEST(Hearing, NoticesOnlyOneWhoIsNearAndFastThroughAWall) {
    for (const auto& [distance, speed, state] : {std::tuple{4, 3, "hears"}, {4, 1, "deaf"}, {8, 3, "deaf"}}) {
        Trial trial(sceneOf({{"a", R"("stateMachine": {"states": [{"id": "deaf"}, {"id": "hears"}],
                                  "transitions": [{"to": "hears", "when": [{"type": "hears", "target": "b"}]}]})"},
                             {"b", at({0, 0, distance}) + filled(R"(, "agent": {"velocity": [%1, 0, 0]})", speed)},
                             box("wall", {0, 0, 2}, {9, 9, 0.2})}));
        EXPECT_EQ(mindOf(trial.runTo(2).world()).state(0).value_or(MemberView::StateEntry()).id, state);
    }
}

TEST(Memory, ItGoesToWhereItLastSawItsTarget) {
    // The other passes behind a wall whose edge is on the line to (3, 0, 6).
    Trial trial(sceneOf({{"a", at({0, 0.25, 0}) + filled(R"(, %1,
        "behavior": {"goals": [{"id": "go", "type": "navigate", "target": "@spot", "weight": 0}]},
        "stateMachine": {"memories": [{"id": "spot", "sees": "b"}], "states": [{"id": "watch"}, {"id": "go", "weights": {"go": 1}}],
                         "transitions": [{"to": "go", "when": [{"type": "timeInState", "seconds": 4}]}]})",
                                                         person)},
                         {"b", at({0, 0.25, 6}) + R"(, "agent": {"radius": 0.01, "velocity": [4, 0, 0]})"},
                         box("wall", {11.5, 2, 3}, {20, 4, 0.01})}));
    EXPECT_TRUE(isNear(trial.runTo(720).position(), {3, 0.25, 6}, 0.1F));
    EXPECT_THAT(trial.ticksOf("a.0 arrived"), testing::SizeIs(1));
}

TEST(Memory, ACallTellsOfAPlaceOrOfItsSender) {
    const auto listener = [](const char* id, const char* what) {
        return EntityText{
            id, filled(R"("agent": {}, "behavior": {"goals": [{"id": "go", "type": "arrive", "target": "@it"}]},
            "stateMachine": {"memories": [{"id": "it"}], "states": [{"id": "idle"},
                {"id": "told", "onEnter": [{"type": "remember", "memory": "it", "what": "%1"}]}],
                "transitions": [{"from": "idle", "to": "told", "when": [{"type": "event", "event": "call"}]},
                                {"from": "told", "to": "idle", "when": [{"type": "remembers", "memory": "it", "not": true}]}]})",
                       what)};
    };
    Trial trial(sceneOf({listener("a", "place"),
                         listener("b", "member"),
                         {"fire", at({-5, 0, 0})},
                         {"caller", at({0, 0, 3}) + R"(, "agent": {"velocity": [1, 0, 0]}, "stateMachine": {"states": [
                            {"id": "call", "onEnter": [{"type": "send", "event": "call", "to": "radius", "radius": 4, "about": "fire"}]},
                            {"id": "gone", "onEnter": [{"type": "despawn"}]}],
                            "transitions": [{"to": "gone", "when": [{"type": "timeInState", "seconds": 9}]}]})"}}));
    EXPECT_TRUE(isNear(trial.runTo(480).position("a"), {-5, 0, 0}, 0.02F));
    EXPECT_TRUE(isNear(trial.position("b"), {8, 0, 3}, 0.05F));
    // An edit renumbers the entities.
    LoadedScene more = trial.runner().state().source();
    more = load(writeScene(withEntity(more.scene, Entity(json(R"({"id": "A"})")))));
    trial.runner().edit(more);
    trial.runTo(530);
    EXPECT_TRUE(isNear(trial.position("b"), trial.position("caller"), 0.05F));
    EXPECT_EQ(trial.runTo(545).states("b"), "idle");
    EXPECT_EQ(trial.states("a"), "told");
}

TEST(Memory, EveryGoalWithATargetTakesOneAsItWouldAnEntityThere) {
    for (const char* type : {"seek", "flee", "arrive", "intercept", "evade", "face", "navigate", "land", "formation"}) {
        const auto endOf = [&](const char* target) {
            const World world = run(sceneOf({{"a", filled(R"("agent": {"plane": "xz"},
                "behavior": {"goals": [{"id": "g", "type": "%1", "target": "%2"}]}, "stateMachine": {"memories": [{"id": "it"}],
                "states": [{"id": "s", "onEnter": [{"type": "remember", "memory": "it", "target": "b"}]}]})",
                                                          type, target)},
                                             {"b", at({4, 0, 1})}}),
                                    100);
            return poseOf(world);
        };
        EXPECT_EQ(endOf("@it"), endOf("b")) << type;
        EXPECT_NE(endOf("@it"), AffineTransform()) << type;
    }
}

namespace {

/// Compares what is said of each entity's first member with what it does next. Gives how many transitions it saw taken.
int checkExplanations(Trial trial) {
    Explainer explainer;
    int taken = 0;
    for (std::int64_t tick = 0; tick < 1500 && taken < 12; ++tick) {
        const World before = trial.runTo(tick).world();
        const World& after = trial.runTo(tick + 1).world();
        for (EntityIndex entity = 0; entity < before.scene().entities.size(); ++entity) {
            const std::optional<MemberView> members = Frame(after).membersOf(entity);
            const std::optional<std::size_t> slot = members ? members->slotOf(0) : std::nullopt;
            const auto state = members && slot ? members->state(*slot) : std::nullopt;
            if (!state || (state->seconds > 0 && tick % 50 != 0)) continue;
            const Explanation said = explainer.explain(before, {std::uint32_t(entity), 0}).value_or(Explanation());
            const auto exit = std::ranges::find(said.exits, true, &Explanation::Exit::holds);
            const auto named = exit == said.exits.end() ? std::nullopt : std::optional(exit->position);
            EXPECT_EQ(named, state->seconds == 0 ? state->transition : std::nullopt) << tick;
            taken += int(named.has_value());
        }
    }
    return taken;
}

}  // namespace

TEST(WhyNot, NamesTheTransitionThatTheNextTickTakes) {
    const LoadedScene guards = loadFile("resources/scenes/guards.covey.json");
    EXPECT_GT(checkExplanations(Trial(edited(guards, "intruder.transform.position", "[-10, 0.35, -1]"))), 4);
    EXPECT_GT(checkExplanations(Trial(loadFile("resources/scenes/station.covey.json"))), 0);
}

}  // namespace covey::test
