#include <cmath>

#include "core/run/runner.h"
#include "tests/support/hosted.h"

namespace covey::test {
namespace {

using testing::ElementsAre;

constexpr std::string_view listeners = R"({"id": "a", "components": {"agent": {},
    "spawner": {"shape": "points", "points": [[0, 0, 0], [2, 0, 0], [50, 0, 0]]},
    "stateMachine": {"states": [{"id": "calm"}, {"id": "hit", "onEnter": [{"type": "push"},
                                                 {"type": "send", "event": "ouch", "to": "other"}]}],
                     "transitions": [{"from": "calm", "to": "hit", "when": [{"type": "event", "event": "bang"}]}]}}})";

std::vector<std::string> statesIn(const Hosted& world) {
    std::vector<std::string> states;
    for (const covey_member& member : world.members()) states.emplace_back(member.state);
    return states;
}

std::vector<std::uint32_t> indexesIn(const Hosted& world, const char* id) {
    std::vector<std::uint32_t> indexes;
    for (const covey_member& member : world.members(id)) indexes.push_back(member.index);
    return indexes;
}

TEST(ApiFields, BeforeTheFirstStepAreAsIfTheFileHeldThem) {
    const LoadedScene scene = edited(loadFile("resources/scenes/first-flock.covey.json"), "settings.preRoll", "0.5");
    const Hosted world = Hosted::ofFile(samplePath("first-flock"));
    ok(covey_set_number(world, "settings.preRoll", 0.5));
    ok(covey_set_field(world, "birds.agent.maxSpeed", "4.5"));
    EXPECT_EQ(world.step(10).hash(), run(edited(scene, "birds.agent.maxSpeed", "4.5"), 10).hash());
}

TEST(ApiFields, CarryOnUnlessTheyRestart) {
    const Hosted world = Hosted::ofText(soloText(R"("agent": {"velocity": [4, 0, 0]})"));
    ok(covey_set_number(world.step(60), "a.agent.maxSpeed", 1));
    EXPECT_NEAR(world.step(60).members().at(0).position[0], 5, 1e-3);
    ok(covey_set_field(world, "a.transform.position", "[0, 7, 0]"));
    EXPECT_THAT(world.members().at(0).position, ElementsAre(0, 7, 0));
    EXPECT_EQ(world.clock().tick, 120);
    ok(covey_set_number(world, "settings.seed", 2));
    EXPECT_EQ(world.clock().tick, 0);
}

TEST(ApiInput, GivesWhatARecordingGives) {
    const LoadedScene scene = loadFile("resources/scenes/chase-arena.covey.json");
    Runner core(scene, {{0, command::SetControl{"player", {.move = {0, 0, 1}}}},
                        {50, command::SetControl{"player", {.buttons = {"attack"}}}}});
    core.runTo(60);

    const Hosted world = Hosted::ofFile(samplePath("chase-arena"));
    ok(covey_set_input(world, "player", Triple{0, 0, 1}.data(), nullptr, nullptr, 0));
    ok(covey_set_input(world.step(50), "player", nullptr, nullptr, std::array{"attack"}.data(), 1));
    EXPECT_EQ(world.step(10).hash(), core.world().hash());
    EXPECT_STREQ(world.members("player").at(0).state, "attack");
    EXPECT_GT(world.members("player").at(0).position[2], 6);
}

TEST(ApiInput, LeadsAnAgentToThePointer) {
    const Hosted world = Hosted::ofText(soloText(R"("agent": {}, "controller": {"mode": "pointer"})"));
    ok(covey_set_input(world, "a", nullptr, Triple{3, 0, 0}.data(), nullptr, 0));
    EXPECT_NEAR(world.step(240).members().at(0).position[0], 3, 0.1);
}

