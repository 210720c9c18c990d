#include <filesystem>

#include "core/base/random.h"
#include "core/sim/saved_tables.h"
#include "tests/support/hosted.h"
#include "tests/support/model_folder.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using testing::HasSubstr;

std::string savedGameOf(const Hosted& world) {
    const void* bytes = nullptr;
    std::size_t length = 0;
    ok(covey_save_game(world, &bytes, &length));
    return {static_cast<const char*>(bytes), length};
}

covey_status loadInto(const Hosted& world, std::string_view game) {
    return covey_load_game(world, game.data(), game.size());
}

std::string warningsOf(const Hosted& world) {
    const char* text = nullptr;
    ok(covey_get_warnings(world, &text));
    return text;
}

double valueOf(const Hosted& world, const char* entity, std::uint32_t index, const char* name) {
    double value = 0;
    ok(covey_get_value(world, entity, index, name, &value));
    return value;
}

/// Saves `played` as it is, and loads that into `other`.
void expectToGoOnAlike(const Hosted& played, const Hosted& other, int ticks) {
    const std::string game = savedGameOf(played);
    ok(loadInto(other, game));
    ASSERT_EQ(other.clock().tick, played.clock().tick);
    ASSERT_EQ(other.hash(), played.hash());

    for (int tick = 0; tick < ticks; ++tick) {
        ASSERT_EQ(other.step().hash(), played.step().hash()) << tick;
        ASSERT_EQ(other.events().size(), played.events().size()) << tick;
    }
    // This also sees what is left out of a hash, such as the beat of a wing.
    ASSERT_TRUE(savedGameOf(other) == savedGameOf(played));
}

std::vector<std::string> scenesToSave() {
    std::vector<std::string> paths;
    for (const char* folder : {"resources/scenes", "resources/presets", "tests/scenes", "tests/fixtures"})
        for (const auto& file : std::filesystem::recursive_directory_iterator(projectPath(folder))) {
            const std::string path = file.path().lexically_relative(projectPath("")).generic_string();
            const bool isBenchmark = path.ends_with("-100k.covey.json");
            if (path.ends_with(".covey.json") && !isBenchmark && !path.ends_with("-1m.covey.json") &&
                !path.ends_with("one-giant.covey.json"))
                paths.push_back(path);
        }
    std::ranges::sort(paths);
    return paths;
}

class SavedScene : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(SavedGames, SavedScene, testing::ValuesIn(scenesToSave()), [](const auto& info) {
    std::string name = info.param.substr(0, info.param.find('.'));
    std::ranges::replace_if(name, [](char letter) { return std::isalnum(letter) == 0; }, '_');
    return name;
});

TEST_P(SavedScene, GoesOnWithTheSameHashes) {
    const Hosted played = Hosted::ofFile(projectPath(GetParam()));
    const Hosted other = Hosted::ofFile(projectPath(GetParam()));
    for (const int gap : {0, 97}) ASSERT_NO_FATAL_FAILURE(expectToGoOnAlike(played.step(gap), other, 45));
}

constexpr const char* campText = R"(
    {"id": "hero", "components": {"agent": {"plane": "xz"}, "controller": {"buttons": [{"id": "fire", "keys": ["F"]}]}}},
    {"id": "crate", "components": {"transform": {"position": [4, 0, 0]}, "obstacle": {"size": [1, 2, 3]}}},
    {"id": "bat", "template": true, "components": {"agent": {}, "behavior": {"goals": [{"id": "g", "type": "wander"}]}}},
    {"id": "a", "components": {"transform": {"position": [9, 0, 0]}, "spawner": {"count": %1, "size": [2, 0, 6]},
        "agent": {"plane": "xz", "maxSpeed": %2, "solid": true},
        "behavior": {"goals": [{"id": "hunt", "type": "navigate", "target": "hero"}]},
        "rules": {"rules": [{"id": "r", "fact": "near", "when": [{"type": "distance", "target": "hero", "from": 5}]}]},
        "stateMachine": {"counters": [%3], "states": [%4],
            "transitions": [{"from": "calm", "to": "hurt", "when": [{"type": "event", "event": "hit"}]}]}}})";
