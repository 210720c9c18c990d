#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/random.h"
#include "core/geometry/debug_lines.h"
#include "core/geometry/view.h"
#include "core/sim/context/wind_field.h"
#include "core/sim/debug_view.h"
#include "core/sim/world/world_state.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// The air of a scene at one tick.
class SurveyedAir {
public:
    explicit SurveyedAir(const LoadedScene& scene, std::int64_t tick = 0) : world_(run(scene, tick)) {
        field_.survey(world_.state());
    }
    Vec3 operator()(Vec3 point) const { return field_.velocityAt(point); }

private:
    World world_;
    WindField field_;
};

EntityText vortexOf(const std::string& fields, const std::string& more = "") {
    return {"w", filled(R"("wind": {"flow": "vortex", "gusts": 0, %1}%2)", fields, more)};
}

EntityText flowAlong(double speed) {
    return {"w", filled(R"("wind": {"flow": "path", "path": "p", "gusts": 0, "speed": %1})", speed)};
}

/// 200 of them, which start at rest within a ball and live for long.
EntityText motesAt(const char* position, double radius) {
    return {"e",
            filled(R"("transform": {"position": %1}, "emitter": {"rate": 0, "bursts": [{"count": 200}], "lifetime": 99,
                           "speed": 0, "shape": "sphere", "radius": [0, %2]})",
                   position, radius)};
}

float distanceToLine(const std::vector<Vec3>& line, Vec3 point) {
    float least = everywhere;
    for (std::size_t at = 0; at + 1 < line.size(); ++at) {
        const Vec3 along = line[at + 1] - line[at];
        const float share = std::clamp(glm::dot(point - line[at], along) / lengthSquared(along), 0.F, 1.F);
        least = std::min(least, glm::distance(point, line[at] + along * share));
    }
    return least;
}

/// The mean cosine between the air at some places and that at others, or at another time.
double likenessOf(const SurveyedAir& one, const SurveyedAir& other, float apart) {
    Random random(1, "flow", "places");
    double product = 0;
    double squared = 0;
    for (int sample = 0; sample < 2000; ++sample) {
        const Vec3 point = random.inCube() * 200.F;
        product += glm::dot(one(point), other(point + random.direction() * apart));
        squared += lengthSquared(one(point));
    }
    return product / squared;
}

}  // namespace

TEST(Flow, AVortexIsRankines) {
    const SurveyedAir air(sceneOf({vortexOf(R"("speed": 8, "radius": 2, "updraft": 3, "inflow": 1)",
                                            R"(, "transform": {"position": [10, 0, 0]})")}));
    EXPECT_TRUE(isNear(air({10, 5, 0}), {0, 3, 0}));
    EXPECT_TRUE(isNear(air({11, 5, 0}), {-0.5, 3, -4}));
    EXPECT_TRUE(isNear(air({10, -5, 2}), {8, 3, -1}));
    EXPECT_TRUE(isNear(air({2, 0, 0}), {0.25, 3.0 / 16, 2}));
}

TEST(Flow, AFunnelWidensAndItsAirRisesAlongItsWall) {
    const SurveyedAir air(sceneOf({vortexOf(R"("speed": 8, "radius": 2, "updraft": 4, "widening": 0.5)")}));
    EXPECT_TRUE(isNear(air({7, 10, 0}), {2, 4, -8}, 1e-4F));
    EXPECT_TRUE(isNear(air({2, -10, 0}), {0, 4, -8}));
}

TEST(Flow, AVortexFollowsItsKeysAndItsParent) {
    EntityText vortex = vortexOf(R"("radius": 2)", R"(, "transform": {"rotation": [90, 0, 0]},
        "animation": {"tracks": [{"field": "wind.speed", "keys": [[0, 0, "linear"], [1, 10]]}]})");
    vortex.header = R"("parent": "a")";
    const SurveyedAir air(sceneOf({{"a", R"("transform": {"position": [0, 4, 0]})"}, vortex}), 30);
    EXPECT_TRUE(isNear(air({2, 4, 9}), {0, 5, 0}, 1e-3F));
}

