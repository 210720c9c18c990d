#include "core/scene/scene_json.h"

#include <gmock/gmock.h>

#include <sstream>

#include "core/scene/reference_page.h"
#include "core/schema/json/json_reader.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string sample() { return readFile(projectPath("resources/scenes/first-flock.covey.json")); }
std::string saved(std::string_view text) { return writeScene(load(text).scene); }

std::string errorOf(std::string_view text) {
    const Result<LoadedScene> loaded = loadScene(text);
    return loaded ? "no error" : describe(loaded.problems());
}

std::vector<std::string> linesOf(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

}  // namespace

TEST(SceneJson, SamplesAreCanonicalAndHaveNoProblems) {
    for (const char* name : {"first-flock", "fire-birds"}) {
        const std::string text = readFile(projectPath(std::string("resources/scenes/") + name + ".covey.json"));
        EXPECT_EQ(saved(text), text);
        EXPECT_EQ(describe(loadScene(text).problems()), "");
    }
}

TEST(SceneJson, ChangingOneNumberChangesOneLine) {
    const LoadedScene scene = load(sample());
    const std::vector<std::string> before = linesOf(writeScene(scene.scene));
    for (const char* path :
         {"settings.seed", "birds.agent.maxSpeed", "route.path.points.2.1", "birds.behavior.goals.apart.weight"}) {
        const std::vector<std::string> after = linesOf(writeScene(edited(scene, path, "123456").scene));
        ASSERT_EQ(after.size(), before.size()) << path;
        int changed = 0;
        for (std::size_t i = 0; i < after.size(); ++i) changed += after[i] != before[i] ? 1 : 0;
        EXPECT_EQ(changed, 1) << path;
    }
}

TEST(SceneJson, WritesOneFormWithoutDefaults) {
    EXPECT_EQ(
        saved(R"({"entities": [{"components": {"appearance": {"color": "#FF0000FF"}, "emitter": {"lifetime": [2, 2.0]},
        "agent": {"velocity": [1e-1, -0.0, 3.50], "mass": 1.0, "maxTurnRate": null}}, "tags": [], "id": "a"}],
        "settings": {"seed": 1}, "version": 1.0, "format": "covey-scene"})"),
        R"({
  "format": "covey-scene",
  "version": 1,
  "entities": [
    {
      "id": "a",
      "components": {
        "agent": {
          "velocity": [0.1, 0, 3.5]
        },
        "emitter": {
          "lifetime": 2
        },
        "appearance": {
          "color": "#ff0000"
        }
      }
    }
  ]
}
)");
}

TEST(SceneJson, ADefaultGoesFromAWholeChainOfTemplatesInOneSave) {
    const auto chain = [](const std::string& first, const std::string& rest) {
        return sceneText(R"({"id": "c", "basedOn": "b")" + rest + R"(}, {"id": "b", "template": true, "basedOn": "a")" +
                         rest + R"(}, {"id": "a", "template": true, "components": {"agent": {)" + first + "}}}");
    };
    const std::string ordinary = R"(, "components": {"agent": {"mass": 1}})";
    EXPECT_EQ(json(saved(chain(R"("mass": 1)", ordinary)))["entities"], json(chain("", ""))["entities"]);
    EXPECT_EQ(json(saved(chain(R"("mass": 2)", ordinary)))["entities"],
              json(chain(R"("mass": 2)", ordinary))["entities"]);
}

TEST(SceneJson, KeepsWhatItDoesNotKnowAndSaysWhere) {
    const std::string text = R"({"format": "covey-scene", "version": 1, "studio": {"shot": 18446744073709551615},
        "settings": {"sead": 4}, "entities": [{"id": "a", "note": "héllo\n鳥", "components": {
        "agent": {"maxSped": 3}, "teleporter": {"to": [1, {"x": null}]},
        "behavior": {"goals": [{"id": "g", "type": "sek", "target": "nobody"}]}}}]})";
    EXPECT_THAT(
        describe(loadScene(text).problems()),
        AllOf(
            HasSubstr("warning: studio:"), HasSubstr("warning: a.note:"), HasSubstr("warning: a.teleporter:"),
            HasSubstr(R"(settings.sead: "sead" is unknown, so it is kept but has no effect; did you mean "seed"?)"),
            HasSubstr(
                R"(a.agent.maxSped: "maxSped" is unknown, so it is kept but has no effect; did you mean "maxSpeed"?)"),
            HasSubstr(
                R"(a.behavior.goals.g.type: "sek" is unknown, so it is kept but has no effect; did you mean "seek"?)")));
    const LoadedScene there = edited(load(text), "a.agent.mass", "2");
    EXPECT_EQ(json(writeScene(edited(there, "a.agent.mass", "1").scene)), json(text));
    EXPECT_THAT(saved(text), HasSubstr("18446744073709551615"));
}

