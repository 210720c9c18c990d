#include <glm/trigonometric.hpp>

#include "tests/sim/walkers/sets.h"
#include "tests/support/audit.h"

namespace covey::test {
namespace {

TEST(GivingWay, NoMixOfGoalsWedgesADoor) {
    const std::string agents = R"(, {"id": "room", "type": "avoidAgents"})";
    const std::string obstacles = R"(, {"id": "round", "type": "avoidObstacles"})";
    int seed = 0;
    for (const char* goal : {"navigate", "seek"}) {
        for (const std::string& more : {std::string(), agents, obstacles, agents + obstacles}) {
            for (const float width : {0.6F, 1.F}) {
                const std::string goals = filled(R"({"id": "go", "type": "%1", "target": "goal"}%2)", goal, more);
                Trial trial(sceneOf(
                    roomWith({{0, width}},
                             {personAt({-4, 0, 0}, crowdOf(25, {6, 6}) + leavesAtGoal, goals), markAt({3, 0, 0})}),
                    filled(R"({"seed": %1})", ++seed)));
                EXPECT_EQ(leftAfter(trial, 70), 0) << goals << width;
                EXPECT_THAT(trial.ticksOf("unreachable"), testing::IsEmpty());
            }
        }
    }
}

TEST(GivingWay, TwoCrowdsPassEachOtherInADoorForOne) {
    for (int seed = 1; seed <= 4; ++seed) {
        EntityText others =
            personAt({4, 0, 0}, crowdOf(12, {4, 6}), R"({"id": "go", "type": "navigate", "target": "home"})");
        others.id = "b";
        Trial trial(sceneOf(
            roomWith(
                {{0, 0.7}},
                {personAt({-4, 0, 0}, crowdOf(12, {4, 6})), others, markAt({8, 0, 0}), {"home", placedAt({-8, 0, 0})}}),
            filled(R"({"seed": %1})", seed)));
        trial.runTo(60).runTo(5400, [&] { ASSERT_LT(deepestOverlap(trial.world()), 0.05F); });
        EXPECT_THAT(trial.ticksOf("arrived"), testing::SizeIs(24)) << seed;
    }
}

TEST(GivingWay, AStreamThatNeverEndsDoesNotKeepADoor) {
    for (const float side : {-1.F, 1.F}) {
        for (const char* target : {"home", "away"}) {
            EntityText few = personAt({4 * side, 0, 0}, crowdOf(4, {2, 2}),
                                      filled(R"({"id": "go", "type": "navigate", "target": "%1"})", target));
            few.id = "b";
            const std::string endless = R"(, "spawner": {"count": 500, "rate": 1.2, "size": [2, 0, 2]})";
            Trial trial(sceneOf(roomWith({{0, 0.6}}, {personAt({-3 * side, 0, 0}, endless + leavesAtGoal),
                                                      few,
                                                      markAt({8 * side, 0, 0}),
                                                      {target, placedAt({-9 * side, 0, 0})}}),
                                R"({"tickRate": 30})"));
            trial.runTo(3600);
            for (int index = 0; index < 4; ++index)
                EXPECT_THAT(trial.ticksOf(filled("b.%1 arrived", index)), testing::SizeIs(1)) << side << target;
        }
    }
}

TEST(GivingWay, TwoCrowdsPassEachOtherInALongPassageForOne) {
    EntityText others =
        personAt({12, 0, 0}, crowdOf(5, {3, 3}), R"({"id": "go", "type": "navigate", "target": "home"})");
    others.id = "b";
    Trial trial(sceneOf({personAt({-12, 0, 0}, crowdOf(5, {3, 3})),
                         others,
                         markAt({16, 0, 0}),
                         {"home", placedAt({-16, 0, 0})},
                         blockAt("left", {0, 1, -500.35}, {16, 2, 1000}),
                         blockAt("right", {0, 1, 500.35}, {16, 2, 1000})},
                        R"({"tickRate": 30})"));
    EXPECT_THAT(trial.runTo(5400).ticksOf("arrived"), testing::SizeIs(10));
}

TEST(GivingWay, AFollowerKeepsItsTimeGap) {
    for (const float seconds : {0.4F, 1.F}) {
        EntityText slow =
            personAt({1, 0, 0}, "", R"({"id": "go", "type": "navigate", "target": "goal", "speed": 0.8})");
        slow.id = "b";
        Trial trial(sceneOf({personAt({-2, 0, 0}, "", navigating, filled(R"(, "timeGap": %1)", seconds)), slow,
                             markAt({90, 0, 0}), blockAt("left", {0, 1, -0.4}, {200, 2, 0.2}),
                             blockAt("right", {0, 1, 0.4}, {200, 2, 0.2})}));
        trial.runTo(1200);
        EXPECT_NEAR(trial.position("b").x - trial.position().x - 0.5F, 0.8F * seconds, 0.03F);
    }
}

TEST(GivingWay, TwoWhoMeetPassOnTheRightWithoutTouchingOrSlowing) {
    EntityText other = personAt({6, 0, 0}, "", R"({"id": "go", "type": "navigate", "target": "home"})");
    other.id = "b";
    Trial trial(sceneOf({personAt({-6, 0, 0}), other, markAt({20, 0, 0}), {"home", placedAt({-20, 0, 0})}}));
    trial.runTo(60).runTo(480, [&] {
        ASSERT_GT(levelDistance(trial.position(), trial.position("b")), 0.53F);
        ASSERT_GT(trial.velocity().x, 1.25F);
        ASSERT_GE(trial.position().z, 0);
    });
}

TEST(GivingWay, AChaserCatchesItsQuarry) {
    EntityText quarry =
        personAt({4, 0, 0}, "", R"({"id": "go", "type": "flee", "target": "a"})", R"(, "speedVariation": 1)");
    quarry.id = "goal";
    Trial trial(sceneOf({personAt({0, 0, 0}), quarry}));
    EXPECT_EQ(answerOf(trial, 60), "arrived");
}

TEST(GivingWay, ACrowdWithOneTargetAllArrivesAndComesToRest) {
    const std::string rests = R"(, "stateMachine": {"states": [{"id": "go"}, {"id": "rest", "weights": {"go": 0}}],
        "transitions": [{"to": "rest", "when": [{"type": "event", "event": "arrived"}]}]})";
    for (const std::string& machine : {std::string(), rests}) {
        Trial trial(sceneOf({personAt({-12, 0, 0}, crowdOf(150, {14, 14}) + machine), markAt({0, 0, 0})}));
        EXPECT_THAT(trial.runTo(2400).ticksOf("arrived"), testing::SizeIs(150));
        EXPECT_THAT(trial.ticksOf("unreachable"), testing::IsEmpty());
        for (const MemberState& member : trial.members()) {
            EXPECT_LT(glm::length(member.position), 7);
            EXPECT_EQ(member.velocity, Vec3(0));
        }
    }
}

