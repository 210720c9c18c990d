#include <gmock/gmock.h>

#include "core/scene/loading.h"
#include "tests/sim/walkers/sets.h"
#include "tests/support/model_folder.h"
#include "tests/support/near.h"

namespace covey::test {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

EntityText walkerAt(Vec2 at, const char* goal = "navigate", float radius = 0.3F) {
    return {
        "a",
        filled(
            R"("transform": {"position": [%1, 0.3, %2]}, "agent": {"walks": true, "plane": "xz", "radius": %4, "maxSpeed": 3},
        "behavior": {"goals": [{"id": "go", "type": "%3", "target": "goal"}]})",
            at.x, at.y, goal, radius)};
}

/// Walls two meters wide where the rows have a #, with a walker at the a and its goal at the g.
LoadedScene mazeOf(const std::vector<std::string>& rows, float radius = 0.3F) {
    std::vector<EntityText> entities;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            const Vec3 at(2 * column, 0, 2 * row);
            const char cell = rows[row][column];
            if (cell == '#') entities.push_back(blockAt(fmt::format("w{}-{}", row, column), at + worldUp, Vec3(2)));
            if (cell == 'a') entities.push_back(walkerAt({at.x, at.z}, "navigate", radius));
            if (cell == 'g') entities.push_back(markAt(at));
        }
    }
    return sceneOf(entities);
}

TEST(Navigate, LeadsOutOfATrapThatSeekStaysIn) {
    const LoadedScene trap = mazeOf({"   g   ", "       ", "#######", "#  a  #", "#     #", "#     #"});
    Trial trial(trap);
    trial.runTo(900);
    EXPECT_LT(levelDistance(trial.position(), {6, 0, 0}), 0.3F);
    EXPECT_THAT(trial.ticksOf("arrived"), SizeIs(1));
    EXPECT_THAT(trial.ticksOf("unreachable"), IsEmpty());
}

TEST(Navigate, FindsTheWayThroughAMazeAtNearlyFullSpeed) {
    Trial trial(mazeOf({"###########", "#a#     # #", "# # ### # #", "# #   #   #", "# ### ### #", "#     #   #",
                        "####### ###", "#g        #", "###########"}));
    trial.runTo(2400);
    ASSERT_THAT(trial.ticksOf("arrived"), SizeIs(1));
    // Along the middle of its corridors the way is 72 m, which takes 1,440 ticks.
    EXPECT_LT(trial.ticksOf("arrived")[0], 1440);
    EXPECT_LT(levelDistance(trial.position(), {2, 0, 14}), 0.3F);
}

TEST(Navigate, AGapThatIsTooNarrowForItsRadiusIsAnEventAndItWaitsNearby) {
    const std::vector<std::string> room{"#######", "#     #", "#  g  #", "#     #",
                                        "### ###", "       ", "       ", "   a   "};
    EXPECT_THAT(Trial(mazeOf(room, 0.6F)).runTo(600).ticksOf("arrived"), SizeIs(1));
    Trial trial(mazeOf(room, 1.2F));
    trial.runTo(900);
    EXPECT_THAT(trial.ticksOf("unreachable"), SizeIs(1));
    EXPECT_THAT(trial.ticksOf("arrived"), IsEmpty());
    EXPECT_LT(levelDistance(trial.position(), {6, 0, 4}), 7.5F);
    EXPECT_LT(glm::length(trial.velocity()), 0.05F);
}

