#include <gmock/gmock.h>
#include <set>
#include "tests/support/model_folder.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

EntityText blockAt(const std::string& id, Vec3 center, Vec3 size) {
    return {id, filled(R"("transform": {"position": [%1, %2, %3]}, "obstacle": {"size": [%4, %5, %6]})", center.x,
                       center.y, center.z, size.x, size.y, size.z)};
}

EntityText markAt(Vec3 at) { return {"goal", filled(R"("transform": {"position": [%1, %2, %3]})", at.x, at.y, at.z)}; }

EntityText walkerAt(Vec2 at, const char* goal = "navigate", float radius = 0.3F) {
    return {
        "a",
        filled(
            R"("transform": {"position": [%1, 0.3, %2]}, "agent": {"walks": true, "plane": "xz", "radius": %4, "maxSpeed": 3},
        "behavior": {"goals": [{"id": "go", "type": "%3", "target": "goal"}]})",
            at.x, at.y, goal, radius)};
}

float levelDistance(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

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
    trial.runTo(5400);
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

TEST(Land, BirdsComeToRestOnAPerchWaitAndTakeOff) {
    const std::vector<EntityText> perches{blockAt("perch", {0, 1, 0}, {6, 2, 6}),
                                          {"perch", R"("path": {"points": [[-8, 2, 0], [8, 2, 0]]})"}};
    for (const EntityText& perch : perches) {
        Trial trial(sceneOf(
            {{"a",
              R"("transform": {"position": [10, 9, 10]}, "spawner": {"count": 20, "size": [4, 4, 4]}, "agent": {"minSpeed": 2, "radius": 0.2},
            "behavior": {"goals": [{"id": "sit", "type": "land", "target": "perch", "stay": 10, "away": 30}]})"},
             perch}));
        trial.runTo(600);
        ASSERT_THAT(trial.ticksOf(" land"), SizeIs(20));
        std::set<float> places;
        for (const MemberState& member : trial.members()) {
            EXPECT_EQ(member.velocity, Vec3(0));
            EXPECT_NEAR(member.position.y, 2.2, 0.02);
            places.insert(member.position.x);
        }
        EXPECT_THAT(places, SizeIs(20));
        trial.runTo(1260);
        ASSERT_THAT(trial.ticksOf("takeOff"), SizeIs(20));
        EXPECT_NEAR(double(trial.ticksOf("takeOff")[0] - trial.ticksOf(" land")[0]), 600, 2);
        for (const MemberState& member : trial.members()) EXPECT_GT(glm::length(member.velocity), 1.99F);
    }
}

}  // namespace
}  // namespace covey::test
