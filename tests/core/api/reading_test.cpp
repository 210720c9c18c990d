#include <cstring>

#include <glm/gtc/quaternion.hpp>

#include "core/present/seen_particles.h"
#include "core/sim/cloth_state.h"
#include "tests/support/hosted.h"

namespace covey::test {
namespace {

constexpr std::string_view threeInARow = R"({"id": "a", "components": {"agent": {"velocity": [3, 0, 0]},
    "spawner": {"shape": "points", "points": [[0, 0, 0], [0, 0, 1], [0, 0, 2]]}}})";

// Programs are built against these for good. A field may be added only at the end.
TEST(ApiLayout, NeverChanges) {
    constexpr std::size_t text = sizeof(const char*);
    EXPECT_EQ(offsetof(covey_clock, tick_rate), 16);
    EXPECT_EQ(offsetof(covey_entity, transform), 2 * text + 16);
    EXPECT_EQ(offsetof(covey_member, scale), text + 68);
    EXPECT_EQ(offsetof(covey_particle, frame), 56);
    EXPECT_EQ(offsetof(covey_vertex, normal), 12);
    EXPECT_EQ(offsetof(covey_property, maximum), 2 * text + 16);
    EXPECT_EQ(offsetof(covey_event, impulse), 3 * text + 16);
}

TEST(ApiReading, MembersAndParticlesAreTheCoresInOrder) {
    const World core = run(loadFile("resources/scenes/first-flock.covey.json"), 30);
    const Hosted world = Hosted::ofFile(samplePath("first-flock"));
    const std::vector<covey_member> members = world.step(30).members("birds");
    const std::vector<MemberState> expected = membersOf(core, "birds");
    ASSERT_EQ(members.size(), 300);
    for (std::size_t at = 0; at < members.size(); ++at) {
        const covey_member& member = members[at];
        EXPECT_EQ(member.index, at);
        EXPECT_TRUE((MemberState{vec(member.position), vec(member.velocity)}) == expected[at]);
        const Vec3 front = glm::quat(member.rotation[3], vec(member.rotation)) * modelFront;
        EXPECT_LT(glm::distance(front, glm::normalize(expected[at].velocity)), 1e-4);
        EXPECT_EQ(member.radius, 0.35F);
    }

    std::vector<SeenParticle> seen = seenOf(core);
    const auto particles = world.list<covey_particle>(covey_read_particles, "birds", 1.F);
    ASSERT_EQ(particles.size(), seen.size());
    ASSERT_GT(seen.size(), 100);
    for (std::size_t at = 0; at < seen.size(); ++at) {
        EXPECT_EQ(particles[at].index, seen[at].birthNumber);
        EXPECT_TRUE(vec(particles[at].position) == seen[at].position);
        EXPECT_EQ(particles[at].size, seen[at].size);
        EXPECT_EQ(particles[at].color[3], seen[at].color.a);
    }
}

TEST(ApiReading, BlendsWithinTheLastTick) {
    const Hosted world = Hosted::ofEntities(threeInARow, R"({"tickRate": 3})");
    EXPECT_FLOAT_EQ(world.step(2).members("a", 0).at(0).position[0], 1);
    EXPECT_FLOAT_EQ(world.members("a", 0.25).at(0).position[0], 1.25);
    EXPECT_FLOAT_EQ(world.entities(0.5).at(0).transform[12], 1.5);
}

TEST(ApiReading, FillsNoMoreThanItIsGivenWhateverTheStructsSize) {
    const Hosted world = Hosted::ofEntities(threeInARow);
    for (const std::size_t size : {offsetof(covey_member, rotation), sizeof(covey_member), sizeof(covey_member) + 16}) {
        std::array<covey_member, 4> room{};
        std::memset(room.data(), 0xff, sizeof room);
        std::size_t count = 0;
        ok(covey_read_members(world, "a", 1, room.data(), size, 2, &count));
        EXPECT_EQ(count, 3);
        const auto bytes = std::as_bytes(std::span(room));
        covey_member second{};
        std::memcpy(&second, &bytes[size], std::min(size, sizeof second));
        EXPECT_EQ(second.index, 1);
        EXPECT_EQ(second.position[2], 1);
        for (std::size_t at = sizeof second; at < size; ++at) EXPECT_EQ(bytes[at], std::byte{0});
        for (const std::byte untouched : bytes.subspan(2 * size)) EXPECT_EQ(untouched, std::byte{0xff});
    }
}