constexpr const char* healthText = R"({"id": "health", "start": 100, "rate": -1})";
constexpr const char* statesText = R"({"id": "calm"}, {"id": "hurt", "maxSpeed": 1})";

Hosted camp(int count = 6, double speed = 3, const std::string& counters = healthText,
            const std::string& states = statesText, const std::string& more = "") {
    return Hosted::ofEntities(filled(campText, count, speed, counters, states) + more, R"({"events": ["hit"]})");
}

/// Has had one of each kind of change. Some are still to take effect.
Hosted campInPlay() {
    Hosted world = camp();
    const std::array corners{0U, 1U, 2U};
    const char* path = nullptr;
    ok(covey_add_mesh(world, std::array{6.F, -1.F, -9.F, 6.F, -1.F, 0.F, 6.F, 5.F, -4.F}.data(), 3, corners.data(), 1,
                      &path));
    ok(covey_set_entity(world, "wall",
                        filled(R"({"components": {"obstacle": {"shape": "mesh", "mesh": "%1"}}})", path).c_str()));
    ok(covey_spawn(world, "bat", Triple{0, 5, 0}.data(), nullptr, nullptr));
    ok(covey_send_event(world.step(20), "hit", "a", 1, nullptr));
    ok(covey_move_entity(world, "crate", Triple{4, 0, 1}.data(), nullptr));
    ok(covey_set_number(world.step(20), "hero.agent.maxSpeed", 1.5));
    ok(covey_despawn(world, "a", 0));
    ok(covey_set_value(world, "a", 2, "health", 40));
    ok(covey_set_value(world, "a", 2, "near", 0.25));
    ok(covey_set_state(world, "a", 3, "hurt"));
    ok(covey_send_value(world, "hit", 7, "a", 4, nullptr));
    ok(covey_move_entity(world, "crate", Triple{4, 0, 1.2F}.data(), Triple{0, 10, 0}.data()));
    ok(covey_set_input(world, "hero", Triple{-1, 0, 0}.data(), nullptr, std::array{"fire"}.data(), 1));
    return world;
}

TEST(SavedGames, HoldEveryKindOfChange) { expectToGoOnAlike(campInPlay(), camp(), 240); }

TEST(SavedGames, ReplaceTheChangesOfTheWorldThatLoadsThem) {
    const Hosted other = campInPlay();
    ok(covey_remove_entity(other.step(5), "crate"));
    expectToGoOnAlike(camp().step(30), other, 60);
}

TEST(SavedGames, LoadAfterASpawnedTemplateHasBeenRemoved) {
    const Hosted played = campInPlay();
    ok(covey_remove_entity(played, "bat"));
    expectToGoOnAlike(played.step(), camp(), 10);
}

TEST(SavedGames, CarryOnInAnEditedSceneByIds) {
    const Hosted played = campInPlay();
    const std::string game = savedGameOf(played.step());
    const Hosted later = camp(6, 0.5, filled(R"({"id": "ammo", "start": 9}, %1)", healthText),
                              R"({"id": "calm"}, {"id": "asleep"}, {"id": "hurt"})",
                              R"(, {"id": "0-first", "components": {"spawner": {"count": 3}}})");
    ok(loadInto(later, game));
    EXPECT_THAT(warningsOf(later), testing::Not(HasSubstr("saved")));
    ASSERT_EQ(later.members().size(), 5);
    for (std::size_t at = 0; at < 5; ++at) {
        const auto [was, is] = std::pair(played.members()[at], later.members()[at]);
        EXPECT_EQ(vec(is.position), vec(was.position));
        EXPECT_STREQ(is.state, was.state);
        EXPECT_EQ(valueOf(later, "a", is.index, "health"), valueOf(played, "a", is.index, "health"));
        EXPECT_EQ(valueOf(later, "a", is.index, "ammo"), 9);
    }
    EXPECT_EQ(later.members("0-first").size(), 3);
    EXPECT_EQ(later.members("bat").size(), 1);
    // The designer's change and the game's both hold.
    for (const covey_member& member : later.step(60).members()) EXPECT_LE(glm::length(vec(member.velocity)), 0.501F);
    EXPECT_NEAR(later.members("hero")[0].velocity[0], -1.5, 0.01);
}

