#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QPolygonF>
#include <QVariant>

namespace covey {

class PlaybackController;

/// The curve of the counter or fact that is plotted under the timeline.
class ValuePlot : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// Rises with each change, so that a binding that calls `curves` can depend on it.
    Q_PROPERTY(int revision MEMBER revision_ NOTIFY changed)
    // The values at the bottom and the top.
    Q_PROPERTY(double least MEMBER least_ NOTIFY changed)
    Q_PROPERTY(double most MEMBER most_ NOTIFY changed)

public:
    explicit ValuePlot(PlaybackController& playback);

    /// For `span` seconds from `start`, in the pixels of a picture of this size. It breaks where there is no value.
    /// Where a pixel holds several ticks it has their lowest and highest, so that no spike is lost.
    Q_INVOKABLE QList<QPolygonF> curves(double start, double span, QSizeF size) const;

signals:
    void changed();

private:
    void update();

    const PlaybackController* playback_;
    int revision_ = 0;
    double least_ = 0;
    double most_ = 1;
};

}  // namespace covey
