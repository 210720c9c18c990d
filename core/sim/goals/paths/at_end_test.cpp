#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

constexpr std::string_view atFiveMetersASecond = R"("agent": {"velocity": [5, 0, 0]})";

std::string followingTo(std::string_view atEnd, std::string_view goals = "") {
    return filled(R"("behavior": {"goals": [{"id": "f", "type": "followPath", "path": "p", "atEnd": "%1"} %2]})", atEnd,
                  goals);
}

LoadedScene endingIn(std::string_view atEnd, std::string_view components = atFiveMetersASecond,
                     std::string_view points = "[0, 0, 0], [20, 0, 0]") {
    return sceneOf({{"p", filled(R"("path": {"points": [%1]})", points)},
                    {"a", filled("%1, %2", components, followingTo(atEnd))}});
}

std::vector<double> despawnSeconds(const LoadedScene& scene, std::int64_t ticks = 900) {
    std::vector<double> seconds;
    for (const std::int64_t tick : Trial(scene).runTo(ticks).ticksOf("despawn")) seconds.push_back(double(tick) / 60);
    return seconds;
}

TEST(AtEnd, FlyOnNeitherBrakesNorComesBack) {
    Trial trial(endingIn("flyOn"));
    EXPECT_TRUE(isNear(trial.runTo(600).position(), {50, 0, 0}, 2e-3F));
    EXPECT_THAT(trial.ticksOf("despawn"), IsEmpty());
}

TEST(AtEnd, FlyOnLetsGoUntilTheGoalHasBeenInactive) {
    const LoadedScene scene = sceneOf(
        {{"p", R"("path": {"points": [[0, 0, 0], [20, 0, 0]]})"},
         {"roost", R"("transform": {"position": [5, 0, 3]})"},
         {"a", R"("agent": {}, "stateMachine": {"states": [{"id": "out"}, {"id": "rest", "weights": {"f": 0}},
            {"id": "again", "weights": {"home": 0}}], "transitions": [
                {"from": "out", "to": "rest", "when": [{"type": "timeInState", "seconds": 30}]},
                {"from": "rest", "to": "again", "when": [{"type": "timeInState", "seconds": 1}]}]}, )" +
                   followingTo("flyOn", R"(, {"id": "home", "type": "arrive", "target": "roost", "weight": 0.4})")}});
    Trial trial(scene);
    float furthest = 0;
    trial.runTo(1790, [&] { furthest = std::max(furthest, trial.position().x); });
    EXPECT_GT(furthest, 20);
    EXPECT_TRUE(isNear(trial.position(), {5, 0, 3}, 0.05F));
    EXPECT_TRUE(isNear(trial.runTo(2400).velocity(), {5, 0, 0}, 0.5F));
}

TEST(AtEnd, AWalkerThatIsLetGoStops) {
    Trial trial(endingIn("flyOn", R"("agent": {"plane": "xz", "walks": true, "maxSpeed": 2})"));
    EXPECT_NEAR(trial.runTo(900).position().x, 20.5, 0.3);
    EXPECT_EQ(trial.velocity(), Vec3(0));
}

TEST(AtEnd, DespawnComesAtFullSpeedEitherWay) {
    EXPECT_THAT(despawnSeconds(endingIn("despawn")), ElementsAre(DoubleNear(4, 0.04)));
    const LoadedScene backward = endingIn("despawn", atFiveMetersASecond, "[30, 0, 0], [0, 0, 0]");
    EXPECT_THAT(despawnSeconds(edited(backward, "a.behavior.goals.f.forward", "false")),
                ElementsAre(DoubleNear(6, 0.04)));
    EXPECT_THAT(despawnSeconds(edited(endingIn("despawn"), "p.path.closed", "true")), IsEmpty());
}

TEST(AtEnd, WaitsComeFirstEvenOnTheLastPoint) {
    const auto secondsWith = [](double wait) {
        const std::string points = filled("[0, 0, 0], [10, 0, 0, null, %1], [20, 0, 0, null, %1]", wait);
        return despawnSeconds(endingIn("despawn", atFiveMetersASecond, points), 1200).at(0);
    };
    EXPECT_NEAR(secondsWith(4) - secondsWith(2), 4, 0.1);
}