TEST(GivingWay, AQueueIsServedOneAtATime) {
    const std::string served =
        R"(, "stateMachine": {"states": [{"id": "go"}, {"id": "served", "weights": {"go": 0}},
        {"id": "gone", "weights": {"go": 0}, "onEnter": [{"type": "despawn"}]}],
        "transitions": [{"from": "go", "to": "served", "when": [{"type": "event", "event": "arrived"}]},
                        {"from": "served", "to": "gone", "when": [{"type": "timeInState", "seconds": 3}]}]})";
    Trial trial(sceneOf({personAt({-6, 0, 0}, crowdOf(8, {4, 4}) + served,
                                  R"({"id": "go", "type": "navigate", "target": "goal", "queues": true})"),
                         markAt({0, 0, 0})}));
    EXPECT_EQ(leftAfter(trial, 50), 0);
    const std::vector<std::int64_t> arrivals = trial.ticksOf("arrived");
    for (std::size_t at = 1; at < arrivals.size(); ++at) EXPECT_GE(arrivals[at] - arrivals[at - 1], 180);
    EXPECT_THAT(trial.ticksOf("unreachable"), testing::IsEmpty());
}

TEST(GivingWay, AQueueThatIsNeverServedHearsSoAfterAMinute) {
    Trial trial(sceneOf({personAt({-3, 0, 0}, crowdOf(2, {2, 2}),
                                  R"({"id": "go", "type": "navigate", "target": "goal", "queues": true})"),
                         markAt({0, 0, 0})}));
    EXPECT_EQ(answerOf(trial, 10), "arrived");
    EXPECT_EQ(answerOf(trial, 55), "nothing");
    EXPECT_EQ(answerOf(trial, 75), "unreachable");
}

