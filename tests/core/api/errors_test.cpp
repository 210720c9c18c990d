#include <cmath>
#include <thread>

#include <sys/resource.h>

#include "core/base/version.h"
#include "tests/support/hosted.h"

namespace covey::test {
namespace {

using testing::HasSubstr;

void expectRefusal(covey_status found, covey_status expected, const std::string& words) {
    EXPECT_EQ(found, expected) << words;
    EXPECT_THAT(covey_last_error(), HasSubstr(words));
}

TEST(ApiErrors, ABadSceneGivesEveryProblemAndNoWorld) {
    const Hosted other = Hosted::ofEntities("");
    covey_world* world = other;
    expectRefusal(covey_load_file("absent.covey.json", 1, &world), COVEY_ERROR_SCENE,
                  "absent.covey.json: error: there is no such file");
    EXPECT_EQ(world, nullptr);
    const auto loadText = [&](const std::string& text, int threads = 1) {
        return covey_load_memory(text.data(), text.size(), nullptr, threads, &world);
    };
    expectRefusal(loadText(""), COVEY_ERROR_SCENE, "there is no text");
    expectRefusal(loadText("{\n  ]"), COVEY_ERROR_SCENE, "line 2, column 3");
    expectRefusal(loadText(soloText(R"("agent": {"mass": -1, "radius": "big"})")), COVEY_ERROR_SCENE, "a.agent.mass: ");
    EXPECT_THAT(covey_last_error(), HasSubstr("\na.agent.radius: "));
    expectRefusal(loadText(sceneText(""), -1), COVEY_ERROR_ARGUMENT, "threads");
    EXPECT_EQ(world, nullptr);
}

TEST(ApiErrors, WarningsDoNotStopAScene) {
    const Hosted world = Hosted::ofText(soloText(R"("agent": {"maxSped": 1})"));
    const char* warnings = nullptr;
    ok(covey_get_warnings(world, &warnings));
    EXPECT_THAT(warnings, testing::AllOf(HasSubstr("a.agent.maxSped"), HasSubstr("maxSpeed")));
    ok(covey_set_field(world, "a.agent", "{}"));
    ok(covey_get_warnings(world, &warnings));
    EXPECT_STREQ(warnings, "");
    EXPECT_STREQ(covey_version(), version());
}

TEST(ApiErrors, EveryCallRefusesANullWorld) {
    const Triple zero{};
    std::size_t count = 0;
    std::uint64_t hash = 0;
    covey_clock clock{};
    const char* text = nullptr;
    covey_snapshot* snapshot = nullptr;
    for (const covey_status status : {covey_load_file("a", 1, nullptr),
                                      covey_load_memory("", 0, nullptr, 1, nullptr),
                                      covey_step(nullptr),
                                      covey_get_clock(nullptr, &clock, sizeof clock),
                                      covey_get_hash(nullptr, &hash),
                                      covey_get_warnings(nullptr, &text),
                                      covey_read_entities(nullptr, 1, nullptr, 0, 0, &count),
                                      covey_read_members(nullptr, "a", 1, nullptr, 0, 0, &count),
                                      covey_read_particles(nullptr, "a", 1, nullptr, 0, 0, &count),
                                      covey_read_cloth(nullptr, "a", 1, nullptr, 0, 0, &count),
                                      covey_read_properties(nullptr, "a", nullptr, 0, 0, &count),
                                      covey_read_events(nullptr, nullptr, 0, 0, &count),
                                      covey_set_input(nullptr, "a", nullptr, nullptr, nullptr, 0),
                                      covey_set_field(nullptr, "a.b", "1"),
                                      covey_set_number(nullptr, "a.b", 1),
                                      covey_move_entity(nullptr, "a", zero.data(), nullptr),
                                      covey_move_member(nullptr, "a", 0, zero.data(), nullptr),
                                      covey_spawn(nullptr, "a", zero.data(), nullptr, nullptr),
                                      covey_despawn(nullptr, "a", 0),
                                      covey_send_event(nullptr, "e", "a", 0, nullptr),
                                      covey_broadcast_event(nullptr, "e", zero.data(), 1),
                                      covey_save_snapshot(nullptr, &snapshot),
                                      covey_restore_snapshot(nullptr, snapshot)})
        expectRefusal(status, COVEY_ERROR_ARGUMENT, "world: it is NULL");
    covey_free_world(nullptr);
    covey_free_snapshot(nullptr);
}

TEST(ApiErrors, BadArgumentsSayWhyAndChangeNothing) {
    const Hosted world = Hosted::ofFile(samplePath("chase-arena"));
    world.step(5);
    const Triple origin{};
    const float* zero = origin.data();
    std::size_t count = 0;
    covey_member member{};
    covey_world* none = nullptr;
    const auto bad = [](covey_status status, const char* words) { expectRefusal(status, COVEY_ERROR_ARGUMENT, words); };
    bad(covey_load_file(nullptr, 1, &none), "path");
    bad(covey_load_memory(nullptr, 0, nullptr, 1, &none), "text");
    bad(covey_get_clock(world, nullptr, 8), "clock");
    bad(covey_get_hash(world, nullptr), "hash");
    bad(covey_get_warnings(world, nullptr), "text");
    bad(covey_read_members(world, nullptr, 1, &member, sizeof member, 1, &count), "entity");
    bad(covey_read_members(world, "player", NAN, &member, sizeof member, 1, &count), "blend");
    bad(covey_read_members(world, "player", 1.5, &member, sizeof member, 1, &count), "blend");
    bad(covey_read_members(world, "player", 1, nullptr, sizeof member, 1, &count), "items");
    bad(covey_read_members(world, "player", 1, &member, 0, 1, &count), "size");
    bad(covey_read_members(world, "player", 1, &member, sizeof member, 1, nullptr), "count");
    bad(covey_set_input(world, "chaser", zero, nullptr, nullptr, 0), "controller");
    bad(covey_set_input(world, "player", Triple{NAN, 0, 0}.data(), nullptr, nullptr, 0), "move");
    bad(covey_set_input(world, "player", zero, nullptr, nullptr, 1), "buttons");
    bad(covey_set_input(world, "player", zero, nullptr, std::array<const char*, 1>{}.data(), 1), "buttons");
    bad(covey_set_field(world, nullptr, "1"), "path");
    bad(covey_set_field(world, "player.agent.mass", nullptr), "json");
    bad(covey_set_field(world, "player.agent.mass", "1,5"), "player.agent.mass");
    bad(covey_set_number(world, "player.agent.mass", INFINITY), "value");
    bad(covey_move_entity(world, "player", zero, nullptr), "covey_move_member");
    bad(covey_move_entity(world, "lawn", nullptr, nullptr), "position");
    bad(covey_move_entity(world, "lawn", zero, Triple{0, INFINITY, 0}.data()), "rotation");
    bad(covey_move_member(world, "player", 0, Triple{0, 0, 1e12F}.data(), nullptr), "position");
    bad(covey_spawn(world, "player", zero, nullptr, nullptr), "not a template");
    bad(covey_send_event(world, "contact", "player", 0, nullptr), "built-in");
    bad(covey_broadcast_event(world, "", zero, 1), "name");
    bad(covey_broadcast_event(world, "bang", zero, 0), "radius");
    bad(covey_save_snapshot(world, nullptr), "snapshot");
    bad(covey_restore_snapshot(world, nullptr), "snapshot");

    expectRefusal(covey_read_members(world, "playr", 1, nullptr, 0, 0, &count), COVEY_ERROR_NOT_FOUND, "player");
    expectRefusal(covey_read_members(world, "boom", 1, nullptr, 0, 0, &count), COVEY_ERROR_NOT_FOUND, "ENTITY/boom");
    expectRefusal(covey_despawn(world, "player", 1), COVEY_ERROR_NOT_FOUND, "no living member 1");
    expectRefusal(covey_despawn(world, "lawn", 0), COVEY_ERROR_NOT_FOUND, "no living member 0");
    expectRefusal(covey_set_input(world, "player", Triple{1, 0, 0}.data(), nullptr, std::array{"atack"}.data(), 1),
                  COVEY_ERROR_NOT_FOUND, "attack");
    expectRefusal(covey_set_number(world, "player.agent.mas", 1), COVEY_ERROR_SCENE, "mass");
    expectRefusal(covey_set_number(world, "player.agent.mass", -1), COVEY_ERROR_SCENE, "player.agent.mass");
    EXPECT_EQ(world.step(30).hash(), Hosted::ofFile(samplePath("chase-arena")).step(35).hash());
}

TEST(ApiErrors, ATemplateWithoutMembersIsNotStarted) {
    const Hosted world = Hosted::ofEntities(R"({"id": "lamp", "template": true, "components": {"light": {}}})");
    expectRefusal(covey_spawn(world, "lamp", Triple{}.data(), nullptr, nullptr), COVEY_ERROR_ARGUMENT,
                  "nothing to spawn");
    EXPECT_TRUE(world.entities().empty());
}

TEST(ApiErrors, EachThreadHasItsOwnLastError) {
    EXPECT_NE(covey_step(nullptr), COVEY_OK);
    std::thread([] {
        EXPECT_STREQ(covey_last_error(), "");
        covey_world* world = nullptr;
        EXPECT_NE(covey_load_file("absent", 1, &world), COVEY_OK);
    }).join();
    Hosted::ofEntities("").step();
    EXPECT_STREQ(covey_last_error(), "world: it is NULL");
}

TEST(ApiErrors, AWorldThatRanOutOfMemoryWaitsForASnapshot) {
    const Hosted world = Hosted::ofText(soloText(R"("spawner": {"count": 3})"));
    covey_snapshot* snapshot = nullptr;
    ok(covey_save_snapshot(world, &snapshot));
    rlimit usual{};
    ASSERT_EQ(getrlimit(RLIMIT_DATA, &usual), 0);
    const rlimit tight{std::size_t{32} << 20U, usual.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_DATA, &tight), 0);
    const covey_status status = covey_set_number(world, "a.spawner.count", 1e6);
    ASSERT_EQ(setrlimit(RLIMIT_DATA, &usual), 0);

    expectRefusal(status, COVEY_ERROR_INTERNAL, "not enough memory");
    expectRefusal(covey_step(world), COVEY_ERROR_INTERNAL, "restore a snapshot");
    ok(covey_restore_snapshot(world, snapshot));
    covey_free_snapshot(snapshot);
    EXPECT_EQ(world.step().members().size(), 3);
}

}  // namespace
}  // namespace covey::test
