// What a command makes of a scene that opens, but is not what its author meant.
#include <gmock/gmock.h>
#include <QProcess>
#include "tests/support/programs.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Mistakes : public testing::Test {
protected:
    QString sceneWith(const std::string& components) const { return folder.write("a.json", soloText(components)); }
    Outcome validate(const std::string& components) const {
        return runProgram("covey", {"validate", sceneWith(components)});
    }

    /// `word` is the one that is wrong.
    void expectAMistake(const std::string& text, const std::string& word) const {
        SCOPED_TRACE(word);
        const QString scene = folder.write("a.json", text);
        for (const QStringList& call :
             {QStringList{"validate", scene}, {"simulate", scene}, {"export", scene, "-o", folder.path("a.csv")}}) {
            const Outcome outcome = runProgram("covey", call);
            EXPECT_EQ(outcome.status, 1);
            EXPECT_EQ(outcome.out, "");
            EXPECT_THAT(outcome.err, testing::ContainsRegex(": error: .*" + word));
        }
        const Outcome formatted = runProgram("covey", {"format", scene});
        EXPECT_EQ(formatted.status, 0);
        EXPECT_THAT(formatted.out, HasSubstr(word));
        EXPECT_EQ(folder.names(), QStringList{"a.json"});
    }

    Folder folder;
};

TEST_F(Mistakes, FailValidateSimulateAndExportAndAreKeptByFormat) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("behavior": {"goals": [{"id": "g", "type": "wandr"}]})", "wandr"},
        {R"("stateMachine": {"states": [{"id": "s"}], "transitions": [{"to": "s", "when": [{"type": "nearby"}]}]})",
         "nearby"},
        {R"("stateMachine": {"states": [{"id": "s", "onEnter": [{"type": "despwan"}]}]})", "despwan"},
        {R"("behavior": {"goals": [{"id": "g", "type": "wander", "wieght": 2}]})", "wieght"},
        {R"("behaviour": {})", "behaviour"},
        {R"("spawner": {"Count": 9})", "Count"},
        {R"("wimd": {})", "wimd"},
        {R"("ptah": {})", "ptah"},
        {R"("animation": {"tracks": [{"field": "agent.maxSped", "keys": [[0, 1]]}]})", "maxSped"},
        {R"("obstacle": {"shape": "mesh", "mesh": "gone.glb"})", "gone.glb"}};
    for (const auto& [components, word] : cases) expectAMistake(soloText(R"("agent": {}, )" + components), word);
    expectAMistake(soloText(R"("agent": {"max_speed": 2})"), "max_speed");
    expectAMistake(soloText("", R"({"tickrate": 30})"), "tickrate");
    expectAMistake(sceneText(R"({"id": "a", "componets": {}})"), "componets");
    expectAMistake(sceneText(R"({"id": "a", "behavior": {}})"), "behavior");
    expectAMistake(R"({"format": "covey-scene", "version": 1, "duration": 5})", "duration");
    expectAMistake(R"({"format": "covey-scene", "version": 1, "entites": []})", "entites");
}

TEST_F(Mistakes, TheUsersOwnKeysAreWarningsUnlessItIsStrict) {
    for (const char* key : {"note", "comment", "author", "uid", "game", "team", "faction", "_color", "x-color"}) {
        const QString scene = folder.write(
            "a.json",
            sceneText(filled(R"({"id": "a", "%1": 1, "components": {"%1": 1, "appearance": {"%1": 1}}})", key)));
        const Outcome outcome = runProgram("covey", {"validate", scene});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr("warning"));
        EXPECT_EQ(runProgram("covey", {"validate", "--strict", scene}).status, 1);
    }
    EXPECT_EQ(runProgram("covey", {"validate", "--strict", samplePath("guards")}).status, 0);
}

TEST_F(Mistakes, SetCanMendOneOrBringOne) {
    const QString scene = sceneWith(R"("obstacle": {"shape": "mesh", "mesh": "gone.glb"})");
    const QStringList mended{"simulate", scene, "--set", R"(a.obstacle.shape="box")"};
    EXPECT_EQ(runProgram("covey", mended).status, 0);
    EXPECT_EQ(runProgram("covey", mended + QStringList{"--set", R"(a.agent={"maxSped": 1})"}).status, 1);
}

