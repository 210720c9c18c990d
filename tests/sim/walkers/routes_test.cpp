#include "core/base/math/affine_transform.h"
#include "core/base/random.h"
#include "tests/sim/walkers/sets.h"
#include "tests/support/model_folder.h"
#include "tests/support/near.h"

namespace covey::test {
namespace {

/// A closed yard at any angle and scale, with the goal inside and a gap this many bodies wide between two posts. They
/// are boxes in line, boxes corner to corner, or cylinders.
std::string answerAtGap(float gap, int kind, float degrees, float scale) {
    const AffineTransform place = AffineTransform::from(Vec3(7, 0, 3) * scale, {0, degrees, 0}, Vec3(scale));
    const float post = gap * 0.25F + (kind == 1 ? std::sqrt(0.5F) : 0.5F);
    std::vector<EntityText> entities{
        {"a", placedAt(place.point({3, 0, 2})) +
                  filled(R"(, "agent": {"walks": true, "plane": "xz", "radius": %1, "maxSpeed": %2,
            "maxAcceleration": %3, "stepHeight": %1}, "behavior": {"goals": [%4]})",
                         0.25F * scale, 2 * scale, 10 * scale, navigating)},
        markAt(place.point({-3, 0, -1}))};
    const auto add = [&](Vec2 center, Vec2 size, float turn = 0) {
        entities.push_back(blockAt(filled("w%1", entities.size()), place.point({center.x, 1, center.y}),
                                   Vec3(size.x, 2, size.y) * scale, {0, degrees + turn, 0}));
    };
    add({-5, 0}, {0.1, 8});
    for (const float side : {-1.F, 1.F}) {
        add({-2.5, 4 * side}, {5, 0.1});
        add({0, (post + 4) / 2 * side}, {0.1, 4 - post});
        add({0, post * side}, {1, 1}, kind == 1 ? 45 : 0);
        if (kind == 2)
            entities.back().components.insert(entities.back().components.rfind('}'), R"(, "shape": "cylinder")");
    }
    return answerIn(entities, 10);
}

TEST(Routes, ADoorATenthWiderThanTheBodyIsOpenAndANarrowerOneIsNot) {
    for (const int kind : {0, 1, 2}) {
        for (const auto& [degrees, scale] : {std::pair(0.F, 1.F), {17, 1}, {45, 0.01}, {131, 100}, {250, 1}}) {
            EXPECT_EQ(answerAtGap(1.1F, kind, degrees, scale), "arrived") << kind << ' ' << degrees;
            EXPECT_EQ(answerAtGap(0.98F, kind, degrees, scale), "unreachable") << kind << ' ' << degrees;
        }
    }
}

TEST(Routes, EachMemberTakesTheDoorsThatItFits) {
    Trial trial(sceneOf(roomWith(
        {{0, 0.5}}, {personAt({-5, 0, 0}, crowdOf(12, {6, 10}) + leavesAtGoal, navigating, R"(, "sizeVariation": 0.5)"),
                     markAt({5, 0, 0})})));
    const Frame frame(trial.runTo(1).world());
    const MemberView members = frame.membersOf(0).value();  // NOLINT(bugprone-unchecked-optional-access): it throws.
    int small = 0;
    for (std::size_t slot = 0; slot < members.count(); ++slot) {
        const bool isShutOut = !trial.ticksOf(filled("a.%1 unreachable", members.indexes()[slot])).empty();
        EXPECT_TRUE(members.size(slot) < 1 / 1.1F ? !isShutOut : isShutOut || members.size(slot) < 1)
            << members.size(slot);
        small += isShutOut ? 0 : 1;
    }
    EXPECT_GT(small, 2);
    EXPECT_EQ(leftAfter(trial, 60), 12 - small);
}

TEST(Routes, AreNearlyTheShortestAmongManyBoxes) {
    // Boxes on a lattice leave straight lanes, so the way is no longer than along a lane and round a box at each end.
    std::vector<EntityText> entities{personAt({-1, 0, 0}), markAt({91, 0, 30})};
    for (int at = 0; at < 900; ++at)
        entities.push_back(
            blockAt(filled("b%1", at), Vec3(at % 30 * 3 + 1, 1, at / 30 * 3) - Vec3(0, 0, 29.5), {0.5, 2, 0.5}));
    Trial trial(sceneOf(entities));
    EXPECT_EQ(answerOf(trial, 100), "arrived");
    EXPECT_LT(trial.world().time() * 1.4, 1.04 * std::hypot(92, 30));
}

