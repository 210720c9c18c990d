#include "app/transport/transport.h"

#include "core/sim/emitter_preview.h"

namespace covey {

void Transport::open(LoadedScene scene, CommandLog script) {
    scene_ = scene.resolved;
    isPlaying_ = loop.isOn = false;
    moveTo(0, false, request::Open{std::move(scene), std::move(script), !isUnattended});
    restartSerial_ = awaitedSerial_;
}

bool Transport::edit(LoadedScene scene) {
    if (!scene_ || scene.resolved == scene_) return false;
    const bool restarts = std::exchange(scene_, scene.resolved)->startKey != scene_->startKey;
    post(request::Edit{std::move(scene), !isPlaying_});
    return restarts;
}

bool Transport::play() {
    if (!scene_ || isPlaying_) return false;
    const bool isAtEnd = isSettled() && !loop.isOn && shownTick_ >= lastTick();
    if (isAtEnd) stop();
    isPlaying_ = true;
    return isAtEnd;
}

void Transport::step(std::int64_t ticks) {
    isPlaying_ = false;
    if (ticks < 0 || isSeeking_)
        seekTick(playheadTick() + ticks);
    else
        moveTo(playheadTick() + ticks, false, request::Step{ticks});
}

void Transport::stop() {
    isPlaying_ = false;
    moveTo(0, false, request::Restart{});
    restartSerial_ = awaitedSerial_;
}

void Transport::seek(double seconds) {
    if (scene_) seekTick(tickAt(seconds));
}

void Transport::seekTick(std::int64_t tick) {
    tick = std::max<std::int64_t>(tick, 0);
    moveTo(tick, true, request::Seek{tick});
}

bool Transport::cancelSeek() {
    if (!isSeeking_) return false;
    isPlaying_ = false;
    moveTo(shownTick_, false, request::CancelSeek{});
    return true;
}

void Transport::moveTo(std::int64_t tick, bool isSeek, Request request) {
    if (!scene_) return;
    target_ = tick;
    isSeeking_ = isSeek;
    post(std::move(request));
}

void Transport::advance(double seconds) {
    // After a longer gap between frames, as when the window was hidden, the run carries on instead of catching up.
    constexpr double longestGapSeconds = 0.25;
    if ((isPlaying_ || isPreviewing()) && !isSeeking_)
        post(request::Advance{seconds * speed, longestGapSeconds * std::max(speed, 1.0), lastTick()});
}

void Transport::post(Request request) {
    if (!scene_) return;
    ViewOptions present = options;
    if (isPlaying_) present.watch = {};
    if (!isPreviewing()) present.previewed.clear();
    present.subject.isPaused = !isPlaying_;
    const bool isAwaited = !std::holds_alternative<request::Advance>(request);
    const std::uint64_t serial = queue_->post(std::move(request), std::move(present));
    if (isAwaited) awaitedSerial_ = serial;
}

bool Transport::receive(const RunStatus& status) {
    using enum RunStatus::Work;
    status_ = status;
    if (status.work == OutOfMemory) {
        isPlaying_ = isSeeking_ = false;
        target_.reset();
        return false;
    }
    // A report from before a restart says nothing about where the run is now.
    if (status.serial < restartSerial_ || status.work == Interrupted || status.work == PreRolling) return false;
    shownTick_ = status.tick;
    if (status.serial < awaitedSerial_) return true;

    target_ = isWorking() ? std::optional(status.targetTick) : std::nullopt;
    if (isWorking()) return true;
    isSeeking_ = false;
    if (isPlaying_ && shownTick_ >= lastTick() && loop.isOn)
        seek(loop.start);
    else if (isPlaying_ && shownTick_ >= lastTick() && isUnattended)
        seek(0);
    else if (isPlaying_ && shownTick_ >= lastTick())
        step(0);
    return true;
}

bool Transport::isWorking() const {
    return status_.work != RunStatus::Work::None && status_.work != RunStatus::Work::OutOfMemory;
}

bool Transport::isPreviewing() const {
    return scene_ && !isPlaying_ && playheadTick() == 0 && !isSeeking_ &&
           EmitterPreview::appliesTo(*scene_, options.previewed);
}

std::int64_t Transport::tickAt(double seconds) const {
    return std::llround(std::clamp(seconds, 0.0, 1e6) * scene_->settings.tickRate);
}

std::int64_t Transport::lastTick() const {
    if (loop.isOn) return std::max(tickAt(loop.end), tickAt(loop.start) + 1);
    return mode_ == Mode::Showing && !isEndless && !scene_->isInteractive() && !scene_->settings.loops()
               ? scene_->settings.lastTick()
               : std::numeric_limits<std::int64_t>::max();
}

}  // namespace covey
