#include <QFileInfo>
#include <set>
#include "tests/app/exports/exporting.h"

namespace covey::test {
namespace {

using Usd = Exporting;

/// From the prim of that name on.
std::string fromPrim(const std::string& text, const std::string& name) {
    return text.substr(text.find(" \"" + name + "\" ("));
}

/// The first such attribute's value at a time code.
std::string valueAt(const std::string& text, const std::string& attribute, int code) {
    const std::size_t fixed = text.find(' ' + attribute + " = ");
    const std::size_t sampled = text.find(' ' + attribute + ".timeSamples");
    const std::size_t start =
        fixed < sampled ? text.find("= ", fixed) : text.find(": ", text.find(fmt::format(" {}: ", code), sampled));
    return text.substr(start + 2, text.find('\n', start) - start - (fixed < sampled ? 2 : 3));
}

}  // namespace

TEST_F(Usd, StatesItsUnitsAndKeepsEachMemberInItsPlace) {
    const LoadedScene scene = load(soloText(R"("agent": {"velocity": [0, 0, 2]},
        "spawner": {"shape": "points", "points": [[1, 0, 0], [2, 0, 0]], "rate": 1})",
                                            R"({"tickRate": 2})"));
    const std::string text = exported(scene, "a.usda", {1, 2});
    EXPECT_THAT(text, testing::HasSubstr("upAxis = \"Y\"\n    metersPerUnit = 1\n    timeCodesPerSecond = 2\n"));
    EXPECT_EQ(valueAt(text, "ids", 1), "[0, 1]");
    EXPECT_EQ(valueAt(text, "invisibleIds", 1), "[1]");
    EXPECT_EQ(valueAt(text, "invisibleIds", 2), "[]");
    EXPECT_EQ(valueAt(text, "positions", 2), "[(1, 0, 2), (2, 0, 0)]");
    EXPECT_EQ(valueAt(text, "velocities", 2), "[(0, 0, 2), (0, 0, 2)]");
    EXPECT_EQ(valueAt(text, "quath[] orientations", 2), "[(1, 0, 0, 0), (1, 0, 0, 0)]");
    EXPECT_EQ(valueAt(text, "scales", 1), "[(0.25, 0.25, 0.25), (0, 0, 0)]");
}

TEST_F(Usd, ABirdGoesThroughAPrototypeForEachPose) {
    const std::string text =
        exported(load(soloText(R"("agent": {}, "appearance": {"shape": "bird"})")), "a.usda", {0, 30});
    std::set<std::string> poses;
    for (int tick = 0; tick <= 30; ++tick) poses.insert(valueAt(text, "protoIndices", tick));
    EXPECT_GE(poses.size(), 15);
    EXPECT_THAT(text, testing::HasSubstr("</Scene/a/prototypes/clip0_pose15_e8edf5>"));
}

TEST_F(Usd, AMemberThatChangesColorChangesPrototype) {
    const LoadedScene scene = load(soloText(R"("agent": {}, "stateMachine": {
        "states": [{"id": "x"}, {"id": "y", "onEnter": [{"type": "setColor", "color": "#ff0000"}]}],
        "transitions": [{"from": "x", "to": "y", "when": [{"type": "timeInState", "seconds": 0.1}]}]})"));
    const std::string text = exported(scene, "a.usda", {0, 20, 20});
    EXPECT_EQ(valueAt(text, "protoIndices", 0), "[0]");
    EXPECT_EQ(valueAt(text, "protoIndices", 20), "[1]");
    EXPECT_THAT(text, testing::HasSubstr("rest_ff0000>]"));
    exported(scene, "a.glb", {0, 20, 20});
    EXPECT_THAT(report.leftOut, testing::Contains("changes of color, which a .usda holds (a)"));
}

TEST_F(Usd, ParticlesArePoints) {
    const LoadedScene scene = load(soloText(R"("emitter": {"rate": 1, "lifetime": 2, "speed": 2, "spread": 0, "size": 4,
        "sizeOverLife": [[0, 1], [1, 0]]})",
                                            R"({"tickRate": 1})"));
    const std::string text = exported(scene, "a.usda", {0, 1});
    EXPECT_EQ(valueAt(text, "points", 0), "[]");
    EXPECT_EQ(valueAt(text, "points", 1), "[(0, 1, 0)]");
    EXPECT_EQ(valueAt(text, "velocities", 1), "[(0, 2, 0)]");
    EXPECT_EQ(valueAt(text, "widths", 1), "[3]");
}

TEST_F(Usd, ThePiecesOfASplitBakeEqualTheWhole) {
    const std::string whole = exported(everyLook(), "whole.usda", {0, 200, 1, 24});
    const std::string early = exported(everyLook(), "early.usda", {0, 41, 1, 24});
    const std::string late = exported(everyLook(), "late.usda", {42, 200, 1, 24});
    const std::vector<std::pair<std::string, std::string>> attributes{
        {"_1_birds", "ids"},    {"_1_birds", "invisibleIds"}, {"_1_birds", "positions"}, {"_1_birds", "orientations"},
        {"_1_birds", "scales"}, {"people", "protoIndices"},   {"banner", "points"},      {"fish_particles", "points"}};
    for (const auto& [prim, attribute] : attributes)
        for (const int code : {0, 16, 17, 80})
            EXPECT_EQ(valueAt(fromPrim(code <= 16 ? early : late, prim), attribute, code),
                      valueAt(fromPrim(whole, prim), attribute, code))
                << prim << '.' << attribute << " at " << code;
}

TEST_F(Usd, NamesStayTextAndTexturesLieBesideIt) {
    const std::string text = exported(everyLook(), "a.usda", {0, 0});
    EXPECT_EQ(valueAt(fromPrim(text, "_1_birds"), "displayName", 0), R"("=\"Vögel\", 鳥\012\\")");
    EXPECT_EQ(valueAt(fromPrim(text, "materials_obstacle"), "covey:entity", 0), "\"materials\"");
    const QString texture = QString::fromStdString(valueAt(text, "inputs:file", 0)).remove('@');
    EXPECT_TRUE(QFileInfo(folder.path(texture)).isFile()) << texture.toStdString();
}

}  // namespace covey::test
