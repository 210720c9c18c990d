#include <gmock/gmock.h>

#include "core/geometry/solid.h"
#include "core/sim/world/flock.h"
#include "core/sim/world/world_state.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// The same solid, tested without Solid: in the space where it is the unit one.
struct UnitSolid {
    SolidShape shape;
    AffineTransform toUnit;

    /// Below 1 inside.
    float gaugeOf(Vec3 point) const {
        const Vec3 unit = glm::abs(toUnit.point(point));
        if (shape == SolidShape::Sphere) return glm::length(unit);
        return std::max(unit.y, shape == SolidShape::Box ? std::max(unit.x, unit.z) : std::hypot(unit.x, unit.z));
    }

    /// The gauge is convex, so its least along a segment can be closed in on.
    float leastGaugeBetween(Vec3 from, Vec3 to) const {
        for (int step = 0; step < 32; ++step) {
            const Vec3 first = glm::mix(from, to, 0.35F);
            const Vec3 second = glm::mix(from, to, 0.65F);
            if (gaugeOf(first) < gaugeOf(second))
                to = second;
            else
                from = first;
        }
        return gaugeOf(from);
    }
};

/// How many moves, by any member of "a" in so many ticks, enter an obstacle.
int crossingsIn(Trial& trial, std::int64_t ticks) {
    std::vector<UnitSolid> solids;
    for (const ResolvedEntity& entity : trial.world().scene().entities)
        if (const std::optional<Obstacle>& obstacle = entity->obstacle)
            solids.push_back(
                {obstacle->shape, (entity.start * AffineTransform::from({}, {}, obstacle->size / 2.F)).inverse()});
    int crossings = 0;
    const Flock& flock = trial.world().state().flocks.at(0);
    trial.runTo(ticks, [&] {
        for (std::size_t slot = 0; slot < flock.count(); ++slot) {
            const Vec3 to = flock.now[Members::Position][slot];
            const Vec3 from = flock.jumped[slot] != 0 ? to : flock.before[Members::Position][slot];
            for (const UnitSolid& solid : solids) {
                const float gauge = solid.gaugeOf(from);
                const bool isNearby = gauge - 1 <= glm::length(solid.toUnit.vector(to - from));
                crossings += isNearby && gauge >= 1 && solid.leastGaugeBetween(from, to) < 0.999F ? 1 : 0;
            }
        }
    });
    return crossings;
}

std::string textOf(Vec3 v) { return filled("[%1, %2, %3]", v.x, v.y, v.z); }

constexpr const char* wallAhead = R"("transform": {"position": [0, 0, 5]}, "obstacle": {"size": [100, 100, 1]})";

}  // namespace

TEST(Solids, SweepsAgreeWithTheUnitShapeUnderAnyPlacement) {
    Random random(1, "solids", "test");
    int hits = 0;
    for (int round = 0; round < 3000; ++round) {
        const auto anyPlacement = [&] {
            return AffineTransform::from(random.inCube(), random.inCube() * 180.F,
                                         random.direction() + random.inCube() * 0.2F + 1.3F);
        };
        const AffineTransform placement = anyPlacement() * anyPlacement();
        const SolidForm volume{SolidShape(round % 3), random.inCube() + 1.02F};
        const Solid solid = Solid::placed(volume, placement).value_or(Solid{});
        const UnitSolid unit{volume.shape, (placement * AffineTransform::from({}, {}, volume.size / 2.F)).inverse()};
        const Vec3 from = placement.origin + random.inCube() * 3.F;
        const Vec3 to = placement.origin + random.inCube() * 3.F;
        const float least = unit.leastGaugeBetween(from, to);
        if (std::abs(least - 1) < 1e-2F || std::abs(unit.gaugeOf(from) - 1) < 1e-2F) continue;
        ASSERT_EQ(solid.contains(from), unit.gaugeOf(from) < 1);
        const std::optional<Solid::Hit> hit = solid.sweep(from, to - from);
        ASSERT_EQ(hit.has_value(), least < 1 && !solid.contains(from)) << round;
        if (!hit) continue;
        ++hits;
        const Vec3 point = glm::mix(from, to, hit->share);
        ASSERT_NEAR(unit.gaugeOf(point), 1, 1e-2);
        ASSERT_GT(unit.gaugeOf(point + hit->normal * 0.01F), 1);
        ASSERT_TRUE(solid.bounds().grown(1e-3F).overlaps({point, point}));
    }
    EXPECT_GT(hits, 300);
}

