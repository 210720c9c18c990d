#include <gmock/gmock.h>

#include <QDir>
#include <QRegularExpression>

#include "tests/support/programs.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

constexpr const char* forContributors = "docs/architecture.md";

QString projectText(const QString& path) { return QString::fromStdString(readFile(projectPath(path.toStdString()))); }

QStringList capturesIn(const QString& text, const QString& pattern) {
    QStringList found;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
        found << match.captured(1);
    found.sort();
    found.removeDuplicates();
    return found;
}

QStringList manualPages() {
    QStringList pages;
    for (const QString& name : QDir(QString::fromStdString(projectPath("docs"))).entryList({"*.md"}))
        pages << "docs/" + name;
    pages.removeAll(forContributors);
    pages.sort();
    return pages;
}

QStringList anchorsOf(const QString& page) {
    QStringList anchors;
    for (const QString& heading : capturesIn(projectText(page), R"(\n#+ (.+))"))
        anchors << heading.toLower().remove(QRegularExpression(R"([^\w\- ])")).replace(' ', '-');
    return anchors;
}

bool leadsSomewhere(const QString& page, const QString& link) {
    const QString file = link.section('#', 0, 0);
    const QString heading = link.section('#', 1);
    const QString target = file.isEmpty() ? page : QFileInfo(page).path() + '/' + file;
    return QFileInfo::exists(QString::fromStdString(projectPath(target.toStdString()))) &&
           (heading.isEmpty() || anchorsOf(target).contains(heading));
}

std::string optionsIn(const QString& text) { return capturesIn(text, "(--[a-z][a-z-]+)").join(' ').toStdString(); }

}  // namespace

TEST(ManualText, TheReadmeListsEveryPage) {
    EXPECT_EQ(capturesIn(projectText("README.md"), R"(\n\| \[.+?\]\((docs/.+?)\))").join(' ').toStdString(),
              manualPages().join(' ').toStdString());
}

TEST(ManualText, TheEditorHasEveryPageButTheArchitectureAndNoLinkToThat) {
    for (const QString& page : manualPages()) {
        EXPECT_TRUE(QFileInfo::exists(":/covey/manual/" + page)) << page.toStdString();
        EXPECT_FALSE(projectText(page).contains("architecture.md")) << page.toStdString();
    }
    EXPECT_FALSE(QFileInfo::exists(QString(":/covey/manual/") + forContributors));
}

TEST(ManualText, TheArchitectureQuotesTheFaceGoalAsItIs) {
    const QString page = projectText(forContributors);
    const QStringList files = QDir(QString::fromStdString(projectPath("core/sim/goals/face"))).entryList(QDir::Files);
    EXPECT_EQ(files, (QStringList{"face.cpp", "face_fields.h", "face_test.cpp"}));
    const QString source =
        projectText("core/sim/goals/face/face_fields.h") + projectText("core/sim/goals/face/face.cpp");
    const QStringList blocks = capturesIn(page, R"(```cpp\n((?:.*\n)+?)```)");
    EXPECT_EQ(blocks.size(), 3);
    for (const QString& block : blocks) EXPECT_TRUE(source.contains(block)) << block.toStdString();
}

TEST(ManualText, EveryLinkLeadsToAFileAndAHeading) {
    int links = 0;
    for (const QString& page : manualPages() + QStringList{"README.md", forContributors}) {
        for (const QString& link : capturesIn(projectText(page), R"(\]\(([^):]+)\))")) {
            EXPECT_TRUE(leadsSomewhere(page, link)) << page.toStdString() << ": " << link.toStdString();
            ++links;
        }
    }
    EXPECT_GT(links, 50);
}

TEST(ManualText, ManPagesHaveTheOptionsThatHelpHas) {
    for (const QString program : {"covey", "covey-editor", "covey-player"}) {
        std::string help = runProgram(program, {"--help"}).out;
        if (program == "covey")
            for (const QString job :
                 {"validate", "format", "schema", "simulate", "export", "check", "diff", "import", "pack"})
                help += runProgram(program, {job, "--help"}).out;
        EXPECT_EQ(optionsIn(projectText("packaging/linux/man/" + program + ".1").remove('\\')),
                  optionsIn(QString::fromStdString(help)));
    }
}

}  // namespace covey::test
