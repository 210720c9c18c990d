#include <filesystem>

#include "core/cache/cache_file.h"
#include "core/scene/loading.h"
#include "tests/sim/directing/shots.h"

namespace covey::test {
namespace {

using testing::HasSubstr;

bool hasJumped(const World& world) {
    const Frame frame(world);
    const std::optional<MemberView> members = frame.membersOf(0);
    return members && members->hasJumped(0);
}

class Locking : public testing::Test {
protected:
    LoadedScene locked(const LoadedScene& free, const std::string& id = "a") {
        writeCacheOf(free, path, {}, {id});
        return lockedTo(free, id, path);
    }

    ModelFolder folder;
    std::string path = folder.write("a take.covey-cache", "");
    LoadedScene scene = sceneOf(
        {{"a", birdsOf(30)},
         {"hawk",
          R"("agent": {"maxSpeed": 12}, "behavior": {"goals": [{"id": "hunt", "type": "intercept", "target": "a"}]})"}},
        R"({"duration": 2, "preRoll": 1})");
};

TEST_F(Locking, KeepsEveryBitOfTheRowsAndOthersReactAsBefore) {
    const LoadedScene take = locked(scene);
    EXPECT_TRUE(areSameRows(csvOf(take), csvOf(scene)));
    EXPECT_TRUE(areSameRows(csvOf(take, "", 24), csvOf(scene, "", 24)));
    EXPECT_LE(std::filesystem::file_size(path), 64 * 30 * 181);
}

TEST_F(Locking, OutlastsAnyEdit) {
    const std::vector<std::string> before = csvOf(scene, ",a,");
    const LoadedScene take = locked(scene);
    for (const auto& [field, value] :
         std::map<std::string, std::string>{{"a.transform.position", "[0.01, 16, 16]"},
                                            {"settings.seed", "77"},
                                            {"a.spawner.count", "3"},
                                            {"a.agent.maxSpeed", "5"},
                                            {"a.behavior.goals", "[]"},
                                            {"a.agent.plane", R"("xz")"},
                                            {"a.bounds", R"({"size": [1, 1, 1]})"},
                                            {"hawk.obstacle", R"({"size": [30, 30, 30]})"}})
        EXPECT_TRUE(areSameRows(csvOf(edited(take, field, value), ",a,"), before)) << field;
    EXPECT_FALSE(areSameRows(csvOf(edited(scene, "a.transform.position", "[0.01, 16, 16]"), ",a,"), before));
}

TEST_F(Locking, KeepsItsSizesUnderAnotherSeed) {
    const auto sizeIn = [](const LoadedScene& shot) {
        return inOrderOfIndexes(*drawListOf(run(shot, 0)).membersOf(0)).at(3)->size;
    };
    EXPECT_NE(sizeIn(edited(scene, "settings.seed", "5")), sizeIn(scene));
    EXPECT_EQ(sizeIn(edited(locked(scene), "settings.seed", "5")), sizeIn(scene));
}

TEST_F(Locking, EachSampleAndPresetKeepsItsRows) {
    std::vector<std::string> files;
    for (const std::string& name : sampleNames()) files.push_back("resources/scenes/" + name);
    for (const char* name : {"gulls", "pedestrians", "fish", "herd", "geese"})
        files.push_back(std::string("resources/presets/") + name);
    for (const std::string& file : files) {
        LoadedScene sample =
            edited(edited(edited(loadFile(file + ".covey.json"), "settings.loop", "false"), "settings.preRoll", "0.5"),
                   "settings.duration", "2.5");
        std::vector<std::string> ids;
        for (const ResolvedEntity& entity : sample.resolved->entities)
            if (entity->hasMembers() && sample.scene.find(entity.id)) ids.push_back(entity.id);
        for (const std::string& id : ids)
            if (sample.resolved->entities[sample.resolved->find(id).value_or(0)]->members() > 40)
                sample = edited(sample, id + ".spawner.count", "40");
        const std::string own = folder.write(std::filesystem::path(file).filename().string() + ".covey-cache", "");
        writeCacheOf(sample, own, {}, ids);
        LoadedScene take = sample;
        for (const std::string& id : ids) take = lockedTo(take, id, own);
        EXPECT_TRUE(areSameRows(csvOf(take), csvOf(sample))) << file;
    }
}

TEST_F(Locking, ASeekGivesWhatPlayingDoes) {
    const LoadedScene take = locked(sceneOf({{"a", birdsOf(30)}}, R"({"duration": 4})"));
    Runner runner(take, {}, {.checkpointBytes = 1U << 20U});
    for (const std::int64_t tick : {200, 3, 240, 0, 117, 116}) {
        runner.seek(tick);
        Trial played(take);
        played.runTo(tick, [] {});
        EXPECT_EQ(membersOf(runner.world()), played.members()) << tick;
        EXPECT_EQ(runner.world().hash(), played.world().hash()) << tick;
    }
}

TEST_F(Locking, ACacheOfFewerFramesIsInterpolated) {
    writeCacheOf(scene, path, BakeRange{0, 120, 1, 24});
    Trial free(scene);
    Trial take(lockedTo(edited(scene, "hawk.agent", "null"), "a", path));
    EXPECT_EQ(take.runTo(60).position(), free.runTo(60).position());
    EXPECT_TRUE(isNear(take.runTo(61).position(), free.runTo(61).position(), 0.005F));
}

TEST_F(Locking, AJumpBetweenTwoFramesComesInTheTickThatShowsIt) {
    const LoadedScene wrapping = sceneOf(
        {{"a",
          R"("agent": {"velocity": [7, 0, 0], "maxSpeed": 9}, "bounds": {"mode": "wrap", "center": [0, 0, 0], "size": [3, 9, 9]})"}},
        R"({"duration": 3})");
    for (const double fps : {24, 60, 100}) {
        const std::string own = folder.write(filled("at-%1.covey-cache", fps), "");
        writeCacheOf(wrapping, own, BakeRange{0, 180, 1, fps});
        Trial trial(lockedTo(wrapping, "a", own));
        float last = 0;
        int jumps = 0;
        trial.runTo(180, [&] {
            const bool hasWrapped = trial.position().x < last - 1;
            last = trial.position().x;
            jumps += hasWrapped ? 1 : 0;
            if (hasWrapped || fps < 100) {
                EXPECT_EQ(hasJumped(trial.world()), hasWrapped) << fps << ' ' << trial.tick();
            }
        });
        EXPECT_EQ(jumps, 7);
    }
}

TEST_F(Locking, ALayerThatWasExportedIsNotAddedAgainUnderAnyNameButAnotherIs) {
    const std::string layers = R"({"layers": [{"id": "%1", "members": [0], "offset": [0, %2, 0]}]})";
    const LoadedScene take = locked(edited(scene, "a.layers", filled(layers, "layer", 2)));
    const auto heightIn = [](const LoadedScene& shot) { return membersOf(run(shot, 30)).at(0).position.y; };
    EXPECT_NEAR(heightIn(edited(take, "a.layers", filled(layers, "renamed", 2))), heightIn(scene) + 2, 1e-4);
    EXPECT_NEAR(heightIn(edited(take, "a.layers", filled(layers, "layer", 5))), heightIn(scene) + 7, 1e-4);
}

TEST_F(Locking, ALayerLeavesTheRecordedStepsUntilItAppliesAndTheHashForGood) {
    const LoadedScene walker =
        sceneOf({{"a", R"("agent": {"plane": "xz", "velocity": [1.2, 0, 0]}, "appearance": {"shape": "walker"})"}},
                R"({"duration": 2})");
    // It begins late, so its steps are not those that its motion would give.
    writeCacheOf(walker, path, BakeRange{30, 120, 1}, {"a"});
    const LoadedScene take = lockedTo(walker, "a", path);
    const LoadedScene layered =
        edited(take, "a.layers", R"({"layers": [{"id": "big", "members": [0], "scale": 2, "from": 1.5}]})");
    EXPECT_EQ(csvOf(layered).at(80), csvOf(take).at(80));
    EXPECT_NE(csvOf(layered).at(110), csvOf(take).at(110));
    EXPECT_EQ(run(layered, 110).hash(), run(take, 110).hash());
}

TEST_F(Locking, OneOfTwoFlocksThatFormAShapeLeavesTheOtherAsItWas) {
    const std::string forming = R"(, {"id": "f", "type": "form", "target": "word"})";
    const LoadedScene both = sceneOf({{"a", birdsOf(20, "", forming)},
                                      {"b", birdsOf(30, "", forming)},
                                      {"word", R"("transform": {"position": [0, 16, 0]}, "text": {})"}},
                                     R"({"duration": 2})");
    for (const std::string id : {"a", "b"}) {
        path = folder.write(id + ".covey-cache", "");
        EXPECT_TRUE(areSameRows(csvOf(locked(both, id)), csvOf(both))) << id;
    }
}

TEST_F(Locking, AMissingCacheIsAnError) {
    const LoadedScene take = lockedTo(scene, "a", path + "-gone");
    EXPECT_THAT(describe(missingMotionFiles(*take.resolved, *take.assets)), HasSubstr("error: a.cache.file"));
    EXPECT_TRUE(firstError(Trial(take).runTo(1).world().problems()));
}

TEST_F(Locking, AnyChangedByteAndAnyCutIsFound) {
    const LoadedScene small = sceneOf({{"a", birdsOf(2)}}, R"({"duration": 0.05})");
    writeCacheOf(small, path);
    const std::string whole = readFile(path);
    const auto isSound = [&](const std::string& bytes) {
        AssetStore assets;
        const Loaded<CacheFile> file = CacheFile::open(assets, folder.write("changed.covey-cache", bytes));
        return file && !(*file)->verify();
    };
    EXPECT_TRUE(isSound(whole));
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string changed = whole;
        changed[at] = char(~changed[at]);
        EXPECT_FALSE(isSound(changed)) << at;
        EXPECT_FALSE(isSound(whole.substr(0, at))) << at;
    }
}

TEST_F(Locking, DamageInAFrameIsAnErrorOfTheRun) {
    writeCacheOf(scene, path, {}, {"a"});
    std::string bytes = readFile(path);
    bytes[bytes.size() / 2] = char(~bytes[bytes.size() / 2]);
    Trial trial(lockedTo(scene, "a", folder.write("damaged.covey-cache", bytes)));
    EXPECT_THAT(describe(trial.runTo(120).world().problems()),
                testing::AllOf(HasSubstr("error: a.cache.file"), HasSubstr("damaged")));
}

TEST(FrozenCache, OfVersion1GivesTheRowsThatItWasMadeFrom) {
    const LoadedScene scene = loadFile("tests/fixtures/cache-1/locked.covey.json");
    EXPECT_EQ(describe(cacheFaults(*scene.resolved, *scene.assets, true)), "");
    std::string table(csvHeader(CsvTable::Agents));
    for (const std::string& row : csvOf(scene)) table += row + '\n';
    EXPECT_EQ(table, readFile(projectPath("tests/fixtures/cache-1/take.csv")));
}

}  // namespace
}  // namespace covey::test
