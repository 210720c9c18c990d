#include <gmock/gmock.h>

#include <regex>

#include "core/io/export/bake/bake_range.h"
#include "core/io/export/csv/csv.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

std::string baked(const LoadedScene& scene, const BakeRange& range, CsvTable table = CsvTable::Agents) {
    std::string rows;
    Runner runner(scene);
    Presenter presenter;
    bake(runner, range, [&](const Frame& frame, double time) {
        rows += csvRows(table, presenter, frame, time);
        return true;
    });
    return rows;
}

/// Without the rotation, which is the last four cells of each row.
std::string bakedMotion(const LoadedScene& scene, const BakeRange& range) {
    return std::regex_replace(baked(scene, range), std::regex("(,[^,\n]*){4}\n"), "\n");
}

LoadedScene mover() { return load(soloText(R"("agent": {"velocity": [4, 0, 0]})", R"({"tickRate": 4})")); }

}  // namespace

TEST(Csv, StartsAtTickZeroAndIsSortedByIdAndIndex) {
    const LoadedScene scene = load(sceneText(R"(
        {"id": "b", "components": {"agent": {"velocity": [0, 0.1, 0]}}},
        {"id": "-a", "components": {"spawner": {"shape": "points", "points": [[9, 0, 0], [-9, 0, 0]]},
                                    "behavior": {"goals": [{"id": "g", "type": "align"}]}}})",
                                             R"({"tickRate": 2})"));
    EXPECT_EQ(bakedMotion(scene, {0, 1}),
              "0,0,'-a,0,9,0,0,0,0,0,,,\n0,0,'-a,1,-9,0,0,0,0,0,,,\n0,0,b,0,0,0,0,0,0.1,0,,,\n"
              "1,0.5,'-a,0,9,0,0,0,0,0,,,\n1,0.5,'-a,1,-9,0,0,0,0,0,,,\n1,0.5,b,0,0,0.05,0,0,0.1,0,,,\n");
}

TEST(Csv, EndsWithTheRotationInOneSpelling) {
    const auto rowOf = [](std::string_view velocity) {
        return baked(load(soloText(R"("agent": {"velocity": )" + std::string(velocity) + "}")), {0, 0});
    };
    EXPECT_THAT(csvHeader(CsvTable::Agents), testing::EndsWith(",phase,qx,qy,qz,qw\n"));
    EXPECT_THAT(rowOf("[0, 0, 1]"), testing::EndsWith(",,,,0,0,0,1\n"));
    EXPECT_THAT(rowOf("[0, 0, -1]"), testing::EndsWith(",,,,0,1,0,0\n"));
    EXPECT_THAT(rowOf("[1, 0, 0]"), testing::ContainsRegex(",,,,0,0.70710[0-9]*,0,0.70710[0-9]*\n"));
    EXPECT_THAT(rowOf("[-1, 0, 0]"), testing::ContainsRegex(",,,,0,-0.70710[0-9]*,0,0.70710[0-9]*\n"));
}

TEST(Csv, KeepsTheTicksThatEveryDivides) {
    EXPECT_EQ(bakedMotion(mover(), {1, 7, 3}), "3,0.75,a,0,3,0,0,4,0,0,,,\n6,1.5,a,0,6,0,0,4,0,0,,,\n");
}

TEST(Csv, InterpolatesToAFrameRate) {
    EXPECT_EQ(bakedMotion(mover(), {0, 1, 1, 8}),
              "0,0,a,0,0,0,0,4,0,0,,,\n1,0.125,a,0,0.5,0,0,4,0,0,,,\n1,0.25,a,0,1,0,0,4,0,0,,,\n");
}

TEST(Csv, ThePiecesOfASplitBakeEqualTheWhole) {
    const LoadedScene scene = loadFile("resources/scenes/fire-birds.covey.json");
    for (const CsvTable table : {CsvTable::Agents, CsvTable::Particles})
        EXPECT_EQ(baked(scene, {0, 11, 1, 24}, table) + baked(scene, {12, 30, 1, 24}, table),
                  baked(scene, {0, 30, 1, 24}, table));
}

TEST(Csv, ListsParticlesAsTheyAreSeen) {
    const LoadedScene scene = load(soloText(R"("emitter": {"rate": 1, "lifetime": 2, "speed": 2, "spread": 0, "size": 4,
        "sizeOverLife": [[0, 1], [1, 0]], "colorOverLife": [[0, "#ff0000"], [1, "#0000ff00"]]})",
                                            R"({"tickRate": 1})"));
    EXPECT_EQ(baked(scene, {0, 1}, CsvTable::Particles), "1,1,a,0,0,1,0,3,0.75,0,0.25,0.75,0,0\n");
}

}  // namespace covey::test