TEST(GivingWay, ItGoesRoundADoorwayThatOthersBlockOrHearsThatItCannot) {
    const EntityText guard{
        "guard", placedAt({0, 0, 0}) + R"(, "agent": {"walks": true, "plane": "xz", "solid": true, "mass": 1e6})"};
    Trial trial(sceneOf(roomWith({{0, 1}, {6, 1}}, {personAt({-6, 0, 0}), markAt({5, 0, 0}), guard})));
    EXPECT_EQ(answerOf(trial, 15), "arrived");
    EXPECT_EQ(answerIn(roomWith({{0, 1}}, {personAt({-6, 0, 0}), markAt({5, 0, 0}), guard}), 20), "unreachable");
}

TEST(GivingWay, AQueueSpillsOverToASecondDoor) {
    const auto secondsWith = [](const std::vector<Vec2>& doors) {
        Trial trial(
            sceneOf(roomWith(doors, {personAt({-7, 0, -4}, crowdOf(120, {8, 7}) + leavesAtGoal), markAt({8, 0, -4})})));
        EXPECT_EQ(leftAfter(trial, 150), 0);
        EXPECT_THAT(trial.ticksOf("unreachable"), testing::IsEmpty());
        return trial.world().time();
    };
    EXPECT_LT(secondsWith({{-4, 1}, {4, 1}}), 0.75 * secondsWith({{-4, 1}}));
}

TEST(GivingWay, TheTurnRateHoldsInContact) {
    for (const char* walks : {"true", "false"}) {
        Trial trial(
            sceneOf(roomWith({{0, 1}}, {{"a", placedAt({-4, 0.25, 0}) + crowdOf(40, {6, 6}) +
                                                  filled(R"(, "agent": {"walks": %1, "plane": "xz", "solid": true,
            "maxSpeed": 1.4, "maxTurnRate": 120}, "behavior": {"goals": [%2]})",
                                                         walks, navigating)},
                                        markAt({9, 0, 0})})));
        std::vector<Vec3> fronts(40);
        trial.runTo(900, [&] {
            for (std::uint32_t index = 0; index < fronts.size(); ++index) {
                const Vec3 front = poseOf(trial.world(), "a", index).z;
                ASSERT_TRUE(trial.tick() == 1 || glm::distance(front, fronts[index]) < glm::radians(2.01F))
                    << walks << trial.tick();
                fronts[index] = front;
            }
        });
    }
}

TEST(GivingWay, CompanionsKeepTogether) {
    Trial trial(
        sceneOf({personAt({0, 0, 0}, crowdOf(70, {40, 40}), navigating, R"(, "company": 1, "speedVariation": 0.5)"),
                 markAt({1e4, 0, 0})}));
    const std::vector<MemberState> members = trial.runTo(2400).members();
    int together = 0;
    for (std::size_t first = 0; first < members.size(); first += 7)
        for (const std::size_t at : {0, 2, 4, 5})
            together += levelDistance(members[first + at].position, members[first + at + 1].position) < 2 ? 1 : 0;
    EXPECT_GE(together, 38);
}

TEST(GivingWay, AGiantFarAwayChangesNothing) {
    std::vector<EntityText> entities{personAt({-6, 0, 0}, crowdOf(80, {6, 6})), markAt({0, 0, 0})};
    const std::vector<MemberState> alone = membersOf(run(sceneOf(entities), 400));
    for (const char* radius : {"0.25", "20"}) {
        entities.resize(2);
        entities.push_back(
            {"giant", placedAt({500, 0, 300}) +
                          filled(R"(, "agent": {"walks": true, "plane": "xz", "solid": true, "radius": %1})", radius)});
        EXPECT_EQ(membersOf(run(sceneOf(entities), 400)), alone) << radius;
    }
}

TEST(GivingWay, SolidsOfVeryDifferentSizesDoNotOverlap) {
    std::vector<EntityText> entities{markAt({0, 0, 0})};
    for (const auto& [radius, count] : {std::pair(0.05F, 150), {0.3F, 60}, {2.F, 4}})
        entities.push_back(
            {filled("s%1", count),
             filled(
                 R"("spawner": {"count": %2, "size": [20, 20, 20]}, "agent": {"solid": true, "radius": %1, "maxSpeed": 1},
            "behavior": {"goals": [{"id": "go", "type": "arrive", "target": "goal"}]})",
                 radius, count)});
    Trial trial(sceneOf(entities));
    trial.runTo(10).runTo(
        900, [&] { ASSERT_TRUE(trial.tick() % 10 != 0 || deepestOverlap(trial.world()) < 0.1F) << trial.tick(); });
}

}  // namespace
}  // namespace covey::test
