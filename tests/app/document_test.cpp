#include "app/editor/document/document.h"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <QImage>
#include <csignal>

#include "app/editor/document/file_actions.h"
#include "app/files/images/images.h"
#include "app/shell/prompt.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "tests/support/programs.h"
#include "tests/support/scenes.h"

namespace covey::test {

using testing::HasSubstr;

class DocumentTest : public testing::Test {
protected:
    void SetUp() override { ASSERT_EQ(describe(document.open(folder.write("a.covey.json", original))), ""); }

    Result<Scene> withMass(double mass) const { return withField(document.scene(), "a.agent.mass", mass); }
    double mass() const { return fieldValue(document.scene(), "a.agent.mass")->number(); }
    void answer(const QString& label) {
        ASSERT_TRUE(prompt.answers().contains(label));
        prompt.answer(int(prompt.answers().indexOf(label)));
    }

    const std::string original = writeScene(load(soloText(R"("agent": {"mass": 2})")).scene);
    Folder folder;
    Document document;
    Prompt prompt;
    FileActions files{document, prompt, folder.path("no-player")};
};

TEST_F(DocumentTest, AGestureIsOneNamedStep) {
    for (const double dragged : {3, 4, 5}) document.preview("Change Mass", withMass(dragged));
    document.finishGesture();
    EXPECT_EQ(document.undoName(), "Change Mass");
    document.undo();
    EXPECT_EQ(mass(), 2);
    EXPECT_FALSE(document.isModified());
    document.redo();
    EXPECT_EQ(mass(), 5);
    EXPECT_TRUE(document.isModified());
}

TEST_F(DocumentTest, ACanceledIdleOrRefusedEditLeavesNoStep) {
    document.preview("Canceled", withMass(3));
    EXPECT_TRUE(document.cancelGesture());
    document.preview("There and back", withMass(3));
    document.preview("There and back", withMass(2));
    document.finishGesture();
    EXPECT_EQ(document.apply("Refused", withMass(-1)).value_or(Problem{}).where, "a.agent.mass");
    EXPECT_EQ(document.undoName(), "");
    EXPECT_EQ(writeScene(document.scene()), original);
}

TEST_F(DocumentTest, ABadFileGetsAClearErrorAndLeavesTheOpenOneAsItWas) {
    document.apply("Change Mass", withMass(3));
    const std::vector<std::pair<std::string, std::string>> cases{
        {original.substr(0, original.size() / 2), "cut off"},
        {soloText(R"("agent": {"mass": "heavy"})"), "a.agent.mass: expected a number"},
        {soloText(R"("agent": {"mass": -1})"), "a.agent.mass: expected a number from 0.001"},
        {sceneText(R"({"id": "a"}, {"id": "a"})"), "duplicate id"},
        {soloText(R"("behavior": {"goals": [{"id": "g", "type": "seek", "target": "fox"}]})"),
         "no entity with the id \"fox\""},
        {sceneText(R"({"id": "a", "parent": "b"}, {"id": "b", "parent": "a"})"), "cycle"},
    };
    for (const auto& [text, expected] : cases) {
        files.open(folder.write("bad.covey.json", text));
        EXPECT_THAT(prompt.text().toStdString(), HasSubstr(expected));
        answer("OK");
        EXPECT_EQ(mass(), 3);
        EXPECT_EQ(document.name(), "a");
        EXPECT_EQ(document.undoName(), "Change Mass");
        EXPECT_TRUE(document.isModified());
    }
}

TEST_F(DocumentTest, UnsavedWorkIsDroppedOnlyWhenTheUserSaysSo) {
    EXPECT_TRUE(files.mayClose());
    document.apply("Change Mass", withMass(3));
    files.newScene();
    answer("Cancel");
    EXPECT_EQ(mass(), 3);

    files.newScene();
    answer("Save");
    EXPECT_TRUE(document.isEmpty());
    files.open(folder.path("a.covey.json"));
    EXPECT_EQ(mass(), 3);

    document.apply("Change Mass", withMass(4));
    EXPECT_FALSE(files.mayClose());
    answer("Don't Save");
    EXPECT_TRUE(files.mayClose());
    EXPECT_THAT(folder.read("a.covey.json"), HasSubstr("\"mass\": 3"));
}

TEST_F(DocumentTest, ReopeningTheSameFileAfterSavingItShowsWhatWasSaved) {
    document.apply("Change Mass", withMass(3));
    files.open(folder.path("a.covey.json"));
    answer("Save");
    EXPECT_EQ(mass(), 3);
}

TEST_F(DocumentTest, AFailedSaveLeavesTheOldFileAndTheDocumentUnsaved) {
    document.apply("Change Mass", withMass(3));
    // As on a full disk: the write fails part way.
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit tiny{20, limit.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    files.newScene();
    prompt.answer(0);
    setrlimit(RLIMIT_FSIZE, &limit);
    EXPECT_NE(std::signal(SIGXFSZ, handler), SIG_ERR);

    EXPECT_THAT(prompt.text().toStdString(), HasSubstr("cannot write"));
    EXPECT_EQ(mass(), 3);
    EXPECT_TRUE(document.isModified());
    EXPECT_EQ(folder.read("a.covey.json"), original);
    EXPECT_EQ(folder.names(), QStringList{"a.covey.json"});
}

TEST_F(DocumentTest, SavingAsksBeforeItDropsComments) {
    files.open(folder.write("a.covey.json", "// Mine\n" + original));
    files.save();
    EXPECT_THAT(folder.read("a.covey.json"), HasSubstr("Mine"));
    answer("Drop Comments");
    EXPECT_EQ(folder.read("a.covey.json"), original);
}

TEST_F(DocumentTest, AnEmbeddedImageIsNotTakenForAPath) {
    QImage white(8, 8, QImage::Format_RGB32);
    white.fill(Qt::white);
    const std::string url = dataUrlOf(white).toStdString();
    files.open(folder.write(
        "a.covey.json", soloText(R"("cloth": {"image": ")" + url + R"("}, "emitter": {"sprite": ")" + url + "\"}")));
    EXPECT_EQ(describe(document.warnings()), "");
    ASSERT_FALSE(document.save(folder.path("b.covey.json")));
    EXPECT_THAT(folder.read("b.covey.json"), HasSubstr(R"("image": ")" + url + '"'));
    EXPECT_THAT(folder.read("b.covey.json"), HasSubstr(R"("sprite": ")" + url + '"'));
}

TEST_F(DocumentTest, AMissingPlayerIsNamed) {
    files.runInPlayer();
    EXPECT_THAT(prompt.text().toStdString(), HasSubstr("no-player"));
}

}  // namespace covey::test
