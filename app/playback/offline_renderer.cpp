#include "app/playback/offline_renderer.h"

namespace covey {

OfflineRenderer::OfflineRenderer(PlaybackController& playback, const Settings& settings, bool isLinear)
    : playback_(&playback),
      view_({settings.exportWidth, settings.exportHeight}),
      frameSeconds_(1 / settings.exportFps),
      samples_(settings.exportSamples),
      isTransparent_(settings.exportTransparent),
      isLinear_(isLinear) {
    playback.setRenderQuality(RenderQuality::Best);
    playback.camera()->setSize(QSizeF(settings.exportWidth, settings.exportHeight));
    connect(playback_, &PlaybackController::snapshotChanged, this, &OfflineRenderer::proceed, Qt::QueuedConnection);
    connect(playback_, &PlaybackController::ranOutOfMemory, this, [this] { finish(false); });
}

void OfflineRenderer::shoot(double seconds, std::function<void(MovieFrame)> deliver) {
    deliver_ = std::move(deliver);
    // The shutter may have keys, so it is read at the earliest moment at which it could open.
    steps_ = {{seconds - frameSeconds_ / 2, [this, seconds] {
                   planSamples(seconds);
                   return true;
               }}};
    QMetaObject::invokeMethod(this, &OfflineRenderer::proceed, Qt::QueuedConnection);
}

void OfflineRenderer::planSamples(double seconds) {
    using enum OffscreenView::Output;
    const Camera lens = playback_->camera()->view().lens;
    const double open = frameSeconds_ * lens.shutter / 360;
    const int usual = lens.shutter > 0 || lens.aperture ? 16 : 4;
    const int count = samples_ > 0 ? samples_ : usual;
    for (int index = 0; index < count; ++index) {
        if (index == count / 2)
            steps_.push_back({seconds, [this, count] {
                                  hash_ = playback_->report().totals.hash;
                                  if (!isLinear_) return true;
                                  if (draw({0, count, true}, Depths)) frame_.depths = unpackedDepths(view_.read());
                                  return !frame_.depths.empty();
                              }});
        steps_.push_back({seconds + open * ((index + 0.5) / count - 0.5), [this, index, count] {
                              const bool isLast = index + 1 == count;
                              if (!draw({index, count}, isLast && !isLinear_ ? Picture : Light)) return false;
                              if (isLast) frame_.image = view_.read();
                              return true;
                          }});
    }
}

bool OfflineRenderer::draw(FrameSample sample, OffscreenView::Output output) {
    Viewpoint viewpoint = playback_->viewpoint();
    viewpoint.sample = sample;
    viewpoint.isTransparent = isTransparent_;
    return view_.draw(playback_->sharedSnapshot(), viewpoint, output);
}

void OfflineRenderer::proceed() {
    // The first picture is waited for too, because the camera frames the scene's start.
    if (steps_.empty() || !playback_->snapshot() || !playback_->isSettled()) return;
    if (const Problem* fault = firstError(playback_->report().totals.problems)) {
        frame_ = {.fault = *fault};
        finish(true);
        return;
    }
    if (steps_.front().seconds > shownSeconds_) {
        shownSeconds_ = steps_.front().seconds;
        playback_->post(request::ShowMoment{shownSeconds_});
        return;
    }
    const Step step = std::move(steps_.front());
    steps_.pop_front();
    if (const bool isDone = step.work(); !isDone || steps_.empty())
        finish(isDone);
    else
        QMetaObject::invokeMethod(this, &OfflineRenderer::proceed, Qt::QueuedConnection);
}

void OfflineRenderer::finish(bool isDrawn) {
    steps_.clear();
    MovieFrame frame = std::exchange(frame_, {});
    if (deliver_) std::exchange(deliver_, nullptr)(isDrawn ? std::move(frame) : MovieFrame());
}

}  // namespace covey