TEST(Navigate, TwoHundredPassADoorThreeWide) {
    Trial trial(
        sceneOf({{"a", R"("transform": {"position": [0, 0.25, -9]}, "spawner": {"count": 200, "size": [16, 0, 12]},
            "agent": {"walks": true, "plane": "xz", "solid": true, "maxSpeed": 1.5},
            "behavior": {"goals": [{"id": "go", "type": "navigate", "target": "goal"}, {"id": "room", "type": "avoidAgents", "weight": 0.3}]})"},
                 markAt({0, 0, 25}),
                 blockAt("left", {-40.75, 1, 0}, {80, 2, 0.4}),
                 blockAt("right", {40.75, 1, 0}, {80, 2, 0.4})}));
    // Nobody goes back to find a thinner side of the throng.
    trial.runTo(6000, [&] {
        if (trial.tick() % 60 != 0) return;
        for (const MemberState& member : trial.members()) ASSERT_GT(member.position.z, -15.5F);
    });
    for (const MemberState& member : trial.members()) ASSERT_GT(member.position.z, 10);
    EXPECT_THAT(trial.ticksOf("unreachable"), IsEmpty());
}

TEST(Walkers, KeepToAHill) {
    const ModelFolder folder;
    const auto heightAt = [](float z) { return 2 - 2 * std::cos(z * 0.31416F); };
    const std::string hill = folder.writeMesh(
        "hill", sheetOf(80, [&](float u, float v) { return Vec3(20 * u - 10, heightAt(20 * v), 20 * v); }));
    for (const char* goal : {"arrive", "navigate"}) {
        Trial trial(sceneOf({walkerAt({0, -2}, goal),
                             markAt({0, 0, 22}),
                             {"hill", filled(R"("obstacle": {"shape": "mesh", "mesh": "%1"})", hill)}}));
        float highest = 0;
        trial.runTo(700, [&] {
            const Vec3 at = trial.position();
            highest = std::max(highest, at.y);
            ASSERT_NEAR(at.y, 0.3F + heightAt(std::clamp(at.z, 0.F, 20.F)), 0.01) << goal << at.z;
        });
        EXPECT_NEAR(highest, 4.3, 0.01) << goal;
        EXPECT_NEAR(trial.position().z, 22, 0.3) << goal;
    }
}

TEST(Walkers, ClimbStepsAndNotLedges) {
    const auto endWith = [](float rise, const char* goal) {
        std::vector<EntityText> entities{walkerAt({0, 0}, goal), markAt({0, 4 * rise, 10})};
        for (int step = 1; step <= 4; ++step)
            entities.push_back(blockAt(fmt::format("s{}", step), {0, rise * float(step) / 2, 10},
                                       {16 - step, rise * float(step), 16 - step}));
        return Trial(sceneOf(entities)).runTo(600).position();
    };
    for (const char* goal : {"arrive", "navigate"}) {
        EXPECT_LT(glm::distance(endWith(0.2F, goal), {0, 1.1, 10}), 0.3F) << goal;
        EXPECT_NEAR(endWith(0.6F, goal).y, 0.3, 0.01) << goal;
    }
}

TEST(Walkers, SlideRoundACornerAtTheirOwnRadius) {
    for (const char* agent : {R"("walks": true, "plane": "xz")", R"("plane": "xz")", R"("plane": "none")"}) {
        Trial trial(sceneOf({{"a", placedAt({-3, 0.5, 1.3}) + filled(R"(, "agent": {%1, "radius": 0.5, "maxSpeed": 1},
            "behavior": {"goals": [{"id": "go", "type": "seek", "target": "goal"}]})",
                                                                     agent)},
                             markAt({20, 0.5, 1.3}),
                             blockAt("box", {0, 1, 0}, {2, 4, 2})}));
        float nearest = 9;
        trial.runTo(600, [&] { nearest = std::min(nearest, levelDistance(trial.position(), {-1, 0, 1})); });
        EXPECT_NEAR(nearest, 0.5, 0.003) << agent;
        EXPECT_GT(trial.position().x, 5) << agent;
    }
}

TEST(Walkers, SlideAlongWallsInLineAtAnEvenSpeed) {
    std::vector<EntityText> entities{personAt({0, 0, 0.35}, "", R"({"id": "go", "type": "seek", "target": "goal"})"),
                                     markAt({1e4, 0, -1e4})};
    for (int at = 0; at < 12; ++at) entities.push_back(blockAt(filled("w%1", at), {at, 1, 0}, {1, 2, 0.2}));
    Trial trial(sceneOf(entities));
    trial.runTo(120).runTo(400, [&] { ASSERT_TRUE(isNear(trial.velocity(), {1.4, 0, 0}, 0.01F)) << trial.tick(); });
    EXPECT_THAT(trial.ticksOf("contact"), SizeIs(1));
}

