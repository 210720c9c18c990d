#include "app/editor/manual/manual_page.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

namespace covey {
namespace {

constexpr int pictureWidth = 720;

QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w\- ])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

void styleBlock(const QTextBlock& block, const QPalette& palette) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
        format.setTopMargin(20);
        format.setBottomMargin(8);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchorOf(block.text())});
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
    } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
        format.setBackground(palette.window());
    } else if (!cursor.currentTable()) {
        format.setLineHeight(4, QTextBlockFormat::LineDistanceHeight);
    }
    cursor.setBlockFormat(format);
}

void styleTable(QTextTable& table, const QPalette& palette) {
    QTextTableFormat format = table.format();
    format.setBorder(1);
    format.setBorderBrush(palette.button());
    format.setBorderCollapse(true);
    format.setCellPadding(6);
    format.setTopMargin(8);
    format.setBottomMargin(8);
    table.setFormat(format);
}

}  // namespace

ManualPage::ManualPage() {
    setFrameShape(QFrame::NoFrame);
    setOpenExternalLinks(true);
    QFont larger = font();
    larger.setPointSizeF(10.5);
    setFont(larger);
}

QVariant ManualPage::loadResource(int type, const QUrl& name) {
    const QVariant resource = QTextBrowser::loadResource(type, name);
    if (type == QTextDocument::ImageResource) {
        QImage picture = QImage::fromData(resource.toByteArray());
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture.scaledToWidth(int(pictureWidth * devicePixelRatio()), Qt::SmoothTransformation);
    }
    return name.path().endsWith(".md") ? resource : "```c\n" + resource.toString() + "```\n";
}

void ManualPage::doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/) {
    // Otherwise each cell of a table lays out the whole page again, which takes seconds.
    document()->setLayoutEnabled(false);
    QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
    QTextCursor whole(document());
    whole.beginEditBlock();
    document()->setDocumentMargin(24);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) styleBlock(block, palette());
    for (QTextFrame* frame : document()->rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame)) styleTable(*table, palette());
    whole.endEditBlock();
    document()->setLayoutEnabled(true);
    scrollToAnchor(name.fragment());
}

}  // namespace covey