TEST(Routes, CrossRollingTerrainInAStraightLineAndGoRoundACliff) {
    const ModelFolder folder;
    for (const float cliff : {0.F, 30.F}) {
        const std::string land = folder.writeMesh(
            "land", sheetOf(100, [&](float u, float v) {
                const bool isCliff = std::abs(u - 0.5F) < 0.015F && std::abs(v - 0.5F) < 0.055F;
                return Vec3(200 * u - 100, std::sin(40 * u) * std::cos(30 * v) - 20 + (isCliff ? cliff : 0),
                            200 * v - 100);
            }));
        Trial trial(sceneOf({personAt({-40, 0, -3}),
                             markAt({40, -20, 2}),
                             {"land", filled(R"("obstacle": {"shape": "mesh", "mesh": "%1"})", land)}}));
        EXPECT_EQ(answerOf(trial, 70), "arrived");
        // The cliff's foot is 8 m deep and 24 m long.
        const double shortest = cliff == 0 ? std::hypot(80, 5) : std::hypot(36, 9) + 8 + std::hypot(36, 14);
        EXPECT_NEAR(trial.world().time() * 1.4, shortest, 0.025 * shortest);
    }
}

TEST(Routes, FollowADoorThatIsSwitchedACrateThatIsMovedAndOnesThatAreSpawned) {
    const EntityText door{
        "door", placedAt({0, 1, 0}) +
                    R"(, "agent": {}, "obstacle": {"size": [0.2, 2, 1.2]}, "stateMachine": {"states": [{"id": "shut"},
        {"id": "open", "onEnter": [{"type": "switch", "component": "obstacle", "on": false}]}],
        "transitions": [{"to": "open", "when": [{"type": "timeInState", "seconds": 8}]}]})"};
    Trial switched(sceneOf(roomWith({{0, 1}}, {personAt({-4, 0, 0}), markAt({4, 0, 0}), door})));
    EXPECT_EQ(answerOf(switched, 1), "unreachable");
    EXPECT_EQ(answerOf(switched, 13), "arrived");

    const EntityText crate{
        "crate", R"("agent": {}, "obstacle": {"size": [1, 3, 1.5]}, "stateMachine": {"states": [{"id": "s"}]})",
        R"("template": true)"};
    Trial spawned(sceneOf(roomWith({{-3, 1}, {3, 1}}, {personAt({-10, 0, 0}), markAt({4, 0, 0}), crate})));
    for (const float z : {-3.F, 3.F})
        EXPECT_FALSE(spawned.runTo(spawned.tick() + 60).runner().apply(command::Spawn{"crate", {.origin = {0, 0, z}}}));
    EXPECT_EQ(answerOf(spawned, 3), "unreachable");

    Trial moved(sceneOf(roomWith(
        {{-3, 1}, {6, 1}}, {personAt({-6, 0, -3}), markAt({4, 0, -3}), blockAt("crate", {-9, 1, 0}, {1, 2, 1.5})})));
    EXPECT_FALSE(moved.runTo(60).runner().apply(command::MoveEntity{"crate", {0.3, 1, -3}}));
    EXPECT_EQ(answerOf(moved, 20), "arrived");
    EXPECT_GT(moved.world().time(), 12);
}

TEST(Routes, TakeLinksInTheirDirections) {
    const auto answerBy = [](const char* link, bool isBack, float top = 3) {
        const std::array ends{Vec3(-4, top, 0), Vec3(5, 0, 2)};
        return answerIn(
            {personAt(ends.at(isBack ? 1 : 0)),
             markAt(ends.at(isBack ? 0 : 1)),
             blockAt("tower", {-3, top / 2, 0}, {6, top, 6}),
             {"link", placedAt({-0.4, top, 0}) + filled(R"(, "link": {"end": [1, %2, 0], %1})", link, -top)}},
            20);
    };
    for (const char* link : {R"("kind": "jump")", R"("kind": "ladder")"})
        for (const bool isBack : {false, true}) EXPECT_EQ(answerBy(link, isBack), "arrived") << link << isBack;
    for (const char* link : {R"("kind": "drop")", R"("kind": "ladder", "oneWay": true)"}) {
        EXPECT_EQ(answerBy(link, false), "arrived") << link;
        EXPECT_EQ(answerBy(link, true), "unreachable") << link;
    }
}

TEST(Routes, ACrowdClimbsALadderWithoutAJump) {
    Trial trial(sceneOf({personAt({6, 0, 0}, crowdOf(12, {4, 6}) + leavesAtGoal),
                         markAt({-4, 3, 0}),
                         blockAt("tower", {-3, 1.5, 0}, {6, 3, 6}),
                         {"link", placedAt({0.3, 0, 0}) + R"(, "link": {"kind": "ladder", "end": [-0.8, 3, 0]})"}}));
    const auto expectSlow = [&] {
        for (const MemberState& member : trial.members()) ASSERT_LT(glm::length(member.velocity), 1.5F);
    };
    EXPECT_EQ(leftAfter(trial, 70, expectSlow), 0);
    EXPECT_THAT(trial.ticksOf("unreachable"), testing::IsEmpty());
}