TEST(Walkers, NeverPassThroughAThinWallAtAnySpeed) {
    for (const int speed : {10, 300, 20'000}) {
        Trial trial(sceneOf(
            {{"a",
              filled(
                  R"("agent": {"walks": true, "plane": "xz", "minSpeed": %1, "maxSpeed": %1, "velocity": [%1, 0, 0]})",
                  speed)},
             blockAt("wall", {3, 1, 0}, {0, 2, 50})}));
        EXPECT_NEAR(trial.runTo(60).position().x, 2.75, 0.01) << speed;
    }
}

TEST(Walkers, PassUnderWhatIsAboveTheirHeight) {
    const auto endOf = [](const char* height) {
        return Trial(sceneOf({personAt({-3, 0, 0}, "", R"({"id": "go", "type": "arrive", "target": "goal"})", height),
                              markAt({3, 0, 0}), blockAt("beam", {0, 1.6, 0}, {1, 0.2, 40})}))
            .runTo(600)
            .position()
            .x;
    };
    EXPECT_NEAR(endOf(R"(, "height": 1.45)"), 3, 0.01);
    EXPECT_NEAR(endOf(R"(, "height": 1.55)"), -0.75, 0.01);
}

TEST(Walkers, AreAsTallAsTheyAreDrawn) {
    const auto passesUnder = [](const std::string& look, float height) {
        const LoadedScene scene =
            sceneOf({personAt({-3, 0, 0}, "", R"({"id": "go", "type": "arrive", "target": "goal"})"), markAt({3, 0, 0}),
                     blockAt("beam", {0, height + 1, 0}, {1, 2, 40})});
        return Trial(edited(scene, "a.appearance", look)).runTo(600).position().x > 2;
    };
    // Twice as tall as it is wide, and fitted to a radius of 0.25 m.
    const ModelFolder folder;
    const std::string pillar = folder.writeMesh("pillar", {{-1, 0, -1}, {1, 0, -1}, {1, 4, 1}});
    for (const auto& [look, height] : {std::pair(std::string(R"({"shape": "deer", "scale": 2})"), 1.4F),
                                       {filled(R"({"model": "%1"})", pillar), 1.F},
                                       {filled(R"({"model": "%1", "fit": false, "scale": 0.5})", pillar), 2.F}}) {
        EXPECT_TRUE(passesUnder(look, height + 0.05F)) << look;
        EXPECT_FALSE(passesUnder(look, height - 0.05F)) << look;
    }
}

TEST(Walkers, KeysOnTheirLookDoNotChangeTheirHeight) {
    const char* keys = R"(, "animation": {"tracks": [{"field": "appearance.scale", "keys": [[0, 1], [0.1, 2]]},
                                                      {"field": "agent.mass", "keys": [[0, 1], [9, 2]]}]})";
    Trial trial(sceneOf({personAt({-3, 0, 0}, keys, R"({"id": "go", "type": "arrive", "target": "goal"})"),
                         markAt({3, 0, 0}), blockAt("beam", {0, 3, 0}, {1, 2, 40})}));
    EXPECT_GT(trial.runTo(600).position().x, 2);
}

