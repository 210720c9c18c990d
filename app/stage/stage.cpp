#include "app/stage/stage.h"
#include "app/gpu/gpu_cloth.h"
#include "app/stage/sprite_atlas.h"
#include "core/playback/emitter_preview.h"

#include <QTimer>
#include <limits>
#include <utility>

namespace covey {
namespace {

using Request = SimulationThread::Request;

/// After a longer gap between frames, as when the window was hidden, the run carries on instead of catching up.
constexpr double longestGapSeconds = 0.25;
constexpr std::size_t checkpointBytes = std::size_t{500} << 20U;

}  // namespace

Stage::Stage(Role role)
    : role_(role),
      thread_(
          role == Role::Editing ? checkpointBytes : 0,
          [this](const SimulationThread::Report& report) {
              QMetaObject::invokeMethod(this, [this, report] { receive(report); }, Qt::QueuedConnection);
          },
          [this](const std::shared_ptr<const Future>& future) {
              QMetaObject::invokeMethod(
                  this,
                  [this, future] {
                      future_ = watch_.entities.empty() ? nullptr : future;
                      emit futureChanged();
                  },
                  Qt::QueuedConnection);
          },
          [this](double share) {
              QMetaObject::invokeMethod(this, [this, share] { setPreRolled(share); }, Qt::QueuedConnection);
          }) {
    // QML deletes what a function returns, unless it has a parent.
    for (InstanceTable& table : shapes_) table.setParent(this);
    for (InstanceTable& table : particles_) table.setParent(this);
    connect(this, &Stage::pictureChanged, this, &Stage::playheadChanged);
    connect(this, &Stage::restarted, this, [this] {
        stepTarget_ = 0;
        emit playheadChanged();
    });
    connect(&camera_, &StageCamera::changed, this, [this] {
        if (isPlaying_ || !picture_) return;
        const View view = camera_.view();
        const bool hasMoved =
            view.eye != packedFor_.eye || view.size != packedFor_.size || view.heightAt(1) != packedFor_.heightAt(1);
        if ((picture_->particles.dependsOnEye && view.eye.z != packedFor_.eye.z) ||
            (picture_->specks.dependsOnView && hasMoved))
            post([](Request&) {});
    });
}

void Stage::open(std::shared_ptr<const ResolvedScene> scene, Replay replay) {
    scene_ = std::move(scene);
    setPlaying(false);
    seekTarget_.reset();
    isLooping_ = false;
    emit paceChanged();
    post([&](Request& request) { request = {scene_, true, std::move(replay)}; });
    restartedSerial_ = postedSerial_;
    isNewlyOpened_ = true;
    profiler_.clear();
    emit sceneChanged();
    emit restarted();
}

void Stage::adopt(std::shared_ptr<const ResolvedScene> scene) {
    const bool restarts = scene_ && scene_->startKey != scene->startKey;
    scene_ = std::move(scene);
    post([&](Request& request) { request.scene = scene_; });
    emit sceneChanged();
    if (restarts) emit restarted();
}

void Stage::reloadAssets() {
    if (!scene_) return;
    // The run's own scene has the sliders' changes in it.
    const std::shared_ptr<const ResolvedScene>& running =
        picture_ && !isNewlyOpened_ ? picture_->world->plan->scene : scene_;
    post([&](Request& request) { request.scene = running->unanimated ? running->unanimated : running; });
}

void Stage::setClothOnGpu(bool isOnGpu) {
    if (isOnGpu && !gpuSurface_) gpuSurface_ = GpuCloth::newSurface();
    isClothOnGpu_ = isOnGpu;
    clothNote_.clear();
    post([](Request&) {});
    emit clothChanged();
}

void Stage::noteGpu(const Result<std::string>& gpu) {
    clothNote_ = gpu ? tr("Cloth runs on %1, so its motion is not exact.").arg(QString::fromStdString(*gpu))
                     : tr("Cloth runs on the CPU: %1.").arg(QString::fromStdString(gpu.problems().front().message));
    emit clothNoted(clothNote_);
    emit clothChanged();
    QTimer::singleShot(6000, this, [this] {
        clothNote_.clear();
        emit clothChanged();
    });
}

void Stage::play() {
    if (!scene_ || isPlaying_) return;
    if (isSettled() && !isLooping_ && std::int64_t(tick()) >= lastTick()) stop();
    sinceAdvance_.start();
    statistics_.restart(time());
    setPlaying(true);
}

void Stage::pause() { step(0); }

void Stage::togglePlay() { isPlaying_ ? pause() : play(); }

void Stage::step(qint64 ticks) {
    setPlaying(false);
    if (ticks < 0 || seekTarget_) {
        seekTick(playheadTick() + ticks);
        return;
    }
    stepTarget_ = playheadTick() + ticks;
    emit playheadChanged();
    post([&](Request& request) {
        request.seconds = 0;
        request.steps = request.steps.value_or(0) + ticks;
    });
}

void Stage::seek(double seconds) {
    if (scene_) seekTick(tickAt(seconds));
}

void Stage::showMoment(double seconds) {
    post([&](Request& request) { request.moment = seconds; });
}

void Stage::seekTick(std::int64_t tick) {
    seekTarget_ = std::max<std::int64_t>(tick, 0);
    speaker_.play({});
    post([&](Request& request) {
        request.seekTo = seekTarget_;
        request.seconds = 0;
        request.steps.reset();
    });
    emit playheadChanged();
}

bool Stage::cancelSeek() {
    if (!std::exchange(seekTarget_, std::nullopt)) return false;
    setPlaying(false);
    post([](Request& request) { request.seekTo.reset(); });
    return true;
}

void Stage::hide(std::vector<std::string> ids) {
    hidden_ = std::move(ids);
    post([](Request&) {});
}

void Stage::watch(Watch watch) {
    if (watch == watch_) return;
    watch_ = std::move(watch);
    future_.reset();
    post([](Request&) {});
}

void Stage::stop() {
    setPlaying(false);
    seekTarget_.reset();
    post([](Request& request) {
        request = {.scene = request.scene,
                   .restarts = true,
                   .replay = request.replay,
                   .tunings = request.tunings,
                   .wantsRecording = request.wantsRecording};
    });
    restartedSerial_ = postedSerial_;
    emit restarted();
}

void Stage::control(const ControlChange& change) {
    post([&](Request& request) { request.controls.push_back(change); });
}

void Stage::tune(const PropertyChange& change) {
    post([&](Request& request) {
        // Each costs a pass over the scene, so of a slider's moves that are still waiting only the last is kept.
        std::erase_if(request.tunings, [&](const PropertyChange& other) {
            return other.entity == change.entity && other.property == change.property;
        });
        request.tunings.push_back(change);
    });
}

void Stage::askForRecording() {
    post([](Request& request) { request.wantsRecording = true; });
}

void Stage::advance() {
    if (!isPlaying_ && !isPreviewing_) return;
    const double seconds = double(sinceAdvance_.nsecsElapsed()) / 1e9;
    sinceAdvance_.start();
    if (seekTarget_) return;
    const std::uint64_t asked = postedSerial_;
    post([&](Request& request) {
        double& owed = isPlaying_ ? request.seconds : request.previewSeconds;
        owed = std::min(owed + seconds * speed_, longestGapSeconds * std::max(speed_, 1.0));
        request.lastTick = lastTick();
    });
    postedSerial_ = asked;
}

void Stage::resetCamera() {
    if (picture_)
        camera_.goHome(picture_->frame(), role_ == Role::Showing || !picture_->frame().plan().cameras.empty());
}

std::int64_t Stage::tickAt(double seconds) const {
    return std::llround(std::clamp(seconds, 0.0, 1e6) * scene_->settings.tickRate);
}

std::int64_t Stage::lastTick() const {
    if (isLooping_) return std::max(tickAt(loopEnd_), tickAt(loopStart_) + 1);
    return role_ == Role::Showing && !pilot_.isInteractive() ? scene_->settings.lastTick()
                                                             : std::numeric_limits<std::int64_t>::max();
}

void Stage::post(const std::function<void(Request&)>& change) {
    if (!scene_) return;
    packedFor_ = camera_.view();
    postedSerial_ = thread_.post([&](Request& request) {
        change(request);
        request.view = packedFor_;
        request.isProfiled = profiler_.isOn();
        request.gpuSurface = isClothOnGpu_ ? gpuSurface_.get() : nullptr;
        request.hidden = hidden_;
        request.watch = isPlaying_ ? Watch() : watch_;
        request.previewed = isPreviewing_ ? previewed_ : std::vector<std::string>();
    });
}

void Stage::receive(const SimulationThread::Report& report) {
    shownSerial_ = report.serial;
    setPreRolled(-1);
    if (report.gpu) noteGpu(*report.gpu);
    if (report.recording) emit recorded(*report.recording);
    if (report.events) {
        events_ = report.events;
        emit eventsChanged();
    }
    if (!report.picture) {
        setPlaying(false);
        emit ranOutOfMemory();
        return;
    }
    // A picture from before a restart, or of a pre-roll that was cut short, says nothing about where the run is now.
    if (report.serial < restartedSerial_ || report.picture->world->tick < 0) return;
    if (report.chord && isPlaying_ && !seekTarget_) speaker_.play(*report.chord);
    picture_ = report.picture;
    for (std::size_t shape = 0; shape < shapeCount; ++shape) shapes_.at(shape).setRows(picture_->shapes.at(shape));
    shapes_.back().setRows(picture_->specks.rows);
    for (std::size_t pass = 0; pass < particlePasses; ++pass)
        particles_.at(pass).setRows(picture_->particles.passes.at(pass));
    sprites_.show(picture_->atlas->image());
    cloths_.show(picture_->cloths);
    models_.show(picture_->models);
    scenery_.show(picture_->frame());
    if (std::exchange(isNewlyOpened_, false)) resetCamera();
    camera_.track(picture_->frame());

    if (isSettled()) carryOn();
    statistics_.add(picture_->frame(), report.msPerTick, isPlaying_ || isPreviewing_, speed_);
    profiler_.add(report.profile, picture_->frame().scene(), isPlaying_);
    emit pictureChanged();
}

void Stage::carryOn() {
    const std::int64_t shown = picture_->world->tick;
    stepTarget_.reset();
    if (seekTarget_ == shown) seekTarget_.reset();
    if (seekTarget_)
        seekTick(*seekTarget_);
    else if (isPlaying_ && shown >= lastTick() && isLooping_)
        seekTick(tickAt(loopStart_));
    else if (isPlaying_ && shown >= lastTick())
        pause();
    reviewPreview();
}

void Stage::setPlaying(bool isPlaying) {
    if (isPlaying_ == isPlaying) return;
    isPlaying_ = isPlaying;
    if (isPlaying)
        reviewPreview();
    else
        speaker_.play({});
    emit playingChanged();
}

void Stage::setPreRolled(double share) {
    if (std::exchange(preRolled_, share) != share) emit preRolledChanged();
}

void Stage::preview(std::vector<std::string> ids) {
    previewed_ = std::move(ids);
    reviewPreview();
}

void Stage::reviewPreview() {
    const bool isPreviewing =
        scene_ && !isPlaying_ && tick() == 0 && !seekTarget_ && EmitterPreview::appliesTo(*scene_, previewed_);
    if (std::exchange(isPreviewing_, isPreviewing) == isPreviewing) return;
    sinceAdvance_.start();
    statistics_.restart(0);
    post([](Request&) {});
    emit previewingChanged();
}

}  // namespace covey
