#include "core/run/runner.h"

#include <utility>

namespace covey {

namespace {

template <class Kind>
bool holds(const LoggedCommand& logged) {
    return std::holds_alternative<Kind>(logged.command);
}

/// Whether a restart would lose anything of it.
bool hasControlsOrEdits(const CommandLog& log) { return !std::ranges::all_of(log, holds<command::SetProperty>); }

}  // namespace

Runner::Runner(LoadedScene scene, CommandLog script, const Options& options)
    : base_(std::move(scene)),
      script_(std::make_shared<const CommandLog>(std::move(script))),
      log_(*script_),
      state_(base_),
      keepsLog_(options.keepsLog),
      checkpoints_(options.checkpointBytes),
      stepper_(std::make_shared<Stepper>(options.stepper)) {
    applyOpeningChanges();
}

Runner::Runner(const Runner& other, Fork /*fork*/)
    : base_(other.base_),
      script_(std::make_shared<const CommandLog>()),
      log_(other.log_.begin() + std::ptrdiff_t(other.state_.nextCommand), other.log_.end()),
      state_(other.state_),
      movesOnlyAgents_(true),
      checkpoints_(0),
      stepper_(other.stepper_),
      cache_(other.cache_),
      closer_(other.closer_) {
    state_.nextCommand = 0;
}

Runner Runner::forkAgents() const { return {*this, Fork()}; }

Runner Runner::forkAgentsFromStart() const {
    Runner fork(*this, Fork());
    fork.log_ = log_;
    fork.begin();
    return fork;
}

std::optional<Refusal> Runner::apply(Command command) {
    if (isScripted()) return Refusal{Refusal::Kind::Argument, "recorded input is still playing"};
    if (std::optional<Refusal> refusal = state_.apply(command, *cache_)) return refusal;
    lastRecording_.reset();
    // The checkpoint at tick 0 comes after the pre-roll, which a change there runs again.
    checkpoints_.dropAfter(commandTick() - 1);
    // What is not in the log is not in a replay of it.
    isFresh_ = isFresh_ && keepsLog_;
    if (keepsLog_) logApplied(std::move(command));
    return std::nullopt;
}

void Runner::logApplied(Command command) {
    log_.insert(log_.begin() + std::ptrdiff_t(state_.nextCommand++), {commandTick(), std::move(command)});
}

void Runner::queue(command::SetControl control) {
    if (isScripted()) return;
    lastRecording_.reset();
    checkpoints_.dropAfter(commandTick());
    while (!log_.empty() && log_.back().tick > commandTick()) log_.pop_back();
    const auto* waiting =
        state_.nextCommand < log_.size() ? std::get_if<command::SetControl>(&log_.back().command) : nullptr;
    if (waiting && waiting->entity == control.entity && waiting->control.buttons == control.control.buttons)
        log_.pop_back();
    log_.push_back({commandTick(), std::move(control)});
}

void Runner::edit(LoadedScene edited) {
    checkpoints_.clear();
    const bool restarts = edited.resolved->startKey != world().scene().startKey;
    if (restarts) keepRecording();
    if (restarts) std::erase_if(log_, holds<command::SetControl>);
    if (restarts || world().tick() <= 0) {
        rewindWith(std::move(edited));
        return;
    }
    if (ScenePatch patch = patchBetween(state_.scene(), edited.scene); !patch.empty())
        logApplied(command::EditScene{std::move(patch)});
    state_.adopt(edited);
    edited_ = std::move(edited);
    isFresh_ = false;
}

void Runner::reloadAssets() {
    forgetAssets();
    if (world().scene().settings.loops()) {
        begin();
        return;
    }
    LoadedScene current = state_.source();
    current.scene = state_.scene();
    if (const auto resolved = resolve(current.scene, cache_.get())) current.resolved = *resolved;
    state_.adopt(std::move(current));
}

void Runner::forgetAssets() {
    forgetPast();
    closer_.reset();
}

void Runner::forgetPast() {
    checkpoints_.clear();
    isFresh_ = false;
}

bool Runner::closeLoop(const KeepGoing& keepGoing) {
    if (!world().isLoopOpen()) return true;
    if (!closer_ || closer_->key() != world().scene().simulationKey) closer_ = std::make_shared<LoopCloser>(world());
    while (!closer_->motion()) {
        closer_->step(*stepper_);
        if (stepper_->isAbandoning()) closer_.reset();
        if (!closer_ || (keepGoing && !keepGoing())) return false;
    }
    state_.world.closeLoop(closer_->motion());
    return true;
}

std::optional<double> Runner::closingShare() const {
    if (!world().isLoopOpen()) return std::nullopt;
    return closer_ ? closer_->shareDone() : 0;
}

bool Runner::runTo(std::int64_t tick, const KeepGoing& keepGoing) {
    const bool hasArrived = tickTo(tick, keepGoing);
    if (!stepper_->isAbandoning()) stepper_->readTakes(state_.world);
    return hasArrived;
}

bool Runner::tickTo(std::int64_t tick, const KeepGoing& keepGoing) {
    World& running = state_.world;
    while (running.tick() < tick) {
        if (isFresh_) checkpoints_.offer(state_);
        if (edited_) lastRecording_.reset();
        applyDue();
        if (!closeLoop(keepGoing)) return false;
        if (movesOnlyAgents_)
            stepper_->tickAgents(running, std::exchange(probe_, nullptr));
        else
            stepper_->tick(running, running.tick() + 1 == tick);
        if (stepper_->isAbandoning()) {
            isFresh_ = false;
            return false;
        }
        if (onTick && running.tick() > 0) onTick(running);
        if (running.tick() < tick && keepGoing && !keepGoing()) return false;
    }
    return true;
}

void Runner::applyDue() {
    // One that no longer fits an edited scene is refused, and so passed over.
    for (; state_.nextCommand < log_.size() && log_[state_.nextCommand].tick <= world().tick(); ++state_.nextCommand) {
        // Of all commands, only this one looks for a member.
        if (holds<command::Send>(log_[state_.nextCommand])) stepper_->readTakes(state_.world);
        state_.apply(log_[state_.nextCommand].command, *cache_);
    }
    if (keepsLog_ || !script_->empty() || state_.nextCommand == 0) return;
    log_.erase(log_.begin(), log_.begin() + std::ptrdiff_t(std::exchange(state_.nextCommand, 0)));
    isFresh_ = false;
}

void Runner::rewind(std::int64_t tick) {
    foldEdits();
    const RunState* checkpoint = checkpoints_.upTo(tick);
    if (isFresh_ && world().tick() <= tick && (!checkpoint || checkpoint->world.tick() <= world().tick())) return;
    if (!checkpoint) {
        begin();
        return;
    }
    state_ = *checkpoint;
    isFresh_ = true;
}

void Runner::rewindWith(LoadedScene edited) {
    foldEdits();
    base_ = std::move(edited);
    forgetPast();
    begin();
}

bool Runner::seek(std::int64_t tick, const KeepGoing& keepGoing) {
    rewind(tick);
    return runTo(tick, keepGoing);
}

void Runner::restart() {
    if (script_->empty()) keepRecording();
    foldEdits();
    if (!log_.empty()) forgetPast();
    CommandLog kept = *script_;
    for (const auto& [tick, command] : script_->empty() ? std::span(log_) : std::span<LoggedCommand>()) {
        const auto* set = std::get_if<command::SetProperty>(&command);
        if (!set) continue;
        std::erase_if(kept, [&](const LoggedCommand& earlier) {
            const auto& other = std::get<command::SetProperty>(earlier.command);
            return other.entity == set->entity && other.property == set->property;
        });
        kept.push_back({0, *set});
    }
    log_ = std::move(kept);
    rewind(0);
}

void Runner::keepRecording() {
    if (lastRecording_ || !hasControlsOrEdits(log_)) return;
    lastRecording_ = recording();
    lastRecording_->isEarlier = true;
}

void Runner::foldEdits() {
    if (!edited_) return;
    if (std::ranges::any_of(log_, holds<command::EditScene>)) keepRecording();
    if (std::optional<LoadedScene> edited = std::exchange(edited_, std::nullopt)) base_ = std::move(*edited);
    std::erase_if(log_, holds<command::EditScene>);
    forgetPast();
}

void Runner::begin() {
    state_ = RunState(base_);
    isFresh_ = true;
    applyOpeningChanges();
}

void Runner::applyOpeningChanges() {
    for (; state_.nextCommand < log_.size() && log_[state_.nextCommand].tick == 0 &&
           changesScene(log_[state_.nextCommand].command);
         ++state_.nextCommand)
        state_.apply(log_[state_.nextCommand].command, *cache_);
}

Recording Runner::recording() const {
    return lastRecording_
               ? *lastRecording_
               : Recording{base_.scene, log_, edited_ && std::ranges::any_of(log_, holds<command::EditScene>)};
}

}  // namespace covey