TEST(SavedGames, HoldOnlyTheFieldsThatTheGameSetHoweverTheSceneIsWritten) {
    // Its keys are not in the editor's order, and the first version writes out two defaults.
    const auto version = [](double distance, int mass, int seed) {
        return Hosted::ofEntities(
            filled(R"({"id": "b", "components": {}}, {"id": "a", "components": {"agent": {"mass": %2},
            "rules": {"rules": [{"id": "r", "fact": "near", "when": [{"from": %1, "target": "b", "type": "distance"}]}]}}})",
                   distance, mass),
            filled(R"({"seed": %1})", seed));
    };
    const Hosted played = version(5, 1, 1);
    ok(covey_set_number(played.step(), "a.agent.maxSpeed", 2));
    ok(covey_set_number(played, "settings.duration", 99));
    const Hosted later = version(7, 3, 4);
    ok(loadInto(later, savedGameOf(played.step())));
    for (const auto& [path, expected] : {std::pair("a.agent.maxSpeed", 2),
                                         {"settings.duration", 99},
                                         {"a.rules.rules.r.when.0.from", 7},
                                         {"a.agent.mass", 3},
                                         {"settings.seed", 4}}) {
        double found = 0;
        ok(covey_get_number(later, path, &found));
        EXPECT_EQ(found, expected) << path;
    }
}

TEST(SavedGames, SayWhatCouldNotCarryOn) {
    const std::string game = savedGameOf(campInPlay());
    const Hosted larger = camp(8);
    ok(loadInto(larger, game));
    EXPECT_THAT(warningsOf(larger), HasSubstr("a: its start has been edited"));
    EXPECT_EQ(larger.members().size(), 8);

    const Hosted other = Hosted::ofEntities(R"({"id": "z", "components": {"agent": {}}})");
    ok(loadInto(other, game));
    EXPECT_THAT(warningsOf(other), HasSubstr("hero: it was in the saved game, and is no longer in the scene"));
    EXPECT_EQ(other.step().members("z").size(), 1);

    const Hosted faster = Hosted::ofEntities("", R"({"tickRate": 120})");
    EXPECT_EQ(loadInto(faster, game), COVEY_ERROR_SAVED_GAME);
    EXPECT_THAT(covey_last_error(), HasSubstr("60 ticks a second"));
}

TEST(SavedGames, MoveWithTheirFolderAndDoNotNameIt) {
    const ModelFolder first;
    const ModelFolder second;
    const auto worldIn = [](const ModelFolder& folder) {
        folder.writeMesh("floor", sheetOf(2, [](float u, float v) { return Vec3(20 * u - 10, -2, 20 * v - 10); }));
        return folder.write("a.covey.json", sceneText(R"(
            {"id": "a", "components": {"agent": {"velocity": [0, -3, 0], "solid": true}}},
            {"id": "floor", "components": {"obstacle": {"shape": "mesh", "mesh": "floor.gltf"}}})"));
    };
    const std::filesystem::path path = worldIn(first);
    const Hosted played = Hosted::ofFile(path.string());
    ok(covey_set_entity(played, "roof", R"({"components": {"transform": {"position": [0, 5, 0]},
        "obstacle": {"shape": "mesh", "mesh": "floor.gltf"}}})"));
    EXPECT_THAT(savedGameOf(played), testing::Not(HasSubstr(path.parent_path().filename().string())));
    expectToGoOnAlike(played.step(10), Hosted::ofFile(worldIn(second)), 60);
}

TEST(SavedGames, AnyCutOrChangedByteIsRefusedAndChangesNothing) {
    const std::string game = savedGameOf(campInPlay());
    const Hosted world = camp();
    const std::string hash = world.step(3).hash();
    for (std::size_t at = 0; at < game.size(); ++at) {
        std::string changed = game;
        changed[at] = char(changed[at] ^ 0x10);
        ASSERT_EQ(loadInto(world, changed), COVEY_ERROR_SAVED_GAME) << at;
        ASSERT_EQ(loadInto(world, std::string_view(game).substr(0, at)), COVEY_ERROR_SAVED_GAME) << at;
    }
    EXPECT_EQ(world.hash(), hash);
    std::string newer = game;
    newer[8] = 2;
    EXPECT_EQ(loadInto(world, newer), COVEY_ERROR_SAVED_GAME);
    EXPECT_THAT(covey_last_error(), HasSubstr("has version 2"));
}

