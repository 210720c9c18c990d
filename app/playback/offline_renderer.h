#pragma once

#include <deque>
#include <functional>

#include "app/export/movie.h"
#include "app/playback/playback_controller.h"
#include "app/render/offscreen_view.h"

namespace covey {

/// Draws frames of a run off screen, at the best quality. Each is the mean of many samples, which are spread over each
/// pixel, over the lens, and over the time that the shutter is open. The GUI thread gets a turn between two samples.
class OfflineRenderer : public QObject {
    Q_OBJECT

public:
    /// It takes the playback over, which must be paused. The settings' export fields give the size, the frame rate,
    /// the samples and the transparency. `isLinear` is for EXR.
    OfflineRenderer(PlaybackController& playback, const Settings& settings, bool isLinear);

    /// One at a time, and each later than the last. The frame's image is null if it cannot be drawn.
    void shoot(double seconds, std::function<void(MovieFrame)> deliver);
    /// Of the run's state at the last frame's own moment.
    const std::string& hash() const { return hash_; }

private:
    /// Something to do once the run shows a moment. It returns false if it fails.
    struct Step {
        double seconds = 0;
        std::function<bool()> work;
    };

    void planSamples(double seconds);
    void proceed();
    void finish(bool isDrawn);
    bool draw(FrameSample sample, OffscreenView::Output output);

    PlaybackController* playback_;
    OffscreenView view_;
    double frameSeconds_;
    int samples_;  ///< 0 leaves it to the camera.
    bool isTransparent_;
    bool isLinear_;

    std::deque<Step> steps_;
    double shownSeconds_ = 0;
    MovieFrame frame_;
    std::function<void(MovieFrame)> deliver_;
    std::string hash_;
};

}  // namespace covey
