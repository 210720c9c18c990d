#include "core/api/hosted_run.h"

#include <fmt/format.h>

#include "core/api/call_error.h"
#include "core/api/default_arithmetic.h"
#include "core/run/saved_game.h"
#include "core/scene/field_access.h"
#include "core/scene/loading.h"
#include "core/scene/parameters/present_value.h"
#include "core/scene/rewrite_texts.h"
#include "core/scene/scene_index.h"

namespace covey {

namespace {

void refuseErrors(const Problems& problems, std::string_view file) {
    std::string lines;
    for (const Problem& problem : problems)
        if (problem.severity == Severity::Error)
            lines += (lines.empty() ? "" : "\n") + (file.empty() ? problem.text() : problem.report(file));
    if (!lines.empty()) throw CallError(COVEY_ERROR_SCENE, lines);
}

std::shared_ptr<const HostedRun::Origin> originOf(std::string_view text, std::string name, std::string folder,
                                                  const covey_host& host) {
    if (text.size() > maxSceneBytes)
        throw CallError(COVEY_ERROR_SCENE, fmt::format("a scene can be at most {} MiB", maxSceneBytes >> 20U));
    Result<LoadedScene> loaded =
        loadSceneWithAssets(text, [&](const std::string& asset) { return assetPathFrom(folder, asset); });
    refuseErrors(loaded.problems(), name);
    const auto files = std::make_shared<HostFiles>(host);
    loaded->assets = std::make_shared<AssetStore>(files);
    refuseErrors(missingMotionFiles(*loaded->resolved, *loaded->assets), name);
    return std::make_shared<const HostedRun::Origin>(
        HostedRun::Origin{std::move(*loaded), std::move(name), std::move(folder), files});
}

/// Empty unless the host has threads to lend.
JobSystem jobsOf(const covey_host& host) {
    if (!host.run_jobs) return {};
    return [host](int count, const std::function<void(int)>& job) {
        auto own = std::cref(job);
        const auto call = [](void* context, std::int32_t number) {
            const DefaultArithmetic arithmetic;
            (*static_cast<decltype(own)*>(context))(number);
        };
        host.run_jobs(host.user, call, &own, count);
    };
}

/// The start of the names of the tables that hold added files.
constexpr std::string_view fileTablePrefix = "file ";

void throwIfRefused(const std::optional<Refusal>& refusal) {
    constexpr std::array<covey_status, 4> statusOfKind{COVEY_ERROR_ARGUMENT, COVEY_ERROR_NOT_FOUND, COVEY_ERROR_SCENE,
                                                       COVEY_ERROR_LIMIT};
    if (refusal) throw CallError(statusOfKind.at(std::size_t(refusal->kind)), refusal->message);
}

}  // namespace

HostedRun::HostedRun(std::string_view text, std::string name, std::string folder, int threads, const covey_host& host)
    : extras_{originOf(text, std::move(name), std::move(folder), host)},
      runner_(extras_.origin->scene, {}, {.stepper = {.threads = threads, .jobs = jobsOf(host)}, .keepsLog = false}) {}

bool HostedRun::start(const Runner::KeepGoing& keepGoing) {
    if (!runner_.runTo(0, keepGoing)) return false;
    runTo(0);
    refuseErrors(world().motionErrors(), extras_.origin->name);
    return true;
}

double HostedRun::startShare() const {
    const std::int64_t first = world().scene().settings.firstTick();
    const double ticked = first < 0 ? 1 - double(std::min<std::int64_t>(world().tick(), 0)) / double(first) : 1;
    if (!world().scene().settings.loops()) return ticked;
    // Closing a loop takes far longer than its lead-in does.
    constexpr double ofClosing = 0.9;
    return ofClosing * runner_.closingShare().value_or(1) + (1 - ofClosing) * ticked;
}

Problems HostedRun::warnings() {
    Problems all = runner_.warnings();
    for (const Problems& more : {extras_.loadWarnings, world().problems()})
        all.insert(all.end(), more.begin(), more.end());
    return all;
}

void HostedRun::restore(Snapshot snapshot) {
    runner_.restore(std::move(snapshot.state));
    extras_ = std::move(snapshot.extras);
    for (auto& [name, bytes] : extras_.added) extras_.origin->files->add(bytes);
}

std::string HostedRun::saveGame() const try {
    TableWriter tables;
    saveRun(runner_.state(), extras_.origin->scene.scene, folder(), tables);
    for (const auto& [name, bytes] : extras_.added) tables.putText(std::string(fileTablePrefix) + name, *bytes);
    return tables.bytes();
} catch (const SaveFault& fault) {
    throw CallError(COVEY_ERROR_SAVED_GAME, fault.what());
}

void HostedRun::loadGame(std::string_view bytes) try {
    const TableReader tables(bytes);
    const Origin& origin = *extras_.origin;
    AddedFiles added;
    for (const std::string_view table : tables.namesUnder(fileTablePrefix)) {
        auto file = std::make_shared<const std::string>(tables.text(table));
        const std::string name = origin.files->add(file);
        added[name] = std::move(file);
    }
    LoadedRun loaded = loadRun(tables, origin.scene, origin.folder);
    const Settings& settings = loaded.state.world.scene().settings;
    const std::int64_t period = settings.loops() ? settings.round.period : 0;
    restore({std::move(loaded.state), {extras_.origin, {}, std::move(added), std::move(loaded.warnings)}});
    mayHaveUnusedFiles_ = true;
    if (period == 0) return;
    runner_.runTo(loaded.tick % period);
    RunState later = runner_.state();
    later.world.skipRounds(loaded.tick / period);
    runner_.restore(std::move(later));
} catch (const SaveFault& fault) {
    throw CallError(COVEY_ERROR_SAVED_GAME, fault.what());
}

std::optional<EntityIndex> HostedRun::find(std::string_view id) const {
    throwIfRefused(runner_.state().checkId(id));
    return world().scene().find(id);
}

std::vector<Property> HostedRun::propertiesOf(std::string_view id) const {
    if (const std::optional<EntityIndex> entity = find(id))
        return world().parameters().entity(*entity)->properties.value_or(Properties{}).values;
    const Scene& scene = runner_.state().source().scene;
    const Value components = SceneIndex(scene).components(*scene.find(id));
    Problems reported;
    return RecordReader({}, reported).read<Properties>(components[Properties::descriptor().key]).values;
}

Value HostedRun::valueOfField(std::string_view path) const {
    const FieldPath steps = splitPath(path);
    const Result<Value> value = [&] {
        const bool isWhole = steps.size() >= 2;
        const PathSteps rest = PathSteps(steps).subspan(isWhole ? 1 : 0);
        if (isWhole && steps[0] == settingsId)
            return presentSetting(world().parameters(), runner_.state().source().scene.settings, rest);
        const std::optional<EntityIndex> entity = isWhole ? find(steps[0]) : std::nullopt;
        return entity && Components::descriptor().find(steps[1]) ? presentValue(world().parameters(), *entity, rest)
                                                                 : fieldValue(runner_.state().scene(), path);
    }();
    if (!value) throw CallError(COVEY_ERROR_NOT_FOUND, fmt::format("{}: {}", path, value.problems().front().message));
    return *value;
}

void HostedRun::step() {
    if (std::exchange(mayHaveUnusedFiles_, false) && !extras_.added.empty()) dropUnusedFiles();
    runTo(world().tick() + 1);
    refuseErrors(world().motionErrors(), {});
}

void HostedRun::apply(Command command) {
    const std::int64_t tick = world().tick();
    const ResolvedScene* earlier = &world().scene();
    throwIfRefused(runner_.apply(std::move(command)));
    mayHaveUnusedFiles_ = mayHaveUnusedFiles_ || earlier != &world().scene();
    if (world().tick() < tick) runTo(0);
}

std::string HostedRun::addFile(std::string bytes) {
    auto file = std::make_shared<const std::string>(std::move(bytes));
    std::string name = extras_.origin->files->add(file);
    extras_.added[name] = file;
    mayHaveUnusedFiles_ = true;
    return name;
}

void HostedRun::dropUnusedFiles() {
    AddedFiles used;
    withAssetPaths(runner_.state().source().scene, [&](const std::string& path) {
        if (const auto file = extras_.added.find(HostFiles::addedNameIn(path)); file != extras_.added.end())
            used.insert(*file);
        return path;
    });
    extras_.added = std::move(used);
}

void HostedRun::runTo(std::int64_t tick) {
    runner_.runTo(tick);
    extras_.events.list.assign(world().events().begin(), world().events().end());
    extras_.events.scene = world().parameters().sharedScene();
}

}  // namespace covey
