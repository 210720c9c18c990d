#include "app/editor/manual/manual.h"

#include <QCoreApplication>
#include <QDesktopServices>
#include <QDir>

#include <QFile>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QShortcut>
#include "app/editor/manual/manual_page.h"

namespace covey {

/// The list of pages, a box to search the one that is open, and that page.
class ManualWindow : public QWidget {
public:
    ManualWindow() {
        setWindowTitle(Manual::tr("Covey Manual"));
        // It does not keep the program running once the editor is closed.
        setAttribute(Qt::WA_QuitOnClose, false);
        resize(1040, 720);
        auto* layout = new QGridLayout(this);
        layout->addWidget(search_, 0, 0);
        layout->addWidget(contents_, 1, 0);
        layout->addWidget(page, 0, 1, 2, 1);
        layout->setColumnStretch(1, 1);
        contents_->setFixedWidth(210);
        contents_->setFrameShape(QFrame::NoFrame);
        listPages();
        connect(contents_, &QListWidget::currentItemChanged, this,
                [this](const QListWidgetItem* item) { page->setSource(item->data(Qt::UserRole).toUrl()); });
        connect(page, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) { markPage(url); });

        search_->setFixedWidth(210);
        search_->setPlaceholderText(Manual::tr("Find in this page"));
        connect(search_, &QLineEdit::textEdited, this, [this] { findFromTop(); });
        connect(search_, &QLineEdit::returnPressed, this, [this] {
            if (!page->find(search_->text())) findFromTop();
        });
        new QShortcut(QKeySequence::Find, this, [this] { search_->setFocus(); });
        new QShortcut(QKeySequence::Cancel, this, [this] { close(); });
    }

    ManualPage* page = new ManualPage;

private:
    /// The README's table is the table of contents.
    void listPages() {
        QFile readme(":/covey/manual/README.md");
        if (!readme.open(QIODevice::ReadOnly)) return;
        const QRegularExpression row(R"(\n\| \[(.+?)\]\((.+?\.md)\))");
        for (const QRegularExpressionMatch& match : row.globalMatch(QString(readme.readAll()))) {
            auto* item = new QListWidgetItem(match.captured(1), contents_);
            item->setData(Qt::UserRole, QUrl("qrc:/covey/manual/" + match.captured(2)));
            item->setSizeHint({0, 26});
        }
    }

    void markPage(const QUrl& url) {
        const QSignalBlocker quiet(contents_);
        for (int row = 0; row < contents_->count(); ++row)
            if (contents_->item(row)->data(Qt::UserRole).toUrl().path() == url.path()) contents_->setCurrentRow(row);
    }

    void findFromTop() {
        page->moveCursor(QTextCursor::Start);
        page->find(search_->text());
    }

    QLineEdit* search_ = new QLineEdit;
    QListWidget* contents_ = new QListWidget;
};

Manual::Manual() = default;
Manual::~Manual() = default;

void Manual::showAddOn() {
    QDesktopServices::openUrl(
        QUrl::fromLocalFile(QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/covey")));
}

void Manual::open(const QString& page) {
    if (!window_) window_ = std::make_unique<ManualWindow>();
    window_->show();
    window_->page->setSource(QUrl("qrc:/covey/manual/docs/" + page));
    window_->page->setFocus();
    window_->raise();
    window_->activateWindow();
}

}  // namespace covey
