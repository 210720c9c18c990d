#pragma once

#include <atomic>

#include <QElapsedTimer>
#include <QObject>

class QQuickWindow;

namespace covey {

/// Watches how long a window takes to draw, to tell whether a moving picture should have half the resolution.
class FrameTimer : public QObject {
public:
    void watch(QQuickWindow& window);
    /// Whether several frames in a row have been too slow to work with. It then stays so, as frames become quicker.
    bool isSlow() const { return slowFrames_ >= framesToBeSure; }
    void reset() { slowFrames_ = 0; }

private:
    /// A frame or two are slow while shaders are compiled.
    static constexpr int framesToBeSure = 4;

    QElapsedTimer frame_;  ///< On the render thread.
    std::atomic<int> slowFrames_ = 0;
};

}  // namespace covey
