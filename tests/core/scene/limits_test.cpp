#include <gmock/gmock.h>

#include "core/scene/resolve/totals.h"
#include "core/schema/json/json_reader.h"
#include "core/schema/problem_limit.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

std::string complaintsAbout(std::string_view text) { return describe(loadScene(text).problems()); }

std::string repeated(std::string_view item, std::size_t count) {
    std::string text;
    for (std::size_t at = 0; at < count; ++at) text.append(at > 0 ? "," : "").append(item);
    return text;
}

/// The same, with %1 as each one's number.
std::string numbered(const std::string& item, std::size_t count) {
    std::string text;
    for (std::size_t at = 0; at < count; ++at) text.append(at > 0 ? "," : "").append(filled(item, at));
    return text;
}

std::string manyWith(const std::string& components, std::size_t count, const std::string& more = "") {
    return sceneText(numbered(R"({"id": "e%1", "components": {)" + components + "}}", count) + more);
}

}  // namespace

TEST(Limits, AListPastItsLimitIsNamed) {
    EXPECT_TRUE(readJson("[" + repeated("0", maxJsonItems) + "]"));
    EXPECT_EQ(complaintsAbout(sceneText(repeated("{}", maxJsonItems + 1))),
              "scene: error: entities: this can hold at most 1000000 items, and has more\n");
    EXPECT_THAT(complaintsAbout(soloText(R"("path": {"points": [)" + repeated("[0,0,0]", maxJsonItems + 1) + "]}")),
                HasSubstr("entities.0.components.path.points: this can hold at most 1000000 items"));
    EXPECT_EQ(describe(readJson(R"({"a": {"x": 1, "y": 2, "z": 3}})", 2).problems()),
              "scene: error: a: this can hold at most 2 keys, and has more\n");
}

TEST(Limits, SoIsWhereTheNestingStarts) {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    EXPECT_TRUE(readJson(nested(maxJsonDepth)));
    EXPECT_FALSE(readJson(nested(maxJsonDepth + 1)));
    EXPECT_THAT(complaintsAbout(soloText(R"("agent": {"mass": )" + nested(maxJsonDepth) + "}")),
                HasSubstr("entities.0.components.agent.mass: the JSON is nested more than 64 deep"));
}

TEST(Limits, ValuesAreCountedOverAllLists) {
    const std::string full = "[" + repeated("0", maxJsonItems) + "]";
    EXPECT_THAT(complaintsAbout("[" + repeated(full, maxJsonValues / maxJsonItems) + "]"),
                HasSubstr("at most 30000000 values"));
}

TEST(Limits, AgentsAreCountedOverTheSceneAndTheLargestShareIsNamed) {
    const std::string most = R"("spawner": {"count": 5e6})";
    EXPECT_EQ(complaintsAbout(manyWith(most, 4)), "");
    EXPECT_EQ(complaintsAbout(manyWith(most, 3, R"(, {"id": "big", "components": {"spawner": {"count": 5000001}}})")),
              "scene: error: big.spawner: a scene can have at most 20000000 agents, and this one asks for 20000001, of "
              "which 5000001 are here\n");
    EXPECT_THAT(complaintsAbout(sceneText(R"({"id": "t", "template": true, "components": {)" + most + "}}," +
                                          numbered(R"({"id": "e%1", "basedOn": "t"})", 5))),
                HasSubstr("asks for 25000000"));
}

TEST(Limits, ParticlesAreCountedAsManyAsWillBeAlive) {
    const auto thirtyWith = [](const std::string& more) {
        return complaintsAbout(manyWith(R"("spawner": {"count": 1000}, "emitter": {"lifetime": 2, )" + more + "}", 30));
    };
    EXPECT_THAT(thirtyWith(R"("rate": 1000)"),
                HasSubstr("e0.emitter: a scene can have at most 50000000 particles, and this one asks for 60000000"));
    EXPECT_THAT(thirtyWith(R"("rate": 0, "bursts": [{"count": 1900}])"), HasSubstr("asks for 57000000"));
    for (const char* cap : {R"("maxParticles": 5000)", R"("total": 10)", R"("duration": 0.5)"})
        EXPECT_EQ(thirtyWith(std::string(R"("rate": 1000, )") + cap), "") << cap;
}

TEST(Limits, ClothIsCountedOverTheScene) {
    const std::string largest = R"("cloth": {"columns": 512, "rows": 512, "width": 50, "height": 50})";
    const std::size_t fitting = maxClothVertices / 512 / 512;
    EXPECT_EQ(complaintsAbout(manyWith(largest, fitting)), "");
    EXPECT_THAT(complaintsAbout(manyWith(largest, fitting + 1)), HasSubstr("at most 20000000 cloth vertices"));
}

TEST(Limits, ALongListOfProblemsIsCutAndSaysSo) {
    EXPECT_EQ(loadScene(manyWith(R"("x": 1)", maxProblems)).problems().size(), maxProblems);
    const Result<LoadedScene> loaded = loadScene(manyWith(R"("x": 1)", maxProblems + 50));
    EXPECT_TRUE(loaded);
    EXPECT_EQ(loaded.problems().size(), maxProblems + 1);
    EXPECT_THAT(describe(loaded.problems()), EndsWith("too many problems to list; mend these to see the rest\n"));
    EXPECT_LT(complaintsAbout(soloText('"' + std::string(100'000, 'k') + R"(": 1)")).size(), 5000);
}

TEST(Limits, NoNumberOfWarningsHidesAnError) {
    const std::string noisy = R"({"id": "a", "components": {"path": {)" + numbered(R"("k%1": 0)", 110'000) + "}}},";
    EXPECT_THAT(complaintsAbout(sceneText(noisy + R"({"id": "z", "components": {"agent": {"mass": -1}}})")),
                AllOf(StartsWith("scene: error: z.agent.mass"), HasSubstr("too many problems")));
    EXPECT_THAT(complaintsAbout(sceneText(repeated("0", 110'000))),
                AllOf(StartsWith("scene: error: entities.0: expected an object"), HasSubstr("too many problems")));
}

TEST(Limits, ATemplatesMistakeCountsOnceHoweverManyAreBasedOnIt) {
    const Problems problems = loadScene(sceneText(numbered(R"({"id": "e%1", "basedOn": "t"})", 2 * maxProblems) +
                                                  R"(, {"id": "t", "template": true, "components": {"x": 1}})"))
                                  .problems();
    ASSERT_EQ(problems.size(), 1);
    EXPECT_EQ(problems[0].where, "t.x");
}

TEST(LongLists, CopiesShareOneUntilItIsEdited) {
    const Value whole(Value::Array(5000, Value(1)));
    Value copy = whole;
    EXPECT_EQ(&copy.items(), &whole.items());
    copy.editItems().front() = 2;
    EXPECT_EQ(whole.items().front(), Value(1));
    EXPECT_NE(copy, whole);
    copy.editItems().front() = 1;
    EXPECT_EQ(copy, whole);
}

}  // namespace covey::test
