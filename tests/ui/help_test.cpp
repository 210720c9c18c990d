#include <gmock/gmock.h>
#include <QApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QTest>
#include <QTextBrowser>
#include "tests/ui/editor_fixture.h"

namespace covey::test {

TEST_F(EditorWindow, F1OpensTheManualWhosePagesCanBeReadAndSearched) {
    user.hold(Qt::Key_F1);
    waitUntil([] { return QApplication::activeWindow() != nullptr; }, "the manual");
    const QWidget& manual = *QApplication::activeWindow();
    const auto& page = *manual.findChild<QTextBrowser*>();
    EXPECT_TRUE(page.toPlainText().startsWith("The editor"));

    auto& contents = *manual.findChild<QListWidget*>();
    ASSERT_GT(contents.count(), 10);
    for (int row = contents.count() - 1; row >= 0; --row) {
        contents.setCurrentRow(row);
        EXPECT_GT(page.toPlainText().size(), 1000) << contents.item(row)->text().toStdString();
    }
    EXPECT_EQ(page.source().fileName(), "tutorial.md");
    QTest::keyClicks(manual.findChild<QLineEdit*>(), "shark");
    EXPECT_EQ(page.textCursor().selectedText().toLower(), "shark");
}

}  // namespace covey::test
