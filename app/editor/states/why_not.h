#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QVariant>

namespace covey {

class Document;
class PlaybackController;

/// The mind of the member that the editor watches, in words: what it is about to decide in the next tick, and why.
class WhyNot : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// Who it is, and its state. Empty if nobody is explained.
    Q_PROPERTY(QString title MEMBER title_ NOTIFY changed)
    // These three are lists of lines: maps of a `label`, a `detail`, whether it `isHeading`, and the field `path` that
    // it is about. A line may have a `share` from 0 to 1 for a bar, and say whether it `holds`.
    /// Its counters and facts, each with its `name`, and its memories.
    Q_PROPERTY(QVariantList numbers MEMBER numbers_ NOTIFY changed)
    /// Each way out of its state, followed by its conditions.
    Q_PROPERTY(QVariantList exits MEMBER exits_ NOTIFY changed)
    /// Each rule, followed by its terms.
    Q_PROPERTY(QVariantList rules MEMBER rules_ NOTIFY changed)
    /// By the field path of each term, without the entity: a map of what it has `measured`, `from`, `to` and its
    /// `truth`.
    Q_PROPERTY(QVariantMap terms MEMBER terms_ NOTIFY changed)

public:
    WhyNot(const Document& document, PlaybackController& playback);

signals:
    void changed();

private:
    void update();

    const Document* document_;
    const PlaybackController* playback_;
    QString title_;
    QVariantList numbers_;
    QVariantList exits_;
    QVariantList rules_;
    QVariantMap terms_;
};

}  // namespace covey
