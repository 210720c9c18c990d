#include "app/stage/stage.h"

#include <QOffscreenSurface>
#include <QTimer>

#include "app/gpu/gpu_cloth.h"

namespace covey {

namespace {

/// For the editor, which seeks.
constexpr std::size_t checkpointBytes = std::size_t{500} << 20U;

}  // namespace

Stage::Stage(Transport::Mode mode, std::shared_ptr<AssetStore> assets)
    : speaker_(std::move(assets)),
      thread_(mode == Transport::Mode::Editing ? checkpointBytes : 0, listener()),
      transport_(mode, thread_.queue()) {
    transport_.options.view = camera_.view();
    connect(&camera_, &StageCamera::changed, this, &Stage::followCamera);
    connect(&profiler_, &Profiler::onChanged, this, [this] { transport_.options.isProfiled = profiler_.isOn(); });
    connect(this, &Stage::paceChanged, this, [this] {
        transport_.speed = speed_;
        transport_.loop = {isLooping_, loopStart_, loopEnd_};
    });
}

SimulationThread::Listener Stage::listener() {
    return {[this, last = std::shared_ptr<const Picture>()](Report report) mutable {
                if (report.drawList)
                    last = std::make_shared<const Picture>(report.drawList, report.options.view, report.options.hidden,
                                                           last.get());
                QMetaObject::invokeMethod(
                    this, [this, report = std::move(report), last] { receive(report, last); }, Qt::QueuedConnection);
            },
            [this](Future future) {
                QMetaObject::invokeMethod(
                    this,
                    [this, future = std::move(future)] {
                        future_ = future;
                        emit futureChanged();
                    },
                    Qt::QueuedConnection);
            }};
}

void Stage::open(LoadedScene scene, CommandLog script) {
    const bool isFirst = !this->scene();
    transport_.open(std::move(scene), std::move(script));
    if (isFirst && isClothOnGpu_) setClothOnGpu(true);
    isNewlyOpened_ = true;
    setProperty("looping", false);
    profiler_.clear();
    followTransport();
    emit sceneChanged();
    emit restarted();
}

void Stage::edit(LoadedScene scene) {
    const bool restarts = transport_.edit(std::move(scene));
    followTransport();
    emit sceneChanged();
    if (restarts) emit restarted();
}

void Stage::play() {
    if (transport_.play()) emit restarted();
    followTransport();
}

void Stage::step(qint64 ticks) {
    transport_.step(ticks);
    followTransport();
}

void Stage::stop() {
    transport_.stop();
    followTransport();
    emit restarted();
}

void Stage::seek(double seconds) {
    transport_.seek(seconds);
    followTransport();
}

bool Stage::cancelSeek() {
    const bool wasSeeking = transport_.cancelSeek();
    followTransport();
    return wasSeeking;
}

void Stage::advance() {
    transport_.advance(double(sinceAdvance_.nsecsElapsed()) / 1e9);
    sinceAdvance_.start();
}

void Stage::preview(std::vector<std::string> ids) {
    transport_.options.previewed = std::move(ids);
    followTransport();
}

void Stage::hide(std::vector<std::string> ids) {
    transport_.options.hidden = std::move(ids);
    post(request::Refresh());
}

void Stage::watch(Watch watch, Subject subject) {
    ViewOptions& options = transport_.options;
    if (watch == options.watch && subject == options.subject) return;
    if (watch != options.watch) future_.reset();
    options.watch = std::move(watch);
    options.subject = std::move(subject);
    post(request::Refresh());
}

const Future* Stage::future() const {
    const bool isCurrent =
        future_ && picture_ && future_->tick == picture_->list->tick && report_.status.work == RunStatus::Work::None;
    return isCurrent && !isPlaying() && !transport_.options.watch.entities.empty() ? &*future_ : nullptr;
}

void Stage::setClothOnGpu(bool isOnGpu) {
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

void Stage::noteCloth(const QString& note) {
    clothNote_ = note;
    emit clothNoted(note);
    emit noteChanged();
    QTimer::singleShot(6000, this, [this] {
        clothNote_.clear();
        emit noteChanged();
    });
}

QString Stage::note() const {
    const RunStatus& status = transport_.status();
    const int percent = int(100 * status.shareDone);
    if (status.work == RunStatus::Work::PreRolling) return tr("Running the pre-roll: %1%").arg(percent);
    if (status.work == RunStatus::Work::Resimulating) return tr("Simulating up to the playhead: %1%").arg(percent);
    return clothNote_;
}

void Stage::resetCamera() {
    if (!picture_) return;
    // The editor keeps to the scene's camera only if that follows or looks at something.
    const auto hasTarget = [](const ResolvedEntity& entity) { return entity->camera && entity->camera->hasTarget(); };
    camera_.goHome(*picture_->list, transport_.mode() == Transport::Mode::Showing ||
                                        std::ranges::any_of(picture_->list->scene().entities, hasTarget));
}

void Stage::followCamera() {
    const View view = camera_.view();
    const bool hasMoved = !std::exchange(transport_.options.view, view).isSameAs(view);
    // Some of the subject's lines have a size in pixels.
    if (hasMoved && !isPlaying() && picture_ &&
        (picture_->isOutdatedFor(view) || !transport_.options.subject.entity.empty()))
        post(request::Refresh());
}

void Stage::followTransport() {
    if (transport_.isSeeking() || (wasPlaying_ && !isPlaying())) speaker_.play({});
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
    if (hasPlayingChanged) emit playingChanged();
    emit playheadChanged();
}

void Stage::receive(Report report, const std::shared_ptr<const Picture>& picture) {
    const bool isShown = transport_.receive(report.status);
    emit noteChanged();
    if (report.recording) emit recorded(*report.recording);
    if (report.events) {
        events_ = report.events;
        emit eventsChanged();
    }
    const bool isOutOfMemory = report.status.work == RunStatus::Work::OutOfMemory;
    if (isShown) {
        report_ = std::move(report);
        show(picture);
    }
    followTransport();
    if (isShown) emit pictureChanged();
    if (isOutOfMemory) emit ranOutOfMemory();
}

void Stage::show(const std::shared_ptr<const Picture>& picture) {
    if (report_.chord && isPlaying() && !transport_.isSeeking()) speaker_.play(*report_.chord);
    if (report_.status.work == RunStatus::Work::Resimulating) future_.reset();
    picture_ = picture;
    renderer_.show(*picture);
    if (std::exchange(isNewlyOpened_, false)) resetCamera();
    camera_.track(*picture->list);
    statistics_.add(report_, isPlaying() || isPreviewing_, speed_);
    profiler_.add(report_.profile, picture->list->scene(), isPlaying());
}

}  // namespace covey
