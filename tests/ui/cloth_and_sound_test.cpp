#include <QOffscreenSurface>
#include <QTest>

#include "app/gpu/gpu_cloth.h"
#include "core/schema/records/record_access.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"
#include "tests/ui/editor_fixture.h"

namespace covey::test {
namespace {

ClothState onGpu(const LoadedScene& scene, std::int64_t ticks) {
    const std::shared_ptr<QOffscreenSurface> surface = GpuCloth::newSurface();
    const Result<std::shared_ptr<GpuCloth>> gpu = GpuCloth::open(*surface);
    if (!gpu) throw std::runtime_error(gpu.problems().front().message);
    Stepper stepper;
    stepper.solveClothWith(gpu->get());
    World world = run(scene, 0);
    while (world.tick() < ticks) stepper.tick(world);
    // Or the exact solver has stood in for it.
    EXPECT_NE(world.hash(), run(scene, ticks).hash());
    return clothStateOf(world);
}

}  // namespace

TEST(GpuCloth, MatchesTheReferenceFlag) {
    const LoadedScene flag = loadFile("tests/scenes/reference-flag.covey.json");
    EXPECT_TRUE(isNear(onGpu(flag, 100).position[10 * 32 + 16], {16.13322, 0.64101, 10.02182}, 0.001F));
    EXPECT_TRUE(isNear(onGpu(edited(flag, "flag.cloth.pin", R"("none")"), 100).position[10 * 32 + 16],
                       {16.01318, 0.64101, 10.00883}, 0.001F));
}

TEST(GpuCloth, AgreesWithTheCpuOnSubstepsGustsContactsAndNormals) {
    const LoadedScene scene =
        sceneOf({{"a", R"("transform": {"rotation": [-80, 0, 0]}, "cloth": {})"},
                 {"w", R"("wind": {"speed": 2})"},
                 {"o", R"("transform": {"position": [2, -0.9, 1]}, "obstacle": {"shape": "sphere"})"}});
    const ClothState gpu = onGpu(scene, 24);
    const ClothState cpu = clothStateOf(run(scene, 24));
    for (std::size_t vertex = 0; vertex < cpu.position.size(); ++vertex) {
        ASSERT_TRUE(isNear(gpu.position[vertex], cpu.position[vertex], 0.005F)) << vertex;
        ASSERT_TRUE(isNear(gpu.normal[vertex], cpu.normal[vertex], 0.05F)) << vertex;
    }
}

TEST(GpuCloth, AgreesWithTheCpuOnThinObstaclesTheGroundFlowsAndManySubsteps) {
    const EntityText sheet{"a", R"("transform": {"position": [-1, 0.4, -1], "rotation": [-90, 0, 0]},
                                   "cloth": {"width": 2, "height": 2, "columns": 10, "rows": 10, "pin": "none"})"};
    const std::string rising =
        R"(, "animation": {"tracks": [{"field": "transform.position", "keys": [[0, [0, 0, 0], "linear"], [1, [0, 3, 0]]]}]})";
    const std::vector<std::vector<EntityText>> scenes{
        {sheet, {"o", R"("transform": {"position": [0, 0.25, 0]}, "obstacle": {"size": [0.01, 0.01, 4]})"}},
        {sheet, {"o", R"("obstacle": {"size": [0.01, 0.01, 4]})" + rising}},
        {sheet, {"o", R"("obstacle": {"size": [4, 0.01, 4]})" + rising}},
        {sheet,
         {"w", R"("transform": {"rotation": [180, 0, 0]}, "wind": {"flow": "vortex", "speed": 3, "updraft": 3})"}},
        {{"a",
          R"("transform": {"position": [0, 100, 0]}, "cloth": {"width": 0.1, "height": 0.05, "columns": 40, "rows": 3,
                  "pin": "none"})"}}};
    for (std::size_t at = 0; at < scenes.size(); ++at) {
        const ClothState gpu = onGpu(sceneOf(scenes[at]), 24);
        const ClothState cpu = clothStateOf(run(sceneOf(scenes[at]), 24));
        for (std::size_t vertex = 0; vertex < cpu.position.size(); ++vertex)
            ASSERT_TRUE(isNear(gpu.position[vertex], cpu.position[vertex], 0.005F)) << at << ' ' << vertex;
    }
}

TEST(GpuCloth, ThePlayerSaysWhichBackEndItHas) {
    const Folder folder;
    const QStringList call{samplePath("flag"),     "--cloth", "gpu", "--size", "64x64", "--screenshot",
                           folder.path("shot.png")};
    EXPECT_TRUE(runProgram("covey-player", call).err.ends_with("not exact.\n"));
    qputenv("MESA_GL_VERSION_OVERRIDE", "3.3COMPAT");
    const Outcome without = runProgram("covey-player", call);
    qunsetenv("MESA_GL_VERSION_OVERRIDE");
    EXPECT_EQ(without.err, "Cloth runs on the CPU: this graphics driver has no compute shaders.\n");
    EXPECT_NE(without.out.find(run(loadFile("resources/scenes/flag.covey.json"), 0).hash()), std::string::npos);
}

TEST_F(EditorWindow, ClothsAndModelsAreDrawnAgainAfterAnotherScene) {
    const auto pictureOf = [this](const char* sample) {
        editor.files()->open(samplePath(sample));
        return user.viewPicture();
    };
    const QImage flag = pictureOf("flag");
    const QImage guards = pictureOf("guards");
    pictureOf("first-flock");
    EXPECT_EQ(pictureOf("flag"), flag);
    EXPECT_EQ(pictureOf("guards"), guards);
}

TEST_F(EditorWindow, AClothIsStillDrawnAfterAnotherComesAndGoes) {
    editor.files()->open(folder.write("cloth.json", soloText(R"("cloth": {"color": "#ff8000"})")));
    const QImage alone = user.viewPicture();
    Scene both = scene();
    both.entities.emplace_back(
        json(R"({"id": "b", "components": {"transform": {"position": [0, 900, 0]}, "cloth": {}}})"));
    editor.document()->apply("Add", both);
    EXPECT_EQ(user.viewPicture(), alone);
    editor.undo();
    EXPECT_EQ(user.viewPicture(), alone);
}

TEST_F(EditorWindow, AClothIsDrawnSelectedAndPinnedByClicks) {
    editor.files()->open(folder.write(
        "cloth.json", soloText(R"("cloth": {"columns": 4, "rows": 3, "pin": "topCorners", "color": "#ff8000"})")));
    user.settle();
    EXPECT_GT(flameShare(user.viewPicture()), 0.0);
    user.click(user.pixelOf({1.5, -1, 0}));
    ASSERT_EQ(selected(), "a");
    editor.viewport()->setTool(Viewport::Pin);
    user.click(user.pixelOf({2, -1, 0}));
    EXPECT_EQ(valueAt("a.cloth.pinPoints"), json("[[2, -1, 0]]"));
    user.click(user.pixelOf({3, 0, 0}));
    EXPECT_EQ(shown().entity(shown().cloths.at(0).entity)->cloth.value_or(Cloth{}).pinnedVertices(),
              (std::vector<std::size_t>{0, 6}));
}

TEST_F(EditorWindow, ASlingshotIsPulledWithTheMouseAndSoundsOnlyWhileItPlays) {
    user.click("sample Slingshot");
    const AudioController& audio = *editor.playback()->audio();
    editor.playback()->seek(1);
    user.settle();
    EXPECT_TRUE(audio.voices().notes.empty());

    user.click("stop");
    user.click("play");
    user.pressAndMove(user.pixelOf({-9, 3, 0}), user.pixelOf({-10.1F, 3, 0}));
    waitUntil([&] { return !audio.voices().notes.empty() && std::abs(audio.voices().notes[0].bend - 0.5F) < 0.05F; },
              "the bend");
    user.release(user.pixelOf({-10.1F, 3, 0}));
    waitUntil([&] { return membersOf(shown(), "ball")[0].position.x > -8; }, "the shot");
    user.click("play");
    EXPECT_TRUE(audio.voices().notes.empty());

    user.click("outliner Knock on stone");
    user.click("hear knock-stone.sound");
    ASSERT_EQ(audio.voices().notes.size(), 1);
    EXPECT_EQ(audio.voices().notes[0].key, 55);
    user.click("edit knock-stone.sound.preset");
    user.choose("Timpani");
    EXPECT_EQ(valueAt("knock-stone.sound.preset"), Value("Timpani"));

    user.click("volume");
    user.click("volume music");
    EXPECT_NEAR(audio.volumes().music, 0.5, 0.05);
    user.click("mute");
    EXPECT_EQ(audio.volumes().master, 0);
}

}  // namespace covey::test
