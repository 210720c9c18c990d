#pragma once

#include <QtQml/qqmlregistration.h>

#include <QObject>
#include <QStringList>
#include <functional>
#include <vector>

#include "core/base/problem.h"

namespace covey {

/// The one question or message that a window is showing, if any.
class Prompt : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The backend owns it.")
    Q_PROPERTY(bool open READ isOpen NOTIFY changed)
    Q_PROPERTY(QString title MEMBER title_ NOTIFY changed)
    Q_PROPERTY(QString text MEMBER text_ NOTIFY changed)
    Q_PROPERTY(QStringList answers READ answers NOTIFY changed)

public:
    struct Answer {
        QString label;
        std::function<void()> then;
    };

    /// Enter gives the first answer. Esc gives none.
    void ask(const QString& title, const QString& text, std::vector<Answer> answers);
    Q_INVOKABLE void tell(const QString& title, const QString& text) { ask(title, text, {{tr("OK"), {}}}); }
    /// Shows the errors among the problems.
    void report(const QString& title, const Problems& problems);
    void reportUnopened(const QString& path, const Problems& problems);

    bool isOpen() const { return !answers_.empty(); }
    QString text() const { return text_; }
    QStringList answers() const;
    Q_INVOKABLE void answer(int position);
    Q_INVOKABLE void dismiss();

signals:
    void changed();

private:
    QString title_;
    QString text_;
    std::vector<Answer> answers_;
};

}  // namespace covey
