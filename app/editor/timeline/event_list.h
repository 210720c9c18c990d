#pragma once

#include <QtQml/qqmlregistration.h>

#include <QTimer>
#include <QVariantList>

namespace covey {

class SelectionModel;
class PlaybackController;

/// The run's latest events, newest first. It changes four times a second at most, so that it can be read.
class EventList : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// Maps of the `time`, the `entity`'s id, the member's `index`, `who` that is in words, the `name` and the
    /// `detail`.
    Q_PROPERTY(QVariantList rows READ rows NOTIFY changed)

public:
    EventList(SelectionModel& selection, PlaybackController& playback);

    QVariantList rows() const;
    /// Pauses at that time, with that member selected.
    Q_INVOKABLE void visit(double time, const QString& entity, int index);

signals:
    void changed();

private:
    SelectionModel* selection_;
    PlaybackController* playback_;
    QTimer timer_;
};

}  // namespace covey
