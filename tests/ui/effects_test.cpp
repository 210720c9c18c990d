#include <gmock/gmock.h>
#include <QDir>
#include <QQuickWindow>

#include "core/edit/handles/emitter_handles.h"
#include "core/schema/records/record_access.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {
namespace {

/// Red above and blue below.
QString twoColorImage(const Folder& folder, const QString& name) {
    QImage image(8, 8, QImage::Format_ARGB32);
    for (int y = 0; y < 8; ++y)
        for (int x = 0; x < 8; ++x) image.setPixelColor(x, y, y < 4 ? Qt::red : Qt::blue);
    image.save(folder.path(name));
    return folder.path(name);
}

/// Still particles 4 m wide, before a gray background.
std::string stillLife(const std::vector<std::pair<float, std::string>>& emitters) {
    std::string entities = R"({"id": "eye", "components": {"transform": {"position": [0, 0, 12]}, "camera": {}}})";
    int number = 0;
    for (const auto& [z, fields] : emitters)
        entities += filled(
            R"(, {"id": "e%1", "components": {"transform": {"position": [0, 0, %2]}, "emitter": {"rate": 0, "bursts": [{"count": 1}],
            "prewarm": 1, "lifetime": 99, "speed": 0, "size": 4, "sizeOverLife": [[0, 1]], %3}}})",
            number++, z, fields);
    return sceneText(
        entities, R"({"skyColor": "#808080", "horizonColor": "#808080", "groundColor": "#808080", "ground": false})");
}

Vec3 colorAt(Driver& user, Vec3 point) {
    user.settle();
    const QColor color = user.window().grabWindow().pixelColor(user.pixelOf(point) * user.window().devicePixelRatio());
    return {color.redF(), color.greenF(), color.blueF()};
}

}  // namespace

