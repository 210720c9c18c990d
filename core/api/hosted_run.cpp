#include "core/api/hosted_run.h"

#include "core/api/call_error.h"
#include "core/scene/loading.h"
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

LoadedScene runnableScene(std::string_view text, std::string_view name, const std::string& folder) {
    Result<LoadedScene> loaded =
        loadSceneWithAssets(text, [&](const std::string& asset) { return assetPathFrom(folder, asset); });
    refuseErrors(loaded.problems(), name);
    refuseErrors(missingMotionFiles(*loaded->resolved, *loaded->assets), name);
    return std::move(*loaded);
}

void throwIfRefused(const std::optional<Refusal>& refusal) {
    constexpr std::array<covey_status, 4> statusOfKind{COVEY_ERROR_ARGUMENT, COVEY_ERROR_NOT_FOUND, COVEY_ERROR_SCENE,
                                                       COVEY_ERROR_LIMIT};
    if (refusal) throw CallError(statusOfKind.at(std::size_t(refusal->kind)), refusal->message);
}

}  // namespace

HostedRun::HostedRun(std::string_view text, std::string_view name, std::string folder, int threads)
    : folder_(std::move(folder)),
      runner_(runnableScene(text, name, folder_), {}, {.stepper = {threads}, .keepsLog = false}) {
    runTo(0);
    refuseErrors(world().motionErrors(), name);
}

void HostedRun::restore(Snapshot snapshot) {
    runner_.restore(std::move(snapshot.state));
    folder_ = std::move(snapshot.folder);
    events_ = std::move(snapshot.events);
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

void HostedRun::step() {
    runTo(world().tick() + 1);
    refuseErrors(world().motionErrors(), {});
}

void HostedRun::apply(Command command) {
    const std::int64_t tick = world().tick();
    throwIfRefused(runner_.apply(std::move(command)));
    if (world().tick() < tick) runTo(0);
}

void HostedRun::runTo(std::int64_t tick) {
    runner_.runTo(tick);
    events_.list.assign(world().events().begin(), world().events().end());
    events_.scene = world().parameters().sharedScene();
}

}  // namespace covey
