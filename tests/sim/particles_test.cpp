#include <gtest/gtest.h>

#include "core/present/seen_particles.h"
#include "core/sim/emitter_preview.h"
#include "tests/support/near.h"
#include "tests/support/scenes.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

std::vector<SeenParticle> seen(const World& world, std::size_t emitter = 0) {
    std::vector<SeenParticle> particles = seenOf(world, emitter);
    return particles;
}

World emitting(const std::string& fields, std::int64_t ticks) {
    return run(load(soloText(filled(R"("emitter": {%1})", fields))), ticks);
}

/// One that is born at the start, and lives for 10 s.
Particle lone(const std::string& fields, std::int64_t ticks) {
    return particlesOf(
               emitting(R"("rate": 0, "bursts": [{"count": 1}], "lifetime": 10, "spread": 0, )" + fields, ticks))
        .living()
        .at(0);
}

}  // namespace

TEST(Particles, TheCountIsRateTimesLifetimeForEachMember) {
    EXPECT_EQ(run(load(soloText(R"("emitter": {"rate": 0.5, "lifetime": 100})")), 600).particleCount(), 5);
    EXPECT_EQ(run(load(soloText(R"("emitter": {"rate": 1000, "lifetime": 100})")), 60).particleCount(), 1000);
    EXPECT_NEAR(
        run(load(soloText(R"("spawner": {}, "emitter": {"rate": 50, "lifetime": [0.2, 0.6]})")), 120).particleCount(),
        2000, 60);
}

