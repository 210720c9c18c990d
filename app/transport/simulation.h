#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>

#include "app/transport/messages.h"
#include "core/audio/voice_allocator.h"
#include "core/present/presenter.h"
#include "core/run/clock.h"
#include "core/sim/emitter_preview.h"

namespace covey {

/// A window's run of a scene. `handle` only notes where the run should go, and `work` takes it there a slice at a
/// time, so that a later request can change the target. It has no thread of its own.
class Simulation {
public:
    /// Asked between ticks, with the time that the slice has taken; false ends it.
    using HasTime = std::function<bool(std::chrono::steady_clock::duration)>;

    /// See `Stepper::abandonWhen` for `interruption`. Once it has been set, an Open or a Restart must follow.
    Simulation(std::size_t checkpointBytes, const std::atomic<bool>& interruption)
        : checkpointBytes_(checkpointBytes), interruption_(&interruption) {}

    void handle(Request request);
    /// Whether the run has yet to reach the tick that was asked for.
    bool hasWork() const { return runner_ && (target_ || runner_->world().tick() < 0); }
    /// Time that is owed for playing and does not fit in the slice is dropped.
    Report work(const ViewOptions& options, const HasTime& hasTime);
    bool isPreRolling() const { return runner_ && runner_->world().tick() < 0 && !outdated_; }

    /// Whether the watched members' future is still being worked out.
    bool isForecasting() const { return forecast_ != nullptr; }
    /// Works on that for a slice, and returns it as far as it is known.
    PredictedTrails forecast(const HasTime& hasTime);

    /// Whether the run is paused, and the plot of the subject's value has ticks still to be worked out.
    bool isPlotting() const {
        return trace_ && isPaused_ && !hasWork() && !isAbandoned_ && !trace_->isComplete(*runner_);
    }
    /// Works on that for a slice, and returns it as far as it is known.
    std::shared_ptr<const ValueTrace::Samples> plot(const HasTime& hasTime);

    /// Lets go of all its memory. The next edit or restart begins a new run.
    void discardRun();

private:
    void take(request::Open& open);
    void take(request::Edit& edit);
    void take(request::ReloadAssets& reload);
    void take(request::Restart& restart);
    void take(request::Seek& seek);
    void take(request::CancelSeek& cancel);
    void take(request::Step& step);
    void take(request::ShowMoment& moment);
    void take(request::Advance& advance);
    void take(command::SetControl& control);
    void take(command::SetProperty& property) { takeInput(std::move(property)); }
    void take(command::MoveEntity& move) { takeInput(std::move(move)); }
    void take(command::Send& event) { takeInput(std::move(event)); }
    void take(command::Broadcast& event) { takeInput(std::move(event)); }
    void take(request::SolveClothWith& solver);
    void take(request::GetRecording& get);
    void take(request::Refresh& refresh);

    std::int64_t playheadTick() const { return target_.value_or(std::max<std::int64_t>(runner_->world().tick(), 0)); }
    /// Call before the run goes back to its start: it will return to the playhead, and keeps its picture meanwhile.
    void beginResimulation(const std::shared_ptr<const ResolvedScene>& scene);
    /// For a request that moves the playhead, or stops it where it is.
    void setTarget(std::optional<std::int64_t> tick);
    /// Carries it out now or, if the run has a target, once it is there.
    template <class Kind>
    void takeInput(Kind input) {
        if (target_)
            heldInput_.emplace_back(std::move(input));
        else
            runner_->apply(std::move(input));
        dropPlotAfter(runner_->world().tick());
        hasChanged_ = true;
    }
    void dropPlotAfter(std::int64_t tick) {
        if (trace_) trace_->dropAfter(tick);
    }
    void releaseInput();
    void chooseClothSolver();
    /// Runs the ticks of one slice.
    void move(const ViewOptions& options, const HasTime& hasTime, Report& report);
    RunStatus status() const;
    /// What is shown: the run, the picture from before an edit, or the previewed emitters.
    Frame shownFrame(const ViewOptions& options);
    void describe(const Frame& frame, bool isMoving, Report& report);

    std::size_t checkpointBytes_;
    const std::atomic<bool>* interruption_;
    std::function<std::shared_ptr<ClothSolver>()> openClothSolver_;
    std::optional<std::shared_ptr<ClothSolver>> clothSolver_;  ///< Once it has been opened.
    request::Open opened_;                                     ///< With the latest edit.
    std::unique_ptr<Runner> runner_;
    DisplayClock clock_;

    std::optional<std::int64_t> target_;
    std::optional<request::Advance> owed_;
    std::vector<Request> heldInput_;              ///< It belongs at the target, and waits until the run is there.
    std::shared_ptr<const Recording> recording_;  ///< Until it has been reported.
    bool isAbandoned_ = false;  ///< Whether an interruption may have left the World in the middle of a tick.

    /// What is shown during a resimulation.
    struct OutdatedWorld {
        World world;
        std::shared_ptr<const ResolvedScene>
            edit;  ///< Applied only when `world` is shown, so a quick resimulation skips it.
    };
    std::optional<OutdatedWorld> outdated_;
    std::unique_ptr<EmitterPreview> preview_;
    std::vector<std::string> previewed_;
    std::unique_ptr<Forecast> forecast_;
    Watch watch_;
    std::optional<ValueTrace> trace_;
    bool isPaused_ = false;
    Explainer explainer_;
    std::string coloring_;  ///< Of `drawList_`.
    std::vector<LegendEntry> legend_;

    bool hasChanged_ = true;  ///< Whether the run has, since the last report.
    bool hasNewAssets_ = false;
    /// The sets of the last DrawList that its viewers, on any thread, have let go of.
    class UnusedSets {
    public:
        void keep(std::vector<InstanceSet> sets) {
            const std::lock_guard lock(mutex_);
            std::swap(sets_, sets);
        }
        std::vector<InstanceSet> take() {
            const std::lock_guard lock(mutex_);
            return std::exchange(sets_, {});
        }

    private:
        std::mutex mutex_;
        std::vector<InstanceSet> sets_;
    };
    std::shared_ptr<UnusedSets> unused_ = std::make_shared<UnusedSets>();
    Presenter presenter_;
    std::shared_ptr<const DrawList> drawList_;
    RunTotals totals_;
    std::chrono::steady_clock::time_point crowdingFoundAt_;
    EventLog events_;
    std::shared_ptr<const EventLog> reportedEvents_ = std::make_shared<const EventLog>();
    VoiceAllocator voiceAllocator_;
    const AffineTransform* ear_ = nullptr;  ///< Set while ticks are heard.
    std::optional<ActiveVoices> activeVoices_;
};

}  // namespace covey