TEST_F(Mistakes, ATemplatesAreReportedOnceOnTheTemplate) {
    const QString scene = folder.write("a.json", sceneText(R"({"id": "t", "template": true, "components": {
            "agent": {"maxSped": 1}, "obstacle": {"shape": "mesh", "mesh": "gone.glb"},
            "behavior": {"goals": [{"id": "g", "type": "seek", "target": "#none"}]}}},
        {"id": "u", "template": true, "basedOn": "t"},
        {"id": "a", "basedOn": "u", "components": {"behavior": {"goals": [{"id": "g", "weight": 2}]}}},
        {"id": "b", "basedOn": "t"},
        {"id": "c", "basedOn": "t", "components": {"obstacle": {"mesh": "own.glb"}}})"));
    const QStringList lines =
        QString::fromStdString(runProgram("covey", {"validate", scene}).err).trimmed().split('\n');
    QStringList places;
    for (const QString& line : lines) places << line.section(": ", 2, 2);
    EXPECT_THAT(places, testing::UnorderedElementsAre("t.agent.maxSped", "t.behavior.goals.g.target", "t.obstacle.mesh",
                                                      "c.obstacle.mesh"));
}

TEST_F(Mistakes, AnAssetInTheWrongCaseIsNamedInTheRightOne) {
    folder.write("Art/Thing.bin", "x");
    for (const char* components : {R"("emitter": {"sprite": "art/thing.BIN"})", R"("music": {"file": "art/thing.BIN"})",
                                   R"("appearance": {"model": "art/thing.BIN"})"})
        EXPECT_THAT(validate(components).err, HasSubstr(R"(there is "Art/Thing.bin", and the case)"));
    EXPECT_THAT(runProgram("covey", {"pack", folder.path("a.json"), "-o", folder.path("pack")}).err,
                testing::ContainsRegex("error: .*Art/Thing.bin"));
    EXPECT_THAT(validate(R"("music": {"file": "art/other.bin"})").err, Not(HasSubstr("case")));

    folder.write("set.gltf", readFile(projectPath("tests/fixtures/blender/set.gltf")));
    folder.write("Quarters.png", "x");
    folder.write("Set.bin", readFile(projectPath("tests/fixtures/blender/set.bin")));
    EXPECT_THAT(validate(R"("appearance": {"model": "set.gltf"})").err, HasSubstr(R"(there is "Set.bin")"));
    folder.write("set.bin", folder.read("Set.bin"));
    EXPECT_THAT(validate(R"("appearance": {"model": "set.gltf"})").err, HasSubstr(R"(there is "Quarters.png")"));
}

TEST_F(Mistakes, WhatLooksLikeJsonIsNamedForWhatItIs) {
    EXPECT_THAT(validate("\"agent\":\u00A0{}").err, HasSubstr("no-break space"));
    EXPECT_THAT(validate(R"("agent": {"mass": 8,5})").err, HasSubstr("decimals take a point"));
}

TEST_F(Mistakes, NoImageDecoderSpeaksForItself) {
    const auto errorsFor = [&](const std::string& image) {
        folder.write("a.png", image);
        return validate(R"("emitter": {"sprite": "a.png"})").err;
    };
    const std::string png = readFile(projectPath("tests/fixtures/blender/quarters.png"));
    // After the header comes a text chunk with a wrong checksum, which harms no pixel.
    EXPECT_EQ(errorsFor(png.substr(0, 33) + std::string("\0\0\0\3tEXta\0b\0\0\0\0", 15) + png.substr(33)), "");
    const std::string jpeg = readFile(projectPath("resources/pictures/fire.jpg"));
    for (const std::string& cut : {png.substr(0, png.size() - 20), jpeg.substr(0, jpeg.size() / 2)})
        EXPECT_THAT(errorsFor(cut), testing::MatchesRegex("[^\n]*a.emitter.sprite[^\n]*cut short[^\n]*\n"));
    // It has a private tag, as paint programs write.
    const std::string tiff = readFile(projectPath("tests/fixtures/private-tag.tif"));
    EXPECT_EQ(errorsFor(tiff), "");
    EXPECT_THAT(errorsFor(tiff.substr(0, tiff.size() / 2)),
                testing::MatchesRegex("[^\n]*a.emitter.sprite[^\n]*corrupt[^\n]*\n"));
}

TEST_F(Mistakes, AGermanLocaleReadsAFrameRateWithAPoint) {
    ASSERT_EQ(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", folder.path("de_DE.UTF-8")}), 0);
    const QStringList call{"export", sceneWith(R"("agent": {})"), "--fps", "29.97", "-o"};
    const Outcome german = runInShell(QString(R"(LOCPATH='%1' LC_ALL=de_DE.UTF-8 exec "$@")").arg(folder.path(".")),
                                      "covey", call + QStringList{folder.path("de.csv")});
    ASSERT_EQ(german.status, 0) << german.err;
    runProgram("covey", call + QStringList{folder.path("c.csv")});
    EXPECT_EQ(folder.read("de.csv"), folder.read("c.csv"));
}

}  // namespace
}  // namespace covey::test
