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
    /// Only those are listed that have each of these words in who, the name or the detail. One after "-" must be
    /// absent.
    Q_PROPERTY(QString filter MEMBER filter_ NOTIFY changed)
    /// The events that the scene says its game sends.
    Q_PROPERTY(QStringList declared READ declared NOTIFY declaredChanged)

public:
    EventList(SelectionModel& selection, PlaybackController& playback);

    QVariantList rows() const;
    QStringList declared() const;
    /// To the selected member or, if no single one is selected, to everyone. It is recorded as input.
    Q_INVOKABLE void send(const QString& event, double value);
    /// Pauses at that time, with that member selected.
    Q_INVOKABLE void visit(double time, const QString& entity, int index);

signals:
    void changed();
    void declaredChanged();

private:
    SelectionModel* selection_;
    PlaybackController* playback_;
    QTimer timer_;
    QString filter_;
};

}  // namespace covey