TEST(Routes, GoRoundAVolumeOnlyIfThatCostsLess) {
    // Through it, 2.5 m count for `cost` each. Round it, the way is 3.4 m longer.
    const auto widestFor = [](const char* fields) {
        Trial trial(sceneOf({personAt({-6, 0, 0}),
                             markAt({6, 0, 0}),
                             {"mud", filled(R"("volume": {"size": [2, 1, 8], %1})", fields)}}));
        float widest = 0;
        EXPECT_EQ(answerOf(trial, 15, [&] { widest = std::max(widest, std::abs(trial.position().z)); }), "arrived");
        return widest;
    };
    EXPECT_LT(widestFor(R"("cost": 2)"), 0.5F);
    EXPECT_GT(widestFor(R"("cost": 3)"), 4.2F);
    EXPECT_GT(widestFor(R"("barred": true)"), 4.2F);
    const EntityText barred{"mud", R"("volume": {"size": [4, 1, 4], "barred": true})"};
    EXPECT_EQ(answerIn({personAt({-6, 0, 0}), markAt({0, 0, 0}), barred}), "unreachable");
    EXPECT_EQ(answerIn({personAt({0.5, 0, 0}), markAt({-6, 0, 0}), barred}), "arrived");
}

TEST(Routes, EndBesideATargetThatIsAnObstacle) {
    const EntityText table = blockAt("goal", {5, 0.5, 0}, {2, 1, 3});
    Trial trial(sceneOf({personAt({0, 0, 0}), table}));
    EXPECT_EQ(answerOf(trial, 5), "arrived");
    EXPECT_NEAR(trial.runTo(400).position().x, 3.75, 0.02);
}

TEST(Routes, ServeAgentsThatDoNotWalkInAnyPlane) {
    for (const char* plane : {"xz", "xy", "none"})
        EXPECT_EQ(
            answerIn({{"a", placedAt({-4, 0, 0}) + filled(R"(, "agent": {"plane": "%1"}, "behavior": {"goals": [%2]})",
                                                          plane, navigating)},
                      markAt({4, 0, 0}),
                      blockAt("wall", {0, 0, 0}, {1, 9, 9})},
                     10),
            "arrived")
            << plane;
}

TEST(Routes, ATargetThatIsNotThereOrAWayThatCannotBeWalkedIsUnreachable) {
    EXPECT_EQ(answerIn({personAt({0, 0, 0}), {"goal", R"("spawner": {"count": 0})"}}), "unreachable");
    // The mesh knows nothing of bounds.
    EXPECT_EQ(
        answerIn({personAt({0, 0, 0}, R"(, "bounds": {"size": [6, 6, 6], "mode": "clamp"})"), markAt({9, 0, 0})}, 15),
        "unreachable");
}

TEST(Routes, RepeatWhateverTheOrderInWhichTilesWereBuilt) {
    std::vector<EntityText> entities{
        personAt({-20, 0, 0}, crowdOf(600, {20, 40}), navigating, R"(, "sizeVariation": 0.1)"), markAt({25, 0, 0}),
        keyed(blockAt("crate", {0, 1, 0}, {2, 2, 2}), {{0, {-12, 1, -9}}, {4, {-8, 1, 9}}})};
    Random random;
    for (int at = 0; at < 120; ++at)
        entities.push_back(
            blockAt(filled("b%1", at), random.inCube() * Vec3(22, 0, 22), {2, 3, 0.5}, {0, random.between(0, 180), 0}));
    const std::string expected = run(sceneOf(entities), 200, {1}).hash();
    EXPECT_EQ(run(sceneOf(entities), 200, {8}).hash(), expected);

    // Another run has built the tiles first, from the far side.
    LoadedScene scene = sceneOf(entities);
    LoadedScene other = edited(scene, "a.transform.position", "[20, 0, 10]");
    other.assets = scene.assets = std::make_shared<AssetStore>();
    run(other, 30);
    Runner runner(scene, {}, {{2}, std::size_t{1} << 28U});
    runner.runTo(200);
    EXPECT_EQ(runner.world().hash(), expected);
    runner.seek(77);
    runner.runTo(200);
    EXPECT_EQ(runner.world().hash(), expected);

    // Nor does an edit that is only seen change them.
    World world = run(scene, 77);
    world.edit(edited(scene, "b3.obstacle.color", R"("#ff0000")").resolved, World::Restart::Edited);
    for (Stepper stepper({1}); world.tick() < 200;) stepper.tick(world);
    EXPECT_EQ(world.hash(), expected);
}

TEST(Routes, ATileThatCannotBeBuiltIsAnError) {
    const ModelFolder folder;
    std::vector<Vec3> corners(9000);
    Random random;
    for (Vec3& corner : corners) corner = random.inCube() * 0.5F;
    Trial trial(sceneOf(
        {personAt({-6, 0, 0}),
         markAt({6, 0, 0}),
         {"bush", filled(R"("obstacle": {"shape": "mesh", "mesh": "%1"})", folder.writeMesh("bush", corners))}}));
    const Problems problems = trial.runTo(2).world().problems();
    ASSERT_THAT(problems, testing::SizeIs(1));
    EXPECT_EQ(problems[0].severity, Severity::Error);
    EXPECT_THAT(problems[0].message, testing::HasSubstr("the navigation mesh cannot be built near"));
}

}  // namespace
}  // namespace covey::test
