#include "core/scene/field_access.h"

#include <gmock/gmock.h>

#include "core/schema/json/json_writer.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

using testing::HasSubstr;

LoadedScene scene() {
    return load(sceneText(R"(
        {"id": "t", "template": true, "components": {"agent": {"mass": 2}, "behavior": {"goals": [{"id": "g", "type": "align", "radius": 9}]}}},
        {"id": "a", "basedOn": "t", "components": {"path": {"points": [[0, 0, 0], [1, 2, 3]]}}})"));
}

std::string valueAt(const LoadedScene& loaded, std::string_view path) {
    const Result<Value> value = fieldValue(loaded.scene, path);
    return value ? writeJsonLine(*value) : describe(value.problems());
}

std::string written(const LoadedScene& loaded, std::string_view component) {
    return writeJsonLine(loaded.scene.entities[1].components()[component]);
}

}  // namespace

TEST(FieldAccess, GivesWhatIsWrittenThenTheTemplatesThenTheDefault) {
    EXPECT_EQ(valueAt(scene(), "a.path.points.1.2"), "3");
    EXPECT_EQ(valueAt(scene(), "a.agent.mass"), "2");
    EXPECT_EQ(valueAt(scene(), "a.behavior.goals.g.radius"), "9");
    EXPECT_EQ(valueAt(scene(), "a.agent.maxSpeed"), "5");
    EXPECT_EQ(valueAt(scene(), "a.transform.scale"), "[1, 1, 1]");
    EXPECT_EQ(valueAt(scene(), "a.basedOn"), "\"t\"");
    EXPECT_EQ(valueAt(scene(), "settings.tickRate"), "60");
}

TEST(FieldAccess, SetsFieldsThatTheFileLeavesOut) {
    EXPECT_EQ(written(edited(scene(), "a.transform.position.1", "4"), "transform"), R"({"position": [0, 4, 0]})");
    EXPECT_EQ(written(edited(scene(), "a.emitter.lifetime.1", "4"), "emitter"), R"({"lifetime": [0.5, 4]})");
    EXPECT_EQ(valueAt(edited(scene(), "settings.seed", "9"), "settings.seed"), "9");
}

TEST(FieldAccess, StoresOnlyWhatOverridesTheTemplate) {
    const LoadedScene overridden = edited(scene(), "a.behavior.goals.g.radius", "3");
    EXPECT_EQ(written(overridden, "behavior"), R"({"goals": [{"id": "g", "radius": 3}]})");
    EXPECT_EQ(written(edited(overridden, "a.behavior.goals.g.radius", "9"), "behavior"), "null");
}

TEST(FieldAccess, SaysWhyAPathLeadsNowhere) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"b.agent.mass", R"(no entity with the id "b")"},
        {"a.agent.mas", R"(there is no "mas" in agent; did you mean "mass"?)"},
        {"a.behavior.goals.h.weight", R"(no item with the id "h")"},
        {"a.path.points.2", "expected a position from 0 to 1"},
        {"a.agent.mass.0", "has no parts"},
        {"a", "expected a field path"},
    };
    for (const auto& [path, expected] : cases) {
        EXPECT_THAT(valueAt(scene(), path), HasSubstr(expected));
        EXPECT_THAT(describe(withField(scene().scene, path, 1).problems()), HasSubstr(expected));
    }
}

}  // namespace covey::test