TEST(Obstacles, NoFastAgentCrossesAThinWall) {
    for (const char* rotation : {"[0, 0, 0]", "[20, 35, 10]"}) {
        for (const float radius : {0.25F, 0.F}) {
            Trial trial(
                sceneOf({{"a", filled(R"("transform": {"position": [0, 0, -20]}, "spawner": {"count": 200},
                "agent": {"radius": %1, "maxSpeed": 30, "maxAcceleration": 200}, "behavior": {"goals": [{"id": "g", "type": "seek", "target": "t"}]})",
                                      radius)},
                         {"t", R"("transform": {"position": [0, 0, 10]})"},
                         {"wall", filled(R"("transform": {"rotation": %1}, "obstacle": {"size": [12, 12, 0.02]})",
                                         rotation)}}));
            EXPECT_EQ(crossingsIn(trial, 240), 0) << rotation << radius;
            EXPECT_GE(trial.ticksOf("contact wall").size(), 180);
        }
    }
}

TEST(Obstacles, NoneIsCrossedInARandomClutterUnderAnyBounds) {
    const std::array shapes{"box", "sphere", "cylinder"};
    const std::array modes{"turn", "bounce", "wrap", "clamp"};
    for (int seed = 0; seed < 12; ++seed) {
        Random random(seed, "clutter", "test");
        std::vector<EntityText> entities{
            {"a", filled(R"("spawner": {"count": 30, "speed": 25}, "bounds": {"size": [12, 12, 12], "mode": "%1"},
            "agent": {"minSpeed": 15, "maxSpeed": 30, "radius": %2, "bounce": %3, "gravity": 20, "plane": "%4"})",
                         modes.at(seed % 4), seed % 3 * 0.2, seed % 2, seed % 5 == 0 ? "xz" : "none")}};
        for (int i = 0; i < 8; ++i) {
            const Vec3 position = random.inCube() * 5.F;
            const Vec3 rotation = random.inCube() * 180.F;
            entities.push_back(
                {filled("o%1", i),
                 filled(
                     R"("transform": {"position": %1, "rotation": %2, "scale": [1, -1.5, 1]}, "obstacle": {"shape": "%3", "size": %4})",
                     textOf(position), textOf(rotation), shapes.at(i % 3),
                     textOf(glm::max(random.inCube() * 5.F + 3.F, 0.02F)))});
        }
        Trial trial(sceneOf(entities));
        EXPECT_EQ(crossingsIn(trial, 200), 0) << seed;
        EXPECT_GT(trial.ticksOf("contact").size(), 10) << seed;
        for (const MemberState& member : trial.members())
            EXPECT_TRUE(isNear(member.position, glm::clamp(member.position, -6.F, 6.F), 1e-5F)) << seed;
    }
}

TEST(Obstacles, AContactIsOneEventWithItsImpulse) {
    Trial trial(sceneOf({{"a", R"("agent": {"mass": 2, "bounce": 0.5, "velocity": [3, 0, 4]})"}, {"wall", wallAhead}}));
    EXPECT_TRUE(isNear(trial.runTo(120).velocity(), {3, 0, -2}));
    ASSERT_EQ(trial.events().size(), 1);
    EXPECT_EQ(trial.events()[0].text, "a.0 contact wall");
    EXPECT_EQ(trial.events()[0].tick, 64);
    EXPECT_NEAR(trial.events()[0].impulse, 12, 1e-4);
}

TEST(Obstacles, OneThatLeansOnAWallSlidesAlongItAndIsReportedOnce) {
    Trial trial(sceneOf({{"a", R"("agent": {}, "behavior": {"goals": [{"id": "g", "type": "arrive", "target": "t"}]})"},
                         {"t", R"("transform": {"position": [9, 0, 7]})"},
                         {"wall", wallAhead}}));
    EXPECT_TRUE(isNear(trial.runTo(900).position(), {9, 0, 4.25F}, 0.01F));
    EXPECT_EQ(trial.events().size(), 1);
}

TEST(Obstacles, ABallBouncesLowerEachTimeAndComesToRest) {
    Trial trial(sceneOf(
        {{"a", R"("transform": {"position": [0, 5.75, 0]}, "agent": {"gravity": 10, "bounce": 0.5, "maxSpeed": 50})"},
         {"floor", R"("obstacle": {"size": [9, 1, 9]})"}}));
    EXPECT_TRUE(isNear(trial.runTo(600).position(), {0, 0.75F, 0}, 1e-3F));
    EXPECT_TRUE(isNear(trial.velocity(), Vec3(0)));
    EXPECT_NEAR(trial.events().at(0).impulse, 15, 0.3);
    EXPECT_NEAR(trial.events().at(1).impulse, 7.5, 0.3);
    EXPECT_LT(trial.events().size(), 8);
}

TEST(Obstacles, AWalkerIsNotPushedOffAFloorButLeavesAWallThatItStartsIn) {
    Trial trial(
        sceneOf({{"a", R"("transform": {"position": [0, 0, 4.8]}, "agent": {"plane": "xz"})"},
                 {"wall", wallAhead},
                 {"floor", R"("transform": {"position": [0, -0.35, 0]}, "obstacle": {"size": [50, 0.7, 50]})"}}));
    EXPECT_TRUE(isNear(trial.runTo(5).position(), {0, 0, 4.25F}, 1e-3F));
}

