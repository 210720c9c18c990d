#include <gtest/gtest.h>

#include "core/playback/frame.h"
#include "tests/support/near.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

std::vector<SeenParticle> seen(const World& world, std::size_t emitter = 0) {
    std::vector<SeenParticle> particles;
    Frame(world).seeParticles(emitter, particles);
    return particles;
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
    for (const Particle& particle : world.particles[0].living) {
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
        const MemberState& member = members[world.particles[0].living[i].member];
        ASSERT_TRUE(isNear(particles[i].position, member.position - 2.F * glm::normalize(member.velocity), 1e-4F));
    }
}

TEST(Particles, TwoCopiesOfAnEmitterDiffer) {
    const World world = run(
        load(sceneText(R"({"id": "a", "components": {"emitter": {}}}, {"id": "b", "components": {"emitter": {}}})")),
        5);
    EXPECT_NE(seen(world, 0).at(0).position, seen(world, 1).at(0).position);
}

TEST(Particles, StopAtTheBudget) {
    EXPECT_EQ(run(load(soloText(R"("spawner": {}, "emitter": {"rate": 1e7, "lifetime": 9})")), 2).particleCount(),
              maxParticlesPerEmitter);
}

}  // namespace covey::test
