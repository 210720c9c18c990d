#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <map>
#include <variant>

#include <fmt/format.h>

#include "app/cli/run_job.h"
#include "app/cli/terminal_progress.h"
#include "app/export/export_job.h"
#include "app/files/exit_status.h"
#include "app/files/scene_file.h"
#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

double medianOf(std::vector<float> values) {
    if (values.empty()) return 0;
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

Value::Array jsonOfSeams(std::span<const LoopSeam> seams) {
    const auto rounded = [](float number) { return std::round(number * 1e3) / 1e3; };
    Value::Array all;
    for (const LoopSeam& seam : seams)
        all.emplace_back(Value::Object{{"entity", seam.entity},
                                       {"speed", rounded(seam.speed)},
                                       {"acceleration", rounded(seam.acceleration)},
                                       {"spacing", rounded(seam.spacing)},
                                       {"order", rounded(seam.order)},
                                       {"pace", rounded(seam.pace)},
                                       {"shift", rounded(seam.shift)}});
    return all;
}

}  // namespace

int simulateCommand(const RunArguments& run) {
    const std::variant<RunJob, int> prepared = prepareRun(run);
    const RunJob* job = std::get_if<RunJob>(&prepared);
    if (!job) return std::get<int>(prepared);

    Runner runner(job->scene, job->input, {job->options});
    const World& world = runner.world();
    const Stepper& stepper = runner.stepper();
    runner.closeLoop();
    std::vector<float> milliseconds;
    while (world.tick() < job->lastTick) {
        const auto start = std::chrono::steady_clock::now();
        runner.runTo(world.tick() + 1);
        milliseconds.push_back(
            std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    printProblems(world.problems(), QString::fromStdString(run.scene));
    printProblems(world.crowding(), QString::fromStdString(run.scene));
    Value::Object summary{{"ticks", world.tick()},
                          {"agents", world.agentCount()},
                          {"particles", world.particleCount()},
                          {"hash", world.hash()},
                          {"msPerTick", std::round(medianOf(std::move(milliseconds)) * 1e6) / 1e6},
                          {"threads", stepper.threads()},
                          {"simd", nameOf(stepper.simd())}};
    if (world.scene().settings.loops()) summary.push_back({"loop", jsonOfSeams(world.seams())});
    std::cout << writeJsonLine(summary) << '\n';
    return firstError(world.problems()) ? exitFailed : exitDone;
}

int exportCommand(const RunArguments& run, const ExportArguments& exported) {
    const QString output = QString::fromStdString(exported.output);
    if (!exportFormatOf(output))
        return wrongCall(fmt::format(
            "-o: the extension chooses the format; expected .glb, .usda, .csv, .wav or .covey-cache, but found {}",
            exported.output));
    if (exported.hasPreRoll && exportFormatOf(output) != ExportFormat::Cache)
        return wrongCall("--pre-roll: only a .covey-cache can hold one");
    if (exported.fps && (std::isnan(*exported.fps) || *exported.fps < 0.001 || *exported.fps > 100000))
        return wrongCall(fmt::format("--fps: expected a number from 0.001 to 100000, but found {}", *exported.fps));
    const std::variant<RunJob, int> prepared = prepareRun(run);
    const RunJob* job = std::get_if<RunJob>(&prepared);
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
    const Settings& settings = job->scene.resolved->settings;
    const BakeRange range{exported.hasPreRoll && !settings.loops() ? settings.firstTick() : exported.from,
                          job->lastTick, exported.every, exported.fps};
    const Result<ExportReport> report =
        exportScene({job->scene, job->input, job->options, range, table, job->used, run.ticks.has_value()}, output,
                    TerminalProgress().progress());
    printProblems(report.problems(), output);
    if (!report || report->isCancelled) return exitFailed;
    printProblems(report->warnings, QString::fromStdString(run.scene));
    for (const std::string& what : report->leftOut) std::cerr << exported.output << ": left out: " << what << '\n';
    for (const LoopSeam& seam : report->seams)
        std::cerr << exported.output << ": looped: " << seam.entity << ": " << seam.text() << '\n';
    return exitDone;
}

}  // namespace covey
