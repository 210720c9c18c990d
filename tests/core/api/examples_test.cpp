#include <cstdio>
#include <regex>
#include <set>

#include "tests/support/hosted.h"
#include "tests/support/model_folder.h"

namespace covey::test {
namespace {

/// What the command prints, and then its exit status if that is not 0.
std::string outputOf(const std::string& command) {
    // NOLINTNEXTLINE(cert-env33-c, bugprone-command-processor): the commands are this file's own.
    const std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen((command + " 2>&1 || echo exit $?").c_str(), "r"), pclose);
    std::string output;
    for (int byte = 0; pipe && (byte = std::fgetc(pipe.get())) != EOF;) output += char(byte);
    return output;
}

std::string summaryOf(const World& world) {
    return fmt::format("300 birds, the first at height {:.3f}\n{}\n", membersOf(world, "birds").at(0).position.y,
                       world.hash());
}

std::set<std::string> matchesIn(const std::string& text, const std::regex& pattern) {
    return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), std::sregex_token_iterator()};
}

TEST(ApiExamples, TheManualsCRunsASceneToItsEnd) {
    const LoadedScene scene = loadFile("resources/scenes/first-flock.covey.json");
    EXPECT_EQ(outputOf(fmt::format("'{}' '{}'", COVEY_C_EXAMPLE, samplePath("first-flock"))),
              summaryOf(run(scene, scene.resolved->settings.lastTick())));
    EXPECT_EQ(outputOf(fmt::format("'{}' absent", COVEY_C_EXAMPLE)), "absent: error: there is no such file\nexit 1\n");
}

TEST(ApiExamples, TheGameGoesOnFromItsSaveAsIfItHadNotQuit) {
    const ModelFolder folder;
    const auto play = [&](const char* save, int seconds) {
        return outputOf(fmt::format("'{}' '{}' '{}.{}' {}", COVEY_EXAMPLE_GAME,
                                    projectPath("core/api/example/game.covey.json"), folder.write("slot", ""), save,
                                    seconds));
    };
    const std::string whole = play("whole", 20);
    std::string inParts;
    for (const int seconds : {3, 8, 1, 8}) inParts += play("parts", seconds);
    EXPECT_EQ(inParts, whole);
    EXPECT_EQ(std::ranges::count(whole, '\n'), 20);
    for (const char* shown : {" 100 run ", "  65 look ", "  30 run "}) EXPECT_THAT(whole, testing::HasSubstr(shown));

    folder.write("slot.damaged", "CoveySav");
    EXPECT_THAT(play("damaged", 1), testing::MatchesRegex("the saved game is .*exit 1\n"));
}

TEST(ApiLibrary, NeedsOnlyTheCLibrary) {
    const std::string headers = outputOf(fmt::format("'{}' -p '{}/libcovey.so.1'", COVEY_OBJDUMP, COVEY_LIBRARY_DIR));
    EXPECT_THAT(matchesIn(headers, std::regex(R"(NEEDED +lib(\S+)\.so)")), testing::ElementsAre("c", "m"));
}

TEST(ApiLibrary, ExportsWhatTheHeaderDeclaresAndNothingElse) {
    const std::set<std::string> declared =
        matchesIn(readFile(projectPath("core/api/include/covey.h")), std::regex(R"(COVEY_API [\w *]+ (covey_\w+)\()"));
    EXPECT_TRUE(declared.contains("covey_step"));
    const std::string symbols =
        outputOf(fmt::format("'{}' -D --defined-only '{}/libcovey.so.1'", COVEY_NM, COVEY_LIBRARY_DIR));
    EXPECT_EQ(matchesIn(symbols, std::regex(R"((\S+)\n)")), declared);
}

}  // namespace
}  // namespace covey::test
