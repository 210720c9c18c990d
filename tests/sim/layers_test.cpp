#include <gmock/gmock.h>
#include <filesystem>
#include <regex>
#include "tests/support/scenes.h"

namespace covey::test {

namespace {

/// The folders of core/sim. Each may include those before it.
constexpr std::array<std::string_view, 19> layers{
    "members", "simd",     "spatial",    "world",  "context", "neighbors", "collision",  "navigation", "particles",
    "cloth",   "steering", "locomotion", "states", "compile", "goals",     "conditions", "actions", "terms", "tick"};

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

}  // namespace

}  // namespace covey::test
