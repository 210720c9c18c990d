#pragma once

#include <QtQml/qqmlregistration.h>

#include <QSettings>
#include <QVariantList>

namespace covey {

class Document;

/// What the editor remembers from one start to the next.
class Preferences : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// Maps of a `key`, which is the path, and a `label`, for those that still exist. The latest is first.
    Q_PROPERTY(QVariantList recentFiles READ recentFiles NOTIFY recentFilesChanged)

public:
    explicit Preferences(const Document& document);

    QVariantList recentFiles() const;
    Q_INVOKABLE double number(const QString& key, double otherwise) const {
        return settings_.value(key, otherwise).toDouble();
    }
    Q_INVOKABLE void setNumber(const QString& key, double number) { settings_.setValue(key, number); }

signals:
    void recentFilesChanged();

private:
    QSettings settings_{"Covey", "editor"};
};

}  // namespace covey
