#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "core/base/simd_level.h"
#include "core/sim/world/world_state.h"
#include "tests/support/audit.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// Bats that leave the origin over three seconds, with the usual flocking goals.
struct BatStream {
    std::string path = R"("points": [[0, 0, 0], [400, 0, 0]], "radius": 1)";
    std::string follow = R"("spread": 1)";
    int count = 120;
    std::string neighbors = "radius";
    std::string agent;  ///< This and the next two begin with a comma.
    std::string goals;
    std::string components;
    std::vector<EntityText> others;

    LoadedScene scene() const {
        std::vector<EntityText> entities = others;
        entities.push_back({"p", filled(R"("path": {%1})", path)});
        entities.push_back({"a", filled(R"("spawner": {"count": %1, "rate": %2, "size": [1, 0, 1], "speed": 3},
            "agent": {"radius": 0.15, "minSpeed": 3, "maxSpeed": 10, "maxAcceleration": 25 %3}, "behavior": {"goals": [
                {"id": "f", "type": "followPath", "path": "p", %4},
                {"id": "s", "type": "separate", "weight": 1.5, "neighbors": "%5"},
                {"id": "l", "type": "align", "neighbors": "%5"}, {"id": "c", "type": "cohere", "neighbors": "%5"} %6]} %7)",
                                        count, count / 3.0, agent, follow, neighbors, goals, components)});
        return sceneOf(entities);
    }
};

std::string straightOf(float radius) { return filled(R"("points": [[0, 0, 0], [400, 0, 0]], "radius": %1)", radius); }

float fromXAxis(Vec3 position) { return std::hypot(position.y, position.z); }

/// Does the last tick's moves again, as bodies would that reach the wanted acceleration only after 0.15 s.
void lagBehind(World& world, std::vector<Vec3>& accelerations) {
    Flock& flock = world.state().flocks[0];
    const float dt = world.state().plan->dt;
    accelerations.resize(flock.born, Vec3(0));
    for (std::size_t slot = 0; slot < flock.count(); ++slot) {
        const Vec3 was = flock.before[Members::Velocity][slot];
        Vec3& reached = accelerations[flock.index[slot]];
        reached = glm::mix(reached, (flock.now[Members::Velocity][slot] - was) / dt, dt / (0.15F + dt));
        flock.now[Members::Velocity].set(slot, was + reached * dt);
        flock.now[Members::Position].set(slot, flock.before[Members::Position][slot] + (was + reached * dt) * dt);
    }
}