TEST(Walkers, TheirLookIsPartOfTheMotionUntilTheyHaveAHeight) {
    const LoadedScene scene = sceneOf({personAt({0, 0, 0}, "", "")});
    const LoadedScene measured = edited(scene, "a.agent.height", "1.8");
    const char* lost = R"({"model": "no such.glb"})";
    for (const char* look : {R"({"shape": "walker", "scale": 2})", lost}) {
        EXPECT_NE(edited(scene, "a.appearance", look).resolved->motionKey, scene.resolved->motionKey) << look;
        EXPECT_EQ(edited(measured, "a.appearance", look).resolved->motionKey, measured.resolved->motionKey) << look;
    }
    EXPECT_THAT(describe(missingMotionFiles(*edited(scene, "a.appearance", lost).resolved, *testAssets())),
                testing::HasSubstr("agent.height"));
    EXPECT_THAT(missingMotionFiles(*edited(measured, "a.appearance", lost).resolved, *testAssets()), IsEmpty());
}

TEST(Walkers, AreExportedWithTheVelocityOfAPlatformOrASlope) {
    const auto exportedVelocityOf = [](const World& world) {
        return drawListOf(world).membersOf(0)->instances.at(0).velocity;
    };
    Trial ferry(sceneOf({personAt({0, 1.3F, 0}, "", ""),
                         keyed(blockAt("ferry", {0, 0.5F, 0}, {4, 1, 4}), {{0, {0, 0.5F, 0}}, {2, {10, 0.5F, 0}}})}));
    EXPECT_TRUE(isNear(exportedVelocityOf(ferry.runTo(60).world()), {5, 0, 0}, 1e-3F));

    Trial ramp(
        sceneOf({personAt({-1, 0, 0}), markAt({9, 3.3F, 0}), blockAt("ramp", {0, 0, 0}, {20, 0.02F, 4}, {0, 0, 20})}));
    const Vec3 velocity = exportedVelocityOf(ramp.runTo(180).world());
    EXPECT_GT(velocity.x, 1);
    EXPECT_NEAR(velocity.y / velocity.x, std::tan(glm::radians(20.F)), 0.01);
}

TEST(Walkers, SeeFromNearTheirTops) {
    const auto stateOf = [](const char* height) {
        return Trial(sceneOf({personAt({0, 0, 0}, R"(, "stateMachine": {"states": [{"id": "blind"}, {"id": "sees"}],
            "transitions": [{"to": "sees", "when": [{"type": "inView", "target": "goal", "distance": 20}]}]})",
                                       "", height),
                              markAt({0, 1.2, 8}), blockAt("hedge", {0, 0.6, 1}, {9, 1.2, 0.2})}))
            .runTo(3)
            .states();
    };
    EXPECT_EQ(stateOf(R"(, "height": 1.75)"), "sees");
    EXPECT_EQ(stateOf(R"(, "height": 1)"), "blind");
}

TEST(Walkers, TurnWithATurntableAndWalkOnARaft) {
    EntityText table = blockAt("table", {0, 0.5, 0}, {8, 1, 8});
    table.components +=
        R"(, "animation": {"tracks": [{"field": "transform.rotation", "keys": [[0, [0, 0, 0], "linear"], [3, [0, 90, 0]]]}]})";
    Trial turned(sceneOf({personAt({0, 1, 3}, "", ""), table}));
    EXPECT_TRUE(isNear(turned.runTo(200).position(), {3, 1.25, 0}, 0.01F));
    EXPECT_TRUE(isNear(poseOf(turned.world()).z, {1, 0, 0}, 0.01F));
    EXPECT_EQ(turned.velocity(), Vec3(0));

    Trial sailed(sceneOf({personAt({-2, 1, 0}),
                          {"goal", placedAt({2, 0.5, 1}), R"("parent": "raft")"},
                          keyed(blockAt("raft", {0, 0.5, 0}, {6, 1, 4}), {{0, {0, 0.5, 0}}, {20, {20, 0.5, 0}}})}));
    EXPECT_EQ(answerOf(sailed, 8), "arrived");
    EXPECT_NEAR(sailed.position().y, 1.25, 0.01);
}

