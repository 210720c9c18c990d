#include <bit>
#include <cstdlib>
#include <filesystem>
#include <numeric>

#include <gmock/gmock.h>

#include "core/sim/cloth_grid.h"
#include "core/sim/profile.h"
#include "tests/support/model_folder.h"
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

[[gnu::noinline]] void* operator new(std::size_t bytes, std::align_val_t alignment) {
    // The byte before the block says how far that is from the start of its memory.
    auto* memory = static_cast<unsigned char*>(operator new(bytes + std::size_t(alignment)));
    const std::size_t skipped = std::size_t(alignment) - std::bit_cast<std::uintptr_t>(memory) % std::size_t(alignment);
    memory[skipped - 1] = static_cast<unsigned char>(skipped);
    return memory + skipped;
}
[[gnu::noinline]] void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    if (auto* bytes = static_cast<unsigned char*>(block)) std::free(bytes - bytes[-1]);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t alignment) noexcept {
    operator delete(block, alignment);
}

namespace covey::test {
namespace {

TEST(Cost, AWarmTickOfAnySampleWithoutRoutesAllocatesNothing) {
    for (const auto& file : std::filesystem::directory_iterator(projectPath("resources/scenes"))) {
        const std::string name = file.path().filename().string();
        const LoadedScene scene = edited(loadFile("resources/scenes/" + name), "settings.preRoll", "0");

        // A route to a target that has moved needs a new search.
        if (readFile(file.path().string()).find(R"("navigate")") != std::string::npos) continue;
        // A loop copies its World once in each round.
        if (scene.resolved->settings.loops()) continue;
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

/// Counts how often a file is asked about.
struct CountingReader : AssetReader {
    std::optional<FileStamp> stampOf(const std::string& path) override {
        ++calls;
        return AssetReader::stampOf(path);
    }

    int calls = 0;
};

TEST(Cost, KeysAndMovesAllocateNothingAndAskForNoFile) {
    const ModelFolder folder;
    const auto keys = [](const char* field, const char* first, const char* last) {
        return filled(R"({"field": "%1", "keys": [[0, %2], [1, %3], [2, %2]]})", field, first, last);
    };
    const auto looping = [](const std::string& tracks) {
        return R"("animation": {"loop": true, "tracks": [)" + tracks + "]}";
    };
    const std::string moving = keys("transform.position", "[0, 0, 0]", "[3, 1, 0]");
    LoadedScene scene = sceneOf(
        {{"a",
          R"("spawner": {"count": 40}, "agent": {}, "emitter": {}, "behavior": {"goals": [{"id": "s", "type": "separate"},
                  {"id": "p", "type": "followPath", "path": "way"}, {"id": "t", "type": "seek", "target": "lure"},
                  {"id": "o", "type": "avoidObstacles"}]}, )" +
              looping(keys("behavior.goals.s.radius", "1", "2") + ", " + keys("agent.maxSpeed", "3", "6") + ", " +
                      keys("emitter.speed", "1", "2"))},
         {"lamp", R"("light": {}, )" + looping(keys("light.intensity", "1", "2"))},
         {"lure", ""},
         {"rock", filled(R"("obstacle": {"shape": "mesh", "mesh": "%1"}, )",
                         folder.writeMesh("rock", sheetOf(4, [](float u, float v) { return Vec3(u, -3, v); }))) +
                      looping(moving)},
         {"way", R"("path": {"points": [[0, 0, 0], [9, 0, 0], [9, 0, 9]], "closed": true, "smooth": true}, )" +
                     looping(moving)}},
        "{" + looping(keys("skyColor", R"("#000000")", R"("#ffffff")")) + "}");
    const auto reader = std::make_shared<CountingReader>();
    scene.assets = std::make_shared<AssetStore>(reader);
    World world = startOf(scene);
    Stepper stepper({1});
    const auto runFor = [&](int ticks) {
        for (int tick = 0; tick < ticks; ++tick, stepper.tick(world)) world.moveEntity(2, Vec3(float(tick % 7)), {});
    };
    runFor(600);
    EXPECT_GT(std::exchange(reader->calls, 0), 0);
    const std::size_t before = allocations();
    runFor(240);
    EXPECT_EQ(allocations() - before, 0);
    EXPECT_EQ(reader->calls, 0);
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
    while (world.tick() < 6) stepper.tick(world);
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
        return describe((run(sceneOf({{"a", filled(R"("spawner": {"count": 20000, "size": [%1, %1, %1]},
            "behavior": {"goals": [{"id": "g", "type": "separate", "radius": 3, "neighbors": "%2"}]})",
                                                   side, neighbors)}}),
                             0))
                            .crowding());
    };
    EXPECT_THAT(adviceFor(4, "radius"), testing::HasSubstr("a.behavior: each member has over 1000 neighbors"));
    EXPECT_EQ(adviceFor(40, "radius"), "");
    EXPECT_EQ(adviceFor(4, "nearest"), "");
}

TEST(Cost, ATickThatIsAbandonedSpoilsNoLaterRun) {
    const LoadedScene scene = loadFile("resources/scenes/first-flock.covey.json");
    Runner runner(scene, {}, {{2}, std::size_t{1} << 28U});
    std::atomic<bool> isAbandoned = false;
    runner.stepper().abandonWhen(isAbandoned);
    runner.runTo(20);
    isAbandoned = true;
    EXPECT_FALSE(runner.runTo(100));
    EXPECT_FALSE(runner.runTo(100));
    EXPECT_EQ(runner.world().tick(), 20);
    isAbandoned = false;
    runner.seek(50);
    EXPECT_EQ(runner.world().hash(), run(scene, 50).hash());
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
