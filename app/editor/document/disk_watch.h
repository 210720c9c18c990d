#pragma once

#include <QDateTime>
#include <QTimer>
#include "app/files/asset_watch.h"

namespace covey {

class Document;
class Prompt;

/// Notices when another program changes the document's file or one of its assets. It polls, since a file that is
/// replaced whole, as careful programs do it, drops out of the system's watch.
class DiskWatch : public QObject {
    Q_OBJECT

public:
    DiskWatch(Document& document, Prompt& prompt);

    /// Without unsaved work it reloads; with some, it asks. False if the file is as it was last seen.
    bool check();

signals:
    void noticed(const QString& what);

private:
    using Stamp = std::pair<QDateTime, qint64>;
    Stamp stamp() const;
    void reload();

    Document* document_;
    Prompt* prompt_;
    Stamp seen_;
    AssetWatch assets_;
    QTimer timer_;
};

}  // namespace covey
