// What a game asks of a world as it plays: meshes, minds, queries, and its own files and threads.

#include <cmath>
#include <map>
#include <thread>

#include "core/base/random.h"
#include "tests/support/hosted.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

covey_handle handleOf(const Hosted& world, const char* text) {
    covey_handle handle = nullptr;
    ok(covey_get_handle(world, text, &handle));
    return handle;
}

std::string fieldOf(const Hosted& world, const char* path) {
    const char* text = nullptr;
    ok(covey_get_field(world, path, &text));
    return text;
}

covey_hit rayIn(const Hosted& world, Vec3 from, Vec3 to, const char* among = nullptr) {
    covey_hit hit{};
    ok(covey_cast_ray(world, &from.x, &to.x, among, &hit, sizeof hit));
    return hit;
}

std::pair<std::uint32_t, covey_draw> drawOf(const Hosted& world, std::string_view entity) {
    for (std::uint32_t at = 0; const covey_draw& draw : world.list<covey_draw>(covey_read_draws, 1.F)) {
        if (draw.entity == entity) return {at, draw};
        ++at;
    }
    throw std::runtime_error("it draws nothing");
}

Vec3 placedBy(const covey_instance& instance, Vec3 point) {
    const auto row = [&](std::size_t at) {
        return glm::dot(vec(&instance.transform[4 * at]), point) + instance.transform[4 * at + 3];
    };
    return {row(0), row(1), row(2)};
}

TEST(ApiHandles, AreThePointersInStructs) {
    const Hosted world = Hosted::ofText(soloText(R"("agent": {}, "stateMachine": {"states": [{"id": "calm"}]})"));
    EXPECT_EQ(static_cast<const void*>(world.members()[0].state), handleOf(world, "calm"));
    EXPECT_EQ(static_cast<const void*>(world.entities()[0].id), handleOf(world, std::string("a").c_str()));
    EXPECT_EQ(world.members(handleOf(world, "a")).size(), 1);
}

TEST(ApiFields, HaveTemplatesDefaultsPropertiesKeysAndMovesInThem) {
    const Hosted world = Hosted::ofEntities(R"(
        {"id": "kind", "template": true, "components": {"properties": {"values": [{"id": "pace", "value": 2, "max": 9}]},
            "agent": {"maxSpeed": "$pace", "radius": 0.25}}},
        {"id": "a", "basedOn": "kind"},
        {"id": "lamp", "components": {"light": {},
            "animation": {"tracks": [{"field": "light.intensity", "keys": [[0, 0], [1, 4]]}]}}})");
    ok(covey_move_entity(world, "lamp", Triple{1, 2, 3}.data(), nullptr));
    world.step(30);
    EXPECT_EQ(fieldOf(world, "a.agent.radius"), "0.25");
    EXPECT_EQ(fieldOf(world, "a.agent.maxSpeed"), "2");
    EXPECT_EQ(fieldOf(world, "a.agent.mass"), "1");
    EXPECT_EQ(fieldOf(world, "settings.tickRate"), "60");
    EXPECT_EQ(json(fieldOf(world, "lamp.transform.position")), json("[1, 2, 3]"));
    double value = 0;
    ok(covey_get_number(world, "lamp.light.intensity", &value));
    EXPECT_NEAR(value, 2, 1e-5);
    EXPECT_EQ(covey_get_number(world, "a.agent.maxSped", &value), COVEY_ERROR_NOT_FOUND);
    EXPECT_THAT(covey_last_error(), HasSubstr("maxSpeed"));
    EXPECT_EQ(covey_get_number(world, "lamp.transform.position", &value), COVEY_ERROR_ARGUMENT);
}