TEST(Flow, AThermalThatDoesNotTurnLiftsAnAgent) {
    Trial trial(sceneOf({{"a", R"("agent": {"wind": 0.5})"}, vortexOf(R"("speed": 0, "updraft": 3)")}));
    EXPECT_TRUE(isNear(trial.runTo(120).position(), {0, 3, 0}, 1e-3F));
}

TEST(Flow, AnAgentKeepsItsDistanceFromTheAxisOfAFastVortex) {
    Trial trial(sceneOf({{"a", R"("transform": {"position": [2, 1, 0]}, "agent": {"wind": 1})"},
                         vortexOf(R"("speed": 15, "radius": 3)")}));
    EXPECT_NEAR(glm::length(across(trial.runTo(600).position(), worldUp)), 2, 0.01);
}

TEST(Flow, ParticlesCircleAVortexAtItsSpeed) {
    const World world = run(sceneOf({motesAt("[3, 1, 0]", 0), vortexOf(R"("speed": 6, "radius": 3)")}), 600);
    const Particle particle = particlesOf(world).living().at(0);
    EXPECT_NEAR(glm::length(across(particle.position, worldUp)), 3, 0.4);
    EXPECT_NEAR(glm::length(particle.velocity), 6, 0.6);
}

TEST(Flow, GustsSwellACurvedFlowAndKeepItsShape) {
    const LoadedScene calm = sceneOf({vortexOf(R"("speed": 6, "updraft": 2)")});
    const Vec3 usual = SurveyedAir(calm)({1, 2, 3});
    const LoadedScene gusty = edited(calm, "w.wind.gusts", "0.5");
    std::vector<float> swells;
    for (int tick = 0; tick < 180; tick += 10) {
        const Vec3 air = SurveyedAir(gusty, tick)({1, 2, 3});
        swells.push_back(glm::length(air) / glm::length(usual));
        EXPECT_TRUE(isNear(air, usual * swells.back(), 1e-4F));
    }
    EXPECT_NEAR(std::ranges::max(swells), 1.4, 0.11);
    EXPECT_NEAR(std::ranges::min(swells), 0.6, 0.11);
}

TEST(Flow, TurbulenceHasNoDivergenceNoMeanAndTheSpeedThatIsSet) {
    const SurveyedAir air(sceneOf({{"w", R"("transform": {"rotation": [20, 50, 0], "scale": [1, 3, 2]},
                                            "wind": {"flow": "turbulence", "speed": 5})"}}),
                          7);
    Random random(2, "flow", "places");
    constexpr int samples = 4000;
    Vec3 sum(0);
    Vec3 squares(0);
    double divergence = 0;
    double stretching = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const Vec3 point = random.inCube() * 40.F;
        sum += air(point);
        squares += air(point) * air(point);
        Vec3 slopes(0);
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 step(0);
            step[axis] = 0.02F;
            slopes[axis] = (air(point + step) - air(point - step))[axis];
        }
        divergence += std::abs(slopes.x + slopes.y + slopes.z);
        stretching += glm::length(slopes);
    }
    EXPECT_LT(divergence, 0.002 * stretching);
    EXPECT_TRUE(isNear(sum / float(samples), Vec3(0), 0.2F));
    EXPECT_TRUE(isNear(glm::sqrt(squares / float(samples)), Vec3(5 * std::numbers::inv_sqrt3_v<float>), 0.15F));
}

TEST(Flow, EddiesHaveTheSizeAndTheTimeThatAreSet) {
    for (const auto& [size, seconds] : {std::pair{2.F, 1}, {12.F, 4}}) {
        const LoadedScene scene = sceneOf(
            {{"w", filled(R"("wind": {"flow": "turbulence", "eddySize": %1, "eddySeconds": %2})", size, seconds)}});
        const SurveyedAir air(scene);
        EXPECT_GT(likenessOf(air, air, size / 8), 0.9);
        EXPECT_NEAR(likenessOf(air, air, size), 0, 0.25);
        EXPECT_GT(likenessOf(air, SurveyedAir(scene, std::int64_t{seconds} * 6), 0), 0.9);
        EXPECT_NEAR(likenessOf(air, SurveyedAir(scene, std::int64_t{seconds} * 60), 0), 0, 0.25);
        EXPECT_NEAR(likenessOf(air, SurveyedAir(edited(scene, "settings.seed", "99")), 0), 0, 0.25);
    }
}

