#pragma once

#include <QTextBrowser>

namespace covey {

/// Shows Markdown as GitHub would: links lead to headings, and pictures fit.
class ManualPage : public QTextBrowser {
public:
    ManualPage();

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;
};

}  // namespace covey
