#pragma once

#include <functional>
#include <future>

#include <QQuickItem>
#include <QQuickItemGrabResult>

#include "app/playback/playback_controller.h"

namespace covey {

/// A second run of a scene, drawn frame by frame at a size of its own.
class OfflineRenderer : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The exporter owns it.")
    Q_PROPERTY(covey::PlaybackController* playback READ playback CONSTANT)
    Q_PROPERTY(QSize size MEMBER size_ CONSTANT)

public:
    OfflineRenderer(LoadedScene scene, CommandLog input, QSize size);

    PlaybackController* playback() { return &playback_; }
    /// The PlaybackView that draws the frames, in a window that is shown.
    Q_INVOKABLE void setView(QQuickItem* view);
    /// One at a time. The image is null if it cannot be drawn.
    void shoot(double seconds, std::shared_ptr<std::promise<QImage>> frame);
    /// Draws no more, and calls `then` once its view may go: Qt crashes if it goes during a grab.
    void close(const std::function<void()>& then);

private:
    void proceed();
    void deliver(const QImage& image);

    PlaybackController playback_;
    QSize size_;
    QPointer<QQuickItem> view_;
    std::optional<double> moment_;  ///< Until the playback controller has been asked for it.
    std::shared_ptr<std::promise<QImage>> frame_;
    QSharedPointer<QQuickItemGrabResult> grab_;
    bool isGrabbing_ = false;
};

}  // namespace covey
