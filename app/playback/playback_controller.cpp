#include "app/playback/playback_controller.h"

#include <QOffscreenSurface>
#include <QQuickItem>
#include <QQuickWindow>
#include <QTimer>

#include "app/gpu/gpu_cloth.h"
#include "app/render/offscreen_view.h"

namespace covey {

namespace {

/// For the editor, which seeks.
constexpr std::size_t checkpointBytes = std::size_t{500} << 20U;

}  // namespace

PlaybackController::PlaybackController(Transport::Mode mode, std::shared_ptr<AssetStore> assets)
    : audio_(std::move(assets)),
      thread_(mode == Transport::Mode::Editing ? checkpointBytes : 0, listener()),
      transport_(mode, thread_.queue()) {
    transport_.options.view = camera_.view();
    transport_.options.detail = detailOf(renderQuality_);
    restTimer_.setSingleShot(true);
    restTimer_.setTimerType(Qt::PreciseTimer);
    restTimer_.setInterval(400);
    restTimer_.callOnTimeout(this, [this] {
        changesInARow_ = 0;
        if (renderer_.isMoving() && !viewpoint().isMoving) renderer_.show(snapshot_, viewpoint());
    });
    connect(&camera_, &ViewCamera::changed, this, &PlaybackController::followCamera);
    connect(&profiler_, &Profiler::onChanged, this, [this] { transport_.options.isProfiled = profiler_.isOn(); });
    connect(this, &PlaybackController::paceChanged, this, [this] {
        transport_.speed = speed_;
        transport_.loop = {isLooping_, loopStart_, loopEnd_};
    });
}

SimulationThread::Listener PlaybackController::listener() {
    return {[this, last = std::shared_ptr<const RenderSnapshot>(),
             workers = std::make_shared<Workers>(0)](Report report) mutable {
                const ViewOptions& options = report.options;
                if (report.drawList)
                    last = std::make_shared<const RenderSnapshot>(
                        report.drawList,
                        options.camera ? options.camera->in(*report.drawList, options.view) : options.view,
                        PackingOptions{options.detail, options.thins, workers.get()}, options.hidden,
                        report.hasNewAssets ? nullptr : last.get());
                QMetaObject::invokeMethod(
                    this, [this, report = std::move(report), last] { receive(report, last); }, Qt::QueuedConnection);
            },
            [this](PredictedTrails prediction) {
                QMetaObject::invokeMethod(
                    this,
                    [this, prediction = std::move(prediction)] {
                        prediction_ = prediction;
                        emit predictionChanged();
                    },
                    Qt::QueuedConnection);
            },
            [this](std::shared_ptr<const ValueTrace::Samples> plot) {
                QMetaObject::invokeMethod(
                    this,
                    [this, plot = std::move(plot)] {
                        report_.plot = plot;
                        emit plotChanged();
                    },
                    Qt::QueuedConnection);
            }};
}

void PlaybackController::open(LoadedScene scene, CommandLog script) {
    const bool isFirst = !this->scene();
    transport_.open(std::move(scene), std::move(script));
    if (isFirst && isClothOnGpu_) setClothOnGpu(true);
    isNewlyOpened_ = true;
    frameTimer_.reset();
    setProperty("looping", false);
    profiler_.clear();
    followTransport();
    emit sceneChanged();
    emit restarted();
}

void PlaybackController::edit(LoadedScene scene) {
    const bool restarts = transport_.edit(std::move(scene));
    followTransport();
    emit sceneChanged();
    if (restarts) emit restarted();
}

void PlaybackController::play() {
    if (transport_.play()) emit restarted();
    followTransport();
}

void PlaybackController::step(qint64 ticks) {
    transport_.step(ticks);
    followTransport();
}

void PlaybackController::stop() {
    transport_.stop();
    followTransport();
    emit restarted();
}

void PlaybackController::seek(double seconds) {
    transport_.seek(seconds);
    followTransport();
}

bool PlaybackController::cancelSeek() {
    const bool wasSeeking = transport_.cancelSeek();
    followTransport();
    return wasSeeking;
}

void PlaybackController::advance() {
    transport_.advance(double(sinceAdvance_.nsecsElapsed()) / 1e9);
    sinceAdvance_.start();
}

void PlaybackController::preview(std::vector<std::string> ids) {
    transport_.options.previewed = std::move(ids);
    followTransport();
}

void PlaybackController::hide(std::vector<std::string> ids) {
    transport_.options.hidden = std::move(ids);
    post(request::Refresh());
}

void PlaybackController::colorBy(std::string coloring) {
    transport_.options.coloring = std::move(coloring);
    post(request::Refresh());
}

void PlaybackController::watch(Watch watch, Subject subject) {
    ViewOptions& options = transport_.options;
    if (watch == options.watch && subject == options.subject) return;
    if (watch != options.watch) prediction_.reset();
    options.watch = std::move(watch);
    options.subject = std::move(subject);
    post(request::Refresh());
}

const PredictedTrails* PlaybackController::prediction() const {
    const bool isCurrent = prediction_ && snapshot_ && prediction_->tick == snapshot_->list->tick &&
                           report_.status.work == RunStatus::Work::None;
    return isCurrent && !isPlaying() && !transport_.options.watch.entities.empty() ? &*prediction_ : nullptr;
}

void PlaybackController::setClothOnGpu(bool isOnGpu) {
    if (isOnGpu && !gpuSurface_) gpuSurface_ = GpuCloth::newSurface();
    const auto open = [this, surface = gpuSurface_.get()]() -> std::shared_ptr<ClothSolver> {
        const Result<std::shared_ptr<GpuCloth>> gpu = GpuCloth::open(*surface);
        const QString note =
            gpu ? tr("Cloth runs on %1, so its motion is not exact.").arg(QString::fromStdString((*gpu)->device()))
                : tr("Cloth runs on the CPU: %1.").arg(QString::fromStdString(gpu.problems().front().message));
        QMetaObject::invokeMethod(this, [this, note] { noteCloth(note); }, Qt::QueuedConnection);
        return gpu ? *gpu : nullptr;
    };
    isClothOnGpu_ = isOnGpu;
    clothNote_.clear();
    post(isOnGpu ? request::SolveClothWith{open} : request::SolveClothWith());
    emit clothChanged();
    emit noteChanged();
}

void PlaybackController::noteCloth(const QString& note) {
    clothNote_ = note;
    emit clothNoted(note);
    emit noteChanged();
    QTimer::singleShot(6000, this, [this] {
        clothNote_.clear();
        emit noteChanged();
    });
}

QString PlaybackController::note() const {
    const RunStatus& status = transport_.status();
    const int percent = int(100 * status.shareDone);
    if (status.isClosingLoop) return tr("Closing the loop: %1%").arg(percent);
    if (status.work == RunStatus::Work::PreRolling) return tr("Running the pre-roll: %1%").arg(percent);
    if (status.work == RunStatus::Work::Resimulating) return tr("Simulating up to the playhead: %1%").arg(percent);
    return clothNote_;
}

void PlaybackController::resetCamera() {
    if (!snapshot_) return;
    // The editor keeps to the scene's camera only if that follows or looks at something.
    const auto hasTarget = [](const ResolvedEntity& entity) { return entity->camera && entity->camera->hasTarget(); };
    camera_.goHome(*snapshot_->list, transport_.mode() == Transport::Mode::Showing ||
                                         std::ranges::any_of(snapshot_->list->scene().entities, hasTarget));
}

void PlaybackController::showIn(QQuickItem* view) {
    isInView_ = transport_.options.thins = true;
    draw();
    QQuickWindow* window = view->window();
    frameTimer_.watch(*window);
    const auto choose = [this, window] {
        QMetaObject::invokeMethod(
            this,
            [this, isSoftware = isDrawnInSoftware(*window)] {
                isDrawnInSoftware_ = isSoftware;
                setQuality(quality_);
            },
            Qt::QueuedConnection);
    };
    connect(window, &QQuickWindow::sceneGraphInitialized, this, choose, Qt::DirectConnection);
}

void PlaybackController::setQuality(Quality quality) {
    quality_ = quality;
    setRenderQuality(quality == Low || (quality == Automatic && isDrawnInSoftware_) ? RenderQuality::Low
                                                                                    : RenderQuality::High);
    emit qualityChanged();
}

void PlaybackController::setRenderQuality(RenderQuality quality) {
    if (std::exchange(renderQuality_, quality) == quality) return;
    transport_.options.detail = detailOf(quality);
    frameTimer_.reset();
    if (scene()) post(request::Refresh());
    draw();
}

Viewpoint PlaybackController::viewpoint() const {
    const bool isMoving = isPlaying() || isPreviewing_ || isBeingDragged();
    return {.view = camera_.view(),
            .nearest = float(camera_.focusDistance() / 100),
            .quality = renderQuality_,
            .isMoving = isMoving,
            .isCoarse = isMoving && renderQuality_ == RenderQuality::Low && frameTimer_.isSlow(),
            .isTransparent = camera_.hasBackground()};
}

void PlaybackController::draw() {
    if (!isInView_ || !snapshot_) return;
    // One edit makes several changes in the same instant.
    if (restTimer_.remainingTime() < restTimer_.interval() - 10) ++changesInARow_;
    restTimer_.start();
    renderer_.show(snapshot_, viewpoint());
}

void PlaybackController::followCamera() {
    draw();
    const View view = camera_.view();
    transport_.options.camera = camera_.cameraView();
    const bool hasMoved = !std::exchange(transport_.options.view, view).isSameAs(view);
    // Some of the subject's lines have a size in pixels.
    if (hasMoved && !isPlaying() && snapshot_ &&
        (snapshot_->isOutdatedFor(view) || !transport_.options.subject.entity.empty() ||
         transport_.options.subject.showsAllSights))
        post(request::Refresh());
}

void PlaybackController::followTransport() {
    if (transport_.isSeeking() || (wasPlaying_ && !isPlaying())) audio_.play({});
    const bool isPreviewing = transport_.isPreviewing();
    const bool hasPreviewChanged = std::exchange(isPreviewing_, isPreviewing) != isPreviewing;
    const bool hasPlayingChanged = std::exchange(wasPlaying_, isPlaying()) != isPlaying();
    if (hasPreviewChanged || hasPlayingChanged) {
        sinceAdvance_.start();
        statistics_.restart(playhead());
    }
    if (hasPreviewChanged) {
        post(request::Refresh());
        emit previewingChanged();
    }
    if (hasPlayingChanged) {
        // The last picture of a play is then drawn again, at rest.
        restTimer_.start();
        emit playingChanged();
    }
    if (!std::exchange(wasSeeking_, transport_.isSeeking()) && wasSeeking_ && isPlaying()) emit restarted();
    emit playheadChanged();
}

void PlaybackController::receive(Report report, const std::shared_ptr<const RenderSnapshot>& snapshot) {
    const bool ranOut =
        report.status.work == RunStatus::Work::OutOfMemory && transport_.status().work != report.status.work;
    const bool isShown = transport_.receive(report.status);
    emit noteChanged();
    if (report.recording) emit recorded(*report.recording);
    if (report.events) {
        events_ = report.events;
        emit eventsChanged();
    }

    if (isShown) {
        report_ = std::move(report);
        show(snapshot);
    }
    followTransport();
    if (isShown) emit snapshotChanged();
    if (ranOut) emit ranOutOfMemory();
}

void PlaybackController::show(const std::shared_ptr<const RenderSnapshot>& snapshot) {
    if (report_.activeVoices && isPlaying() && !transport_.isSeeking()) audio_.play(*report_.activeVoices);
    if (report_.status.work == RunStatus::Work::Resimulating) prediction_.reset();
    snapshot_ = snapshot;
    if (std::exchange(isNewlyOpened_, false)) resetCamera();
    camera_.track(*snapshot->list);
    draw();
    statistics_.add(report_, isPlaying() || isPreviewing_, speed_);
    profiler_.add(report_.profile, snapshot->list->scene(), isPlaying());
}

}  // namespace covey
