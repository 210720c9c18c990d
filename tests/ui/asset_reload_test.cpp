#include <gmock/gmock.h>
#include <QSignalSpy>

#include "app/editor/document/disk_watch.h"
#include "app/editor/document/document.h"
#include "app/player/player.h"
#include "app/shell/prompt.h"
#include "core/scene/field_access.h"
#include "tests/support/model_folder.h"
#include "tests/support/programs.h"
#include "tests/support/trial.h"
#include "tests/ui/driver.h"

namespace covey::test {
namespace {

/// A model that another program is still writing when a scene takes it. The parameter is the unfinished file.
class HalfWritten : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override { folder.write(GetParam(), whole_.substr(0, whole_.size() / 2)); }

    void finishWriting() { folder.write(GetParam(), whole_); }
    void expectTheEditorToReload() {
        ASSERT_THAT(describe(document.warnings()), testing::HasSubstr("truncated"));
        finishWriting();
        const QSignalSpy notices(&watch, &DiskWatch::noticed);
        watch.check();
        EXPECT_EQ(describe(document.warnings()), "");
        watch.check();
        EXPECT_EQ(notices.size(), 1);
    }

    ModelFolder folder;
    std::string model = folder.writeMesh("a", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    QString scene = QString::fromStdString(
        folder.write("a.covey.json", soloText(R"("agent": {}, "appearance": {"model": "a.gltf"})")));
    Document document;
    Prompt prompt;
    DiskWatch watch{document, prompt};

private:
    std::string whole_ = readFile(std::filesystem::path(model).replace_filename(GetParam()).string());
};

INSTANTIATE_TEST_SUITE_P(Model, HalfWritten, testing::Values("a.gltf", "a.bin"),
                         [](const auto& info) { return info.param.substr(2); });

TEST_P(HalfWritten, IsReloadedInASceneThatWasJustOpened) {
    ASSERT_FALSE(firstError(document.open(scene)));
    expectTheEditorToReload();
}

TEST_P(HalfWritten, IsReloadedWhenItWasJustChosen) {
    const std::string plain = folder.write("b.covey.json", soloText(R"("agent": {}, "appearance": {})"));
    ASSERT_FALSE(firstError(document.open(QString::fromStdString(plain))));
    ASSERT_FALSE(document.apply("Choose Model", withField(document.scene(), "a.appearance.model", model)));
    expectTheEditorToReload();
}

TEST_P(HalfWritten, IsReloadedByThePlayer) {
    Player player;
    const PlaybackController& playback = *player.playback();
    ASSERT_FALSE(firstError(player.open(scene)));
    player.playback()->pause();
    waitUntil([&] { return playback.snapshot() != nullptr; }, "the scene");
    const auto hasModel = [&] { return playback.snapshot()->list->sets.at(0).model != nullptr; };
    EXPECT_FALSE(hasModel());
    finishWriting();
    waitUntil(hasModel, "the reload");
}

TEST(AssetReload, DuringAPreRollDoesNotBringBackTheSceneBefore) {
    const Folder folder;
    Player player;
    PlaybackController& playback = *player.playback();
    ASSERT_FALSE(firstError(player.open(folder.write("old.covey.json", soloText(R"("agent": {})")))));
    waitUntil([&] { return playback.snapshot() != nullptr; }, "the first scene");

    const std::string text = soloText(R"("spawner": {"count": 7})", R"({"preRoll": 5})");
    ASSERT_FALSE(firstError(player.open(folder.write("new.covey.json", text))));
    playback.pause();
    playback.reloadAssets();
    waitUntil([&] { return playback.isSettled(); }, "the second scene");
    EXPECT_EQ(membersOf(*playback.snapshot()->list).size(), 7);
}

}  // namespace
}  // namespace covey::test