TEST_F(EditorWindow, EachBlendCombinesAsItsNameSays) {
    QImage white(4, 4, QImage::Format_ARGB32);
    white.fill(Qt::white);
    white.save(folder.path("white.png"));
    const std::vector<std::pair<const char*, Vec3>> blends{
        {"additive", {0.9, 0.5, 0.6}},   {"alpha", {0.65, 0.25, 0.35}},         {"screen", {0.7, 0.5, 0.55}},
        {"multiply", {0.45, 0.25, 0.3}}, {"multiplyTwice", {0.65, 0.25, 0.35}}, {"subtract", {0.3, 0.5, 0.45}},
        {"replace", {0.4, 0, 0.1}}};
    for (const auto& [blend, expected] : blends) {
        editor.files()->open(folder.write(
            "a.json",
            stillLife(
                {{0, filled(R"("sprite": "white.png", "blend": "%1", "colorOverLife": [[0, "#cc003380"]])", blend)}})));
        EXPECT_TRUE(isNear(colorAt(user, {0.7F, 0.7F, 0}), expected, 0.03F)) << blend;
    }
}

TEST_F(EditorWindow, AlphaParticlesDrawBackToFrontAndSheetsPlayFromTheTop) {
    twoColorImage(folder, "sheet.png");
    const std::string look = R"("sprite": "sheet.png", "blend": "alpha", "colorOverLife": [[0, "#ffffff"]], )";
    const std::string red = look + R"("sheetRows": 2)";
    const std::string blue = look + R"("sheetRows": 2, "frameRate": 1.5)";
    editor.files()->open(folder.write("a.json", stillLife({{1, red}, {-1, blue}})));
    EXPECT_TRUE(isNear(colorAt(user, {0.7F, 0.3F, 0}), {1, 0, 0}, 0.03F));
    editor.files()->open(folder.write("a.json", stillLife({{-1, red}, {1, blue}})));
    EXPECT_TRUE(isNear(colorAt(user, {0.7F, 0.3F, 0}), {0, 0, 1}, 0.03F));
    editor.files()->open(folder.write("a.json", stillLife({{0, look + R"("rotation": 90)"}})));
    EXPECT_TRUE(isNear(colorAt(user, {-1, 0.3F, 0}), {1, 0, 0}, 0.03F));
}

TEST_F(EditorWindow, APresetIsDraggedOntoTheSceneAndPreviewsWhileStopped) {
    user.drag(user.reach("preset Fire"), user.pixelOf({2, 6, 1}));
    EXPECT_TRUE(isNear(vectorAt(selected() + ".transform.position"), {2, 6, 1}, 0.5F));
    const auto latestBirth = [&] {
        const std::vector<SeenParticle>& particles = shown().particles.back().particles;
        return particles.empty() ? 0 : particles.back().birthNumber;
    };
    const std::uint64_t born = latestBirth();
    waitUntil([&] { return latestBirth() > born + 20; }, "the preview");
    EXPECT_EQ(shown().tick, 0);
    EXPECT_GT(flameShare(user.viewPicture()), 1e-4);
}

TEST_F(EditorWindow, APresetDroppedOnAnAgentRidesOnItsFlock) {
    user.click("sample First flock");
    user.drag(user.reach("preset Bubbles"), user.pixelOf(membersOf(shown(), "birds")[0].position));
    EXPECT_EQ(valueAt(selected() + ".parent"), Value("birds"));
    EXPECT_EQ(editor.document()->undoName(), "Add Bubbles");
}

TEST_F(EditorWindow, HandlesAndSlidersTuneAnEmitter) {
    editor.files()->open(folder.write("a.json", stillLife({{0, R"("shape": "sphere", "radius": [0, 2])"}})));
    user.click("outliner e0");
    const auto handle = [&](std::string_view key) {
        const std::vector<FieldHandle> handles = emitterHandles({shown().entity(0)->emitter.value_or(Emitter{}), {}},
                                                                {}, editor.playback()->camera()->view());
        return user.pixelOf(std::ranges::find(handles, key, &FieldHandle::key)->position);
    };
    user.drag(handle("radius"), user.pixelOf({3, 0.4F, 0}));
    EXPECT_NEAR(valueAt("e0.emitter.radius.1").number(), 3, 0.05);
    user.drag(handle("spread"), user.pixelOf({2, 2, 0}));
    EXPECT_NEAR(valueAt("e0.emitter.spread").number(), 90, 2);
    user.drag(handle("direction"), user.pixelOf({-3, 0, 0}));
    EXPECT_TRUE(isNear(vectorAt("e0.emitter.direction"), {-1, 0, 0}, 0.02F));

    user.drag(user.reach("slider e0.emitter.spin", 0.52), user.reach("slider e0.emitter.spin", 0.73));
    const auto spin = decoded<Range>(valueAt("e0.emitter.spin"));
    EXPECT_EQ(spin.least, 0);
    EXPECT_NEAR(spin.most, 170, 20);
    user.drag(user.reach("slider e0.emitter.spin", 0.6), user.reach("slider e0.emitter.spin", 0.3));
    EXPECT_LT(valueAt("e0.emitter.spin.1").number(), 0);
    EXPECT_NEAR(valueAt("e0.emitter.spin.1").number() - valueAt("e0.emitter.spin.0").number(), spin.most, 1);
    user.click("sprite smoke");
    EXPECT_EQ(valueAt("e0.emitter.sprite"), Value("smoke"));
}

TEST_F(EditorWindow, AnImageStaysLinkedThroughSaveAsAndIsNamedWhenItIsMissing) {
    editor.files()->open(folder.write("a.json", stillLife({{0, R"("blend": "alpha")"}})));
    user.click("outliner e0");
    user.click("sprite file");
    user.chooseFile(twoColorImage(folder, "art é.png"));
    QDir().mkdir(folder.path("deeper"));
    ASSERT_FALSE(editor.document()->save(folder.path("deeper/b.json")));
    EXPECT_THAT(folder.read("deeper/b.json"), testing::HasSubstr(R"("sprite": "../art é.png")"));
    editor.files()->open(folder.path("deeper/b.json"));
    EXPECT_THAT(editor.document()->warnings(), testing::IsEmpty());
    QFile::remove(folder.path("art é.png"));
    editor.files()->open(folder.path("deeper/b.json"));
    EXPECT_THAT(describe(editor.document()->warnings()),
                testing::ContainsRegex("e0.emitter.sprite: .*art é.png.*no such file"));
}

TEST_F(EditorWindow, ImportsByTheMenuAndByADropAsTheCommandDoes) {
    twoColorImage(folder, "puff.png");
    const QString file = folder.write("puff.pex",
                                      "<particleEmitterConfig><maxParticles value='40'/><particleLifespan "
                                      "value='2'/><texture name='puff.png'/></particleEmitterConfig>");
    user.press(QKeySequence("Ctrl+I"));
    user.chooseFile(file);
    EXPECT_EQ(valueAt(selected() + ".emitter.rate"), Value(20));
    EXPECT_FALSE(editor.prompt()->isOpen());
    ASSERT_EQ(runProgram("covey", {"import", file, "-o", folder.path("puff.covey.json")}).status, 0);
    EXPECT_THAT(folder.read("puff.covey.json"), testing::HasSubstr(R"("sprite": "puff.png")"));

    folder.write("puff.png", "spoiled");
    user.drop(file, user.pixelOf({9, 6, 0}));
    EXPECT_TRUE(isNear(vectorAt(selected() + ".transform.position"), {9, 6, 0}, 0.5F));
    EXPECT_THAT(editor.prompt()->text().toStdString(), testing::HasSubstr("corrupt"));
}

TEST_F(EditorWindow, SaysWhenAnEmitterIsAtItsBudget) {
    editor.files()->open(
        folder.write("a.json", soloText(R"("emitter": {"rate": 0, "size": 0, "bursts": [{"count": 2000000}, {}]})")));
    user.settle();
    EXPECT_FALSE(user.find("run warning"));
    user.click("step");
    EXPECT_TRUE(user.find("run warning"));
}

}  // namespace covey::test
