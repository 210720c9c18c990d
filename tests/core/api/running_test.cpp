#include <cfenv>
#include <clocale>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <future>

#include "core/scene/loading.h"
#include "tests/support/hosted.h"

namespace covey::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::string coreHashOfSample(std::string_view name, int ticks) {
    const std::string folder = projectPath("resources/scenes");
    const auto locate = [&](const std::string& asset) { return assetPathFrom(folder, asset); };
    return run(*loadSceneWithAssets(readFile(samplePath(name)), locate), ticks).hash();
}

class ApiSample : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, ApiSample, testing::Values("first-flock", "chase-arena", "fireworks", "flag", "guards"));

TEST_P(ApiSample, GivesTheCoresHashFromAFileAndFromMemory) {
    const std::string expected = coreHashOfSample(GetParam(), 40);
    EXPECT_EQ(Hosted::ofFile(samplePath(GetParam()), 0).step(40).hash(), expected);
    const std::string folder = projectPath("resources/scenes");
    EXPECT_EQ(Hosted::ofText(readFile(samplePath(GetParam())), folder.c_str()).step(40).hash(), expected);
}

TEST(ApiRunning, StartsAtTickZeroAfterThePreRoll) {
    const std::string text =
        soloText(R"("agent": {"velocity": [1, 0, 0]})", R"({"preRoll": 1, "tickRate": 50, "duration": 2})");
    const Hosted world = Hosted::ofText(text);
    EXPECT_EQ(world.clock().tick, 0);
    EXPECT_EQ(world.clock().last_tick, 100);
    EXPECT_EQ(world.clock().tick_rate, 50);
    EXPECT_NEAR(world.members().at(0).position[0], 1, 1e-4);
    EXPECT_EQ(world.step(120).hash(), run(load(text), 120).hash());
}

TEST(ApiRunning, ReadsOnlyTheLengthThatItIsGiven) {
    const std::string scene = soloText(R"("agent": {})");
    covey_world* world = nullptr;
    EXPECT_EQ(covey_load_memory((scene + "rubbish").c_str(), scene.size(), nullptr, 1, &world), COVEY_OK);
    covey_free_world(world);
}

TEST(ApiRunning, WorldsOnTwoThreadsLeaveEachOtherAlone) {
    const auto play = [](float speed) {
        const Hosted world = Hosted::ofFile(samplePath("first-flock"), 2);
        for (int tick = 0; tick < 60; ++tick) ok(covey_set_number(world.step(), "birds.agent.maxSpeed", speed));
        return world.hash();
    };
    auto slow = std::async(std::launch::async, play, 4.F);
    auto fast = std::async(std::launch::async, play, 12.F);
    const std::array hashes{slow.get(), fast.get()};
    EXPECT_NE(hashes[0], hashes[1]);
    EXPECT_EQ(hashes, (std::array{play(4), play(12)}));
}

TEST(ApiSnapshot, HoldsTheChangesAndInputAndOutlivesItsWorld) {
    covey_snapshot* snapshot = nullptr;
    std::string atSnapshot;
    std::string later;
    {
        const Hosted world = Hosted::ofFile(samplePath("chase-arena"));
        ok(covey_set_number(world.step(10), "player.agent.maxSpeed", 3));
        ok(covey_set_input(world, "player", Triple{0, 0, 1}.data(), nullptr, nullptr, 0));
        ok(covey_spawn(world, "enemy", Triple{0, 0.25, 10}.data(), nullptr, nullptr));
        ok(covey_move_entity(world, "post-1", Triple{0, 0.4, 6}.data(), nullptr));
        ok(covey_save_snapshot(world, &snapshot));
        atSnapshot = world.hash();
        later = world.step(100).hash();

        ok(covey_set_number(world, "player.agent.maxSpeed", 1));
        ok(covey_restore_snapshot(world, snapshot));
        EXPECT_EQ(world.clock().tick, 10);
        EXPECT_EQ(world.hash(), atSnapshot);
        EXPECT_EQ(world.step(100).hash(), later);
    }
    const Hosted other = Hosted::ofEntities("");
    ok(covey_restore_snapshot(other, snapshot));
    covey_free_snapshot(snapshot);
    EXPECT_EQ(other.step(100).hash(), later);
}

TEST(ApiAssets, AreRelativeToTheSceneWhereverItIs) {
    const fs::path folder = fs::path(COVEY_API_TESTS_DIR) / "Vögel 鳥 #1 %25";
    fs::remove_all(folder);
    fs::create_directories(folder / "real/scenes");
    fs::copy_file(projectPath("resources/models/fort.glb"), folder / "real/fort.glb");
    fs::create_directory_symlink("real/scenes", folder / "link");
    const std::string text = soloText(R"("obstacle": {"shape": "mesh", "mesh": "..\\fort.glb"})");
    std::ofstream(folder / "real/scenes/a.covey.json") << text;

    const Hosted world = Hosted::ofFile(folder / "link/a.covey.json");
    EXPECT_NO_THROW(Hosted::ofText(text, (folder / "link").c_str()));
    fs::copy_file(folder / "real/fort.glb", folder / "real/scenes/near.glb");
    EXPECT_EQ(covey_set_field(world, "a.obstacle.mesh", R"("near.glb")"), COVEY_OK);
    EXPECT_EQ(covey_set_field(world, "a.obstacle.mesh", R"("fort.glb")"), COVEY_ERROR_SCENE);

    covey_world* without = nullptr;
    EXPECT_EQ(covey_load_memory(text.data(), text.size(), folder.c_str(), 1, &without), COVEY_ERROR_SCENE);
    EXPECT_THAT(covey_last_error(), HasSubstr("a.obstacle.mesh: without it the motion would be wrong"));
}

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread is at work.
TEST(ApiHost, AGermanLocaleChangesNothing) {
    const auto play = [] {
        const Hosted world = Hosted::ofFile(samplePath("guards"));
        ok(covey_set_field(world, "settings.preRoll", "0.25"));
        EXPECT_EQ(covey_set_number(world, "settings.tickRate", -1.5), COVEY_ERROR_SCENE);
        return world.step(30).hash() + covey_last_error();
    };
    const std::string usual = play();
    EXPECT_THAT(usual, HasSubstr("-1.5"));
    setenv("LOCPATH", COVEY_API_TESTS_DIR, 1);
    ASSERT_NE(std::setlocale(LC_ALL, "de_DE"), nullptr);
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    EXPECT_EQ(play(), usual);
    EXPECT_NE(std::setlocale(LC_ALL, "C"), nullptr);
}
// NOLINTEND(concurrency-mt-unsafe)

TEST(ApiHost, ItsRoundingChangesNoRunAndIsKept) {
    const std::string expected = coreHashOfSample("flag", 20);
    std::fesetround(FE_UPWARD);
    const std::string hash = Hosted::ofFile(samplePath("flag"), 2).step(20).hash();
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(hash, expected);
}

}  // namespace
}  // namespace covey::test