TEST(Walkers, StepOverTheGapsBetweenPlanks) {
    std::vector<EntityText> entities{personAt({0, 3, 0}), markAt({7, 3, 0})};
    for (int at = -2; at < 24; ++at)
        entities.push_back(blockAt(filled("p%1", at + 2), {0.33F * float(at), 2.95, 0}, {0.25, 0.1, 2}));
    Trial trial(sceneOf(entities));
    EXPECT_EQ(answerOf(trial, 7, [&] { ASSERT_NEAR(trial.position().y, 3.25, 1e-3); }), "arrived");
}

TEST(Walkers, ClimbStairsWithCracksOfAnyWidthAnywhere) {
    // Far from the origin, rounding opens cracks of its own.
    for (const float offset : {0.F, 700.F, 3000.F}) {
        for (int step = 0; step < 60; ++step) {
            const float crack = 3e-6F * std::pow(1.2F, float(step));
            std::vector<EntityText> entities{personAt({offset - 1, 0, 0}), markAt({offset + 1.8F, 1.02, 0})};
            for (int at = 1; at <= 8; ++at) {
                const float top = 0.17F * float(at);
                entities.push_back(
                    blockAt(filled("s%1", at), {offset + 0.3F * float(at), top / 2, 0}, {0.3F - crack, top, 2}));
            }
            EXPECT_EQ(answerIn(entities, 6), "arrived") << crack << " at " << offset;
        }
    }
}

TEST(Walkers, CrossAGrating) {
    std::vector<EntityText> entities{personAt({0, 3, 0}), markAt({3, 3, 0})};
    for (int at = -8; at < 50; ++at)
        entities.push_back(blockAt(filled("bar%1", at + 8), {0.07F * float(at), 2.95, 0}, {0.03, 0.1, 2}));
    EXPECT_EQ(answerIn(entities, 4), "arrived");
}

TEST(Navigate, ARunnerBrakesForADoorThatItComesAtFromTheSide) {
    EntityText runner = walkerAt({-3, -7.5}, "navigate", 0.2F);
    runner.components.replace(runner.components.find(R"("maxSpeed": 3)"), 13, R"("maxSpeed": 8, "maxTurnRate": 180)");
    EXPECT_EQ(answerIn(roomWith({{0, 1.2}}, {runner, markAt({5, 0, 0})}), 6), "arrived");
}

TEST(Navigate, OneThatCanOnlyCircleItsTargetHearsSo) {
    EXPECT_EQ(answerIn({{"a", filled(R"("behavior": {"goals": [%1]}, "agent": {"plane": "xz", "velocity": [0, 0, 3],
        "minSpeed": 3, "maxSpeed": 3, "maxTurnRate": 30})",
                                     navigating)},
                        markAt({5.7, 0, 0})},
                       40),
              "unreachable");
}

TEST(Navigate, OneWhoseBoundsKeepItFromItsTargetHearsSo) {
    for (const char* mode : {"turn", "bounce", "wrap", "clamp"}) {
        const std::string bounds = filled(R"(, "bounds": {"size": [120, 10, 10], "margin": 1, "mode": "%1"})", mode);
        EXPECT_EQ(answerIn({personAt({0, 0, 0}, bounds), markAt({0, 0, 20})}, 40), "unreachable") << mode;
        // This walk takes longer than its patience.
        EXPECT_EQ(answerIn({personAt({0, 0, 0}, bounds), markAt({55, 0, 0})}, 50), "arrived") << mode;
    }
}

TEST(Navigate, TakesTheLongWayWhereTheShortOneLeavesItsBounds) {
    // The wall ends 2 m to one side, which is outside the bounds, and 8 m to the other.
    for (const char* shape : {"box", "cylinder"}) {
        for (const char* mode : {"turn", "bounce", "clamp"}) {
            const std::string bounds = filled(
                R"(, "bounds": {"shape": "%1", "center": [0, 0, -5], "size": [30, 10, 13], "margin": 1, "mode": "%2"})",
                shape, mode);
            EXPECT_EQ(
                answerIn({personAt({-3, 0, 0}, bounds), markAt({3, 0, 0}), blockAt("wall", {0, 1, -3}, {0.2, 2, 10})},
                         20),
                "arrived")
                << shape << ' ' << mode;
        }
    }
}