TEST(ApiDrawing, ABoxIsItsMeshAtItsInstance) {
    const Hosted world = Hosted::ofText(soloText(R"("transform": {"position": [1, 2, 3], "rotation": [0, 90, 0]},
        "obstacle": {"size": [2, 4, 6]})"));
    const auto [position, draw] = drawOf(world, "a");
    EXPECT_STREQ(draw.shape, "box");
    const auto instances = world.list<covey_instance>(covey_read_instances, position, 1.F);
    ASSERT_EQ(instances.size(), 1);
    const auto vertices = world.list<covey_mesh_vertex>(covey_read_vertices, draw.mesh, -1, 0.F);
    // By the divergence theorem, which also shows that the triangles face outward.
    float volume = 0;
    Vec3 highest(-1e9F);
    for (const auto& [corners] : world.list<covey_triangle>(covey_read_triangles, draw.mesh)) {
        const auto at = [&](std::uint32_t corner) { return placedBy(instances[0], vec(vertices.at(corner).position)); };
        volume += glm::dot(at(corners[0]), glm::cross(at(corners[1]), at(corners[2]))) / 6;
        highest = glm::max(highest, at(corners[0]));
    }
    EXPECT_NEAR(volume, 48, 1e-3);
    EXPECT_TRUE(isNear(highest, {4, 4, 4}, 1e-4F));
}

TEST(ApiDrawing, AModelHasItsMaterialsAndPlaysTheClipOfItsState) {
    const Hosted world = Hosted::ofFile(projectPath("core/api/example/game.covey.json"));
    const auto [position, draw] = drawOf(world.step(60), "raiders");
    EXPECT_THAT(draw.model, testing::EndsWith("person.glb"));
    std::size_t triangles = 0;
    std::vector<std::string> tinted;
    for (const covey_material& material : world.list<covey_material>(covey_read_materials, position, 1.F)) {
        EXPECT_EQ(material.first_triangle, std::exchange(triangles, triangles + material.triangles));
        if ((material.flags & COVEY_MATERIAL_TINTED) != 0) tinted.emplace_back(material.name);
    }
    EXPECT_EQ(triangles, world.list<covey_triangle>(covey_read_triangles, draw.mesh).size());
    EXPECT_THAT(tinted, ElementsAre("Coat"));

    const auto clips = world.list<covey_clip>(covey_read_clips, draw.mesh);
    const covey_instance runner = world.list<covey_instance>(covey_read_instances, position, 1.F).at(0);
    EXPECT_STREQ(clips.at(std::size_t(runner.clip)).name, "run");
    const auto poseAt = [&, mesh = draw.mesh](float phase) {
        std::vector<Vec3> places;
        for (const auto& vertex : world.list<covey_mesh_vertex>(covey_read_vertices, mesh, int(runner.clip), phase))
            places.push_back(vec(vertex.position));
        return places;
    };
    EXPECT_NE(poseAt(0), poseAt(0.25F));

    ok(covey_set_state(world, "raiders", 0, "reel"));
    const covey_instance reeling = world.step(3).list<covey_instance>(covey_read_instances, position, 1.F).at(0);
    EXPECT_STREQ(clips.at(std::size_t(reeling.clip)).name, "look");
    EXPECT_EQ(reeling.fading_clip, runner.clip);
    EXPECT_LT(reeling.weight, 1);
    EXPECT_EQ(drawOf(world, "raiders").second.mesh, draw.mesh);
}

TEST(ApiDrawing, EverySampleGivesWholeMeshes) {
    for (const std::string& name : sampleNames()) {
        const Hosted world = Hosted::ofFile(samplePath(name));
        for (std::uint32_t at = 0; const covey_draw& draw : world.step().list<covey_draw>(covey_read_draws, 0.5F)) {
            EXPECT_EQ(world.list<covey_instance>(covey_read_instances, at++, 0.5F).size(), draw.instances) << name;
            const std::size_t vertices = world.list<covey_mesh_vertex>(covey_read_vertices, draw.mesh, -1, 0.F).size();
            for (const auto& [corners] : world.list<covey_triangle>(covey_read_triangles, draw.mesh))
                if (std::ranges::max(corners) >= vertices) FAIL() << name << ' ' << draw.entity;
        }
        EXPECT_FALSE(world.list<covey_camera>(covey_read_cameras, 1.F).empty()) << name;
    }
}

Hosted sentries() {
    return Hosted::ofEntities(R"({"id": "bell"}, {"id": "a", "components": {"spawner": {"count": 3}, "agent": {},
        "rules": {"rules": [{"id": "r", "fact": "near", "when": [{"type": "distance", "target": "bell", "from": 900, "to": 1000}]}]},
        "stateMachine": {"counters": [{"id": "health", "start": 100, "min": 0}],
            "states": [{"id": "calm"}, {"id": "hurt", "onEnter": [
                {"type": "addToCounter", "counter": "health", "value": "$eventValue 0..-1"},
                {"type": "send", "event": "ouch", "value": "$health"}]}],
            "transitions": [{"from": "calm", "to": "hurt", "when": [{"type": "event", "event": "hit"}]}]}}})",
                              R"({"events": ["hit"]})");
}

