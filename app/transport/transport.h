#pragma once

#include "app/transport/messages.h"
#include "app/transport/request_queue.h"
#include "core/run/command.h"
#include "core/scene/resolve/resolve.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {

/// Play, pause, step, seek and loop, as a state machine on the window's thread. It turns what the user does into
/// requests, and follows the run by the reports that come back. Every function returns at once.
class Transport {
public:
    enum class Mode : std::uint8_t {
        Editing,  ///< Plays without end.
        Showing,  ///< Stops at the scene's duration, unless the scene is interactive.
    };

    struct Loop {
        bool isOn = false;
        double start = 0;  ///< In seconds.
        double end = 5;
    };

    Transport(Mode mode, RequestQueue& queue) : mode_(mode), queue_(&queue) {}

    /// Another scene, stopped at its start.
    void open(LoadedScene scene, CommandLog script = {});
    /// A new version of the open one. Returns whether its run begins again, without the user's input.
    bool edit(LoadedScene scene);
    void reloadAssets() { post(request::ReloadAssets{!isPlaying_}); }

    /// Returns whether it went back to the start, because it was at the end.
    bool play();
    /// Pauses, and moves by whole ticks, forward or back.
    void step(std::int64_t ticks);
    void stop();
    /// To this time of a fresh run. If it is playing, it plays on from there.
    void seek(double seconds);
    /// It stays as far as it has got. False if it was not seeking.
    bool cancelSeek();
    /// For each frame that is displayed, with the time since the last.
    void advance(double seconds);
    /// Any request that does not move the playhead. Nothing happens until a scene is open.
    void post(Request request);

    /// Takes each report's status, in order. False if its picture is not to be shown.
    bool receive(const RunStatus& status);

    /// Null until one is open.
    const ResolvedScene* scene() const { return scene_.get(); }
    Mode mode() const { return mode_; }
    bool isPlaying() const { return isPlaying_; }
    /// Whether `options.previewed` run by themselves now.
    bool isPreviewing() const;
    /// Whether every request but Advance has been carried out and reported.
    bool isSettled() const { return status_.serial >= awaitedSerial_ && !isWorking(); }
    const RunStatus& status() const { return status_; }
    /// The tick that the user has asked for, which the picture may not have reached.
    std::int64_t playheadTick() const { return target_.value_or(shownTick_); }
    bool isSeeking() const { return isSeeking_; }

    // These count from the next request on.
    double speed = 1;
    Loop loop;
    ViewOptions options;
    bool isEndless = false;  ///< Whether input from outside makes any scene interactive.
    /// Whether it is a kiosk's, which keeps no log, and begins again where it would otherwise stop.
    bool isUnattended = false;

private:
    bool isWorking() const;
    void moveTo(std::int64_t tick, bool isSeek, Request request);
    void seekTick(std::int64_t tick);
    std::int64_t tickAt(double seconds) const;
    std::int64_t lastTick() const;

    Mode mode_;
    RequestQueue* queue_;
    std::shared_ptr<const ResolvedScene> scene_;
    bool isPlaying_ = false;
    bool isSeeking_ = false;
    std::optional<std::int64_t> target_;
    std::int64_t shownTick_ = 0;
    RunStatus status_;
    std::uint64_t awaitedSerial_ = 0;
    std::uint64_t restartSerial_ = 0;
};

}  // namespace covey
