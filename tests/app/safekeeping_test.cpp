#include <fcntl.h>
#include <gmock/gmock.h>
#include <QCoreApplication>
#include <csignal>
#include "app/editor/document/autosave.h"
#include "app/editor/document/document.h"
#include "app/editor/document/file_actions.h"
#include "app/shell/prompt.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "tests/support/programs.h"
#include "tests/support/scenes.h"

namespace {

bool renamesFail = false;

}  // namespace

/// Takes the place of the C library's, for Qt too.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the library's names are reserved ones.
extern "C" int rename(const char* from, const char* to) noexcept {
    if (!renamesFail) return renameat(AT_FDCWD, from, AT_FDCWD, to);
    errno = EIO;
    return -1;
}

namespace covey::test {

class Safekeeping : public testing::Test {
protected:
    void SetUp() override { ASSERT_EQ(describe(document.open(folder.write("a.covey.json", textWithMass(2)))), ""); }

    static std::string textWithMass(double mass) {
        return writeScene(*withField(load(soloText(R"("agent": {})")).scene, "a.agent.mass", mass));
    }
    void setMass(double mass) { document.apply("Change Mass", withField(document.scene(), "a.agent.mass", mass)); }
    QDir recovery() const { return {folder.path("recovery")}; }

    /// Ends the process by SIGKILL as soon as the change has been autosaved.
    void editAndDie() {
        int count = 0;
        const QCoreApplication application(count, nullptr);
        const Autosave autosave(document, prompt, recovery(), std::chrono::milliseconds(10));
        QObject::connect(&autosave, &Autosave::written, [] { EXPECT_EQ(std::raise(SIGKILL), 0); });
        QTimer::singleShot(20'000, QCoreApplication::quit);
        setMass(7);
        QCoreApplication::exec();
    }

    Folder folder;
    Document document;
    Prompt prompt;
    FileActions files{document, prompt, {}};
};

TEST_F(Safekeeping, WorkComesBackAfterAKillWithItsFileOrWithout) {
    for (const QString& path : {document.path(), QString()}) {
        document.recover(load(textWithMass(2)).scene, path);
        EXPECT_EXIT(editAndDie(), testing::KilledBySignal(SIGKILL), "");
        Document next;
        Autosave autosave(next, prompt, recovery());
        autosave.offerRecovery();
        ASSERT_EQ(prompt.answers().value(0), "Recover");
        prompt.answer(0);
        EXPECT_EQ(writeScene(next.scene()), textWithMass(7));
        EXPECT_EQ(next.path(), path);
        EXPECT_TRUE(next.isModified());

        // The copy is this editor's now, so another leaves it alone. Saving ends it.
        Autosave(document, prompt, recovery()).offerRecovery();
        EXPECT_FALSE(prompt.isOpen());
        EXPECT_EQ(recovery().entryList({"*.json"}).size(), 1);
        next.save(folder.path("b.covey.json"));
        EXPECT_TRUE(recovery().isEmpty());
    }
}

TEST_F(Safekeeping, RecoveredWorkReplacesNoNewerFileUnasked) {
    for (const bool hasChanged : {false, true}) {
        ASSERT_EQ(describe(document.open(folder.write("a.covey.json", textWithMass(2)))), "");
        EXPECT_EXIT(editAndDie(), testing::KilledBySignal(SIGKILL), "");
        if (hasChanged) folder.write("a.covey.json", textWithMass(5));
        Autosave autosave(document, prompt, recovery());
        autosave.offerRecovery();
        prompt.answer(0);
        files.save();
        EXPECT_EQ(folder.read("a.covey.json"), textWithMass(hasChanged ? 5 : 7));
        ASSERT_EQ(prompt.isOpen(), hasChanged);
        prompt.answer(int(prompt.answers().indexOf("Replace")));
        EXPECT_EQ(folder.read("a.covey.json"), textWithMass(7));
    }
}

TEST_F(Safekeeping, RecoveredWorkDropsNoCommentsUnasked) {
    const std::string typed = "// Mine\n" + textWithMass(2);
    document.open(folder.write("a.covey.json", typed));
    EXPECT_EXIT(editAndDie(), testing::KilledBySignal(SIGKILL), "");
    Autosave autosave(document, prompt, recovery());
    autosave.offerRecovery();
    prompt.answer(0);
    files.save();
    EXPECT_TRUE(prompt.answers().contains("Drop Comments"));
    EXPECT_EQ(folder.read("a.covey.json"), typed);
}

TEST_F(Safekeeping, ASceneIsNotSavedOverItsOwnAsset) {
    const QString music = folder.write("music.wav", "a track");
    document.apply("Add Music", withField(document.scene(), "a.music.file", Value(music.toStdString())));
    EXPECT_TRUE(document.save(music));
    EXPECT_EQ(folder.read("music.wav"), "a track");
}

TEST_F(Safekeeping, AFailedRenameLeavesTheOldFileAndTheWorkUnsaved) {
    setMass(3);
    renamesFail = true;
    files.save();
    renamesFail = false;
    EXPECT_THAT(prompt.text().toStdString(), testing::HasSubstr("cannot write the file"));
    EXPECT_TRUE(document.isModified());
    EXPECT_EQ(folder.read("a.covey.json"), textWithMass(2));
    EXPECT_EQ(folder.names(), QStringList{"a.covey.json"});
}

TEST_F(Safekeeping, AFileThatChangesIsReloadedButNeverOverUnsavedWorkUnasked) {
    EXPECT_FALSE(files.diskWatch().check());
    folder.write("a.covey.json", textWithMass(30));
    files.diskWatch().check();
    EXPECT_EQ(writeScene(document.scene()), textWithMass(30));
    EXPECT_FALSE(document.isModified());

    setMass(4);
    folder.write("a.covey.json", textWithMass(500));
    files.save();
    EXPECT_EQ(folder.read("a.covey.json"), textWithMass(500));
    ASSERT_EQ(prompt.answers().value(1), "Reload");
    prompt.answer(1);
    EXPECT_EQ(writeScene(document.scene()), textWithMass(500));
    document.undo();
    EXPECT_EQ(writeScene(document.scene()), textWithMass(4));

    files.save();
    folder.write("a.covey.json", "{");
    files.diskWatch().check();
    EXPECT_TRUE(prompt.isOpen() && document.isModified());
    EXPECT_EQ(writeScene(document.scene()), textWithMass(4));
}

}  // namespace covey::test
