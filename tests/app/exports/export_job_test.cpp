#include <QProcess>
#include <QScopeGuard>
#include <locale>
#include "tests/app/exports/exporting.h"

namespace covey::test {

class EveryFormat : public Exporting, public testing::WithParamInterface<const char*> {
public:
    QString name = QString("out.") + GetParam();
};

INSTANTIATE_TEST_SUITE_P(Export, EveryFormat, testing::Values("glb", "usda", "csv", "wav"));

TEST_P(EveryFormat, ProgressRisesFromZeroToOneAndTheReportSaysWhatIsLeftOut) {
    std::vector<double> shares;
    const auto result = exportScene(jobOf(everyLook(), {30, 60, 30}), folder.path(name), [&](double share) {
        shares.push_back(share);
        return true;
    });
    ASSERT_TRUE(result);
    EXPECT_FALSE(result->isCancelled);
    EXPECT_FALSE(result->leftOut.empty());
    EXPECT_GT(shares.size(), 60) << "ticks that are not kept count too";
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.front(), 0);
    EXPECT_EQ(shares.back(), 1);
}

TEST_P(EveryFormat, CancellingAtAnyPointKeepsTheOlderFileAndLeavesNoOther) {
    folder.write(name, "older");
    for (const double stop : {0.0, 0.3, 0.9, 1.0}) {
        const auto result =
            exportScene(jobOf(everyLook(), {0, 120}), folder.path(name), [&](double share) { return share < stop; });
        EXPECT_TRUE(result && result->isCancelled);
        EXPECT_EQ(folder.read(name), "older");
        EXPECT_EQ(folder.names(), QStringList{name});
    }
}

TEST_P(EveryFormat, AMissingFolderIsFoundBeforeTheRun) {
    const auto result = exportScene(jobOf(everyLook(), {0, 1'000'000}), folder.path("absent/" + name), {});
    EXPECT_THAT(describe(result.problems()), testing::HasSubstr("cannot write the file"));
}

TEST_F(Exporting, AGermanLocaleChangesNoByte) {
    const auto all = [&] {
        std::string bytes;
        for (const char* name : {"a.glb", "a.usda", "a.csv"}) bytes += exported(everyLook(), name, {0, 30, 1, 23.976});
        return bytes;
    };
    const std::string plain = all();
    ASSERT_EQ(QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", folder.path("de_DE")}), 0);
    qputenv("LOCPATH", folder.path(".").toUtf8());
    const auto restore = qScopeGuard([before = std::locale::global(std::locale("de_DE"))] {
        std::locale::global(before);
        qunsetenv("LOCPATH");
    });
    ASSERT_EQ(std::to_string(0.5), "0,500000");
    EXPECT_TRUE(all() == plain);
}

TEST_F(Exporting, TheCsvGivesEachMembersClipAndPhase) {
    const std::string rows = exported(everyLook(), "a.csv", {10, 10});
    EXPECT_THAT(rows, testing::ContainsRegex(",1-birds,0,[^\n]*,beat,0\\.[0-9]+,"));
    EXPECT_THAT(rows, testing::ContainsRegex(",'-pigeons,2,[^\n]*,fly,0\\.[0-9]+,"));
}

TEST_F(Exporting, AClipsNameStaysTextInTheCsv) {
    std::string model = readFile(projectPath("resources/models/person.glb"));
    model.replace(model.find("\"walk\""), 6, R"("=\",")");
    const QString path = folder.write("odd.glb", model);
    const LoadedScene scene =
        load(soloText(filled(R"("agent": {}, "appearance": {"model": "%1", "clip": "=\","})", path.toStdString())));
    EXPECT_THAT(exported(scene, "a.csv", {0, 0}), testing::HasSubstr(R"(,,"'="",",0.)"));
}

TEST_F(Exporting, ARangeWithNoFrameIsRefused) {
    for (const char* name : {"a.glb", "a.usda"})
        EXPECT_THAT(describe(exportScene(jobOf(everyLook(), {1, 5, 10}), folder.path(name), {}).problems()),
                    testing::HasSubstr("no frame falls in the range"));
    EXPECT_TRUE(folder.names().empty());
}

TEST_F(Exporting, ATextureThatCannotBeWrittenFailsTheBake) {
    folder.write("textures", "a file is in the way");
    EXPECT_FALSE(exportScene(jobOf(everyLook(), {0, 0}), folder.path("a.usda"), {}));
    EXPECT_EQ(folder.names(), QStringList{"textures"});
}

TEST_F(Exporting, ATextureWhoseNameIsTakenGetsAnother) {
    const std::string first = exported(everyLook(), "a.usda", {0, 0});
    const QString name = "textures/" + QDir(folder.path("textures")).entryList(QDir::Files).at(0);
    const std::string image = folder.read(name);
    EXPECT_EQ(exported(everyLook(), "b.usda", {0, 0}), first);

    folder.write(name, "retouched");
    const QString other = name.section('.', 0, 0) + "-2." + name.section('.', 1);
    EXPECT_THAT(exported(everyLook(), "c.usda", {0, 0}), testing::HasSubstr(other.toStdString()));
    EXPECT_EQ(folder.read(other), image);
    EXPECT_EQ(folder.read(name), "retouched");
}

}  // namespace covey::test
