#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <map>
#include <variant>

#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/terminal_progress.h"
#include "app/export/export_job.h"
#include "app/files/exit_status.h"
#include "app/files/input_file.h"
#include "app/files/scene_file.h"
#include "app/files/set_option.h"
#include "core/scene/loading.h"
#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

/// A scene that is ready to run.
struct Job {
    LoadedScene scene;
    std::int64_t lastTick = 0;
    StepperOptions options;
    CommandLog input;
    UsedFiles used;
};

int wrongCall(const std::string& message) {
    std::cerr << "covey: error: " << message << '\n';
    return exitWrongCall;
}

/// The job, or the exit status if there is none.
std::variant<Job, int> prepare(const RunArguments& run) {
    StepperOptions options{run.threads};
    for (const SimdLevel level : simdLevels)
        if (nameOf(level) == run.simd) options.simd = level;
    if (!isSupported(options.simd))
        return wrongCall(
            fmt::format("--simd: this processor lacks {}; its best is {}", run.simd, nameOf(bestSimdLevel())));

    const QString path = QString::fromStdString(run.scene);
    const Result<LoadedScene> loaded = loadSceneFile(path);
    if (!loaded) {
        printProblems(promoted(loaded.problems(), Severity::Mistake), path);
        return exitFailed;
    }
    // `--set` may mend a mistake of the file's, or bring one.
    const Result<LoadedScene> scene = withSettings(loaded, run.settings);
    for (const Problem& problem : scene.problems())
        printProblems(promoted({problem}, Severity::Mistake),
                      std::ranges::count(loaded.problems(), problem) > 0 ? path : path + " with --set");
    if (!scene) return exitWrongCall;
    if (firstError(promoted(scene.problems(), Severity::Mistake))) return exitFailed;
    const QString input = QString::fromStdString(run.input);
    const Result<CommandLog> log = loadInputFile(input, *scene, path);
    const Problems inputProblems = promoted(log.problems(), Severity::Mistake);
    printProblems(inputProblems, input);
    if (firstError(inputProblems)) return exitFailed;
    printProblems(overriddenSettings(run.settings, *log), input);
    const Problems missing = missingObstacles(*scene->resolved, *scene->assets);
    printProblems(missing, path);
    if (!missing.empty()) return exitFailed;
    UsedFiles used(loaded->scene, *scene->assets, path);
    if (!run.settings.empty()) used.addAssetsOf(scene->scene, *scene->assets);
    used.add(input, "the recorded input");
    return Job{*scene, run.ticks.value_or(scene->resolved->settings.lastTick()), options, *log, std::move(used)};
}

double medianOf(std::vector<float> values) {
    if (values.empty()) return 0;
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

}  // namespace

int simulateCommand(const RunArguments& run) {
    const std::variant<Job, int> prepared = prepare(run);
    const Job* job = std::get_if<Job>(&prepared);
    if (!job) return std::get<int>(prepared);

    Runner runner(job->scene, job->input, {job->options});
    const World& world = runner.world();
    const Stepper& stepper = runner.stepper();
    std::vector<float> milliseconds;
    while (world.tick() < job->lastTick) {
        const auto start = std::chrono::steady_clock::now();
        runner.runTo(world.tick() + 1);
        milliseconds.push_back(
            std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    printProblems(world.overruns(), QString::fromStdString(run.scene));
    printProblems(world.crowding(), QString::fromStdString(run.scene));
    const Value::Object summary{{"ticks", world.tick()},
                                {"agents", world.agentCount()},
                                {"particles", world.particleCount()},
                                {"hash", world.hash()},
                                {"msPerTick", std::round(medianOf(std::move(milliseconds)) * 1e6) / 1e6},
                                {"threads", stepper.threads()},
                                {"simd", nameOf(stepper.simd())}};
    std::cout << writeJsonLine(summary) << '\n';
    return firstError(world.overruns()) ? exitFailed : exitDone;
}

int exportCommand(const RunArguments& run, const ExportArguments& exported) {
    const QString output = QString::fromStdString(exported.output);
    if (!exportFormatOf(output))
        return wrongCall(fmt::format(
            "-o: the extension chooses the format; expected .glb, .usda, .csv or .wav, but found {}", exported.output));
    if (exported.fps && (std::isnan(*exported.fps) || *exported.fps < 0.001 || *exported.fps > 100000))
        return wrongCall(fmt::format("--fps: expected a number from 0.001 to 100000, but found {}", *exported.fps));
    const std::variant<Job, int> prepared = prepare(run);
    const Job* job = std::get_if<Job>(&prepared);
    if (!job) return std::get<int>(prepared);
    if (exported.from > job->lastTick)
        return wrongCall(fmt::format("--from: tick {} is after the last, {}; lower it or raise --ticks", exported.from,
                                     job->lastTick));

    const CsvTable table = std::map<std::string, CsvTable>{
        {"agents", CsvTable::Agents},
        {"events", CsvTable::Events},
        {"particles", CsvTable::Particles},
        {"counters", CsvTable::Counters},
        {"cloth",
         CsvTable::Cloth}}.at(exported.table);
    const BakeRange range{exported.from, job->lastTick, exported.every, exported.fps};
    const Result<ExportReport> report =
        exportScene({job->scene, job->input, job->options, range, table, job->used, run.ticks.has_value()}, output,
                    TerminalProgress().progress());
    printProblems(report.problems(), output);
    if (!report || report->isCancelled) return exitFailed;
    printProblems(report->warnings, QString::fromStdString(run.scene));
    for (const std::string& what : report->leftOut) std::cerr << exported.output << ": left out: " << what << '\n';
    return exitDone;
}

}  // namespace covey
