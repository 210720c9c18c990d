#pragma once

#include <optional>

#include <QtQml/qqmlregistration.h>
#include <QElapsedTimer>
#include <QObject>

#include "core/base/problem.h"
#include "core/sim/loop_seam.h"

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
    /// The worst of what has gone amiss in the run, if anything has.
    Q_PROPERTY(QString warning MEMBER warning_ NOTIFY changed)

public:
    /// Begins to measure, from this simulated time.
    void restart(double time);
    /// The report has a picture.
    void add(const Report& report, bool isPlaying, double speed);
    /// Those that only running shows.
    const Problems& problems() const { return problems_; }
    const std::vector<LoopSeam>& seams() const { return seams_; }

signals:
    void changed();
    void problemsChanged();
    void seamsChanged();

private:
    QString summary_;
    QString warning_;
    Problems problems_;
    std::vector<LoopSeam> seams_;
    bool isSlowed_ = false;
    QElapsedTimer clock_;
    double startTime_ = 0;
    int frames_ = 0;
    double msPerTick_ = 0;
};

}  // namespace covey