TEST(ApiReading, ListsEntitiesAndCloth) {
    const std::string text = sceneText(R"(
        {"id": "flag", "name": "The flag", "components": {"transform": {"position": [1, 5, 0], "scale": [2, 1, 1]},
                                                          "cloth": {"columns": 4, "rows": 3}}},
        {"id": "a", "components": {"spawner": {"count": 7}, "emitter": {}, "controller": {}}})");
    const Hosted world = Hosted::ofText(text);
    const std::vector<covey_entity> entities = world.step(5).entities();
    ASSERT_EQ(entities.size(), 2);
    EXPECT_STREQ(entities[0].id, "a");
    EXPECT_EQ(entities[0].flags, COVEY_HAS_MEMBERS | COVEY_HAS_EMITTER | COVEY_HAS_CONTROLLER);
    EXPECT_EQ(entities[0].members, 7);
    EXPECT_STREQ(entities[1].name, "The flag");
    EXPECT_EQ(entities[1].flags, COVEY_HAS_CLOTH);
    EXPECT_EQ(std::pair(entities[1].cloth_columns, entities[1].cloth_rows), std::pair(4U, 3U));
    EXPECT_THAT(entities[1].transform, testing::ElementsAre(2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 5, 0, 1));

    const ClothState clothState = clothStateOf(run(load(text), 5));
    const auto vertices = world.list<covey_vertex>(covey_read_cloth, "flag", 1.F);
    ASSERT_EQ(vertices.size(), 12);
    for (std::size_t at = 0; at < vertices.size(); ++at)
        EXPECT_TRUE(vec(vertices[at].position) == clothState.position[at] &&
                    vec(vertices[at].normal) == clothState.normal[at]);
    EXPECT_TRUE(world.members("flag").empty());
    EXPECT_TRUE(world.list<covey_particle>(covey_read_particles, "flag", 1.F).empty());
    EXPECT_TRUE(world.list<covey_vertex>(covey_read_cloth, "a", 1.F).empty());
}

TEST(ApiReading, PropertiesFollowChangesAndTemplates) {
    const Hosted world = Hosted::ofFile(samplePath("chase-arena"));
    const auto propertiesOf = [&](const char* id) { return world.list<covey_property>(covey_read_properties, id); };
    ASSERT_EQ(propertiesOf("enemy").size(), 1);
    const covey_property before = propertiesOf("enemy")[0];
    ok(covey_set_number(world.step(), "enemy.properties.values.wanderSpeed.value", 2.5));
    const std::vector<covey_property> inherited = propertiesOf("scared");
    ASSERT_EQ(inherited.size(), 3);
    EXPECT_STREQ(inherited[0].id, "wanderSpeed");
    EXPECT_EQ(inherited[0].value, 2.5);
    EXPECT_EQ(std::tuple(before.value, before.minimum, before.maximum), std::tuple(1, 0.2, 4));
    EXPECT_THAT(before.help, testing::StartsWith("How fast it roams"));
}

TEST(ApiReading, EventsAndLooksAreTheLastTicksEvenAfterAChange) {
    const Hosted world = Hosted::ofText(soloText(R"("transform": {"position": [1, 2, 3]}, "agent": {},
        "stateMachine": {"states": [{"id": "calm"}, {"id": "cross", "onEnter": [{"type": "setColor", "color": "#ff0000"},
                                     {"type": "switch", "component": "appearance", "on": false}]}],
                         "transitions": [{"from": "calm", "to": "cross"}]})"));
    const covey_member calm = world.members().at(0);
    ok(covey_set_field(world.step(), "a.stateMachine.transitions", "[]"));
    const std::vector<covey_event> events = world.events();
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(fmt::format("{} {} {}", events[0].entity, events[0].name, events[0].detail), "a enter cross");
    EXPECT_THAT(events[0].position, testing::ElementsAre(1, 2, 3));
    const covey_member cross = world.members().at(0);
    EXPECT_STREQ(calm.state, "calm");
    EXPECT_STREQ(cross.state, "cross");
    EXPECT_EQ(std::pair(calm.visible, cross.visible), std::pair(1U, 0U));
    EXPECT_THAT(cross.color, testing::ElementsAre(1, 0, 0, 1));
    EXPECT_TRUE(world.step().events().empty());
}

}  // namespace
}  // namespace covey::test
