#include "app/stage/simulation_thread.h"

#include <chrono>
#include <new>
#include <utility>

#include "app/gpu/gpu_cloth.h"
#include "app/stage/picture.h"
#include "app/stage/sprite_atlas.h"
#include "core/playback/emitter_preview.h"
#include "core/playback/playback.h"

namespace covey {
namespace {

using Clock = std::chrono::steady_clock;

/// Playing ticks for no longer than this before it shows a picture, however far behind it is.
constexpr std::chrono::milliseconds longestWork{80};
/// A seek or a pre-roll shows how far it has got this often; a seek also at once when something else is asked for.
constexpr std::chrono::milliseconds longestSeek{300};
constexpr std::chrono::milliseconds forecastSlice{35};

}  // namespace

SimulationThread::SimulationThread(std::size_t checkpointBytes, std::function<void(const Report&)> report,
                                   FutureReport reportFuture, PreRollReport reportPreRoll)
    : checkpointBytes_(checkpointBytes),
      report_(std::move(report)),
      reportFuture_(std::move(reportFuture)),
      reportPreRoll_(std::move(reportPreRoll)),
      thread_([this] { serve(); }) {}

SimulationThread::~SimulationThread() {
    {
        const std::lock_guard lock(mutex_);
        isQuitting_ = true;
        isInterrupted_ = true;
    }
    wakeUp_.notify_one();
    thread_.join();
}

std::uint64_t SimulationThread::post(const std::function<void(Request&)>& change) {
    const std::lock_guard lock(mutex_);
    Request& request = waiting_ ? *waiting_ : waiting_.emplace(Request{});
    change(request);
    if (request.restarts) isInterrupted_ = true;
    isAskedAgain_ = true;
    wakeUp_.notify_one();
    return ++serial_;
}

void SimulationThread::serve() {
    while (true) {
        std::unique_lock lock(mutex_);
        wakeUp_.wait(lock, [this] { return waiting_ || isQuitting_ || forecast_; });
        if (isQuitting_) break;
        if (!waiting_) {
            lock.unlock();
            foresee();
            continue;
        }
        const Request request = std::exchange(waiting_, std::nullopt).value_or(Request{});
        const std::uint64_t serial = serial_;
        isInterrupted_ = isAskedAgain_ = false;
        lock.unlock();

        Report report;
        try {
            report = carryOut(request);
        } catch (const std::bad_alloc&) {
            playback_.reset();
            forecast_.reset();
            ear_ = nullptr;
        }
        report.serial = serial;
        report_(report);
        // A stream of edits must not starve it.
        if (forecast_) foresee();
    }
    gpu_.reset();
}

void SimulationThread::foresee() {
    try {
        const Clock::time_point start = Clock::now();
        while (!forecast_->isDone() && !isInterrupted_ && Clock::now() - start < forecastSlice)
            forecast_->step(playback_->stepper());
        reportFuture_(std::make_shared<const Future>(forecast_->future()));
        if (forecast_->isDone()) forecast_.reset();
    } catch (const std::bad_alloc&) {
        forecast_.reset();
    }
}

bool SimulationThread::takeEdits(const Request& request) {
    if (request.scene && (request.replay || !playback_)) {
        playback_ = std::make_unique<Playback>(request.scene, StepperOptions{}, request.replay.value_or(Replay()),
                                               checkpointBytes_);
        playback_->stepper().abandonWhen(isInterrupted_);
        playback_->onTick = [this](const World& world) {
            events_.add(world);
            if (ear_) chord_ = score_.listen(world, *ear_);
        };
    } else if (!playback_) {
        return false;
    } else if (request.scene) {
        playback_->adopt(request.scene);
    }
    if (request.restarts && !request.replay) playback_->restart();
    for (const PropertyChange& change : request.tunings) playback_->tune(change);
    for (const ControlChange& change : request.controls) playback_->control(change);
    return true;
}

void SimulationThread::chooseClothSolver(const Request& request, Report& report) {
    const bool wantsGpu = request.gpuSurface && !playback_->world().drapes.empty();
    if (std::exchange(wantsGpu_, wantsGpu) != wantsGpu) {
        gpu_.reset();
        playback_->forgetPast();
        const Result<std::shared_ptr<GpuCloth>> opened = wantsGpu ? GpuCloth::open(*request.gpuSurface) : Problem{};
        if (opened) gpu_ = *opened;
        if (wantsGpu) report.gpu = opened ? Result(gpu_->device()) : opened.problems();
    }
    playback_->stepper().solveClothWith(gpu_.get());
}

void SimulationThread::preRoll() {
    const World& world = playback_->world();
    Clock::time_point start = Clock::now();
    const auto hasTime = [&] { return Clock::now() - start < longestSeek; };
    while (!playback_->runTo(0, hasTime) && !isInterrupted_) {
        reportPreRoll_(1 - double(world.tick) / double(world.plan->scene->settings.firstTick()));
        start = Clock::now();
        const std::lock_guard lock(mutex_);
        if (waiting_ && waiting_->scene) isInterrupted_ = waiting_->restarts = true;
    }
}

SimulationThread::Report SimulationThread::carryOut(const Request& request) {
    if (!takeEdits(request)) return {};
    Report report;
    chooseClothSolver(request, report);
    playback_->stepper().setProfiling(request.isProfiled);
    const World& world = playback_->world();
    Clock::time_point start = Clock::now();
    const auto isWanted = [&] { return !isInterrupted_; };
    const auto hasTime = [&] { return !isInterrupted_ && Clock::now() - start < longestWork; };
    const auto maySeekOn = [&] {
        return hasTime() || (!isAskedAgain_ && isWanted() && Clock::now() - start < longestSeek);
    };
    const bool hasArrived = !request.seekTo || playback_->seek(*request.seekTo, maySeekOn);
    if (world.tick < 0) preRoll();

    start = Clock::now();
    const std::int64_t firstTick = world.tick;
    if (request.restarts || request.seekTo || request.steps) score_.restart();
    ear_ = &request.view.eye;
    if (request.seconds > 0) playback_->advance(request.seconds, request.lastTick, hasTime);
    ear_ = nullptr;
    report.chord = std::exchange(chord_, std::nullopt);
    if (request.steps) playback_->runTo(world.tick + *request.steps, isWanted);
    if (request.moment) playback_->runToMoment(*request.moment, isWanted);
    if (world.tick > firstTick)
        report.msPerTick =
            std::chrono::duration<double, std::milli>(Clock::now() - start).count() / double(world.tick - firstTick);
    report.profile = playback_->stepper().takeProfile();
    if (request.wantsRecording) report.recording = std::make_shared<const Recording>(playback_->recording());
    events_.dropAfter(world.tick);
    if (events_.events() != reportedEvents_->events())
        report.events = reportedEvents_ = std::make_shared<const EventLog>(events_);
    report.picture = pictureFor(request);

    const bool hasChanged =
        request.scene || request.restarts || request.seekTo || world.tick != firstTick || !request.controls.empty();
    if (std::exchange(watch_, request.watch) != request.watch || hasChanged)
        forecast_ = watch_.entities.empty() || !hasArrived
                        ? nullptr
                        : std::make_unique<Forecast>(world, playback_->replay(), watch_);
    return report;
}

std::shared_ptr<const Picture> SimulationThread::pictureFor(const Request& request) {
    const World& world = playback_->world();
    if (request.scene) atlas_ = SpriteAtlas::of(*world.plan->scene, atlas_);
    if (world.tick > 0 || request.previewed.empty()) {
        preview_.reset();
        return std::make_shared<const Picture>(std::make_shared<const World>(world), playback_->blend(), atlas_,
                                               request.view, request.hidden);
    }
    if (!preview_ || preview_->world().plan != world.plan || previewed_ != request.previewed) {
        const auto earlier = std::exchange(preview_, std::make_unique<EmitterPreview>(world, request.previewed));
        if (earlier) preview_->carryOn(std::move(*earlier));
        previewed_ = request.previewed;
    }
    preview_->advance(request.previewSeconds);
    return std::make_shared<const Picture>(std::make_shared<const World>(preview_->world()), preview_->blend(), atlas_,
                                           request.view, request.hidden);
}

}  // namespace covey