TEST(Navigate, ShunsAGapInTheMarginAndSetsOutFromThere) {
    const std::string bounds = R"(, "bounds": {"center": [0, 0, -7], "size": [30, 10, 22], "margin": 4})";
    for (const float start : {-1.F, 3.9F})
        EXPECT_EQ(
            answerIn({personAt({-3, 0, start}, bounds), markAt({3, 0, -1}), blockAt("wall", {0, 1, -3}, {0.2, 2, 10})},
                     25),
            "arrived")
            << start;
}

TEST(Navigate, AHeavyOneArrivesAboutAsSoonAsItsStrengthAllows) {
    // At 0.1 m/s², 10 m from rest to rest takes 20 s.
    Trial trial(sceneOf({personAt({0, 0, 0}, "", navigating, R"(, "mass": 80)"), markAt({10, 0, 0})}));
    EXPECT_EQ(answerOf(trial, 25), "arrived");
    EXPECT_EQ(answerOf(trial, 60), "nothing");
}

TEST(Navigate, NobodyArrivesThroughAWallOrAFloor) {
    const char* near = R"({"id": "go", "type": "navigate", "target": "goal", "stopDistance": 2})";
    EXPECT_EQ(answerIn(roomWith({}, {personAt({5, 0, 0}, "", near), markAt({-1, 0, 0})})), "unreachable");
    EXPECT_EQ(answerIn({personAt({5, 0, 0}, "", near), markAt({0, 3, 0}), blockAt("slab", {0, 2.9, 0}, {6, 0.2, 6})}),
              "unreachable");
    EXPECT_EQ(
        answerIn({personAt({5, 0, 0}, "", near), markAt({-1, 0, 0}), blockAt("counter", {0, 0.5, 0}, {0.5, 1, 500})}),
        "arrived");
}

TEST(Walkers, StartOnGroundThatLeadsAwayAndNotInOrOnAHouse) {
    for (const int height : {0, 6}) {
        const std::vector<EntityText> entities =
            roomWith({}, {personAt({-6, height, 0}, crowdOf(200, {24, 24}), ""),
                          blockAt("roof", {-6, 2.6, 0}, {12.4, 0.2, 16.4}), blockAt("pillar", {3, 1, 0}, {3, 2, 3})});
        for (const MemberState& member : Trial(sceneOf(entities)).members()) {
            const Vec3 at = member.position;
            ASSERT_NEAR(at.y, 0.25, 1e-4);
            ASSERT_TRUE(std::abs(at.x + 6) > 6.2F || std::abs(at.z) > 8.2F) << at.x << ' ' << at.z;
            ASSERT_GT(levelDistance(at, glm::clamp(at, {1.5, 0, -1.5}, {4.5, 0, 1.5})), 0.249F);
        }
    }
    // A spawner that is in a closed room, but for a sliver, fills that room.
    for (const MemberState& member :
         Trial(sceneOf(roomWith({}, {personAt({-5, 0, 0}, crowdOf(100, {12, 14}), "")}))).members())
        ASSERT_LT(member.position.x, -0.34F);
}

TEST(Walkers, StartOnTerrainThatIsAboveTheirSpawner) {
    const ModelFolder folder;
    const std::string hill = folder.writeMesh(
        "hill", sheetOf(8, [](float u, float v) { return Vec3(80 * u - 40, 5 + 8 * u, 80 * v - 40); }));
    Trial trial(sceneOf({personAt({0, 0, 0}, crowdOf(20, {30, 30})),
                         markAt({25, 0, 0}),
                         {"hill", filled(R"("obstacle": {"shape": "mesh", "mesh": "%1"})", hill)}}));
    for (const MemberState& member : trial.members())
        ASSERT_NEAR(member.position.y, 9.25F + member.position.x / 10, 1e-3);
    EXPECT_EQ(answerOf(trial, 30), "arrived");
}

}  // namespace
}  // namespace covey::test
