#pragma once

#include <optional>

#include <QtQml/qqmlregistration.h>
#include <QElapsedTimer>
#include <QObject>

#include "core/base/problem.h"

namespace covey {

struct Report;

/// The size and speed of a run, in words. While it plays they change twice a second, so that they can be read.
class Statistics : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The playback controller owns it.")
    Q_PROPERTY(QString summary MEMBER summary_ NOTIFY changed)
    /// Whether simulated time is falling behind the clock.
    Q_PROPERTY(bool slowed MEMBER isSlowed_ NOTIFY changed)
    /// The limit that the run has reached, if any.
    Q_PROPERTY(QString warning MEMBER warning_ NOTIFY changed)

public:
    /// Begins to measure, from this simulated time.
    void restart(double time);
    /// The report has a picture.
    void add(const Report& report, bool isPlaying, double speed);
    /// Those that only running shows.
    const Problems& problems() const { return problems_; }

signals:
    void changed();
    void problemsChanged();

private:
    QString summary_;
    QString warning_;
    Problems problems_;
    bool isSlowed_ = false;
    QElapsedTimer clock_;
    double startTime_ = 0;
    int frames_ = 0;
    double msPerTick_ = 0;
};

}  // namespace covey