TEST(ApiMoving, ATargetIsFollowedAndItsChildrenDoNotStartAgain) {
    const Hosted world = Hosted::ofEntities(R"(
        {"id": "hero", "components": {"transform": {"scale": [2, 2, 2]}}},
        {"id": "lamp", "parent": "hero", "components": {"transform": {"position": [0, 0, 1]}}},
        {"id": "a", "parent": "hero", "components": {"agent": {},
            "behavior": {"goals": [{"id": "come", "type": "arrive", "target": "hero"}]}}})");
    const auto placeOf = [&](std::size_t entity, float blend = 1) {
        return vec(&world.entities(blend).at(entity).transform[12]);
    };
    ok(covey_move_entity(world, "hero", Triple{10, 0, 0}.data(), Triple{0, 90, 0}.data()));
    EXPECT_LT(world.step().members().at(0).position[0], 0.1);
    EXPECT_EQ(placeOf(1, 0.5).x, 5);
    EXPECT_LT(glm::distance(placeOf(2), {12, 0, 0}), 1e-5);
    world.step();
    EXPECT_EQ(placeOf(1, 0.5).x, 10);

    ok(covey_set_number(world, "a.agent.maxSpeed", 6));
    EXPECT_NEAR(world.step(400).members().at(0).position[0], 10, 0.5);
    ok(covey_move_entity(world, "hero", Triple{20, 0, 0}.data(), nullptr));
    world.step();
    EXPECT_LT(glm::distance(placeOf(2), {22, 0, 0}), 1e-5);
    ok(covey_set_field(world, "hero.transform.position", "[0, 0, 0]"));
    world.step();
    EXPECT_EQ(placeOf(1).x, 0);
}

TEST(ApiMoving, AnObstaclePushesAgentsEvenBesideKeys) {
    const Hosted world = Hosted::ofEntities(R"(
        {"id": "a", "components": {"agent": {}, "transform": {"position": [2, 0, 0]}}},
        {"id": "plough", "components": {"obstacle": {"size": [0.2, 9, 9]}}},
        {"id": "keyed", "components": {"animation": {"loop": true,
            "tracks": [{"field": "transform.position", "keys": [[0, [0, 0, 0]], [1, [0, 5, 0]]]}]}}})");
    for (int tick = 1; tick <= 5; ++tick) {
        ok(covey_move_entity(world, "plough", Triple{1.5F * float(tick), 0, 0}.data(), nullptr));
        EXPECT_GT(world.step().members().at(0).position[0], 1.5F * float(tick));
    }
    EXPECT_EQ(covey_move_entity(world, "keyed", Triple{}.data(), nullptr), COVEY_ERROR_ARGUMENT);
}

TEST(ApiMoving, AMemberJumpsAndAWalkerLands) {
    const Hosted world = Hosted::ofEntities(R"(
        {"id": "a", "components": {"spawner": {"count": 2}}},
        {"id": "walker", "template": true, "components": {"agent": {"plane": "xz", "walks": true}}},
        {"id": "table", "components": {"transform": {"position": [20, 0.5, 0]}, "obstacle": {"size": [4, 1, 4]}}})");
    ok(covey_move_member(world.step(), "a", 1, Triple{0, 30, 0}.data(), Triple{3, 0, 0}.data()));
    EXPECT_THAT(world.members("a", 0.5).at(1).position, ElementsAre(0, 30, 0));
    EXPECT_NEAR(world.step(60).members().at(1).position[0], 3, 1e-3);

    ok(covey_spawn(world, "walker", Triple{0, 3, 0}.data(), nullptr, nullptr));
    EXPECT_NEAR(world.members("walker").at(0).position[1], 0.25, 1e-3);
    ok(covey_move_member(world.step(), "walker", 0, Triple{20, 3, 0}.data(), nullptr));
    EXPECT_NEAR(world.step().members("walker").at(0).position[1], 1.25, 1e-2);
}

