#include <gmock/gmock.h>

#include "core/io/export/csv/csv.h"
#include "core/present/seen_particles.h"
#include "core/schema/fields/codec.h"
#include "core/sim/members/members.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

std::string keyed(std::string_view field, std::string_view keys, std::string_view more = "") {
    return filled(R"("animation": {"tracks": [{"field": "%1", "keys": %2}]%3})", field, keys, more);
}

Value between(std::string_view keys, double time) { return KeyCurve(decoded<Keyframes>(json(keys)), {}).valueAt(time); }

constexpr const char* alongX = R"([[0, [0, 0, 0], "linear"], [2, [8, 0, 0]]])";

}  // namespace

TEST(Keyframes, EachEasingHasItsFormula) {
    const std::vector<std::pair<const char*, double>> quarters{{"linear", 4}, {"ease", 2.5},  {"smooth", 2.5},
                                                               {"easeIn", 1}, {"easeOut", 7}, {"hold", 0}};
    for (const auto& [easing, expected] : quarters)
        EXPECT_EQ(between(filled(R"([[1, 0, "%1"], [5, 16]])", easing), 2), Value(expected)) << easing;
    EXPECT_EQ(between(R"([[0, "#000000", "linear"], [1, "#ff0000"]])", 0.2), Value("#330000"));
    EXPECT_EQ(between(R"([[0, 2, "linear"], [1, [0, 6]]])", 0.5), json("[1, 4]"));
    EXPECT_EQ(between("[[1, 3], [2, 4]]", 0), Value(3));
    EXPECT_EQ(between("[[1, 3], [2, 4]]", 9), Value(4));
}

TEST(Keyframes, SmoothOnesPassThroughAKeyWithoutStoppingOrOvershooting) {
    const char* keys = "[[0, 0], [1, 1], [2, 2], [2.1, 50], [5, 50]]";
    EXPECT_NEAR((between(keys, 1.001).number() - between(keys, 0.999).number()) / 0.002, 1, 0.01);
    for (int step = 1; step <= 500; ++step)
        ASSERT_GE(between(keys, step / 100.0).number(), between(keys, (step - 1) / 100.0).number());
}

TEST(Animation, ASmoothPositionKeepsItsSpeedRoundACornerAndThroughALoopsSeam) {
    const auto trailThrough = [](const char* keys, const char* more = "") {
        return trailOf(sceneOf({{"a", R"("agent": {}, )" + keyed("transform.position", keys, more)}}), 600);
    };
    // Each axis peaks or stands at the middle key, as the tutorial's shark's do.
    const std::vector<MemberState> corner = trailThrough("[[0, [0, 0, 0]], [4, [20, 0, 0]], [8, [20, 0, 20]]]");
    EXPECT_TRUE(isNear(corner[240].position, {20, 0, 0}));
    EXPECT_TRUE(isNear(corner[240].velocity, Vec3(5, 0, 5) / std::sqrt(2.F), 0.05F));
    EXPECT_TRUE(isNear(corner[600].position, {20, 0, 20}));
    const std::vector<MemberState> sharp = trailThrough("[[0, [0, 0, 0]], [4, [20, 0, 5]], [8, [0, 0, 10]]]");
    EXPECT_TRUE(isNear(sharp[240].velocity, {0, 0, std::sqrt(425.F) / 4}, 0.15F));

    const std::vector<MemberState> swoop =
        trailThrough("[[0, [0, 10, 0]], [2, [10, 0.5, 0]], [6, [30, 0.5, 0]], [8, [40, 10, 0]]]");
    for (const MemberState& state : std::span(swoop).subspan(120, 241)) {
        ASSERT_EQ(state.position.y, 0.5F);
        ASSERT_GT(state.velocity.x, 4);
    }

    const std::vector<MemberState> square = trailThrough(
        "[[0, [0, 0, 0]], [1, [4, 0, 0]], [2, [4, 0, 4]], [3, [0, 0, 4]], [4, [0, 0, 0]]]", R"(, "loop": true)");
    for (const MemberState& state : std::span(square).subspan(1)) ASSERT_NEAR(glm::length(state.velocity), 4.25, 0.5);
    for (const MemberState& state : trailThrough("[[0, [0, 0, 0]], [1, [9, 0, 0]], [5, [0, 0, 0]]]"))
        ASSERT_TRUE(state.position.x >= 0 && state.position.x <= 9) << "a move straight back does not overshoot";
}

TEST(Animation, TheSettingsTakeKeys) {
    const LoadedScene scene =
        sceneOf({}, '{' + keyed("skyColor", R"([[0, "#000000", "linear"], [1, "#ff0000"]])") + '}');
    EXPECT_EQ(drawListOf(run(scene, 12)).parameters.settings().skyColor.text(), "#330000");
    EXPECT_THAT(describe(loadScene(sceneText("", '{' + keyed("seed", "[[0, 1]]") + '}')).problems()),
                testing::HasSubstr("error: settings.animation.tracks.0.field"));
}

TEST(Animation, AWallWithAKeyedColorIsStillWalkedRound) {
    const auto walking = [](const std::string& more) {
        return trailOf(
            sceneOf(
                {{"a",
                  R"("transform": {"position": [0, 0.3, -6]}, "agent": {"radius": 0.3, "maxSpeed": 1.5, "plane": "xz", "walks": true},
                                 "behavior": {"goals": [{"id": "g", "type": "navigate", "target": "end"}]})"},
                 {"end", R"("transform": {"position": [0, 0, 6]})"},
                 {"wall", R"("transform": {"position": [0, 1, 0]}, "obstacle": {"size": [10, 2, 0.5]})" + more}}),
            840);
    };
    const std::vector<MemberState> trail =
        walking(", " + keyed("obstacle.color", R"([[0, "#000000"], [4, "#ffffff"]])"));
    EXPECT_EQ(trail, walking(""));
    EXPECT_TRUE(isNear(trail.back().position, {0, 0.3F, 6}, 0.05F));
}

TEST(Animation, AFollowerKeepsItsProgressOnAPathThatKeysMove) {
    Trial trial(
        sceneOf({{"a", R"("agent": {}, "behavior": {"goals": [{"id": "g", "type": "followPath", "path": "p"}]})"},
                 {"p", R"("path": {"points": [[0, 0, 0], [20, 0, 0], [0, 0, 0], [0, 0, 15]]}, )" +
                           keyed("transform.position", R"([[0, [0, 0, 0], "linear"], [60, [0, 0.001, 0]]])")}}));
    EXPECT_TRUE(isNear(trial.runTo(1800).position(), {0, 0, 15}, 0.05F));
}

TEST(Animation, KeysReachALimitAWeightAndAProperty) {
    const std::string seeking = R"("behavior": {"goals": [{"id": "g", "type": "targetSpeed", "speed": 9}]}, )";
    const char* step = R"([[0, 2, "hold"], [2, 4]])";
    for (const std::string& fields : {R"("agent": {}, )" + keyed("agent.maxSpeed", step),
                                      R"("agent": {"maxSpeed": "$top"}, "properties": {"values": [{"id": "top"}]}, )" +
                                          keyed("properties.values.top.value", step)}) {
        Trial trial(sceneOf({{"a", seeking + fields}}));
        EXPECT_NEAR(glm::length(trial.runTo(119).velocity()), 2, 1e-4);
        EXPECT_NEAR(glm::length(trial.runTo(200).velocity()), 4, 1e-4);
    }
    Trial waking(sceneOf(
        {{"a", seeking + R"("agent": {}, )" + keyed("behavior.goals.g.weight", R"([[0, 0, "hold"], [1, 1]])")}}));
    EXPECT_EQ(waking.runTo(59).velocity(), Vec3(0));
    EXPECT_GT(glm::length(waking.runTo(70).velocity()), 1);
}

TEST(Animation, AKeyedAgentGoesAndFacesWhereItsKeysSayAndLoops) {
    Trial trial(
        sceneOf({{"a", R"("agent": {"maxSpeed": 1}, )" + keyed("transform.position", alongX, R"(, "loop": true)")}}));
    EXPECT_TRUE(isNear(trial.runTo(30).position(), {2, 0, 0}));
    EXPECT_TRUE(isNear(trial.velocity(), {4, 0, 0}, 1e-3F));
    EXPECT_TRUE(isNear(poseOf(trial.world()).z, {1, 0, 0}));
    EXPECT_TRUE(isNear(trial.runTo(180).position(), {4, 0, 0}));
}

TEST(Animation, AKeyedEntityMovesSmoothlyWithItsChildrenAndItsTrail) {
    const World world = run(
        sceneOf({{"a", keyed("transform.position", alongX)},
                 {"b", R"("transform": {"position": [0, 1, 0]}, "emitter": {"rate": 400, "speed": 0, "lifetime": 9})",
                  R"("parent": "a")"}}),
        30);
    EXPECT_TRUE(isNear(Frame(world, 0.25F).placeOf(1).origin, {1.95F, 1, 0}));
    std::vector<SeenParticle> trail = seenOf(world);
    ASSERT_EQ(trail.size(), 200);
    for (std::size_t i = 1; i < trail.size(); ++i)
        ASSERT_NEAR(trail[i].position.x - trail[i - 1].position.x, 0.01, 1e-4);
}

TEST(Animation, AKeyedWallSweepsAgentsAlong) {
    Trial trial(
        sceneOf({{"a", R"("transform": {"position": [1, 0, 0]}, "agent": {"maxSpeed": 0, "radius": 0.01})"},
                 {"wall", R"("obstacle": {"size": [0.02, 9, 9]}, )" +
                              keyed("transform.position", R"([[0, [0, 0, 0], "linear"], [0.2, [8, 0, 0]]])")}}));
    EXPECT_NEAR(trial.runTo(40).position().x, 8.02, 0.01);
}

TEST(Animation, ABadTrackIsNamed) {
    const auto faultsOf = [](const char* field, const char* keys) {
        return describe(loadScene(soloText(R"("spawner": {}, "agent": {}, )" + keyed(field, keys))).problems());
    };
    EXPECT_THAT(faultsOf("agent.mas", "[[0, 1]]"), testing::HasSubstr("warning: a.animation.tracks.0.field"));
    EXPECT_THAT(faultsOf("spawner.count", "[[0, 1]]"), testing::HasSubstr("error: a.animation.tracks.0.field"));
    EXPECT_THAT(faultsOf("agent.mass", "[[0, 1], [1, -1]]"), testing::HasSubstr("error: a.animation.tracks.0.keys.1"));
    EXPECT_THAT(faultsOf("agent.mass", "[[1, 1], [0, 2]]"), testing::HasSubstr("put the keys in order"));
}

TEST(Shots, APreRollIsTheSameRunBegunEarlier) {
    const LoadedScene scene = edited(loadFile("resources/scenes/feeding.covey.json"), "settings.preRoll", "0");
    const World rolled = run(edited(scene, "settings.preRoll", "2"), 10);
    EXPECT_EQ(rolled.tick(), 10);
    EXPECT_EQ(membersOf(rolled, "birds"), membersOf(run(scene, 130), "birds"));
}

TEST(Shots, AFlocksSeedChangesItAloneAndAHiddenMemberStillCounts) {
    const std::string flock =
        R"("spawner": {"count": 5, "size": [1, 1, 1]}, "behavior": {"goals": [{"id": "g", "type": "separate"}]})";
    const LoadedScene scene = sceneOf({{"a", flock}, {"b", flock}});
    const World plain = run(scene, 20);
    const World rerolled = run(edited(scene, "a.spawner.seed", "1"), 20);
    EXPECT_NE(membersOf(rerolled, "a"), membersOf(plain, "a"));
    EXPECT_EQ(membersOf(rerolled, "b"), membersOf(plain, "b"));
    const World hiding = run(edited(scene, "a.spawner.hidden", "[3]"), 20);
    EXPECT_EQ(hiding.hash(), plain.hash());
    Presenter presenter;
    EXPECT_THAT(csvRows(CsvTable::Agents, presenter, Frame(hiding), 0),
                testing::AllOf(testing::HasSubstr(",b,3,"), testing::HasSubstr(",a,4,"),
                               testing::Not(testing::HasSubstr(",a,3,"))));
    EXPECT_EQ(membersOf(run(edited(scene, "a.behavior.goals.g.muted", "true"), 20)), membersOf(run(scene, 0)));
}

}  // namespace covey::test
