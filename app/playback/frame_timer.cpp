#include "app/playback/frame_timer.h"

#include <QQuickWindow>

namespace covey {

void FrameTimer::watch(QQuickWindow& window) {
    constexpr qint64 slowMilliseconds = 125;
    // In between, a frame may only show again what the last one drew, and that tells nothing.
    constexpr qint64 idleMilliseconds = 35;
    connect(&window, &QQuickWindow::beforeSynchronizing, this, [this] { frame_.start(); }, Qt::DirectConnection);
    connect(
        &window, &QQuickWindow::frameSwapped, this,
        [this] {
            if (isSlow() || !frame_.isValid() || frame_.elapsed() < idleMilliseconds) return;
            slowFrames_ = frame_.elapsed() > slowMilliseconds ? slowFrames_ + 1 : 0;
        },
        Qt::DirectConnection);
}

}  // namespace covey
