#pragma once

#include "app/playback/exporter.h"

namespace covey {

class Document;
class SelectionModel;

/// Lock Take and Unlock Take. A cache is never replaced or deleted, so that an undo always finds the one it needs.
class TakeLock : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    Q_PROPERTY(covey::Exporter* exporter READ exporter CONSTANT)
    // Of the selection.
    Q_PROPERTY(bool canLock READ canLock NOTIFY changed)
    Q_PROPERTY(bool canUnlock READ canUnlock NOTIFY changed)

public:
    TakeLock(Document& document, const SelectionModel& selection, PlaybackController& playback, Prompt& prompt);

    Exporter* exporter() { return &exporter_; }
    bool canLock() const { return !selected(false).empty(); }
    bool canUnlock() const { return !selected(true).empty(); }
    Q_INVOKABLE void lock();
    Q_INVOKABLE void unlock();

signals:
    void changed();
    void notified(const QString& notice);

private:
    /// The ids of the selected entities that have members, and are locked or not.
    std::vector<std::string> selected(bool isLocked) const;
    QString newPathFor(const std::string& id) const;
    void start(const Exporter::Order& order);
    void conclude(const Result<ExportReport>& result);

    Document* document_;
    const SelectionModel* selection_;
    PlaybackController* playback_;
    Prompt* prompt_;
    Exporter exporter_;
    // Of the lock that is under way.
    std::vector<std::string> ids_;
    QString path_;
};

}  // namespace covey
