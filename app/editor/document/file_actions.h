#pragma once

#include <QtQml/qqmlregistration.h>

#include <QObject>
#include <QTemporaryDir>
#include <QVariantList>
#include <functional>
#include "app/editor/document/disk_watch.h"

namespace covey {

class Document;
class Prompt;

/// The File menu. Nothing here drops unsaved work without asking.
class FileActions : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// Each has a `key`, which is its path, and a `label`.
    Q_PROPERTY(QVariantList samples READ samples CONSTANT)

public:
    /// `player` is the path of the program that Run in Player starts.
    FileActions(Document& document, Prompt& prompt, QString player);

    static QVariantList samples();
    DiskWatch& diskWatch() { return diskWatch_; }

    Q_INVOKABLE void newScene();
    Q_INVOKABLE void chooseScene();
    Q_INVOKABLE void open(const QString& path);
    Q_INVOKABLE void save() { saveThen({}); }
    Q_INVOKABLE void saveAs() { saveAsThen({}); }
    /// Whether the window may close now. If not, the user is asked, and `readyToClose` may follow.
    Q_INVOKABLE bool mayClose();
    /// Plays the scene as it is now, saved or not.
    Q_INVOKABLE void runInPlayer();

signals:
    void readyToClose();
    void saved();
    void playerStarted();

private:
    using Then = std::function<void()>;

    void whenWorkIsSafe(const Then& then);
    void load(const QString& path);
    void saveThen(const Then& then);
    void saveAsThen(const Then& then);
    void saveTo(const QString& path, const Then& then);

    Document* document_;
    Prompt* prompt_;
    QString player_;
    DiskWatch diskWatch_;
    bool isClosing_ = false;
    std::optional<QTemporaryDir> playerFolder_;
};

}  // namespace covey