/// `measure` of all members, twice a second from 6 s to 20 s, in order. Below 0 it is left out.
std::vector<float> sampled(const LoadedScene& scene, const std::function<float(Vec3)>& measure, bool lags = false) {
    World world = startOf(scene);
    Stepper stepper({1});
    Audit audit;
    std::vector<Vec3> accelerations;
    std::vector<float> samples;
    while (world.tick() < 1200) {
        stepper.tick(world);
        audit.check(world);
        if (lags) lagBehind(world, accelerations);
        if (world.tick() < 360 || world.tick() % 30 != 0) continue;
        for (const MemberState& member : membersOf(world))
            if (const float value = measure(member.position); value >= 0) samples.push_back(value);
    }
    EXPECT_EQ(audit.notFinite, 0);
    EXPECT_LE(lags ? 0 : audit.zigzags, audit.moves / 10'000);
    std::ranges::sort(samples);
    return samples;
}

/// Within a distance d of its middle, an even disc has (d / radius)² of the members, and a band d / radius.
testing::AssertionResult fillsEvenly(const std::vector<float>& distances, float radius, float dimensions = 2,
                                     float tolerance = 0.1F) {
    if (distances.size() < 100) return testing::AssertionFailure() << "only " << distances.size() << " samples";
    for (const float share : {0.1F, 0.25F, 0.5F, 0.75F, 0.95F}) {
        const float found = distances[std::size_t(share * float(distances.size()))];
        const float even = radius * std::pow(share, 1 / dimensions);
        if (std::abs(found - even) > tolerance * radius)
            return testing::AssertionFailure() << share << " of them are within " << found << " m, not " << even;
    }
    return testing::AssertionSuccess();
}

TEST(Spread, FillsNarrowAndWideCorridorsWithFewAndMany) {
    for (const float radius : {1.F, 5.F})
        for (const char* neighbors : {"radius", "nearest"})
            for (const int count : {12, 600}) {
                const BatStream stream{.path = straightOf(radius), .count = count, .neighbors = neighbors};
                const std::vector<float> distances = sampled(stream.scene(), fromXAxis);
                EXPECT_TRUE(fillsEvenly(distances, radius, 2, count < 100 ? 0.15F : 0.1F))
                    << radius << " m, " << neighbors << ", " << count;
                EXPECT_LT(distances.back(), 1.15F * radius);
            }
}

TEST(Spread, IsAShareOfTheRadiusAndTakesKeys) {
    BatStream stream{.path = straightOf(5), .follow = R"("spread": 0.4)"};
    EXPECT_TRUE(fillsEvenly(sampled(stream.scene(), fromXAxis), 2));
    stream.follow = R"("forward": true)";
    EXPECT_FALSE(fillsEvenly(sampled(stream.scene(), fromXAxis), 4));
    stream.components =
        R"(, "animation": {"tracks": [{"field": "behavior.goals.f.spread", "keys": [[0, 0], [2, 0.8]]}]})";
    EXPECT_TRUE(fillsEvenly(sampled(stream.scene(), fromXAxis), 4));
}

TEST(Spread, HoldsAgainstHeavierGoalsUnderEveryBlend) {
    const BatStream stream{.path = straightOf(3),
                           .goals = R"(, {"id": "lure", "type": "seek", "target": "b", "weight": 3})",
                           .others = {{"b", R"("transform": {"position": [60, 200, 0]})"}}};
    const LoadedScene scene = edited(stream.scene(), "a.behavior.goals.c.weight", "6");
    for (const char* blend : {R"("sum")", R"("priority")", R"("direction")"})
        EXPECT_TRUE(fillsEvenly(sampled(edited(scene, "a.behavior.blend", blend), fromXAxis), 3)) << blend;
}

TEST(Spread, HoldsAgainstGravityAndWind) {
    const BatStream stream{.agent = R"(, "gravity": 9.8)", .others = {{"w", R"("wind": {"speed": 6})"}}};
    EXPECT_TRUE(fillsEvenly(sampled(stream.scene(), fromXAxis), 1));
}

TEST(Spread, SwellsAndNarrowsWithThePath) {
    const BatStream stream{
        .path = R"("points": [[0, 0, 0, 1], [50, 0, 0, 1], [80, 0, 0, 5], [110, 0, 0, 1], [400, 0, 0, 1]])"};
    for (const float from : {35.F, 65.F, 85.F, 120.F}) {
        const auto share = [=](Vec3 at) {
            const float radius = std::max(5 - std::abs(at.x - 80) * 4 / 30, 1.F);
            return at.x > from && at.x < from + 12 ? fromXAxis(at) / radius : -1;
        };
        EXPECT_TRUE(fillsEvenly(sampled(stream.scene(), share), 1, 2, 0.15F)) << from;
    }
}

TEST(Spread, FillsADiscOrABandRoundABendEvenInBodiesThatLag) {
    std::string points = "[0, 0, 0]";
    for (int point = 1; point < 24; ++point) {
        const double angle = point * std::numbers::pi / 12;
        points += filled(", [%1, 0, %2]", 15 * std::sin(angle), 15 - 15 * std::cos(angle));
    }
    const auto fromCircle = [](Vec3 at) { return std::hypot(std::hypot(at.x, at.z - 15) - 15, at.y); };
    for (const float radius : {1.F, 5.F})
        for (const bool lags : {false, true}) {
            BatStream stream{
                .path = filled(R"("points": [%1], "closed": true, "smooth": true, "radius": %2)", points, radius)};
            EXPECT_TRUE(fillsEvenly(sampled(stream.scene(), fromCircle, lags), radius, 2, 0.15F))
                << radius << ' ' << lags;
            stream.agent = R"(, "plane": "xz")";
            EXPECT_TRUE(fillsEvenly(sampled(stream.scene(), fromCircle, lags), radius, 1, 0.15F))
                << radius << ' ' << lags;
        }
}

TEST(Spread, IsAsRoundAfterSharpCornersAsBefore) {
    const BatStream stream{.path = R"("points": [[0, 0, 0], [20, 0, 0], [20, 20, 0], [20, 20, 400]], "radius": 3)"};
    // The mean square of either coordinate of an even disc is a quarter of its radius squared.
    for (const int axis : {0, 1}) {
        const std::vector<float> offsets =
            sampled(stream.scene(), [=](Vec3 at) { return at.z > 20 ? std::abs(at[axis] - 20) : -1; });
        float squares = 0;
        for (const float offset : offsets) squares += offset * offset;
        EXPECT_NEAR(std::sqrt(squares / float(offsets.size())), 1.5, 0.2) << axis;
    }
}

TEST(Spread, LeavesNoneBehindInBendsTighterThanTheCorridorIsWide) {
    const BatStream stream{
        .path = R"("points": [[0, 0, 0], [10, 0, 0], [10, 0, 10], [0, 0, 10], [0, 0, 20]], "radius": 8)",
        .follow = R"("spread": 1, "atEnd": "despawn")"};
    EXPECT_EQ(membersOf(run(stream.scene(), 1200)).size(), 0);
    const LoadedScene slow = edited(edited(stream.scene(), "a.agent.minSpeed", "0"), "a.agent.maxSpeed", "3");
    EXPECT_EQ(membersOf(run(slow, 2400)).size(), 0);
}

TEST(Spread, ABodyThatLagsSettlesOnItsLaneWithoutRinging) {
    World world = startOf(sceneOf(
        {{"p", R"("path": {"points": [[0, 0, 0], [400, 0, 0]]})"}, {"a", R"("transform": {"position": [0, 0, 1]},
        "agent": {"velocity": [10, 0, 0], "minSpeed": 5, "maxSpeed": 10, "maxAcceleration": 25},
        "behavior": {"goals": [{"id": "f", "type": "followPath", "path": "p", "spread": 1}]})"}}));
    Stepper stepper({1});
    std::vector<Vec3> accelerations;
    while (world.tick() < 360) {
        stepper.tick(world);
        lagBehind(world, accelerations);
        const float offset = membersOf(world)[0].position.z;
        ASSERT_GT(offset, -0.15F);
        ASSERT_LT(offset, world.tick() < 90 ? 1.01F : 0.02F);
    }
}

TEST(Spread, GivesWayToAThreatAndAnObstacleAndThenHoldsAgain) {
    const auto fromThreat = [](Vec3 at) { return glm::distance(at, Vec3(60, 0, 4)); };
    const auto wellPast = [](Vec3 at) { return at.x > 95 ? fromXAxis(at) : -1; };
    const BatStream threatened{.path = straightOf(2),
                               .goals = R"(, {"id": "e", "type": "evade", "target": "b", "range": 8, "weight": 2})",
                               .others = {{"b", R"("transform": {"position": [60, 0, 4]})"}}};
    EXPECT_GT(sampled(threatened.scene(), fromThreat).front(), 4);
    EXPECT_TRUE(fillsEvenly(sampled(threatened.scene(), wellPast), 2));

    const BatStream blocked{
        .path = straightOf(2),
        .goals = R"(, {"id": "o", "type": "avoidObstacles"})",
        .others = {
            {"b", R"("transform": {"position": [60, 0, 0]}, "obstacle": {"shape": "sphere", "size": [5, 5, 5]})"}}};
    EXPECT_THAT(Trial(blocked.scene()).runTo(900).ticksOf("contact"), testing::IsEmpty());
    EXPECT_TRUE(fillsEvenly(sampled(blocked.scene(), wellPast), 2));
}

TEST(Spread, DoesNotPinchAtAnEndThatItFliesThrough) {
    for (const char* atEnd : {"flyOn", "despawn"}) {
        const BatStream stream{.path = R"("points": [[0, 0, 0], [70, 0, 0]], "radius": 4)",
                               .follow = filled(R"("spread": 1, "atEnd": "%1")", atEnd),
                               .count = 400};
        const auto atTheEnd = [](Vec3 at) { return at.x > 66 && at.x < 70 ? fromXAxis(at) : -1; };
        EXPECT_TRUE(fillsEvenly(sampled(stream.scene(), atTheEnd), 4)) << atEnd;
    }
}

TEST(Spread, GivesTheSameBitsOnAnyThreadsAndSimdLevel) {
    const BatStream stream{
        .path = R"("points": [[0, 0, 0], [4, 1, 0, 3], [5, 0, 3, 1, 0.1], [3, 0, 6]], "smooth": true)",
        .follow = R"("spread": 0.9, "atEnd": "despawn")",
        .count = 901};
    const World plain = run(stream.scene(), 180, {1, SimdLevel::Scalar});
    EXPECT_LT(membersOf(plain).size(), 901);
    for (const SimdLevel level : simdLevels)
        EXPECT_TRUE(!isSupported(level) || run(stream.scene(), 180, {3, level}).hash() == plain.hash())
            << nameOf(level);
}

}  // namespace
}  // namespace covey::test
