#include <cmath>
#include <iostream>
#include <variant>

#include <fmt/format.h>
#include <QDir>

#include "app/cli/run_job.h"
#include "app/cli/terminal_progress.h"
#include "app/export/export_job.h"
#include "app/files/exit_status.h"
#include "app/files/scene_file.h"
#include "app/files/whole_file.h"
#include "core/edit/layer_edits.h"
#include "core/schema/fields/field.h"

namespace covey {
namespace {

/// The choice with this key in one of the settings' fields or, with no key, `otherwise`.
template <class Enum>
Enum choiceOf(std::string_view field, const std::string& key, Enum otherwise) {
    const std::vector<Choice>& choices = Settings::descriptor().find(field)->choices;
    return key.empty() ? otherwise : Enum(std::ranges::find(choices, key, &Choice::key) - choices.begin());
}

/// The file that the scene's settings name, or why the command cannot write that.
Result<QString> outputOfSettings(const Settings& settings, const QString& scenePath) {
    using enum ExportKind;
    const ExportKind kind = settings.exportFormat;
    if (kind == Pack || kind == Web) return Problem{"", "the scene's format is a folder, which covey pack writes"};
    if (kind == Video || kind == Pictures || kind == Exr)
        return Problem{"", "the scene's format is drawn frame by frame, which covey-player --record does"};
    if (settings.exportFile.empty()) return Problem{"", "the scene has no settings.exportFile; name the file with -o"};
    // A scene that someone has sent can name any path.
    const QString path = exportPathOf(settings, scenePath, {});
    const QDir folder(realPathOf(QFileInfo(scenePath).dir().absolutePath()));
    for (const QString& file : filesOfExport(path))
        if (const QString relative = folder.relativeFilePath(realPathOf(file));
            relative.startsWith("../") || QDir::isAbsolutePath(relative))
            return Problem{
                "", fmt::format("the scene asks for {}, which is outside its folder; to allow that, name it with -o",
                                file.toStdString())};
    return path;
}

/// What is wrong with the options, whatever the scene.
std::optional<std::string> faultOf(const ExportArguments& exported, const QString& output) {
    const std::optional<ExportFormat> format = exportFormatOf(output);
    if (!format)
        return fmt::format("-o: the extension chooses the format; expected {}, but found {}", exportExtensions,
                           exported.output);
    if (exported.hasPreRoll && format != ExportFormat::Cache) return "--pre-roll: only a .covey-cache can hold one";
    if (exported.isTake && format != ExportFormat::Cache) return "--take: a take is a .covey-cache";
    if (!exported.axes.empty() && format != ExportFormat::Vat) return "--axes: only an .exr has a choice of axes";
    if (exported.fps && (std::isnan(*exported.fps) || *exported.fps < 0.001 || *exported.fps > 100000))
        return fmt::format("--fps: expected a number from 0.001 to 100000, but found {}", *exported.fps);
    return std::nullopt;
}

Result<LoadedScene> sceneOfTake(const LoadedScene& loaded) {
    std::vector<std::string> ids;
    for (const ResolvedEntity& entity : loaded.resolved->entities)
        if (entity->hasMembers()) ids.push_back(entity.id);
    const Result<Scene> plain = withoutRetouching(loaded.scene, ids);
    const auto resolved = plain ? resolve(*plain) : plain.problems();
    if (!resolved) return resolved.problems();
    return LoadedScene{*plain, *resolved, false, loaded.assets};
}

ExportJob exportJobOf(const RunJob& job, const RunArguments& run, const ExportArguments& exported) {
    const Settings& own = job.scene.resolved->settings;
    const Settings given = exported.usesSettings ? own : Settings();
    BakeRange range = exported.usesSettings ? exportRangeOf(own) : BakeRange{0, job.lastTick};
    range.from =
        (exported.hasPreRoll || exported.isTake) && !own.loops() ? own.firstTick() : exported.from.value_or(range.from);
    range.last = run.ticks.value_or(range.last);
    if (exported.every || exported.fps)
        std::tie(range.every, range.fps) = std::pair(exported.every.value_or(1), exported.fps);
    return {job.scene,
            job.input,
            job.options,
            range,
            CsvTable(choiceOf("exportTable", exported.table, given.exportTable)),
            job.used,
            run.ticks.has_value(),
            {exported.only.empty() ? given.exportOnly : exported.only},
            choiceOf("exportAxes", exported.axes, given.exportAxes)};
}

}  // namespace

int exportCommand(const RunArguments& run, const ExportArguments& exported) {
    const QString scenePath = QString::fromStdString(run.scene);
    QString output = QString::fromStdString(exported.output);
    if (output.isEmpty() && !exported.usesSettings)
        return wrongCall("-o is required, unless --use-settings takes the file from the scene");
    if (const std::optional<std::string> fault = output.isEmpty() ? std::nullopt : faultOf(exported, output))
        return wrongCall(*fault);
    const std::variant<RunJob, int> prepared = prepareRun(run);
    const RunJob* runJob = std::get_if<RunJob>(&prepared);
    if (!runJob) return std::get<int>(prepared);
    if (output.isEmpty()) {
        const Result<QString> named = outputOfSettings(runJob->scene.resolved->settings, scenePath);
        if (!named) return wrongCall("--use-settings: " + named.problems().front().message);
        output = *named;
        if (const std::optional<std::string> fault = faultOf(exported, output)) return wrongCall(*fault);
    }
    if (const Problems unknown = EntityFilter{exported.only}.problemsIn(*runJob->scene.resolved); !unknown.empty())
        return wrongCall("--only: " + unknown.front().message);
    ExportJob job = exportJobOf(*runJob, run, exported);
    if (exported.isTake) {
        const Result<LoadedScene> plain = sceneOfTake(job.scene);
        printProblems(plain.problems(), scenePath);
        if (!plain) return exitFailed;
        job.scene = *plain;
    }
    if (job.range.from > job.range.last)
        return wrongCall(fmt::format("--from: tick {} is after the last, {}; lower it or raise --ticks", job.range.from,
                                     job.range.last));

    const Result<ExportReport> report = exportScene(job, output, TerminalProgress().progress());
    printProblems(report.problems(), output);
    if (!report || report->isCancelled) return exitFailed;
    printProblems(report->warnings, scenePath);
    for (const std::string& what : report->leftOut) std::cerr << output.toStdString() << ": left out: " << what << '\n';
    for (const LoopSeam& seam : report->seams)
        std::cerr << output.toStdString() << ": looped: " << seam.entity << ": " << seam.text() << '\n';
    return exitDone;
}

}  // namespace covey
