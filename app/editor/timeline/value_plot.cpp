#include "app/editor/timeline/value_plot.h"

#include <cmath>

#include "app/playback/playback_controller.h"

namespace covey {

ValuePlot::ValuePlot(PlaybackController& playback) : playback_(&playback) {
    connect(&playback, &PlaybackController::snapshotChanged, this, &ValuePlot::update);
    connect(&playback, &PlaybackController::plotChanged, this, &ValuePlot::update);
}

void ValuePlot::update() {
    if (!playback_->report().plot) return;
    least_ = 0;
    most_ = 1;
    for (const float sample : *playback_->report().plot) {
        least_ = std::fmin(least_, sample);
        most_ = std::fmax(most_, sample);
    }
    ++revision_;
    emit changed();
}

QList<QPolygonF> ValuePlot::curves(double start, double span, QSizeF size) const {
    QList<QPolygonF> curves(1);
    const std::shared_ptr<const ValueTrace::Samples>& plot = playback_->report().plot;
    if (!plot || size.width() < 1 || span <= 0) return {};
    const double rate = playback_->scene()->settings.tickRate;
    const auto tickAt = [&](double seconds) {
        return std::size_t(std::clamp(seconds * rate, 0.0, double(plot->size())));
    };
    const std::size_t end = std::min(tickAt(start + span) + 2, plot->size());
    const auto stride = std::size_t(std::max(span * rate / size.width(), 1.0));
    for (std::size_t tick = tickAt(start) / stride * stride; tick < end; tick += stride) {
        const std::span samples = std::span(*plot).subspan(tick, std::min(stride, plot->size() - tick));
        if (std::ranges::any_of(samples, [](float sample) { return std::isnan(sample); })) {
            if (!curves.back().isEmpty()) curves.emplace_back();
            continue;
        }
        const auto [lowest, highest] = std::ranges::minmax_element(samples);
        for (const auto sample : {std::min(lowest, highest), std::max(lowest, highest)})
            curves.back() << QPointF((double(tick) / rate - start) / span * size.width(),
                                     (most_ - *sample) / (most_ - least_) * size.height());
    }
    if (curves.back().isEmpty()) curves.removeLast();
    return curves;
}

}  // namespace covey
