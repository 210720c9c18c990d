#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QTimer>

#include "app/render/instance_table.h"

namespace covey {

class PlaybackController;

/// The DensityMap of the picture in the viewport, packed for HeatMap.qml. It costs nothing while it is not shown.
class DensityOverlay : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The viewport owns it.")
    Q_PROPERTY(bool shown MEMBER isShown_ NOTIFY shownChanged)
    Q_PROPERTY(covey::InstanceTable* cells READ cells CONSTANT)
    /// In walkers per square meter. It is 0 if there are none.
    Q_PROPERTY(double highest READ highest NOTIFY updated)

public:
    explicit DensityOverlay(const PlaybackController& playback);

    InstanceTable* cells() { return &cells_; }
    double highest() const { return highest_; }

signals:
    void shownChanged();
    void updated();

private:
    void update();

    const PlaybackController* playback_;
    bool isShown_ = false;
    QTimer rest_;  ///< Runs after each update, and holds the next one back.
    bool isStale_ = false;
    InstanceTable cells_;
    double highest_ = 0;
};

}  // namespace covey