std::vector<double> valuesOf(const Hosted& world, const char* name) {
    std::vector<double> values(8);
    std::size_t count = 0;
    ok(covey_read_values(world, "a", name, values.data(), values.size(), &count));
    values.resize(count);
    return values;
}

TEST(ApiMinds, CountersFactsAndStatesAreReadAndSet) {
    const Hosted world = sentries();
    std::string names;
    for (const auto& [id, kind] : world.list<covey_name>(covey_read_names, "a"))
        names += fmt::format("{}{} ", id, kind);
    EXPECT_EQ(names, "health0 near1 calm2 hurt2 ");

    ok(covey_set_value(world, "a", 1, "health", -5));
    EXPECT_THAT(valuesOf(world, "health"), ElementsAre(100, 0, 100));
    const double found = valuesOf(world.step(), "near")[2];
    ok(covey_set_value(world, "a", 2, "near", 0.5));
    EXPECT_THAT(valuesOf(world.step(9), "near"), ElementsAre(found, found, 0.5));
    ok(covey_release_fact(world, "a", 2, "near"));
    EXPECT_THAT(valuesOf(world.step(), "near"), ElementsAre(found, found, found));

    ok(covey_set_state(world, "a", 0, "hurt"));
    const char* state = nullptr;
    float seconds = 0;
    ok(covey_get_state(world.step(31), "a", 0, &state, &seconds));
    EXPECT_STREQ(state, "hurt");
    EXPECT_NEAR(seconds, 0.5, 0.02);

    EXPECT_EQ(covey_set_value(world, "a", 0, "helth", 1), COVEY_ERROR_NOT_FOUND);
    EXPECT_THAT(covey_last_error(), HasSubstr("health"));
    EXPECT_EQ(covey_set_value(world, "a", 3, "health", 1), COVEY_ERROR_NOT_FOUND);
    EXPECT_EQ(covey_set_value(world, "a", 0, "health", NAN), COVEY_ERROR_ARGUMENT);
    EXPECT_EQ(covey_set_state(world, "a", 0, "asleep"), COVEY_ERROR_NOT_FOUND);
}

TEST(ApiMinds, EventsCarryValuesBothWays) {
    const Hosted world = sentries();
    ok(covey_send_value(world, "hit", 30, "a", 1, nullptr));
    const std::vector<covey_event> events = world.step().events();
    EXPECT_THAT(valuesOf(world, "health"), ElementsAre(100, 70, 100));
    const auto ouch = std::ranges::find(events, handleOf(world, "ouch"), &covey_event::name);
    ASSERT_NE(ouch, events.end());
    EXPECT_EQ(std::tuple(ouch->index, ouch->has_value, ouch->value), std::tuple(1, 1, 70));
    ok(covey_broadcast_value(world, "hit", 5, Triple{}.data(), INFINITY));
    EXPECT_THAT(valuesOf(world.step(), "health"), ElementsAre(95, 70, 95));
}

