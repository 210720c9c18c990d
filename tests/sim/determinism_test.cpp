#include <algorithm>

#include <gtest/gtest.h>

#include "core/scene/scene_json.h"
#include "core/sim/world/world_state.h"
#include "tests/support/scenes.h"

namespace covey::test {

class Determinism : public testing::TestWithParam<const char*> {
protected:
    static LoadedScene scene() { return loadFile(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(Scenes, Determinism,
                         testing::Values("resources/scenes/first-flock.covey.json",
                                         "resources/scenes/fire-birds.covey.json",
                                         "resources/scenes/feeding.covey.json", "tests/scenes/every-pass.covey.json"));

TEST_P(Determinism, ThreadsAndSimdLevelsGiveTheSameHash) {
    const std::string expected = run(scene(), 600, {1}).hash();
    for (const int threads : {2, 8}) EXPECT_EQ(run(scene(), 600, {threads}).hash(), expected) << threads;
    for (const SimdLevel level : simdLevels) {
        if (!isSupported(level)) continue;
        EXPECT_EQ(run(scene(), 600, {2, level}).hash(), expected) << nameOf(level);
    }
    EXPECT_NE(run(edited(scene(), "settings.seed", "99"), 600).hash(), expected);
}

TEST_P(Determinism, ACopyOfTheWorldIsACheckpoint) {
    World original = run(scene(), 300);
    World copy = original;
    Stepper stepper;
    while (original.tick() < 600) stepper.tick(original);
    EXPECT_NE(copy.hash(), original.hash());
    while (copy.tick() < 600) stepper.tick(copy);
    EXPECT_EQ(copy.hash(), original.hash());
    EXPECT_EQ(copy.hash(), run(scene(), 600).hash());
}

TEST_P(Determinism, TheOrderOfEntitiesChangesNothing) {
    Scene reversed = scene().scene;
    std::ranges::reverse(reversed.entities);
    EXPECT_EQ(run(load(writeScene(reversed)), 600).hash(), run(scene(), 600).hash());
}

TEST_P(Determinism, AnUnrelatedEntityOrAnOnlookerChangesNoTrajectory) {
    Scene busier = scene().scene;
    busier.entities.insert(busier.entities.begin(),
                           Entity(json(R"({"id": "0-first", "components": {"spawner": {"speed": 2}, "emitter": {},
        "behavior": {"goals": [{"id": "g", "type": "cohere", "radius": 20, "among": ["birds"]}, {"id": "h", "type": "separate"}]}}})")));
    EXPECT_EQ(membersOf(run(load(writeScene(busier)), 600), "birds"), membersOf(run(scene(), 600), "birds"));
}

TEST_P(Determinism, EveryValueStaysFiniteAndPosesStayRigid) {
    const World world = run(scene(), 600);
    for (const Flock& flock : world.state().flocks) {
        for (std::size_t slot = 0; slot < flock.count(); ++slot) {
            const AffineTransform pose = flock.poseIn(flock.now, slot);
            ASSERT_TRUE(std::isfinite(lengthSquared(pose.origin)));
            ASSERT_NEAR(glm::length(pose.x), 1, 1e-3);
        }
    }
}

TEST(Threads, AFlockLargeEnoughToSortInParallelGivesTheSameHash) {
    const LoadedScene scene = loadFile("tests/scenes/flock-100k.covey.json");
    EXPECT_EQ(run(scene, 3, {8}).hash(), run(scene, 3, {1, SimdLevel::Scalar}).hash());
}

}  // namespace covey::test
