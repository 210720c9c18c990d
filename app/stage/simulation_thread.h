#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "core/audio/score.h"
#include "core/base/vec.h"
#include "core/playback/event_log.h"
#include "core/playback/forecast.h"
#include "core/playback/replay.h"
#include "core/playback/view.h"
#include "core/sim/profile.h"

class QOffscreenSurface;

namespace covey {

class GpuCloth;
class Playback;
class EmitterPreview;
class SpriteAtlas;
struct Picture;
struct ResolvedScene;

/// Runs a scene and packs its pictures on a thread of its own, so that the window never waits.
class SimulationThread {
public:
    /// What is to be done next, in the order of these members. Requests made while the thread is busy add up in one.
    struct Request {
        std::shared_ptr<const ResolvedScene> scene;
        bool restarts = false;
        std::optional<Replay> replay;  ///< Set if the scene is another one, and not an edit.
        std::vector<PropertyChange> tunings;
        std::vector<ControlChange> controls;
        std::optional<std::int64_t> seekTo;  ///< It is worked toward for a moment; the picture says how far that got.
        double seconds = 0;
        std::int64_t lastTick = 0;          ///< Where `seconds` stops.
        std::optional<std::int64_t> steps;  ///< Whole ticks. With 0 it only shows the end of the present one.
        std::optional<double> moment;       ///< Seconds from time 0.
        View view;
        bool isProfiled = false;
        QOffscreenSurface* gpuSurface = nullptr;  ///< Set if cloth is to be on the GPU.
        std::vector<std::string> previewed;       ///< Whose emitters run by themselves, if the scene is at its start.
        double previewSeconds = 0;
        std::vector<std::string> hidden;
        Watch watch;
        bool wantsRecording = false;
    };

    struct Report {
        std::uint64_t serial = 0;                ///< Of the last request that is done.
        std::shared_ptr<const Picture> picture;  ///< Null if memory ran out, which ends the run.
        std::optional<double> msPerTick;
        Profile profile;
        std::shared_ptr<const Recording> recording;  ///< If it was asked for.
        std::shared_ptr<const EventLog> events;      ///< If they have changed.
        std::optional<Chord> chord;                  ///< If ticks were played.
        std::optional<Result<std::string>> gpu;      ///< If one was newly asked for: its name, or why there is none.
    };
    using FutureReport = std::function<void(std::shared_ptr<const Future>)>;
    /// How much of a pre-roll is done, from 0 to 1. A short one is not reported.
    using PreRollReport = std::function<void(double)>;

    /// All are called on the simulation's thread. The future is worked out between requests, and reported as it grows.
    SimulationThread(std::size_t checkpointBytes, std::function<void(const Report&)> report, FutureReport reportFuture,
                     PreRollReport reportPreRoll);
    ~SimulationThread();
    SimulationThread(const SimulationThread&) = delete;
    SimulationThread& operator=(const SimulationThread&) = delete;

    /// Changes the waiting request, and returns its serial number. One that restarts cuts short the ticks in progress.
    std::uint64_t post(const std::function<void(Request&)>& change);

private:
    void serve();
    Report carryOut(const Request& request);
    /// False if there is no scene yet.
    bool takeEdits(const Request& request);
    void chooseClothSolver(const Request& request, Report& report);
    /// Runs to tick 0, unless an edit comes during a long wait: that makes it start again.
    void preRoll();
    void foresee();
    std::shared_ptr<const Picture> pictureFor(const Request& request);

    std::size_t checkpointBytes_;
    std::function<void(const Report&)> report_;
    FutureReport reportFuture_;
    PreRollReport reportPreRoll_;
    std::mutex mutex_;
    std::condition_variable wakeUp_;
    std::optional<Request> waiting_;
    std::uint64_t serial_ = 0;
    bool isQuitting_ = false;
    std::atomic<bool> isInterrupted_ = false;
    std::atomic<bool> isAskedAgain_ = false;
    // Only the thread touches these.
    std::unique_ptr<Playback> playback_;
    std::unique_ptr<EmitterPreview> preview_;
    std::vector<std::string> previewed_;
    std::unique_ptr<Forecast> forecast_;
    Watch watch_;
    EventLog events_;
    std::shared_ptr<const EventLog> reportedEvents_ = std::make_shared<const EventLog>();
    std::shared_ptr<const SpriteAtlas> atlas_;
    Score score_;
    const Placement* ear_ = nullptr;  ///< Set while ticks are heard.
    std::optional<Chord> chord_;
    std::shared_ptr<GpuCloth> gpu_;
    bool wantsGpu_ = false;
    std::thread thread_;
};

}  // namespace covey
