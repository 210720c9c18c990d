// What exports say of members whom a wind carries.

#include "tests/sim/directing/shots.h"

namespace covey::test {
namespace {

Vec3 exportedVelocityOf(const World& world) { return drawListOf(world).membersOf(0)->instances.at(0).velocity; }

TEST(CarriedVelocity, HasTheWindInItAndLimitsDoNot) {
    Trial trial(sceneOf(
        {{"a", R"("agent": {"velocity": [0, 0, 2], "wind": 0.5})"}, {"w", R"("wind": {"speed": 6, "gusts": 0})"}}));
    EXPECT_TRUE(isNear(exportedVelocityOf(trial.runTo(30).world()), {3, 0, 2}, 1e-3F));
    EXPECT_EQ(trial.velocity(), Vec3(0, 0, 2));
}

TEST(CarriedVelocity, IsSteadyFromBirthAcrossAWrapAndFarFromTheOrigin) {
    for (const float x : {0.F, 10000.F}) {
        Trial trial(
            sceneOf({{"a", filled(R"("transform": {"position": [%1, 0, 0]}, "agent": {"velocity": [0, 0, 1], "wind": 1},
                                             "bounds": {"center": [%1, 0, 0], "size": [2, 9, 9], "mode": "wrap"})",
                                  x)},
                     {"w", R"("wind": {"speed": 6.1, "gusts": 0})"}}));
        const auto check = [&] {
            EXPECT_TRUE(isNear(exportedVelocityOf(trial.world()), {6.1F, 0, 1}, 1e-3F)) << x << ' ' << trial.tick();
        };
        check();
        trial.runTo(60, check);
    }
}

TEST(CarriedVelocity, LacksTheWindThatAWallHoldsOff) {
    Trial trial(sceneOf({{"a", R"("agent": {"wind": 1}, "bounds": {"size": [2, 9, 9], "mode": "clamp"})"},
                         {"w", R"("wind": {"speed": 6, "gusts": 0})"}}));
    EXPECT_EQ(exportedVelocityOf(trial.runTo(60).world()), Vec3(0));
}

TEST(CarriedVelocity, ALockKeepsItAndOthersReactAsBefore) {
    const LoadedScene scene =
        sceneOf({{"a", birdsOf(20)},
                 {"b", birdsOf(5, "", R"(, {"id": "theirs", "type": "align", "radius": 9, "with": "a"})")},
                 {"w", R"("wind": {"flow": "turbulence", "speed": 5})"}},
                R"({"duration": 2})");
    const ModelFolder folder;
    const std::string path = folder.write("take.covey-cache", "");
    writeCacheOf(scene, path, {}, {"a"});
    const LoadedScene take = lockedTo(scene, "a", path);
    EXPECT_TRUE(areSameRows(csvOf(take), csvOf(scene)));
    EXPECT_TRUE(areSameRows(csvOf(take, "", 24), csvOf(scene, "", 24)));

    // Nothing reacts to this one, so a seek does not read the ticks between.
    Runner runner(edited(take, "b.behavior", "null"));
    runner.seek(100);
    EXPECT_EQ(exportedVelocityOf(runner.world()),
              inOrderOfIndexes(*drawListOf(run(scene, 100)).membersOf(0)).at(0)->velocity);

    writeCacheOf(scene, path, BakeRange{0, 120, 1, 24});
    Trial coarse(lockedTo(scene, "a", path));
    Trial free(scene);
    EXPECT_TRUE(isNear(coarse.runTo(61).velocity(), free.runTo(61).velocity(), 0.1F));
    EXPECT_TRUE(isNear(exportedVelocityOf(coarse.world()),
                       inOrderOfIndexes(*drawListOf(free.world()).membersOf(0)).at(0)->velocity, 0.1F));
}

}  // namespace
}  // namespace covey::test
