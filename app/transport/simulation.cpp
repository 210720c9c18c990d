#include "app/transport/simulation.h"

namespace covey {

using SteadyClock = std::chrono::steady_clock;

void Simulation::handle(Request request) {
    if (const auto* edit = std::get_if<request::Edit>(&request)) opened_.scene = edit->scene;
    if (!runner_ &&
        (std::holds_alternative<request::Edit>(request) || std::holds_alternative<request::Restart>(request)))
        request = opened_;
    const bool needsRun = !std::holds_alternative<request::Open>(request) &&
                          !std::holds_alternative<request::SolveClothWith>(request) &&
                          !std::holds_alternative<request::GetRecording>(request);
    if (needsRun && !runner_) return;
    // A restart is on its way. What comes before it must not work on half a tick.
    if (needsRun && std::exchange(isAbandoned_, false)) runner_->restart();
    std::visit([this](auto& kind) { this->take(kind); }, request);
}

void Simulation::discardRun() {
    setTarget(std::nullopt);
    heldInput_.clear();
    isAbandoned_ = false;
    trace_.reset();
    forecast_.reset();
    preview_.reset();
    drawList_.reset();
    presenter_ = {};
    runner_.reset();
    ear_ = nullptr;
}

void Simulation::take(request::Open& open) {
    discardRun();
    opened_ = open;
    runner_ = std::make_unique<Runner>(std::move(open.scene), std::move(open.script),
                                       Runner::Options{.checkpointBytes = checkpointBytes_, .keepsLog = open.keepsLog});
    runner_->stepper().abandonWhen(*interruption_);
    runner_->onTick = [this](const World& world) {
        events_.add(world);
        if (trace_) trace_->note(world);
        if (ear_) activeVoices_ = voiceAllocator_.listen(world, *ear_);
    };
    presenter_ = Presenter(runner_->stepper().workers());
}

void Simulation::take(request::Edit& edit) {
    const std::shared_ptr<const ResolvedScene> scene = edit.scene.resolved;
    const ResolvedScene& present = runner_->world().scene();
    const bool restarts = scene->startKey != present.startKey;
    const bool resimulates =
        (edit.isPaused || target_) && playheadTick() > 0 && (restarts || scene->motionKey != present.motionKey);
    // Recorded input counts in ticks, so it means nothing at another rate.
    const bool keepsInput = resimulates && scene->settings.tickRate == present.settings.tickRate;
    if (restarts || scene->motionKey != present.motionKey)
        dropPlotAfter(resimulates || restarts || runner_->world().tick() <= 0 ? -1 : runner_->world().tick());
    if (resimulates) beginResimulation(scene);
    if (outdated_) outdated_->edit = scene;
    if (keepsInput)
        runner_->rewindWith(std::move(edit.scene));
    else
        runner_->edit(std::move(edit.scene));
    if (restarts) clock_.showWholeTick();
    hasChanged_ = true;
}

void Simulation::take(request::ReloadAssets& reload) {
    dropPlotAfter(-1);
    if ((reload.isPaused || target_) && playheadTick() > 0) {
        beginResimulation(runner_->world().parameters().sharedScene());
        runner_->forgetAssets();
        runner_->rewind(0);
    } else {
        runner_->reloadAssets();
    }
    presenter_ = Presenter(runner_->stepper().workers());
    hasChanged_ = hasNewAssets_ = true;
}

void Simulation::beginResimulation(const std::shared_ptr<const ResolvedScene>& scene) {
    const World& world = runner_->world();
    // A seek that is under way goes on showing how far it has got.
    if (!target_) outdated_ = {world, scene};
    target_ = std::llround(double(world.scene().settings.tickInLoop(playheadTick())) / world.scene().settings.tickRate *
                           scene->settings.tickRate);
    voiceAllocator_.restart();
}

void Simulation::setTarget(std::optional<std::int64_t> tick) {
    target_ = tick;
    outdated_.reset();
    owed_.reset();
    clock_.showWholeTick();
    voiceAllocator_.restart();
    hasChanged_ = true;
}

void Simulation::take(request::Restart& /*restart*/) {
    setTarget(std::nullopt);
    std::erase_if(heldInput_,
                  [](const Request& input) { return !std::holds_alternative<command::SetProperty>(input); });
    releaseInput();
    runner_->restart();
    dropPlotAfter(-1);
}

void Simulation::take(request::Seek& seek) {
    setTarget(seek.tick);
    runner_->rewind(seek.tick);
}

void Simulation::take(request::CancelSeek& /*cancel*/) { setTarget(std::nullopt); }

void Simulation::take(request::Step& step) {
    std::optional<OutdatedWorld> outdated = std::move(outdated_);
    setTarget(target_ || step.ticks > 0 ? std::optional(playheadTick() + step.ticks) : std::nullopt);
    outdated_ = std::move(outdated);
}

void Simulation::take(request::ShowMoment& moment) {
    target_ = clock_.showMoment(moment.seconds, runner_->world().scene().settings.tickRate);
    hasChanged_ = true;
}

void Simulation::take(request::Advance& advance) {
    if (!target_) owed_ = advance;
}

void Simulation::take(command::SetControl& control) {
    if (target_)
        heldInput_.emplace_back(std::move(control));
    else
        runner_->queue(std::move(control));
    dropPlotAfter(runner_->world().tick());
    hasChanged_ = true;
}

void Simulation::releaseInput() {
    for (Request& input : std::exchange(heldInput_, {})) handle(std::move(input));
}

void Simulation::take(request::SolveClothWith& solver) {
    openClothSolver_ = std::move(solver.open);
    if (std::exchange(clothSolver_, std::nullopt) && runner_) runner_->forgetPast();
}

void Simulation::take(request::GetRecording& /*get*/) {
    recording_ = std::make_shared<const Recording>(runner_ ? runner_->recording() : Recording());
}

void Simulation::take(request::Refresh& /*refresh*/) {}

void Simulation::chooseClothSolver() {
    const auto hasCloth = [](const ResolvedEntity& entity) { return entity->cloth.has_value(); };
    if (openClothSolver_ && !clothSolver_ && std::ranges::any_of(runner_->world().scene().entities, hasCloth)) {
        clothSolver_ = openClothSolver_();
        runner_->forgetPast();
    }
    runner_->stepper().solveClothWith(clothSolver_ ? clothSolver_->get() : nullptr);
}

Report Simulation::work(const ViewOptions& options, const HasTime& hasTime) {
    Report report{.options = options};
    const ValueTrace::Source plotted{options.subject.entity, options.subject.member, options.subject.plotted};
    if (!runner_ || plotted.name.empty())
        trace_.reset();
    else if (!trace_ || trace_->source() != plotted)
        trace_.emplace(plotted).note(runner_->world());
    isPaused_ = options.subject.isPaused;
    if (runner_) move(options, hasTime, report);
    report.status = status();
    isAbandoned_ = report.status.work == RunStatus::Work::Interrupted;
    report.recording = std::exchange(recording_, nullptr);
    if (!runner_ || isAbandoned_ || isPreRolling()) {
        forecast_.reset();
        return report;
    }

    const bool isMoving = owed_ || target_;
    if (std::exchange(watch_, options.watch) != options.watch || hasChanged_)
        forecast_ = watch_.entities.empty() || target_ ? nullptr : std::make_unique<Forecast>(*runner_, watch_);
    describe(shownFrame(options), isMoving, report);
    owed_.reset();
    hasChanged_ = false;
    return report;
}

void Simulation::move(const ViewOptions& options, const HasTime& hasTime, Report& report) {
    chooseClothSolver();
    runner_->stepper().setProfiling(options.isProfiled);
    const SteadyClock::time_point start = SteadyClock::now();
    const auto keepGoing = [&] { return hasTime(SteadyClock::now() - start); };
    const std::int64_t firstTick = runner_->world().tick();

    const bool hasArrived = runner_->runTo(playheadTick(), keepGoing);
    if (hasArrived) {
        target_.reset();
        if (std::exchange(outdated_, std::nullopt)) hasChanged_ = true;
        releaseInput();
    }
    if (hasArrived && owed_ && options.previewed.empty()) {
        ear_ = &options.view.eye;
        clock_.advance(*runner_, std::min(owed_->seconds, owed_->mostSeconds), owed_->lastTick, keepGoing);
        ear_ = nullptr;
        hasChanged_ = true;
    }

    if (const std::int64_t ticks = runner_->world().tick() - firstTick; ticks > 0) {
        report.msPerTick =
            std::chrono::duration<double, std::milli>(SteadyClock::now() - start).count() / double(ticks);
        hasChanged_ = hasChanged_ || !outdated_;
    }
    report.activeVoices = std::exchange(activeVoices_, std::nullopt);
    report.profile = runner_->stepper().takeProfile();
}

RunStatus Simulation::status() const {
    using enum RunStatus::Work;
    if (!runner_) return {.work = OutOfMemory};
    const World& world = runner_->world();
    RunStatus status{.tick = outdated_ ? outdated_->world.tick() : world.tick(), .targetTick = playheadTick()};
    if (*interruption_)
        status.work = Interrupted;
    else if (outdated_)
        status.work = Resimulating;
    else if (hasWork())
        status.work = isPreRolling() ? PreRolling : Advancing;
    const std::int64_t first = world.scene().settings.firstTick();
    if (const std::int64_t last = outdated_ ? status.targetTick : 0; world.tick() < last)
        status.shareDone = double(world.tick() - first) / double(last - first);
    const std::optional<double> closing = runner_->closingShare();
    status.isClosingLoop = closing.has_value();
    status.shareDone = closing.value_or(status.shareDone);
    return status;
}

Frame Simulation::shownFrame(const ViewOptions& options) {
    if (outdated_) {
        const std::shared_ptr<const ResolvedScene> edit = std::exchange(outdated_->edit, nullptr);
        if (edit && edit->startKey == outdated_->world.scene().startKey)
            outdated_->world.edit(edit, World::Restart::None);
        return Frame(outdated_->world);
    }
    const World& world = runner_->world();
    if (world.tick() > 0 || options.previewed.empty()) {
        if (std::exchange(preview_, nullptr)) hasChanged_ = true;
        return Frame(world, clock_.blend());
    }
    if (!preview_ || hasChanged_ || previewed_ != options.previewed) {
        const auto earlier = std::exchange(preview_, std::make_unique<EmitterPreview>(world, options.previewed));
        if (earlier) preview_->carryOn(std::move(*earlier));
        previewed_ = options.previewed;
    }
    if (owed_) preview_->advance(std::min(owed_->seconds, owed_->mostSeconds));
    hasChanged_ = true;
    return Frame(preview_->world(), preview_->blend());
}

void Simulation::describe(const Frame& frame, bool isMoving, Report& report) {
    const World& world = frame.world();
    if (std::exchange(coloring_, report.options.coloring) != report.options.coloring || hasChanged_) {
        presenter_.recycle(unused_->take());
        DrawList list = presenter_.present(frame);
        legend_ = coloring_.empty() ? std::vector<LegendEntry>() : colorMembers(frame, coloring_, list);
        drawList_ = std::shared_ptr<DrawList>(new DrawList(std::move(list)), [unused = unused_](DrawList* done) {
            unused->keep(std::move(std::unique_ptr<DrawList>(done)->sets));
        });
    }
    if (hasChanged_) {
        totals_ = {world.agentCount(),
                   world.particleCount(),
                   world.problems(),
                   {world.seams().begin(), world.seams().end()},
                   std::move(totals_.crowding)};
        if (!isMoving || SteadyClock::now() - crowdingFoundAt_ > std::chrono::milliseconds(500)) {
            totals_.crowding = world.crowding();
            crowdingFoundAt_ = SteadyClock::now();
        }
    }
    if (!isMoving && totals_.hash.empty()) totals_.hash = runner_->world().hash();
    report.drawList = drawList_;
    report.hasNewAssets = std::exchange(hasNewAssets_, false);
    report.totals = totals_;
    report.inspection = inspect(frame, report.options.view, report.options.subject, &explainer_);
    report.legend = legend_;
    for (EntityIndex entity = 0; report.options.measuresFlocks && entity < world.scene().entities.size(); ++entity)
        if (frame.entity(entity)->hasMembers())
            report.flocks.emplace_back(frame.entity(entity).id, FlockMeasures(frame, {&entity, 1}));
    if (trace_) report.plot = std::make_shared<const ValueTrace::Samples>(trace_->samples());

    if (outdated_) return;
    events_.dropAfter(world.tick());
    if (events_.events() != reportedEvents_->events())
        report.events = reportedEvents_ = std::make_shared<const EventLog>(events_);
}

PredictedTrails Simulation::forecast(const HasTime& hasTime) {
    const SteadyClock::time_point start = SteadyClock::now();
    while (!forecast_->isDone() && !*interruption_ && hasTime(SteadyClock::now() - start)) forecast_->step();
    PredictedTrails prediction = forecast_->prediction();
    if (forecast_->isDone()) forecast_.reset();
    return prediction;
}

std::shared_ptr<const ValueTrace::Samples> Simulation::plot(const HasTime& hasTime) {
    const SteadyClock::time_point start = SteadyClock::now();
    if (!trace_) return nullptr;
    while (!trace_->isComplete(*runner_) && !*interruption_ && hasTime(SteadyClock::now() - start))
        trace_->extend(*runner_);
    return std::make_shared<const ValueTrace::Samples>(trace_->samples());
}

}  // namespace covey