TEST(SavedGames, DamageUnderARightChecksumGivesAnErrorOrARun) {
    const std::string game = savedGameOf(campInPlay());
    Random random(1, "saved game", "test");
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        std::string changed = game;
        changed[random.bits() % changed.size()] = char(random.bits());
        sealSavedGame(changed);
        const Hosted world = camp();
        const covey_status status = loadInto(world, changed);
        ASSERT_THAT(status, testing::AnyOf(COVEY_OK, COVEY_ERROR_SAVED_GAME)) << round << covey_last_error();
        refused += status == COVEY_OK ? 0 : 1;
        ASSERT_THAT(covey_step(world), testing::AnyOf(COVEY_OK, COVEY_ERROR_SCENE)) << round;
    }
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(100), testing::Lt(400)));
}

TEST(SavedGames, APastThatNoLayerNeedsIsNotBuilt) {
    const std::string game = savedGameOf(campInPlay());
    const std::string_view name = " flock";
    ASSERT_NE(game.find(name), std::string::npos);
    // After the name come the table's layout and size, then a tick, a count, and the number of past ticks.
    std::string changed = game;
    changed.at(game.find(name) + name.size() + 12 + 12 + 2) = 15;
    sealSavedGame(changed);
    const Hosted world = camp();
    ok(loadInto(world, changed));
    EXPECT_TRUE(savedGameOf(world) == game);
}

TEST(SavedGames, ThoseOfVersion1StillLoadWhole) {
    const std::string folder = projectPath("tests/fixtures/saved-game-1/");
    const Hosted world = Hosted::ofFile(folder + "camp.covey.json");
    ok(loadInto(world, readFile(folder + "camp.save")));
    EXPECT_EQ(warningsOf(world), "");
    const Value expected = json(readFile(folder + "camp.json"));
    const auto vectorIn = [](const Value& list) {
        return Vec3(list.items().at(0).number(), list.items().at(1).number(), list.items().at(2).number());
    };
    EXPECT_EQ(world.clock().tick, expected["tick"].number());
    const std::vector<covey_member> raiders = world.members("raiders");
    ASSERT_EQ(raiders.size(), expected["raiders"].items().size());
    for (std::size_t at = 0; const Value& raider : expected["raiders"].items()) {
        const covey_member& member = raiders[at++];
        EXPECT_EQ(member.index, raider["index"].number());
        EXPECT_EQ(member.state, raider["state"].text());
        EXPECT_EQ(vec(member.position), vectorIn(raider["position"]));
        EXPECT_EQ(vec(member.velocity), vectorIn(raider["velocity"]));
        EXPECT_EQ(valueOf(world, "raiders", member.index, "health"), raider["health"].number());
    }
    EXPECT_EQ(vec(world.members("bat").at(0).position), vectorIn(expected["bat"]));
    EXPECT_EQ(vec(world.list<covey_particle>(covey_read_particles, "fire", 1.F).at(0).position),
              vectorIn(expected["particle"]));
    EXPECT_EQ(vec(world.list<covey_vertex>(covey_read_cloth, "flag", 1.F).back().position),
              vectorIn(expected["cloth"]));
    EXPECT_TRUE(isNear(vec(&world.list<covey_camera>(covey_read_cameras, 1.F).at(0).transform[12]),
                       vectorIn(expected["camera"])));
    // The wall is a mesh from memory, and the crate has been moved.
    for (const Value& ray : expected["rays"].items()) {
        const auto [from, to] = std::pair(vectorIn(ray["from"]), vectorIn(ray["to"]));
        covey_hit hit{};
        ok(covey_cast_ray(world, &from.x, &to.x, "", &hit, sizeof hit));
        EXPECT_EQ(hit.entity, ray["entity"].text());
    }
    EXPECT_FALSE(world.step(60).members("raiders").empty());
}

}  // namespace
}  // namespace covey::test