TEST(Flow, AlongAPathItTurnsInwardAtTheEdgeAndFadesOutside) {
    const LoadedScene scene =
        sceneOf({flowAlong(6), {"p", R"("path": {"points": [[0, 0, 0], [20, 0, 0]], "radius": 2})"}});
    const SurveyedAir air(scene);
    EXPECT_TRUE(isNear(air({10, 0, 0}), {6, 0, 0}));
    EXPECT_TRUE(isNear(air({10, 1, 0}), {6, 0, 0}));
    EXPECT_TRUE(isNear(air({10, 0, 2}), {6, 0, -6}));
    EXPECT_TRUE(isNear(air({10, -3, 0}), {3, 3, 0}));
    EXPECT_EQ(air({10, 4, 0}), Vec3(0));
    EXPECT_TRUE(isNear(air({23, 0, 0}), {3, 0, 0}));
    EXPECT_EQ(SurveyedAir(edited(scene, "p.path.points", "[[10, 0, 0]]"))({10, 0, 0}), Vec3(0));
    EXPECT_EQ(SurveyedAir(edited(scene, "w.wind.path", R"("")"))({10, 0, 0}), Vec3(0));
}

TEST(Flow, ALongPathBlowsWhereASearchOfEveryPieceSaysItShould) {
    Random random(4, "flow", "path");
    std::vector<Vec3> line{Vec3(0)};
    std::string points = "[0, 0, 0]";
    while (line.size() < 300) {
        line.push_back(line.back() + random.direction() * random.between(0.5F, 4));
        points += filled(", [%1, %2, %3]", line.back().x, line.back().y, line.back().z);
    }
    const SurveyedAir air(sceneOf({flowAlong(1), {"p", filled(R"("path": {"points": [%1], "radius": 0.5})", points)}}));
    for (int sample = 0; sample < 900; ++sample) {
        const Vec3 point = line[sample % line.size()] + random.inBall() * 1.5F;
        const float within = std::clamp(2 - distanceToLine(line, point) / 0.5F, 0.F, 1.F);
        const float fade = within * within * (3 - 2 * within);
        EXPECT_GE(glm::length(air(point)), fade - 1e-3F);
        EXPECT_LE(glm::length(air(point)), fade * std::numbers::sqrt2_v<float> + 1e-3F);
    }
}

TEST(Flow, APathCarriesAgentsAndParticlesRoundSharpCorners) {
    const std::vector<Vec3> line{{0, 5, 0}, {10, 5, 0}, {10, 9, 8}, {0, 5, 8}, {0, 5, 0}};
    for (const int speed : {3, 20}) {
        Trial trial(
            sceneOf({flowAlong(speed),
                     motesAt("[3, 5, 0]", 0.8),
                     {"a", R"("transform": {"position": [3, 5.8, 0]}, "agent": {"wind": 1})"},
                     {"p", R"("path": {"points": [[0, 5, 0], [10, 5, 0], [10, 9, 8], [0, 5, 8]], "closed": true})"}}));
        float furthest = 0;
        float way = 0;
        Vec3 last = trial.position();
        trial.runTo(4800 / speed, [&] {
            way += glm::distance(std::exchange(last, trial.position()), trial.position());
            furthest = std::max(furthest, distanceToLine(line, last));
            for (std::size_t at = 0; at < 200; at += 20)
                furthest =
                    std::max(furthest, distanceToLine(line, particlesOf(trial.world()).living().at(at).position));
        });
        EXPECT_LT(furthest, 1) << speed;
        EXPECT_NEAR(way, 80, 3) << speed;
        EXPECT_NEAR(glm::length(particlesOf(trial.world()).living().at(0).velocity), speed, 0.2 * speed);
    }
}

