#include <gmock/gmock.h>
#include <cstdlib>
#include <filesystem>
#include <numeric>
#include "core/playback/crowding.h"
#include "core/playback/playback.h"
#include "core/sim/cloth/cloth_solver.h"
#include "core/sim/profile.h"
#include "tests/support/trial.h"

namespace {

std::size_t& allocations() {
    thread_local std::size_t count = 0;
    return count;
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
    ++allocations();
    if (void* memory = std::malloc(std::max<std::size_t>(bytes, 1))) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace covey::test {
namespace {

TEST(Cost, AWarmTickOfAnySampleWithoutKeysAllocatesNothing) {
    for (const auto& file : std::filesystem::directory_iterator(projectPath("resources/scenes"))) {
        const std::string name = file.path().filename().string();
        const LoadedScene scene = loadFile("resources/scenes/" + name);
        // A scene with keys is compiled again in each tick.
        if (std::ranges::any_of(scene.resolved->entities, [](const auto& one) { return one->animation.has_value(); }))
            continue;
        const bool isLarge = run(scene, 0).agentCount() > 2000;
        // Late enough that flocks which are born over time are whole.
        const World start = run(scene, isLarge ? 0 : 900);
        const int ticks = isLarge ? 15 : 400;
        World world = start;
        Stepper stepper({1});
        for (int tick = 0; tick < ticks; ++tick) stepper.tick(world);
        // Assigning keeps the room that its lists have grown.
        world = start;
        const std::size_t before = allocations();
        for (int tick = 0; tick < ticks; ++tick) stepper.tick(world);
        EXPECT_EQ(allocations() - before, 0) << name;
    }
    const std::size_t before = allocations();
    run(sceneOf({{"a", R"("agent": {})"}}), 0);
    EXPECT_GT(allocations(), before);
}

TEST(Cost, AProfileChargesTheSystemsAndEntitiesThatRanAndChangesNothing) {
    const LoadedScene scene = sceneOf({{"a", R"("spawner": {}, "behavior": {"goals": [{"id": "g", "type": "align"}]})"},
                                       {"b", ""},
                                       {"c", R"("emitter": {})"}});
    World world = run(scene, 0);
    Stepper stepper({2});
    stepper.tick(world);
    EXPECT_EQ(stepper.takeProfile().ticks, 0);
    stepper.setProfiling(true);
    while (world.tick < 6) stepper.tick(world);
    const Profile profile = stepper.takeProfile();
    EXPECT_EQ(profile.ticks, 5);
    EXPECT_THAT(profile.byEntity,
                testing::ElementsAre(testing::Gt(0), 0, profile.bySystem[std::size_t(System::Particles)]));
    EXPECT_GT(profile.bySystem[std::size_t(System::Neighbors)], 0);
    EXPECT_EQ(profile.bySystem[std::size_t(System::Cloth)], 0);
    EXPECT_EQ(world.hash(), run(scene, 6).hash());
}

TEST(Cost, ADenseBallIsAdvisedToUseTheNearest) {
    const auto adviceFor = [](int side, const char* neighbors) {
        return describe(crowdingIn(run(sceneOf({{"a", filled(R"("spawner": {"count": 20000, "size": [%1, %1, %1]},
            "behavior": {"goals": [{"id": "g", "type": "separate", "radius": 3, "neighbors": "%2"}]})",
                                                             side, neighbors)}}),
                                       0)));
    };
    EXPECT_THAT(adviceFor(4, "radius"), testing::HasSubstr("a.behavior: each member has over 1000 neighbors"));
    EXPECT_EQ(adviceFor(40, "radius"), "");
    EXPECT_EQ(adviceFor(4, "nearest"), "");
}

TEST(Cost, ATickThatIsAbandonedSpoilsNoLaterRun) {
    const LoadedScene scene = loadFile("resources/scenes/first-flock.covey.json");
    Playback playback(scene.resolved, {2}, Replay(), std::size_t{1} << 28U);
    std::atomic<bool> isAbandoned = false;
    playback.stepper().abandonWhen(isAbandoned);
    playback.runTo(20);
    isAbandoned = true;
    EXPECT_FALSE(playback.runTo(100));
    EXPECT_FALSE(playback.runTo(100));
    EXPECT_EQ(playback.world().tick, 20);
    isAbandoned = false;
    playback.seek(50);
    EXPECT_EQ(playback.world().hash(), run(scene, 50).hash());
}

/// Asks to abandon the tick as soon as it is given a cloth.
struct ImpatientSolver : ClothSolver {
    bool solve(ClothGrid& /*grid*/) override {
        ++cloths;
        isAbandoned = true;
        return false;
    }
    std::atomic<bool> isAbandoned = false;
    int cloths = 0;
};

TEST(Cost, AnAbandonedTickSolvesNoMoreCloths) {
    const std::string cloth = R"("cloth": {})";
    World world = run(sceneOf({{"a", cloth}, {"b", cloth}, {"c", cloth}}), 0);
    ImpatientSolver solver;
    Stepper stepper({1});
    stepper.solveClothWith(&solver);
    stepper.tick(world);
    EXPECT_EQ(solver.cloths, 3);

    solver.isAbandoned = false;
    stepper.abandonWhen(solver.isAbandoned);
    stepper.tick(world);
    EXPECT_EQ(solver.cloths, 4);
}

}  // namespace
}  // namespace covey::test