TEST(Particles, FlyAsTheClosedFormSays) {
    const World world = run(load(soloText(R"("transform": {"position": [0, 1, 0], "rotation": [0, 90, 0]},
        "emitter": {"rate": 7, "lifetime": 9, "speed": 3, "direction": [0, 0, 2], "spread": 0, "acceleration": [0, -10, 0]})")),
                            120);
    ASSERT_EQ(world.particleCount(), 14);
    for (const SeenParticle& particle : seen(world)) {
        const float age = 2 - (float(particle.birthNumber) + 0.5F) / 7;
        EXPECT_TRUE(isNear(particle.position, {3 * age, 1 - 5 * age * age, 0}, 1e-3F));
    }
}

TEST(Particles, StayInTheirConeAndRanges) {
    const World world =
        run(load(soloText(R"("emitter": {"rate": 3000, "speed": [2, 4], "spread": 60, "lifetime": [5, 6]})")), 20);
    float widest = 1;
    for (const Particle& particle : particlesOf(world).living()) {
        ASSERT_NEAR(glm::length(particle.velocity), 3, 1.0001);
        ASSERT_NEAR(particle.lifetime, 5.5, 0.5);
        widest = std::min(widest, glm::normalize(particle.velocity).y);
    }
    EXPECT_NEAR(widest, std::sqrt(3.0) / 2, 0.002);
}

TEST(Particles, InTheWorldFormAnEvenTrail) {
    const std::vector<SeenParticle> trail = seen(run(
        load(soloText(
            R"("agent": {"maxSpeed": 30, "velocity": [30, 0, 0]}, "emitter": {"rate": 600, "speed": 0, "lifetime": 9})")),
        10));
    ASSERT_EQ(trail.size(), 100);
    for (std::size_t i = 1; i < trail.size(); ++i)
        ASSERT_NEAR(trail[i].position.x - trail[i - 1].position.x, 0.05, 1e-4);
}

TEST(Particles, AWrapLeavesNoStreak) {
    const World world = run(load(soloText(R"("transform": {"position": [9.9, 0, 0]}, "agent": {"velocity": [5, 0, 0]},
        "bounds": {"size": [20, 20, 20], "mode": "wrap"}, "emitter": {"rate": 6000, "speed": 0})")),
                            5);
    for (const SeenParticle& particle : seen(world)) ASSERT_GT(std::abs(particle.position.x), 9);
}

TEST(Particles, OfARidingChildMoveRigidlyWithEveryMemberIfLocal) {
    const World world = run(load(sceneText(R"(
        {"id": "a", "components": {"spawner": {"count": 30, "speed": 5}, "behavior": {"goals": [{"id": "g", "type": "cohere"}]}}},
        {"id": "tail", "parent": "a", "components": {"transform": {"position": [0, 0, -2]}, "emitter": {"speed": 0, "space": "local"}}})")),
                            60);
    const std::vector<MemberState> members = membersOf(world);
    const std::vector<SeenParticle> particles = seen(world);
    ASSERT_GT(particles.size(), 1000);
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const MemberState& member = members[particlesOf(world).living()[i].member];
        ASSERT_TRUE(isNear(particles[i].position, member.position - 2.F * glm::normalize(member.velocity), 1e-4F));
    }
}

TEST(Particles, TwoCopiesOfAnEmitterDiffer) {
    const World world = run(
        load(sceneText(R"({"id": "a", "components": {"emitter": {}}}, {"id": "b", "components": {"emitter": {}}})")),
        5);
    EXPECT_NE(seen(world, 0).at(0).position, seen(world, 1).at(0).position);
}

TEST(Particles, ARespawnLeavesNoStreak) {
    const World world =
        run(sceneOf({{"a", R"("agent": {"velocity": [5, 0, 0]}, "emitter": {"rate": 6000, "speed": 0, "lifetime": 0.05},
        "stateMachine": {"states": [{"id": "s"}, {"id": "t", "onEnter": [{"type": "respawn"}]}], "transitions": [{"from": "s", "to": "t", "when": [{"type": "timeInState"}]}]})"}}),
            63);
    for (const SeenParticle& particle : seen(world)) ASSERT_GT(std::abs(particle.position.x - 2.5F), 2.2F);
}

TEST(Particles, StopAtTheBudgetWithAWarningButAtTheirOwnLimitWithout) {
    const World full = run(load(soloText(R"("spawner": {}, "emitter": {"rate": 1e7, "lifetime": 9})")), 2);
    EXPECT_EQ(full.particleCount(), particleBudget);
    EXPECT_EQ(full.problems().at(0).where, "a.emitter");
    const World capped = emitting(R"("rate": 6000, "maxParticles": 7)", 2);
    EXPECT_EQ(capped.particleCount(), 7);
    EXPECT_TRUE(capped.problems().empty());
}

TEST(Particles, KeepToTheirScheduleAtAnyTickRate) {
    for (const int rate : {7, 60, 144}) {
        const auto bornBy = [&](const char* fields, int seconds) {
            return particlesOf(
                       run(load(soloText(filled(R"("emitter": {%1})", fields), filled(R"({"tickRate": %1})", rate))),
                           std::int64_t{seconds} * rate))
                .born;
        };
        EXPECT_EQ(bornBy(R"("rate": 100, "total": 130)", 1), 100);
        EXPECT_EQ(bornBy(R"("rate": 100, "total": 130)", 3), 130);
        EXPECT_EQ(bornBy(R"("rate": 100, "delay": 1, "duration": 0.3)", 1), 0);
        EXPECT_EQ(bornBy(R"("rate": 100, "delay": 1, "duration": 0.3)", 3), 30);
        EXPECT_EQ(
            bornBy(
                R"("rate": 10, "total": 2, "repeat": 0.5, "bursts": [{"count": 100}, {"time": 0.3, "count": 1000}, {"time": 0.7}])",
                3),
            6 * 1102);
        EXPECT_EQ(bornBy(R"("rate": 10, "prewarm": 2)", 0), 20);
    }
}

TEST(Particles, EachMemberHasItsOwnClock) {
    Trial trial(sceneOf(
        {{"a",
          R"("spawner": {"count": 3, "rate": 1}, "emitter": {"rate": 0, "lifetime": 99, "bursts": [{"count": 5}]})"}}));
    EXPECT_EQ(trial.runTo(30).world().particleCount(), 5);
    EXPECT_EQ(trial.runTo(200).world().particleCount(), 15);
}

TEST(Particles, FillTheirShapes) {
    const auto places = [](const char* fields) {
        return seen(emitting(filled(R"("rate": 0, "speed": 0, "bursts": [{"count": 4000}], %1)", fields), 1));
    };
    Vec3 furthest(0);
    for (const SeenParticle& particle : places(R"("shape": "box", "boxSize": [2, 4, 0])"))
        furthest = glm::max(furthest, glm::abs(particle.position));
    EXPECT_TRUE(isNear(furthest, {1, 2, 0}, 0.01F));
    const auto isInner = [](const SeenParticle& particle) { return glm::length(particle.position) < 1; };
    EXPECT_NEAR(double(std::ranges::count_if(places(R"("shape": "sphere", "radius": [0, 2])"), isInner)), 4000 / 8.0,
                70);
    EXPECT_NEAR(double(std::ranges::count_if(places(R"("shape": "cone", "radius": [0, 2])"), isInner)), 4000 / 4.0, 90);
    for (const SeenParticle& particle :
         places(R"("shape": "ring", "radius": 3, "axis": [0, 0, 1], "direction": [1, 0, 0], "arc": 120)")) {
        ASSERT_NEAR(glm::length(Vec2(particle.position)), 3, 1e-4);
        ASSERT_GE(particle.position.x, 1.499F);
    }
    const World shell =
        emitting(R"("rate": 6000, "shape": "sphere", "radius": 1, "outward": true, "spread": 0, "speed": 2)", 1);
    for (const Particle& particle : particlesOf(shell).living())
        ASSERT_TRUE(isNear(particle.velocity, 2.F * glm::normalize(particle.position), 1e-4F));
}

TEST(Particles, DragFollowsTheClosedForm) {
    const Particle particle = lone(R"("speed": 10, "direction": [1, 0, 0], "drag": 2, "acceleration": [0, -6, 0])", 60);
    const float kept = std::exp(-2.F);
    EXPECT_TRUE(isNear(particle.velocity, {10 * kept, -3 * (1 - kept), 0}, 2e-3F));
    EXPECT_TRUE(isNear(particle.position, {5 * (1 - kept), -3 + 1.5F * (1 - kept), 0}, 2e-3F));
}

TEST(Particles, TurnAndConvergeAboutTheAxis) {
    const std::string ring =
        R"("shape": "ring", "radius": 4, "arc": 0, "axis": [0, 0, 1], "direction": [1, 0, 0], "speed": 0, )";
    EXPECT_TRUE(isNear(lone(ring + R"("orbitSpeed": 90, "converges": true, "endRadius": 1)", 60).position, {0, 3.7F, 0},
                       1e-3F));
    EXPECT_TRUE(isNear(lone(ring + R"("radialAcceleration": -2)", 60).position, {3, 0, 0}, 1e-3F));
    EXPECT_TRUE(isNear(lone(ring + R"("tangentialAcceleration": 2)", 6).velocity, {0, 0.2F, 0}, 1e-3F));
}

TEST(Particles, InheritVelocityAndAreStirredWithinTheStrength) {
    const World world =
        run(load(soloText(R"("agent": {"velocity": [4, 0, 0]}, "emitter": {"speed": 0, "inheritVelocity": 0.5})")), 5);
    EXPECT_EQ(particlesOf(world).living().at(0).velocity, Vec3(2, 0, 0));
    const float stirred = glm::length(lone(R"("speed": 0, "turbulence": 3)", 60).velocity);
    EXPECT_GT(stirred, 0.3F);
    EXPECT_LT(stirred, 3 * std::sqrt(3.F));
}

TEST(Particles, BounceOffObstaclesOrDieThere) {
    const auto falling = [](const char* collision, std::int64_t ticks) {
        return run(
            sceneOf(
                {{"a",
                  filled(
                      R"("transform": {"position": [0, 1, 0]}, "emitter": {"rate": 0, "bursts": [{"count": 1}], "lifetime": 9,
            "speed": 50, "spread": 0, "direction": [3, -4, 0], "bounce": 0.5, "friction": 0.1, "collision": "%1"})",
                      collision)},
                 {"floor", R"("obstacle": {"size": [99, 0.01, 99]})"}}),
            ticks);
    };
    EXPECT_TRUE(isNear(particlesOf(falling("bounce", 5)).living().at(0).velocity, {24, 20, 0}, 1e-3F));
    EXPECT_EQ(falling("die", 5).particleCount(), 0);
    EXPECT_LT(particlesOf(falling("none", 5)).living().at(0).position.y, 0);
}

TEST(Particles, ThoseThatCollideMeetTheGroundFromAbove) {
    const auto falling = [](const char* collision, double height, const char* settings = "{}") {
        return run(load(soloText(
                       filled(R"("transform": {"position": [0, %2, 0]}, "emitter": {"rate": 0, "bursts": [{"count": 1}],
            "lifetime": 9, "speed": 50, "spread": 0, "direction": [3, -4, 0], "bounce": 0.5, "friction": 0.1, "collision": "%1"})",
                              collision, height),
                       settings)),
                   6);
    };
    // It lands after 1/40 s, at x = 0.75.
    const Particle bounced = particlesOf(falling("bounce", 1)).living().at(0);
    EXPECT_TRUE(isNear(bounced.velocity, {24, 20, 0}, 1e-3F));
    EXPECT_TRUE(isNear(bounced.position, {0.75 + 24 * 0.075, 20 * 0.075, 0}, 1e-3F));
    EXPECT_EQ(falling("die", 1).particleCount(), 0);
    for (const World& world :
         {falling("none", 1), falling("bounce", 1, R"({"ground": false})"), falling("die", 0), falling("bounce", -1)})
        EXPECT_EQ(particlesOf(world).living().at(0).velocity, particlesOf(falling("none", 1)).living().at(0).velocity);
}

