#include "core/run/runner.h"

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
      cache_(other.cache_) {
    state_.nextCommand = 0;
}

Runner Runner::forkAgents() const { return {*this, Fork()}; }

std::optional<Refusal> Runner::apply(Command command) {
    if (isScripted()) return Refusal{Refusal::Kind::Argument, "recorded input is still playing"};
    if (std::optional<Refusal> refusal = state_.apply(command, *cache_)) return refusal;
    lastRecording_.reset();
    // The checkpoint at tick 0 comes after the pre-roll, which a change there runs again.
    checkpoints_.dropAfter(commandTick() - 1);
    if (keepsLog_) logApplied(std::move(command));
    return std::nullopt;
}

void Runner::logApplied(Command command) {
    log_.insert(log_.begin() + std::ptrdiff_t(state_.nextCommand++), {commandTick(), std::move(command)});
}

void Runner::queue(command::SetControl control) {
    if (isScripted()) return;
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
    if (restarts && hasControlsOrEdits(log_)) lastRecording_ = recording();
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
    forgetPast();
    LoadedScene current = state_.source();
    current.scene = state_.scene();
    if (const auto resolved = resolve(current.scene, cache_.get())) current.resolved = *resolved;
    state_.adopt(std::move(current));
}

void Runner::forgetPast() {
    checkpoints_.clear();
    isFresh_ = false;
}

bool Runner::runTo(std::int64_t tick, const KeepGoing& keepGoing) {
    World& running = state_.world;
    while (running.tick() < tick) {
        if (isFresh_) checkpoints_.offer(state_);
        applyDue();
        if (movesOnlyAgents_)
            stepper_->tickAgents(running, std::exchange(probe_, nullptr));
        else
            stepper_->tick(running);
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
    for (; state_.nextCommand < log_.size() && log_[state_.nextCommand].tick <= world().tick(); ++state_.nextCommand)
        state_.apply(log_[state_.nextCommand].command, *cache_);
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
    edited_ = std::move(edited);
    foldEdits();
    begin();
}

bool Runner::seek(std::int64_t tick, const KeepGoing& keepGoing) {
    rewind(tick);
    return runTo(tick, keepGoing);
}

void Runner::restart() {
    if (script_->empty() && hasControlsOrEdits(log_)) lastRecording_ = recording();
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

void Runner::foldEdits() {
    if (!edited_) return;
    base_ = std::move(*edited_);
    edited_.reset();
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

CommandLog Runner::recording() const {
    if (lastRecording_ && !hasControlsOrEdits(log_)) return *lastRecording_;
    CommandLog log = log_;
    ScenePatch touched;
    for (const LoggedCommand& logged : log)
        if (const auto* edit = std::get_if<command::EditScene>(&logged.command); edit && edited_)
            touched.insert(edit->patch.begin(), edit->patch.end());
    if (!touched.empty()) log.insert(log.begin(), {0, command::EditScene{writtenAt(base_.scene, touched)}});
    return log;
}

CommandLog Runner::input() const {
    CommandLog log = recording();
    if (script_->empty()) std::erase_if(log, holds<command::EditScene>);
    return log;
}

}  // namespace covey