TEST(SceneJson, ReadsPastAByteOrderMarkCrlfAndComments) {
    std::string typed = "\xEF\xBB\xBF// My birds\r\n";
    for (const std::string& line : linesOf(sample())) typed += line + " /* hm */\r\n";
    EXPECT_EQ(saved(typed), sample());
    EXPECT_TRUE(load(typed).hadComments);
    EXPECT_FALSE(load(sceneText(R"({"id": "a", "name": "http://x /* y */"})")).hadComments);
}

TEST(SceneJson, EveryTruncationIsAnErrorThatSaysSo) {
    const std::string text = sample();
    for (std::size_t length = 1; length + 1 < text.size(); ++length)
        ASSERT_THAT(errorOf(text.substr(0, length)), AllOf(HasSubstr("line "), HasSubstr("cut off"))) << length;
}

TEST(SceneJson, NamesTheCauseOfBadText) {
    EXPECT_THAT(errorOf(""), HasSubstr("no text"));
    EXPECT_THAT(errorOf("{\"é\": 1,\n \"ü\": 2, }"), HasSubstr("line 2, column 8: a comma follows the last item"));
    EXPECT_THAT(errorOf("{\n\"a\" 1}"), HasSubstr("line 2, column 5: this is not valid JSON"));
    EXPECT_THAT(errorOf(std::string("\xFF\xFE{\0}\0", 6)), HasSubstr("UTF-16"));
    EXPECT_THAT(errorOf("{\"a\": \"V\xF6gel\"}"), HasSubstr("UTF-8"));
    EXPECT_THAT(errorOf("{\"a\": 1e999}"), HasSubstr("overflow"));
    EXPECT_THAT(errorOf(soloText(R"("agent": {"mass": 1, "mass": 2})")),
                HasSubstr(R"(agent: the key "mass" is given twice)"));
    EXPECT_THAT(errorOf(std::string(100000, '[')), HasSubstr("nested more than 64 deep"));
    EXPECT_THAT(errorOf("{“a”: NaN}"), HasSubstr("straight double quotes"));
    EXPECT_THAT(errorOf("[]"), HasSubstr("expected a Covey scene"));
    EXPECT_THAT(errorOf(R"({"format": "gltf"})"), HasSubstr("not a Covey scene"));
    EXPECT_THAT(errorOf(R"({"format": "covey-scene", "version": 1, "entities": {}})"),
                HasSubstr("entities: expected a list"));
}

TEST(SceneJson, NamesATrailingCommaBehindAComment) {
    EXPECT_THAT(errorOf("{\"a\": 1, // one\n}"), HasSubstr("line 2, column 1: a comma follows the last item"));
    EXPECT_THAT(errorOf("[1, /* one */ ]"), HasSubstr("line 1, column 15: a comma follows the last item"));
    for (const char* other : {"{\"a\": }", "{\"a\": ]", "{\"a\": 1]", "[1}", "[tru]", "]", "}"})
        EXPECT_THAT(errorOf(other), HasSubstr("not valid JSON")) << other;
}

TEST(SceneJson, ANulIsNotTakenForTheEnd) {
    EXPECT_THAT(errorOf(std::string("{\0}\0", 4)), AllOf(HasSubstr("line 1, column 2"), HasSubstr("UTF-16")));
    EXPECT_THAT(errorOf(std::string("\0{\0}", 4)), HasSubstr("UTF-16"));
    EXPECT_THAT(errorOf(sample() + '\0' + "more"), HasSubstr("NUL byte"));
}

TEST(SceneJson, NamesAKeyInAnotherCase) {
    EXPECT_THAT(errorOf(R"({"Format": "covey-scene", "version": 1})"), HasSubstr(R"(write "Format" as "format")"));
    EXPECT_THAT(errorOf(R"({"format": "covey-scene", "VERSION": 1})"), HasSubstr(R"(write "VERSION" as "version")"));
    EXPECT_THAT(errorOf(soloText(R"("behavior": {"goals": [{"id": "g", "Type": "seek"}]})")),
                AllOf(HasSubstr("a.behavior.goals.g.type: "), HasSubstr(R"(write "Type" as "type")")));
    EXPECT_THAT(errorOf(sceneText(R"({"ID": "a"})")), AllOf(HasSubstr("entities.0.ID"), HasSubstr(R"(mean "id")")));
    EXPECT_THAT(describe(loadScene(soloText(R"("agent": {"MAXSPEED": 2})")).problems()),
                AllOf(HasSubstr("warning: a.agent.MAXSPEED"), HasSubstr(R"(mean "maxSpeed")")));
}

TEST(SceneJson, ACountMayBeWrittenAsAnyWholeNumber) {
    for (const char* count : {"40.0", "4e1", "400E-1"})
        EXPECT_EQ(saved(soloText(std::string(R"("spawner": {"count": )") + count + "}")),
                  saved(soloText(R"("spawner": {"count": 40})")));
    EXPECT_THAT(errorOf(soloText(R"("spawner": {"count": 40.5})")), HasSubstr("a.spawner.count: expected a whole"));
}

TEST(SceneJson, RefusesAHigherVersionAndNamesBoth) {
    EXPECT_THAT(errorOf(R"({"format": "covey-scene", "version": 7})"),
                AllOf(HasSubstr("version 7"), HasSubstr("version 1")));
}

TEST(SceneJson, TheSchemaCarriesLimitsAndDefaults) {
    const Value schema = sceneSchema();
    const Value& components = schema["properties"]["entities"]["items"]["properties"]["components"]["properties"];
    EXPECT_EQ(components["agent"]["properties"]["maxSpeed"]["default"], Value(5));
    EXPECT_EQ(components["spawner"]["properties"]["count"]["type"], Value("integer"));
    EXPECT_EQ(components["bounds"]["properties"]["mode"]["enum"], json(R"(["turn", "bounce", "wrap", "clamp"])"));
}

TEST(SceneJson, TheManualHoldsTheCurrentReferencePage) {
    EXPECT_TRUE(readFile(projectPath("docs/components.md")) == referencePage())
        << "covey schema --markdown > docs/components.md";
    EXPECT_THAT(referencePage(), Not(HasSubstr("|  |")));
}

}  // namespace covey::test