TEST(Particles, ComeToRestOnTheGround) {
    const World world =
        run(load(soloText(R"("transform": {"position": [0, 1, 0]}, "emitter": {"rate": 0, "bursts": [{"count": 50}],
        "lifetime": 20, "spread": 360, "acceleration": [0, -10, 0], "collision": "bounce", "bounce": 0.3, "friction": 0.5})")),
            400);
    ASSERT_EQ(world.particleCount(), 50);
    for (const Particle& particle : particlesOf(world).living()) {
        EXPECT_GT(particle.position.y, 0);
        EXPECT_LT(particle.position.y, 0.005);
    }
}

TEST(Particles, OneThatCollidesCanBeSampledWithoutAWorld) {
    const LoadedScene scene = load(soloText(R"("emitter": {"collision": "bounce"})"));
    EXPECT_FALSE(sampleParticles(startOf(scene).scene().entities.at(0), 1).empty());
}

TEST(Particles, LookAsTheirAgeSays) {
    const SeenParticle particle =
        seen(emitting(
                 R"("rate": 0, "bursts": [{"count": 1}], "lifetime": 4, "size": 2, "growthRate": 1, "growthByEnd": 4,
        "sizeOverLife": [[0, 1], [1, 0]], "opacity": 0.9, "opacityRate": -0.4, "colorOverLife": [[0, "#ff0000"]], "rotation": 10, "spin": 30,
        "sheetColumns": 3, "sheetRows": 2, "speed": 2, "spread": 0, "stretch": 0.5)",
                 60))
            .at(0);
    EXPECT_NEAR(particle.size, 3 * 0.75 + 1, 1e-4);
    EXPECT_NEAR(particle.color.a, 0.5, 1e-4);
    EXPECT_NEAR(particle.rotation, 40, 1e-3);
    EXPECT_EQ(particle.frame, 1);
    EXPECT_TRUE(isNear(particle.tail, {0, 1, 0}));
}