TEST(Obstacles, OneThatAnAgentCarriesSweepsOthersAlong) {
    Trial trial(sceneOf(
        {{"a", R"("transform": {"position": [0, 0, 3]}, "agent": {"maxSpeed": 1})"},
         {"plow", R"("agent": {"velocity": [0, 0, 40], "maxSpeed": 40}, "obstacle": {"size": [4, 4, 0.02]})"}}));
    trial.runTo(60, [&] { ASSERT_GT(trial.position().z, trial.position("plow").z); });
    EXPECT_NEAR(trial.position("plow").z, 40, 1e-3);
}

TEST(Obstacles, APushByOneNeverCarriesAnAgentThroughAnother) {
    const EntityText wall{"wall", R"("transform": {"position": [0, 0, 5]}, "obstacle": {"size": [100, 100, 0.02]})"};
    Trial plowed(
        sceneOf({{"a", R"("transform": {"position": [0, 0, 3.9]}, "agent": {"radius": 0.05})"},
                 wall,
                 {"plow", R"("agent": {"velocity": [0, 0, 200], "maxSpeed": 200}, "obstacle": {"size": [4, 4, 1]})"}}));
    plowed.runTo(30, [&] { ASSERT_LT(plowed.position().z, 5); });
    Trial buried(sceneOf({{"a", R"("transform": {"position": [0, 0, 3]}, "agent": {})"},
                          wall,
                          {"rock", R"("obstacle": {"shape": "sphere", "size": [14, 14, 14]})"}}));
    buried.runTo(30, [&] { ASSERT_LT(buried.position().z, 5); });
}

TEST(Obstacles, OneThatCarriesItsOwnIsSweptAlongToo) {
    Trial trial(sceneOf(
        {{"a",
          R"("transform": {"position": [0, 0, 3]}, "agent": {"maxSpeed": 1}, "obstacle": {"size": [0.1, 0.1, 0.1]})"},
         {"plow",
          R"("agent": {"velocity": [0, 0, 40], "maxSpeed": 40}, "transform": {"position": [1.5, 0, 0]}, "obstacle": {"size": [4, 4, 0.02]})"}}));
    trial.runTo(60, [&] { ASSERT_GT(trial.position().z, trial.position("plow").z); });
}

TEST(Obstacles, OneThatStartsInAnObstacleOnItsBoundsLeavesInward) {
    Trial trial(sceneOf(
        {{"a",
          R"("transform": {"position": [0, 0, 4.9]}, "agent": {}, "bounds": {"size": [10, 10, 10], "mode": "clamp"})"},
         {"o", R"("transform": {"position": [0, 0, 4]}, "obstacle": {"size": [30, 30, 4]})"}}));
    EXPECT_TRUE(isNear(trial.runTo(3).position(), {0, 0, 1.75F}, 1e-3F));
}

TEST(Obstacles, ABodyDoesNotSinkIntoTheWedgeBetweenAWallAndItsBounds) {
    Trial trial(sceneOf(
        {{"a", R"("agent": {"plane": "xz", "radius": 0.5}, "bounds": {"size": [40, 9, 2], "mode": "clamp"},
            "behavior": {"goals": [{"id": "g", "type": "seek", "target": "t"}]})"},
         {"t", R"("transform": {"position": [50, 0, 0]})"},
         {"o",
          R"("transform": {"position": [8, 0, 0], "rotation": [0, 45, 0]}, "obstacle": {"size": [0.2, 9, 20]})"}}));
    const Vec3 at = trial.runTo(600).position();
    EXPECT_NEAR(std::abs(at.x - 8 - at.z) / std::sqrt(2.F), 0.6, 0.01);
}

TEST(Obstacles, TouchingHoldsForEachOfTwoAtOnce) {
    Trial trial(
        sceneOf({{"a", R"("transform": {"position": [0, 0.75, 4.2]}, "agent": {"gravity": 30, "maxAcceleration": 1},
            "behavior": {"goals": [{"id": "g", "type": "seek", "target": "t"}]}, "stateMachine": {"states": [{"id": "free"}, {"id": "cornered"}],
            "transitions": [{"from": "free", "to": "cornered", "when": [{"type": "touching", "target": "wall"}, {"type": "touching", "target": "floor"}]}]})"},
                 {"t", R"("transform": {"position": [0, 0.75, 50]})"},
                 {"wall", wallAhead},
                 {"floor", R"("obstacle": {"size": [99, 1, 99]})"}}));
    EXPECT_EQ(trial.runTo(10).states(), "free");
    EXPECT_EQ(trial.runTo(60).states(), "cornered");
}

}  // namespace covey::test