TEST(ApiQueries, AgreeWithBruteForceAndChangeNothing) {
    const Hosted world = Hosted::ofEntities(R"(
        {"id": "a", "tags": ["prey"], "components": {"spawner": {"count": 400, "speed": 2}, "agent": {"radius": 0.3}}},
        {"id": "b", "components": {"spawner": {"count": 50}}})",
                                            R"({"ground": false})");
    const std::string hash = world.step(20).hash();
    const std::vector<covey_member> members = world.members();
    Random random(1, "queries", "test");
    int hits = 0;
    for (int round = 0; round < 60; ++round) {
        const auto anywhere = [&] { return Vec3{random.between(-6, 6), random.between(-6, 6), random.between(-6, 6)}; };
        const Vec3 from = anywhere();
        const Vec3 to = anywhere();
        std::map<float, std::uint32_t> within;
        std::map<float, std::uint32_t> met;
        for (const covey_member& member : members) {
            const Vec3 offset = vec(member.position) - from;
            if (glm::length(offset) <= 2) within[glm::length(offset)] = member.index;
            const float along = glm::dot(offset, glm::normalize(to - from));
            const float entry = along - std::sqrt(0.09F - glm::dot(offset, offset) + along * along);
            if (entry >= 0 && entry <= glm::distance(from, to)) met[entry] = member.index;
        }
        const auto found = world.list<covey_hit>(covey_find_within, &from.x, 2.F, "#prey");
        ASSERT_EQ(found.size(), within.size());
        for (std::size_t at = 0; const auto& [distance, index] : within) EXPECT_EQ(found[at++].index, index);
        const covey_hit hit = rayIn(world, from, to, "a");
        ASSERT_EQ(hit.kind, met.empty() ? COVEY_HIT_NOTHING : COVEY_HIT_MEMBER);
        if (met.empty()) continue;
        ++hits;
        EXPECT_EQ(hit.index, met.begin()->second);
        EXPECT_NEAR(hit.distance, met.begin()->first, 1e-3);
    }
    EXPECT_GT(hits, 10);
    EXPECT_EQ(world.list<covey_hit>(covey_find_within, Triple{}.data(), INFINITY, nullptr).size(), 450);
    EXPECT_EQ(world.hash(), hash);
}

TEST(ApiQueries, RaysAndPathsKnowOfAnObstacleThatTheGameAddsMovesAndRemoves) {
    const Hosted world = Hosted::ofText(soloText(R"("agent": {"plane": "xz", "radius": 0.5})"));
    const Vec3 end(10, 0, 0);
    const auto lengthOfWay = [&] {
        std::uint32_t reaches = 0;
        Vec3 last(0);
        float length = 0;
        for (const auto& corner : world.list<covey_corner>(covey_find_path, "a", Triple{}.data(), &end.x, &reaches)) {
            const Vec3 next(corner.position[0], 0, corner.position[2]);
            length += glm::distance(std::exchange(last, next), next);
        }
        return reaches != 0 ? length : -1;
    };
    EXPECT_NEAR(lengthOfWay(), 10, 1e-3);
    ok(covey_set_entity(world, "wall",
                        R"({"components": {"transform": {"position": [5, 0, 0]}, "obstacle": {"size": [1, 4, 8]}}})"));
    const covey_hit hit = rayIn(world.step(), Vec3(0), end);
    EXPECT_STREQ(hit.entity, "wall");
    EXPECT_NEAR(hit.distance, 4.5, 1e-4);
    EXPECT_TRUE(isNear(vec(hit.normal), {-1, 0, 0}));
    // Round two corners, at half a meter from each.
    EXPECT_NEAR(lengthOfWay(), 13.8, 0.4);
    ok(covey_move_entity(world, "wall", Triple{5, 0, 9}.data(), nullptr));
    EXPECT_EQ(rayIn(world.step(), Vec3(0), end).kind, COVEY_HIT_NOTHING);
    EXPECT_NEAR(lengthOfWay(), 10, 1e-3);
    ok(covey_set_entity(world, "wall", R"({"components": {"transform": {"position": [7, 0, 0]}, "obstacle": {}}})"));
    EXPECT_STREQ(rayIn(world.step(), Vec3(0), end).entity, "wall");
    ok(covey_remove_entity(world, "wall"));
    EXPECT_EQ(rayIn(world.step(), Vec3(0), end).kind, COVEY_HIT_NOTHING);
}

