#include <map>

#include <gmock/gmock.h>

#include "core/assets/posed_mesh.h"
#include "core/run/recording.h"
#include "core/scene/field_access.h"
#include "core/scene/rewrite_texts.h"
#include "core/scene/scene_json.h"
#include "tests/format/frozen.h"
#include "tests/support/audit.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// Adds the plain values by their field paths, with no help from the tables.
void flatten(const Value& value, const std::string& path, std::map<std::string, Value>& plain) {
    const Value::Array& items = value.items();
    if (value.isObject()) {
        for (const auto& [key, member] : value.members())
            flatten(member, key == "components" ? path : fmt::format("{}.{}", path, key), plain);
    } else if (!items.empty() && items.front().isObject()) {
        for (std::size_t at = 0; at < items.size(); ++at) {
            const Value* id = items[at].find("id");
            flatten(items[at], fmt::format("{}.{}", path, id ? id->text() : std::to_string(at)), plain);
        }
    } else if (!value.isNull()) {
        plain[path] = value;
    }
}

class FrozenScene : public testing::TestWithParam<const char*> {
protected:
    const std::string text = frozenText(std::string(GetParam()) + ".covey.json");
};

INSTANTIATE_TEST_SUITE_P(Format1, FrozenScene, testing::ValuesIn(frozenScenes),
                         [](const auto& info) { return info.param; });

TEST_P(FrozenScene, OpensWithoutAWarning) {
    EXPECT_EQ(describe(loadScene(text).problems()), "");
    withTextsRewritten(frozenScene(GetParam()).scene, [](TextKind kind, const std::string& path) {
        if (kind == TextKind::Model) {
            EXPECT_EQ(describe(posedMeshOf(*testAssets(), path, "").problems()), "") << path;
        }
        return path;
    });
}

TEST_P(FrozenScene, LosesNoValueInASave) {
    const Value written = json(text);
    std::map<std::string, Value> plain;
    flatten(written["settings"], "settings", plain);
    for (const Value& entity : written["entities"].items()) flatten(entity, entity["id"].text(), plain);
    ASSERT_FALSE(plain.empty());

    const Scene reopened = load(writeScene(load(text).scene)).scene;
    for (const auto& [path, value] : plain) {
        const Result<Value> kept = fieldValue(reopened, path);
        ASSERT_TRUE(kept) << describe(kept.problems());
        EXPECT_EQ(*kept, value) << path;
    }
}

TEST_P(FrozenScene, RunsToItsEnd) {
    const LoadedScene scene = frozenScene(GetParam());
    Trial trial(scene);
    Audit audit;
    trial.runTo(scene.resolved->settings.lastTick(), [&] { audit.check(trial.world()); });
    EXPECT_EQ(audit.notFinite, 0);
    EXPECT_GT(trial.world().agentCount() + drawListOf(trial.world()).cloths.size(), 0U);
    EXPECT_EQ(describe(trial.world().problems()), "");
}

TEST(FrozenTemplates, MergeAsTheyDid) {
    const LoadedScene saved = load(writeScene(frozenScene("templates").scene));
    std::vector<std::string> running;
    for (const ResolvedEntity& entity : saved.resolved->entities) {
        const Agent agent = entity->agent.value_or(Agent{});
        running.push_back(entity->agent
                              ? fmt::format("{}: {} kg, {} m/s, {} goals, {} emitter", entity.id, agent.mass,
                                            agent.maxSpeed, entity->behavior.value_or(Behavior{}).goals.size(),
                                            entity->emitter ? "an" : "no")
                              : entity.id);
    }
    EXPECT_THAT(running, testing::ElementsAre("captain_1: 4 kg, 3 m/s, 2 goals, an emitter", "captain_1/torch", "gate",
                                              "guard-1: 1 kg, 2 m/s, 2 goals, no emitter", "guard-1/torch"));
    EXPECT_EQ(saved.resolved->tagged.at("watch").size(), 2U);
}

TEST(FrozenKeyframes, GoStraightHoldAndLoop) {
    const std::vector<MemberState> trail = trailOf(frozenScene("keyframes"), 105, "puppet");
    EXPECT_TRUE(isNear(trail[30].position, {2, 1, 0}));
    EXPECT_TRUE(isNear(trail[80].position, {4, 2, 0}));
    EXPECT_TRUE(isNear(trail[105].position, {1, 0.5, 0}));
}

TEST(FrozenInput, LosesNoValueInASave) {
    const LoadedScene scene = frozenScene("states");
    const std::string text = frozenText("states.input.json");
    const Result<CommandLog> recording = readRecording(text, scene);
    ASSERT_EQ(describe(recording.problems()), "");
    Value expected = json(text);
    expected.edit("controls").editItems().front().edit("tick") = 0;
    EXPECT_EQ(json(writeRecording(*recording)), expected);
}

TEST(FrozenInput, PlaysOutAsItDid) {
    const LoadedScene scene = frozenScene("states");
    Runner runner(scene, *readRecording(frozenText("states.input.json"), scene));
    const World& world = runner.world();
    std::vector<std::string> entered;
    while (world.tick() < 80) {
        runner.runTo(world.tick() + 1);
        for (const Event& event : world.events())
            if (event.name == "enter") entered.push_back(fmt::format("{} {}", world.tick(), event.detail));
    }
    // A change moves the tick after its own, an event takes one more, and the foe is hurt for half a second.
    EXPECT_THAT(entered, testing::ElementsAre("6 wary", "41 attack", "42 hurt", "51 walk", "72 dead"));
    EXPECT_GT(membersOf(world, "player").at(0).position.z, 1);
    EXPECT_GT(membersOf(world, "lure").at(0).position.x, 1);
}

}  // namespace
}  // namespace covey::test