TEST(Particles, APreviewLoopsTheChosenEmitterAlone) {
    const LoadedScene scene = sceneOf(
        {{"a", R"("emitter": {"rate": 0, "lifetime": 0.5, "bursts": [{"count": 9}]})"}, {"b", R"("emitter": {})"}});
    EmitterPreview preview(run(scene, 0), {"a"});
    std::vector<std::size_t> counts;
    for (int step = 0; step < 4; ++step) {
        preview.advance(0.3);
        counts.push_back(preview.world().particleCount());
    }
    EXPECT_EQ(counts, (std::vector<std::size_t>{9, 0, 0, 9}));
    EXPECT_EQ(preview.world().tick(), 0);
}

TEST(Particles, APrewarmedTrailLiesWhereItsAgentWouldHaveFlown) {
    const World world = run(sceneOf({{"a", R"("transform": {"position": [0, 5, 0]}, "agent": {"velocity": [5, 0, 0]},
                                              "emitter": {"prewarm": 2, "lifetime": 2, "speed": 0})"}}),
                            0);
    ASSERT_GT(world.particleCount(), 50);
    for (const Particle& particle : particlesOf(world).living())
        EXPECT_TRUE(isNear(particle.position, {-5 * particle.age, 5, 0}, 1e-3F));
}

TEST(Particles, ManyThatDieAtAllAgesKeepTheirOrderAndTheirBitsOnAnyThreads) {
    for (const char* more : {"", R"(, "turbulence": 2)"}) {
        const LoadedScene scene =
            sceneOf({{"a", filled(R"("emitter": {"rate": 60000, "lifetime": [0.001, 0.8]%1})", more)}});
        const World world = run(scene, 70, {1});
        const std::vector<Particle> living = particlesOf(world).living();
        // The rate times the mean lifetime.
        EXPECT_NEAR(double(living.size()), 24'000, 400);
        EXPECT_EQ(world.particleCount(), living.size());
        EXPECT_TRUE(std::ranges::is_sorted(living, {}, &Particle::birthNumber));
        EXPECT_TRUE(std::ranges::all_of(living, [](const Particle& one) { return one.age < one.lifetime; }));
        EXPECT_LT(particlesOf(world).blocks().size() * ParticleBlock::capacity, 3 * living.size());
        EXPECT_EQ(run(scene, 70, {3, SimdLevel::Scalar}).hash(), world.hash());
    }
}

}  // namespace covey::test
