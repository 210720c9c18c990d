#include "app/playback/offline_renderer.h"

namespace covey {

OfflineRenderer::OfflineRenderer(LoadedScene scene, CommandLog input, QSize size)
    : playback_(Transport::Mode::Showing, scene.assets), size_(size) {
    playback_.camera()->setSize(size);
    playback_.open(std::move(scene), std::move(input));
    connect(&playback_, &PlaybackController::snapshotChanged, this, &OfflineRenderer::proceed, Qt::QueuedConnection);
    connect(&playback_, &PlaybackController::ranOutOfMemory, this, [this] { deliver({}); });
}

void OfflineRenderer::setView(QQuickItem* view) {
    view_ = view;
    QMetaObject::invokeMethod(this, &OfflineRenderer::proceed, Qt::QueuedConnection);
}

void OfflineRenderer::shoot(double seconds, std::shared_ptr<std::promise<QImage>> frame) {
    moment_ = seconds;
    frame_ = std::move(frame);
    proceed();
}

void OfflineRenderer::close(const std::function<void()>& then) {
    frame_.reset();
    if (isGrabbing_)
        connect(grab_.get(), &QQuickItemGrabResult::ready, this, then, Qt::QueuedConnection);
    else
        then();
}

void OfflineRenderer::proceed() {
    // The first picture is waited for too, because the camera frames the scene's start.
    if (!frame_ || !view_ || isGrabbing_ || !playback_.isSettled()) return;
    if (const std::optional<double> moment = std::exchange(moment_, std::nullopt)) {
        playback_.post(request::ShowMoment{*moment});
        return;
    }
    grab_ = view_->grabToImage(size_);
    isGrabbing_ = grab_ != nullptr;
    if (isGrabbing_)
        connect(grab_.get(), &QQuickItemGrabResult::ready, this, [this] { deliver(grab_->image()); });
    else
        deliver({});
}

void OfflineRenderer::deliver(const QImage& image) {
    isGrabbing_ = false;
    // Later versions of Qt scale a grab by the screen's pixel ratio.
    if (frame_)
        std::exchange(frame_, nullptr)
            ->set_value(image.isNull() ? image : image.scaled(size_, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

}  // namespace covey