TEST(AtEnd, OneThatJoinsBeyondTheEndGoesThereToDespawn) {
    Trial trial(endingIn("despawn", R"("transform": {"position": [60, 0, 9]}, "agent": {})"));
    Vec3 last(0);
    trial.runTo(900, [&] { last = trial.members().empty() ? last : trial.position(); });
    EXPECT_THAT(trial.members(), IsEmpty());
    EXPECT_TRUE(isNear(last, {20, 0, 0}, 1.5F));
}

TEST(AtEnd, NoneThatCannotStopOrbitsTheEnd) {
    // They turn in 14 m, and start all round a narrow path.
    const std::string_view swifts = R"("spawner": {"count": 200, "size": [60, 20, 60], "speed": 10},
        "agent": {"minSpeed": 10, "maxSpeed": 10, "maxTurnRate": 40})";
    EXPECT_THAT(despawnSeconds(edited(endingIn("despawn", swifts), "p.path.radius", "0.1"), 1800), SizeIs(200));
    for (const MemberState& member : membersOf(run(edited(endingIn("flyOn", swifts), "p.path.radius", "0.1"), 1800)))
        ASSERT_GT(glm::distance(member.position, Vec3(20, 0, 0)), 50);
}

TEST(AtEnd, DespawnsEachOfAStreamOfFlyersOrWalkersOnce) {
    for (const char* agent : {"{}", R"({"plane": "xz", "walks": true, "solid": true, "maxSpeed": 3})"}) {
        Trial trial(endingIn("despawn", filled(R"("spawner": {"count": 30, "rate": 3}, "agent": %1)", agent)));
        EXPECT_THAT(trial.runTo(1800).members(), IsEmpty()) << agent;
        for (int index = 0; index < 30; ++index) ASSERT_THAT(trial.ticksOf(filled("a.%1 despawn", index)), SizeIs(1));
    }
}

TEST(AtEnd, DespawnsWhatATemplateHasSpawned) {
    Trial trial(
        sceneOf({{"p", R"("path": {"points": [[0, 0, 0], [20, 0, 0]]})"},
                 {"bat", R"("agent": {}, "spawner": {"count": 5}, )" + followingTo("despawn"), R"("template": true)"},
                 {"cave", R"("agent": {}, "stateMachine": {"states": [{"id": "s", "onEnter": [
                            {"type": "spawn", "template": "bat"}]}]})"}}));
    EXPECT_THAT(trial.runTo(60).members("bat"), SizeIs(5));
    EXPECT_THAT(trial.runTo(900).members("bat"), IsEmpty());
}

TEST(AtEnd, DespawnSharesATickWithActionsThatTakeMembersOut) {
    // All are on the end from the start. In the same tick those near the marker respawn, and only they come back.
    Trial trial(
        sceneOf({{"p", R"("path": {"points": [[0, 0, -9], [0, 0, 0]], "radius": 3})"},
                 {"marker", R"("transform": {"position": [1, 0, 1]})"},
                 {"a", R"("agent": {}, "spawner": {"shape": "points", "points": [[-1, 0, 1], [1, 0, 1], [0, 0, 2],
            [1, 0, 1.2], [-1, 0, 2]]}, "stateMachine": {"states": [{"id": "s"}, {"id": "away", "onEnter": [
                {"type": "respawn", "delay": 1}]}], "transitions": [{"from": "s", "to": "away", "when": [
                {"type": "closerThan", "target": "marker", "distance": 0.5}]}]}, )" +
                           followingTo("despawn")}}));
    EXPECT_THAT(trial.runTo(30).members(), IsEmpty());
    EXPECT_THAT(trial.ticksOf("despawn"), SizeIs(5));
    trial.runTo(90);
    EXPECT_THAT(trial.ticksOf("despawn"), SizeIs(7));
    EXPECT_THAT(trial.ticksOf("a.1 despawn"), SizeIs(2));
    EXPECT_THAT(trial.ticksOf("a.3 despawn"), SizeIs(2));
}

}  // namespace
}  // namespace covey::test
