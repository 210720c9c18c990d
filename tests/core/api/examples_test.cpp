#include <cstdio>
#include <regex>
#include <set>

#include "tests/support/hosted.h"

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

TEST(ApiExamples, TheManualsPythonSlowsTheBirds) {
    const LoadedScene scene = loadFile("resources/scenes/first-flock.covey.json");
    EXPECT_EQ(outputOf(fmt::format("LD_LIBRARY_PATH='{}' '{}' '{}/example.py' '{}'", COVEY_LIBRARY_DIR, COVEY_PYTHON,
                                   COVEY_API_TESTS_DIR, samplePath("first-flock"))),
              summaryOf(run(edited(scene, "birds.agent.maxSpeed", "4.5"), 120)));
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