TEST(ApiSpawning, StartsATemplateThatNoActionSpawns) {
    const Hosted world = Hosted::ofEntities(R"(
        {"id": "shot", "template": true, "tags": ["danger"], "components": {"agent": {"velocity": [0, 0, 3]},
            "spawner": {"shape": "points", "points": [[0, 0, 0], [0, 1, 0]]}}},
        {"id": "trail", "parent": "shot", "components": {"emitter": {}}},
        {"id": "a", "components": {"agent": {}, "behavior": {"goals": [{"id": "go", "type": "seek", "target": "#danger"}]}}})");
    EXPECT_TRUE(world.members("shot").empty());
    std::uint32_t first = 9;
    ok(covey_spawn(world, "shot", Triple{5, 0, 0}.data(), Triple{0, 90, 0}.data(), &first));
    EXPECT_EQ(first, 0);
    ok(covey_set_number(world, "a.agent.maxSpeed", 1));
    EXPECT_NEAR(world.step(60).members("shot").at(1).position[0], 8, 1e-3);
    EXPECT_GT(world.members().at(0).position[0], 0.5);
    EXPECT_FALSE(world.list<covey_particle>(covey_read_particles, "shot/trail", 1.F).empty());

    ok(covey_despawn(world, "shot", 0));
    ok(covey_spawn(world, "shot", Triple{}.data(), nullptr, &first));
    EXPECT_EQ(first, 2);
    EXPECT_THAT(indexesIn(world.step(), "shot"), ElementsAre(1, 2, 3));
    EXPECT_EQ(covey_despawn(world, "shot", 0), COVEY_ERROR_NOT_FOUND);
}

TEST(ApiSpawning, LeavesUnlinkedFlocksAsTheyWere) {
    const std::string entities = R"({"id": "b", "components": {"spawner": {"speed": 2},
        "behavior": {"goals": [{"id": "roam", "type": "wander"}]}}},
        {"id": "a", "template": true, "components": {"agent": {}}})";
    const Hosted world = Hosted::ofEntities(entities);
    ok(covey_spawn(world.step(10), "a", Triple{}.data(), nullptr, nullptr));
    const Vec3 expected = membersOf(run(load(sceneText(entities)), 30), "b").back().position;
    EXPECT_TRUE(vec(world.step(20).members("b").back().position) == expected);
}

TEST(ApiSpawning, StopsAtTheLimitAndCanEmptyAFlock) {
    const Hosted world = Hosted::ofEntities(R"({"id": "a", "components": {"agent": {}, "emitter": {"space": "local"}}},
        {"id": "swarm", "template": true, "components": {"spawner": {"count": 500001}}})");
    ok(covey_despawn(world.step(10), "a", 0));
    EXPECT_TRUE(world.step().members().empty());
    EXPECT_TRUE(world.list<covey_particle>(covey_read_particles, "a", 1.F).empty());
    ok(covey_spawn(world, "swarm", Triple{}.data(), nullptr, nullptr));
    EXPECT_EQ(covey_spawn(world, "swarm", Triple{}.data(), nullptr, nullptr), COVEY_ERROR_LIMIT);
    EXPECT_EQ(world.entities().at(1).members, 500001);
}

TEST(ApiEvents, ReachOneMemberWhoIsThrownFromTheirOrigin) {
    const Hosted world = Hosted::ofEntities(listeners);
    ok(covey_send_event(world, "bang", "a", 1, Triple{2, -1, 0}.data()));
    ok(covey_set_number(world, "a.agent.mass", 2));
    EXPECT_THAT(statesIn(world.step()), ElementsAre("calm", "hit", "calm"));
    EXPECT_STREQ(world.events().back().name, "ouch");
    EXPECT_STREQ(world.events().back().detail, "");
    EXPECT_GT(world.step(10).members().at(1).position[1], 0.3);
}

TEST(ApiEvents, ReachAllWithinARadius) {
    const Hosted world = Hosted::ofEntities(listeners);
    ok(covey_broadcast_event(world, "bang", Triple{1, 0, 0}.data(), 5));
    EXPECT_THAT(statesIn(world.step()), ElementsAre("hit", "hit", "calm"));
    ok(covey_broadcast_event(world, "bang", Triple{}.data(), INFINITY));
    EXPECT_THAT(statesIn(world.step()), ElementsAre("hit", "hit", "hit"));

    const Hosted empty = Hosted::ofEntities("");
    ok(covey_broadcast_event(empty, "bang", Triple{}.data(), 1));
    EXPECT_EQ(covey_set_number(empty, "settings.duration", 1), COVEY_OK);
}

}  // namespace
}  // namespace covey::test
