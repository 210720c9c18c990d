#pragma once

#include <QDir>
#include <QLockFile>
#include <QTimer>
#include <future>
#include "core/base/problem.h"

namespace covey {

class Document;
class Prompt;

/// Keeps a copy of unsaved work, for as long as it is unsaved. A copy whose editor is gone is offered to the next.
class Autosave : public QObject {
    Q_OBJECT

public:
    /// A change is written within `delay`.
    Autosave(Document& document, Prompt& prompt, const QDir& folder,
             std::chrono::milliseconds delay = std::chrono::seconds(8));
    /// An orderly end: the user has saved, or chosen not to.
    ~Autosave() override;

    void offerRecovery();

signals:
    void written();
    void failed(const covey::Problem& problem);

private:
    void review();
    void write();
    void discard();
    void recover(const QString& copy);

    Document* document_;
    Prompt* prompt_;
    QDir folder_;
    QString copy_;
    QLockFile lock_;
    QTimer timer_;
    std::future<bool> writing_;
};

}  // namespace covey
