#include "app/stage/studio.h"

namespace covey {

Studio::Studio(LoadedScene scene, CommandLog input, QSize size)
    : stage_(Transport::Mode::Showing, scene.assets), size_(size) {
    stage_.camera()->setSize(size);
    stage_.open(std::move(scene), std::move(input));
    connect(&stage_, &Stage::pictureChanged, this, &Studio::proceed, Qt::QueuedConnection);
    connect(&stage_, &Stage::ranOutOfMemory, this, [this] { deliver({}); });
}

void Studio::setView(QQuickItem* view) {
    view_ = view;
    QMetaObject::invokeMethod(this, &Studio::proceed, Qt::QueuedConnection);
}

void Studio::shoot(double seconds, std::shared_ptr<std::promise<QImage>> frame) {
    moment_ = seconds;
    frame_ = std::move(frame);
    proceed();
}

void Studio::close(const std::function<void()>& then) {
    frame_.reset();
    if (isGrabbing_)
        connect(grab_.get(), &QQuickItemGrabResult::ready, this, then, Qt::QueuedConnection);
    else
        then();
}

void Studio::proceed() {
    // The first picture is waited for too, because the camera frames the scene's start.
    if (!frame_ || !view_ || isGrabbing_ || !stage_.isSettled()) return;
    if (const std::optional<double> moment = std::exchange(moment_, std::nullopt)) {
        stage_.post(request::ShowMoment{*moment});
        return;
    }
    grab_ = view_->grabToImage(size_);
    isGrabbing_ = grab_ != nullptr;
    if (isGrabbing_)
        connect(grab_.get(), &QQuickItemGrabResult::ready, this, [this] { deliver(grab_->image()); });
    else
        deliver({});
}

void Studio::deliver(const QImage& image) {
    isGrabbing_ = false;
    // Later versions of Qt scale a grab by the screen's pixel ratio.
    if (frame_)
        std::exchange(frame_, nullptr)
            ->set_value(image.isNull() ? image : image.scaled(size_, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

}  // namespace covey
