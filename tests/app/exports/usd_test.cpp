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

TEST_F(Usd, StatesItsUnitsAndHoldsTheLivingMembers) {
    const LoadedScene scene = load(soloText(R"("agent": {"velocity": [0, 0, 2]},
        "spawner": {"shape": "points", "points": [[1, 0, 0], [2, 0, 0]], "rate": 1})",
                                            R"({"tickRate": 2})"));
    const std::string text = exported(scene, "a.usda", {1, 2});
    EXPECT_THAT(text, testing::HasSubstr("upAxis = \"Y\"\n    metersPerUnit = 1\n    timeCodesPerSecond = 2\n"));
    EXPECT_EQ(valueAt(text, "ids", 1), "[0]");
    EXPECT_EQ(valueAt(text, "ids", 2), "[0, 1]");
    EXPECT_EQ(valueAt(text, "positions", 2), "[(1, 0, 2), (2, 0, 0)]");
    EXPECT_EQ(valueAt(text, "velocities", 2), "[(0, 0, 2), (0, 0, 2)]");
    EXPECT_EQ(valueAt(text, "quath[] orientations", 2), "[(1, 0, 0, 0), (1, 0, 0, 0)]");
    EXPECT_EQ(valueAt(text, "scales", 1), "[(0.25, 0.25, 0.25)]");
}

TEST_F(Usd, GrowsNoFasterThanItsLengthThoughMembersComeAndGo) {
    const LoadedScene scene = loadFile("tests/scenes/short-lives.covey.json");
    EXPECT_LT(exported(scene, "long.usda", {0, 6000}).size(), 11 * exported(scene, "short.usda", {0, 600}).size());
}

TEST_F(Usd, EachMemberKeepsItsColorAmongAnyNumber) {
    // Each has its own number, and a ramp colors it by that.
    const auto textOf = [&](int count) {
        return exported(load(soloText(filled(
                            R"("spawner": {"count": %1}, "stateMachine": {"counters": [{"id": "n", "start": [0, 1]}]},
            "appearance": {"shape": "sphere", "colorBy": "n", "colorRamp": [[0, "#ff0000"], [0.5, "#00ff00"], [1, "#0000ff"]]})",
                            count))),
                        "a.usda", {0, 0});
    };
    const std::string few = textOf(100);
    EXPECT_GT(QByteArrayView(few).count("def Xform \"rest_"), 80);
    EXPECT_THAT(few, testing::Not(testing::HasSubstr("color0")));

    const std::string many = textOf(2000);
    EXPECT_LE(QByteArrayView(many).count("def Xform \"rest_"), 256);
    EXPECT_THAT(many, testing::HasSubstr("inputs:varname = \"color0\""));
    const QStringList colors = QString::fromStdString(valueAt(many, "primvars:color0", 0)).split("), (");
    EXPECT_EQ(colors.size(), 2000);
    EXPECT_GT(std::set(colors.begin(), colors.end()).size(), 400);
}

TEST_F(Usd, AColorHasAPlainValueAndALensTheSchemasUnits) {
    const std::string text = exported(load(soloText(R"("appearance": {"shape": "box", "color": "#ff0000"},
        "camera": {"focalLength": 50, "aperture": 2, "focus": 7})",
                                                    R"({"exportWidth": 2000, "exportHeight": 1000})")),
                                      "a.usda", {0, 0});
    EXPECT_EQ(valueAt(text, "inputs:diffuseColor", 0), "(1, 0, 0)");
    for (const auto& [attribute, value] : {std::pair{"focalLength", 0.5},
                                           {"horizontalAperture", 0.36},
                                           {"verticalAperture", 0.18},
                                           {"fStop", 2},
                                           {"focusDistance", 7}})
        EXPECT_NEAR(std::stod(valueAt(text, attribute, 0)), value, 1e-5) << attribute;
}

TEST_F(Usd, ABirdGoesThroughAPrototypeForEachPose) {
    const std::string text =
        exported(load(soloText(R"("agent": {}, "appearance": {"shape": "bird"})")), "a.usda", {0, 30});
    std::set<std::string> poses;
    for (int tick = 0; tick <= 30; ++tick) poses.insert(valueAt(text, "protoIndices", tick));
    EXPECT_GE(poses.size(), 15);
    EXPECT_EQ(QByteArrayView(text).count("def Xform \"clip"), poses.size());
}

TEST_F(Usd, AMemberThatChangesColorChangesPrototype) {
    const LoadedScene scene = load(soloText(R"("agent": {}, "stateMachine": {
        "states": [{"id": "x"}, {"id": "y", "onEnter": [{"type": "setColor", "color": "#ff0000"}]}],
        "transitions": [{"from": "x", "to": "y", "when": [{"type": "timeInState", "seconds": 0.1}]}]})"));
    const std::string text = exported(scene, "a.usda", {0, 20, 20});
    EXPECT_EQ(valueAt(text, "protoIndices", 0), "[0]");
    EXPECT_EQ(valueAt(text, "protoIndices", 20), "[1]");
    EXPECT_THAT(text, testing::HasSubstr("rest_ff0000>]"));
    EXPECT_EQ(valueAt(text.substr(text.find("rel prototypes")), "primvars:displayColor", 20), "[(1, 0, 0)]");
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
        {"_1_birds", "ids"},     {"_1_birds", "positions"}, {"_1_birds", "orientations"}, {"_1_birds", "scales"},
        {"people", "positions"}, {"banner", "points"},      {"fish_particles", "points"}};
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
