// The one way to run a scene: for the editor, the player, an export, a forecast and a game.
//
// A run is a function of a scene and a log of commands, and these rules cover replay, seeking and restarting:
// - Live commands go into the log at the present tick, so what is saved is exactly what was played.
// - A new control replaces whatever was logged for later ticks.
// - A seek goes back to a checkpoint, or to the start, and plays the log from there.
// - The editor's edits carry on from the present state, and are logged.
// - A seek or a restart folds those edits into the scene, and so shows a fresh run of the scene as it is now.

#pragma once

#include <functional>

#include "core/run/checkpoints.h"
#include "core/run/recording.h"
#include "core/sim/loop_closer.h"
#include "core/sim/stepper.h"

namespace covey {

class Runner {
public:
    /// Asked after each tick; false ends the work early.
    using KeepGoing = std::function<bool()>;

    struct Options {
        StepperOptions stepper;
        std::size_t checkpointBytes = 0;
        bool keepsLog = true;  ///< A game's and a kiosk's do not, since they may run for ever.
    };

    /// Until `script` has run out, live commands are ignored. A scene with a pre-roll has yet to be run to tick 0, here
    /// and after anything that starts it again.
    Runner(LoadedScene scene, CommandLog script, const Options& options);
    explicit Runner(LoadedScene scene, CommandLog script = {})
        : Runner(std::move(scene), std::move(script), Options()) {}

    const World& world() const { return state_.world; }
    Stepper& stepper() { return *stepper_; }
    const Checkpoints& checkpoints() const { return checkpoints_; }

    /// Carries out a command now, unless it is refused.
    std::optional<Refusal> apply(Command command);
    /// For the next tick. Of a pointer's moves within one tick only the last counts, but every press does.
    void queue(command::SetControl control);
    /// Carries on under an edited scene. It begins again if it is at its start or a restart setting has changed; the
    /// latter also forgets the logged controls.
    void edit(LoadedScene edited);
    /// Takes up what has changed in the files of its assets, and carries on.
    void reloadAssets();
    /// Drops the checkpoints, because a replay would now differ, as it does with new assets or another cloth solver.
    void forgetPast();
    /// The same, and a loop is closed anew when the run next begins.
    void forgetAssets();

    /// If the scene loops and its loop is open, closes it. `runTo` does this first. It is false as that is, and the
    /// next call carries on.
    bool closeLoop(const KeepGoing& keepGoing = {});
    /// From 0 to 1, while that is under way.
    std::optional<double> closingShare() const;
    /// To a tick that is not before the present one. False if `keepGoing` stopped it first, or the Stepper abandoned
    /// it.
    bool runTo(std::int64_t tick, const KeepGoing& keepGoing = {});
    /// Restores the nearest checkpoint at or before this tick, or the start, unless it is nearer already. It runs no
    /// tick.
    void rewind(std::int64_t tick);
    /// The same, for a run of another version of the scene, with the same input.
    void rewindWith(LoadedScene edited);
    /// To any tick of a fresh run. If it is cut short, the next call carries on.
    bool seek(std::int64_t tick, const KeepGoing& keepGoing = {});
    /// A script begins again. Without one, controls are forgotten and properties stay as they were set.
    void restart();

    /// Of this run or, if a seek or a restart has dropped input or edits and none have been played since, of that one.
    Recording recording() const;

    /// A copy that moves only the agents, and keeps no checkpoints. It shares the Stepper, so keep them on one thread.
    Runner forkAgents() const;
    /// The same, back at the first tick, with all of the log still to come.
    Runner forkAgentsFromStart() const;
    /// The first tick that it runs from now on fills this in. It must outlive that.
    void probe(Probe* probe) { probe_ = probe; }

    const RunState& state() const { return state_; }
    /// For a runner that keeps no log.
    void restore(RunState state) { state_ = std::move(state); }
    /// Of the scene as commands have left it.
    const Problems& warnings() { return state_.warnings(*cache_); }

    /// Called after each tick from 1 on.
    std::function<void(const World&)> onTick;

private:
    struct Fork {};
    Runner(const Runner& other, Fork fork);

    std::int64_t commandTick() const { return std::max<std::int64_t>(world().tick(), 0); }
    bool isScripted() const { return state_.nextCommand < script_->size(); }
    bool tickTo(std::int64_t tick, const KeepGoing& keepGoing);
    void applyDue();
    /// Changes of the scene at tick 0 hold for the pre-roll too.
    void applyOpeningChanges();
    void logApplied(Command command);
    /// Call before some of the log is dropped.
    void keepRecording();
    /// Makes the edited scene the one that runs start from.
    void foldEdits();
    void begin();

    LoadedScene base_;                   ///< What the log starts from.
    std::optional<LoadedScene> edited_;  ///< While the log has edits that came through `edit`.
    std::shared_ptr<const CommandLog> script_;
    CommandLog log_;                          ///< The script, and the live commands after it.
    std::optional<Recording> lastRecording_;  ///< Until this run has input or an edit of its own.
    RunState state_;
    bool isFresh_ = true;  ///< Whether playing the log from the start gives the present state.
    bool keepsLog_ = true;
    bool movesOnlyAgents_ = false;
    Checkpoints checkpoints_;
    std::shared_ptr<Stepper> stepper_;
    std::shared_ptr<ResolveCache> cache_ = std::make_shared<ResolveCache>();
    Probe* probe_ = nullptr;
    std::shared_ptr<LoopCloser> closer_;  ///< The last, which is kept so that a restart need not close the loop again.
};

}  // namespace covey
