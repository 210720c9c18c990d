// Other tests compare a build with itself. These compare it with the last one: a change of motion fails here, and
// whoever means it puts the new digests in the fixture and tells users in CHANGELOG.md.

#include <gtest/gtest.h>

#include "core/base/hash.h"
#include "core/io/export/bake/bake_range.h"
#include "core/io/export/csv/csv.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

constexpr const char* digestsFile = "tests/fixtures/motion-digests.json";

/// Each row's first columns only, so that a column can be added to a table without a change here.
void addRows(Hash& hash, const std::string& rows, int columns) {
    for (std::size_t start = 0; start < rows.size(); start = rows.find('\n', start) + 1) {
        std::size_t end = start;
        for (int commas = 0; rows[end] != '\n' && (rows[end] != ',' || ++commas < columns);) ++end;
        hash.addText(std::string_view(rows).substr(start, end - start));
    }
}

/// Of the CSV tables: every event, and the rest twice a second.
std::string digestOfMotion(const LoadedScene& scene) {
    Runner runner(scene);
    Presenter presenter;
    Hash hash;
    const BakeRange range{0, runner.world().agentCount() > 5000 ? 120 : 600};
    bake(runner, range, [&](const Frame& frame, double time) {
        addRows(hash, csvRows(CsvTable::Events, presenter, frame, time), 7);
        if (frame.world().tick() % 30 != 0) return true;
        addRows(hash, csvRows(CsvTable::Agents, presenter, frame, time), 11);
        addRows(hash, csvRows(CsvTable::Particles, presenter, frame, time), 14);
        addRows(hash, csvRows(CsvTable::Cloth, presenter, frame, time), 7);
        return true;
    });
    return fmt::format("{:016x}", hash.value());
}

class PinnedMotion : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Every, PinnedMotion, testing::ValuesIn(sampleNames()));

TEST_P(PinnedMotion, IsAsItWas) {
    const std::string digest = digestOfMotion(loadFile("resources/scenes/" + GetParam() + ".covey.json"));
    EXPECT_EQ(digest, json(readFile(projectPath(digestsFile)))[GetParam()].text())
        << "if the change is meant, put \"" << GetParam() << "\": \"" << digest << "\" in " << digestsFile;
}

TEST(MotionDigest, ChangesWithAKeyByAMillisecond) {
    const LoadedScene ferry = loadFile("resources/scenes/ferry.covey.json");
    EXPECT_NE(digestOfMotion(edited(ferry, "gulls.animation.tracks.0.keys",
                                    "[[0, 0.7, \"hold\"], [7.001, 0.1, \"easeIn\"], [13, 0.7]]")),
              digestOfMotion(ferry));
}

}  // namespace
}  // namespace covey::test