TEST(ApiMemory, AMeshFromMemoryStopsAnAgent) {
    const Hosted world = Hosted::ofText(soloText(R"("agent": {"velocity": [0, -4, 0], "radius": 0.5, "solid": true})"));
    const std::array positions{-9.F, -2.F, -9.F, 0.F, -2.F, 9.F, 9.F, -2.F, -9.F};
    const char* path = nullptr;
    EXPECT_EQ(covey_add_mesh(world, positions.data(), 3, std::array{0U, 1U, 3U}.data(), 1, &path),
              COVEY_ERROR_ARGUMENT);
    ok(covey_add_mesh(world, positions.data(), 3, std::array{0U, 1U, 2U}.data(), 1, &path));
    ok(covey_set_entity(world, "floor",
                        filled(R"({"components": {"obstacle": {"shape": "mesh", "mesh": "%1"}}})", path).c_str()));
    EXPECT_GT(world.step(90).members()[0].position[1], -1.51F);
}

/// Has the samples' folder as "pak", and runs jobs on threads of its own.
struct Engine {
    static const void* read(void* user, const char* path, std::size_t* length) {
        auto& engine = *static_cast<Engine*>(user);
        engine.asked.emplace_back(path);
        engine.bytes = engine.hasFiles ? readFile(projectPath("resources" + std::string(path).substr(3))) : "";
        *length = engine.bytes.size();
        return engine.hasFiles ? engine.bytes.data() : nullptr;
    }
    static void runJobs(void* user, void (*job)(void*, std::int32_t), void* context, std::int32_t count) {
        std::vector<std::jthread> threads;
        for (std::int32_t number = count; number-- > 0;) threads.emplace_back(job, context, number);
        static_cast<Engine*>(user)->mostJobs = std::max(static_cast<Engine*>(user)->mostJobs, count);
    }

    /// Its hash after a second, or the error.
    std::string play(const std::string& text) {
        const covey_host host{this, read, runJobs};
        covey_world* world = nullptr;
        if (covey_load_hosted(text.data(), text.size(), "pak/scenes", 3, &host, sizeof host, &world) != COVEY_OK)
            return covey_last_error();
        for (int tick = 0; tick < 60; ++tick) ok(covey_step(world));
        std::uint64_t hash = 0;
        ok(covey_get_hash(world, &hash));
        covey_free_world(world);
        return fmt::format("{:016x}", hash);
    }

    bool hasFiles = true;
    std::vector<std::string> asked;
    std::string bytes;
    std::int32_t mostJobs = 0;
};

TEST(ApiHost, ReadsTheAssets) {
    Engine engine;
    EXPECT_EQ(engine.play(readFile(samplePath("guards"))), Hosted::ofFile(samplePath("guards")).step(60).hash());
    EXPECT_THAT(engine.asked, testing::Contains("pak/models/fort.glb"));
    engine.hasFiles = false;
    EXPECT_THAT(engine.play(readFile(samplePath("guards"))), HasSubstr("fort.obstacle.mesh"));
}

TEST(ApiHost, LendsItsThreads) {
    const std::string text = soloText(R"("spawner": {"count": 5000, "speed": 1, "size": [40, 40, 40]},
        "behavior": {"goals": [{"id": "g", "type": "align"}]})");
    Engine engine;
    EXPECT_EQ(engine.play(text), Hosted::ofText(text).step(60).hash());
    EXPECT_EQ(engine.mostJobs, 3);
}

}  // namespace
}  // namespace covey::test
