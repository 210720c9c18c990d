#include <gmock/gmock.h>
#include <filesystem>
#include <map>
#include <regex>
#include <sstream>
#include "tests/support/scenes.h"

namespace covey::test {

namespace {

/// The folders of core/sim. Each may include those before it.
constexpr std::array<std::string_view, 22> layers{
    "members",    "simd",    "spatial",  "world",      "context", "neighbors", "collision", "navigation",
    "particles",  "cloth",   "steering", "locomotion", "takes",   "states",    "compile",   "goals",
    "conditions", "actions", "terms",    "tick",       "loop",    "saving"};

std::ptrdiff_t rankOf(const std::string& folder) { return std::ranges::find(layers, folder) - layers.begin(); }

TEST(Layers, IncludesInTheSimulationRunOneWay) {
    const std::filesystem::path root = projectPath("core/sim");
    const std::regex include(R"(#include "core/sim/((\w+)/(?:\w+/)?))");
    int links = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(root)) {
        const std::filesystem::path path = file.path().lexically_relative(root);
        if (!file.is_regular_file() || !path.has_parent_path()) continue;
        const std::ptrdiff_t rank = rankOf(path.begin()->string());
        ASSERT_LT(rank, std::ssize(layers)) << path;
        const std::string text = readFile(file.path().string());
        for (std::sregex_iterator match(text.begin(), text.end(), include); match != std::sregex_iterator();
             ++match, ++links) {
            EXPECT_LE(rankOf(match->str(2)), rank) << path << " includes " << match->str(1);
            const bool isOfModule = match->str(1) != match->str(2) + '/';
            EXPECT_TRUE(!isOfModule || path.generic_string().starts_with(match->str(1)))
                << path << " includes another module";
        }
    }
    EXPECT_GT(links, 100);
}

/// The structs and classes that a header defines outside any other, with their namespaces.
std::vector<std::string> typesIn(const std::filesystem::path& header) {
    static const std::regex scopeOrType(
        R"(^(?:namespace ([\w:]+) \{|(\})  // namespace.*|(?:struct|class) (\w+)(?: final)? [:{].*)$)");
    std::vector<std::string> types;
    std::vector<std::string> scopes{""};
    std::istringstream lines(readFile(header.string()));
    std::smatch match;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(' ') || !std::regex_match(line, match, scopeOrType)) continue;
        if (match[1].matched) scopes.push_back(scopes.back() + match.str(1) + "::");
        if (match[2].matched && scopes.size() > 1) scopes.pop_back();
        if (match[3].matched) types.push_back(scopes.back() + match.str(3));
    }
    return types;
}

// Two such types compile and link, and then share each other's inline functions.
TEST(Layers, NoTwoHeadersDefineATypeOfOneName) {
    std::map<std::string, std::filesystem::path> homes;
    for (const char* root : {"core", "app"}) {
        for (const auto& file : std::filesystem::recursive_directory_iterator(projectPath(root))) {
            if (file.path().extension() != ".h") continue;
            for (const std::string& type : typesIn(file.path()))
                EXPECT_TRUE(homes.try_emplace(type, file.path()).second)
                    << type << " is in " << homes[type] << " and in " << file.path();
        }
    }
    EXPECT_GT(homes.size(), 300);
}

}  // namespace

}  // namespace covey::test