TEST(Flow, FollowsAPathThatIsKeyedOrRidesOnAnAgent) {
    const std::string path = R"("path": {"points": [[0, 0, 0], [0, 0, 4]]})";
    const SurveyedAir keyed(sceneOf({flowAlong(6), {"p", path + R"(, "animation": {"tracks": [
        {"field": "transform.rotation", "keys": [[0, [0, 0, 0]], [0.5, [0, 90, 0]]]}]})"}}),
                            40);
    EXPECT_TRUE(isNear(keyed({3, 0, 0}), {6, 0, 0}, 1e-4F));

    const SurveyedAir carried(
        sceneOf(
            {flowAlong(6), {"a", R"("agent": {"velocity": [-5, 0, 0], "wind": 0})"}, {"p", path, R"("parent": "a")"}}),
        120);
    EXPECT_TRUE(isNear(carried({-12, 0, 0}), {-6, 0, 0}, 1e-3F));
    EXPECT_EQ(carried({0, 0, 2}), Vec3(0));
}

TEST(Flow, ParticlesOutsideItFlyFreely) {
    const EntityText thrown{"e", R"("emitter": {"speed": 5, "acceleration": [0, -3, 0]})"};
    const World beside =
        run(sceneOf({thrown, flowAlong(6), {"p", R"("path": {"points": [[50, 0, 0], [60, 0, 0]]})"}}), 30);
    EXPECT_EQ(particlesOf(beside).living().at(0).position,
              particlesOf(run(sceneOf({thrown}), 30)).living().at(0).position);
}

TEST(Flow, AFlagStreamsTheWayThatTheAirGoesWhereItIs) {
    const auto tipAt = [](double z) {
        const std::string flag = filled(
            R"("transform": {"position": [0, 5, %1], "rotation": [0, 80, 0]}, "cloth": {"columns": 12, "rows": 8})", z);
        return clothStateOf(run(sceneOf({{"a", flag}, vortexOf(R"("speed": 15, "radius": 30)")}), 180)).position[11];
    };
    EXPECT_GT(tipAt(30).x, 2.7);
    EXPECT_LT(tipAt(-30).x, -2.7);
}

TEST(Flow, ItsArrowsLieAlongThePathAndRoundTheVortex) {
    const auto shaftsOf = [](const LoadedScene& scene) {
        const World world = run(scene, 0);
        DebugLines lines;
        // With so many pixels, and no arrow seen end on, the heads take nothing off the shafts.
        const View view{.eye = AffineTransform::from({0, 90, 90}, {-45, 10, 0}, Vec3(1)), .size = Vec2(1e8F)};
        drawInternals(Frame(world), view, known(world.scene().find("w")), std::nullopt, lines);
        const SurveyedAir air(scene);
        std::vector<Vec3> middles;
        for (const Stroke& stroke : lines.strokes()) {
            const Vec3 middle = (stroke.from + stroke.to) / 2.F;
            if (stroke.lineStyle == LineStyle::Trigger && glm::distance(stroke.from, stroke.to) > 0.1F &&
                glm::dot(unitOr(stroke.to - stroke.from, Vec3(0)), unitOr(air(middle), Vec3(0))) > 0.9999F)
                middles.push_back(middle);
        }
        return middles;
    };
    const std::vector<Vec3> along =
        shaftsOf(sceneOf({flowAlong(6), {"p", R"("path": {"points": [[50, 0, 0], [74, 0, 0]]})"}}));
    ASSERT_EQ(along.size(), 24);
    EXPECT_TRUE(isNear(along.back(), {73.5, 0, 0}, 1e-4F));
    const std::vector<Vec3> round = shaftsOf(sceneOf({vortexOf(R"("radius": 7)")}));
    ASSERT_EQ(round.size(), 36);
    EXPECT_NEAR(glm::length(round.front()), 7, 1e-4);
}

}  // namespace covey::test
