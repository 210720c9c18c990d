// The commands that judge runs: check and diff.

#include <iostream>

#include <fmt/format.h>

#include "app/cli/run_job.h"
#include "app/files/exit_status.h"
#include "app/files/scene_file.h"
#include "app/files/set_option.h"
#include "core/present/difference.h"
#include "core/run/check_run.h"
#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

Value jsonOfReport(std::int64_t seed, const CheckReport& report) {
    Value::Array checks;
    for (const CheckResult& check : report.checks)
        checks.emplace_back(Value::Object{
            {"entity", check.entity}, {"id", check.id}, {"passed", check.passed}, {"share", check.share}});
    return Value::Object{{"seed", seed}, {"passed", report.passed()}, {"checks", checks}};
}

bool hasChecks(const ResolvedEntity& entity) {
    const std::optional<Checks>& checks = entity->checks;
    return checks && !std::ranges::all_of(checks->checks, &Check::muted);
}

}  // namespace

int checkCommand(const RunArguments& run, const std::optional<SeedRange>& seeds) {
    const std::variant<RunJob, int> prepared = prepareRun(run);
    const RunJob* job = std::get_if<RunJob>(&prepared);
    if (!job) return std::get<int>(prepared);
    const QString path = QString::fromStdString(run.scene);
    if (std::ranges::none_of(job->scene.resolved->entities, hasChecks))
        printProblems({{"", "the scene has no checks, so only an error in a run can fail it", Severity::Warning}},
                      path);

    const std::int64_t own = job->scene.resolved->settings.seed;
    const auto [first, last] = seeds.value_or(SeedRange{own, own});
    int status = exitDone;
    for (std::int64_t seed = first; seed <= last; ++seed) {
        const Result<LoadedScene> scene = withSettings(job->scene, {fmt::format("settings.seed={}", seed)});
        if (!scene) return wrongCall("--seeds: " + scene.problems().front().message);
        Runner runner(*scene, job->input, {job->options});
        const CheckReport report = runChecks(runner).value_or(CheckReport{});
        printProblems(report.problems, seeds ? QString("%1 with seed %2").arg(path, QString::number(seed)) : path);
        // A pipeline sees each line as its run ends.
        std::cout << writeJsonLine(jsonOfReport(seed, report)) << '\n' << std::flush;
        if (!report.passed()) status = exitFailed;
    }
    return status;
}

int diffCommand(const RunArguments& one, const RunArguments& other) {
    const std::array prepared{prepareRun(one), prepareRun(other)};
    for (const std::variant<RunJob, int>& job : prepared)
        if (const int* status = std::get_if<int>(&job)) return *status;
    const auto& a = std::get<RunJob>(prepared[0]);
    const auto& b = std::get<RunJob>(prepared[1]);
    const double tickRate = a.scene.resolved->settings.tickRate;
    if (const double otherRate = b.scene.resolved->settings.tickRate; otherRate != tickRate) {
        std::cerr << fmt::format(
            "covey: error: the scenes have {} and {} ticks in a second, so their ticks cannot be compared\n", tickRate,
            otherRate);
        return exitFailed;
    }

    Runner first(a.scene, a.input, {a.options});
    Runner second(b.scene, b.input, {b.options});
    const std::int64_t lastTick = std::max(a.lastTick, b.lastTick);
    std::optional<Difference> difference;
    for (std::int64_t tick = 0; tick <= lastTick && !difference; ++tick) {
        first.runTo(tick);
        second.runTo(tick);
        difference = firstDifference(Frame(first.world()), Frame(second.world()));
    }
    printProblems(first.world().problems(), QString::fromStdString(one.scene));
    printProblems(second.world().problems(), QString::fromStdString(other.scene));
    if (firstError(first.world().problems()) || firstError(second.world().problems())) return exitFailed;
    std::cout << writeJsonLine(difference ? Value::Object{{"same", false},
                                                          {"tick", first.world().tick()},
                                                          {"time", first.world().time()},
                                                          {"entity", difference->entity},
                                                          {"index", difference->index},
                                                          {"what", difference->what},
                                                          {"distance", difference->distance}}
                                          : Value::Object{{"same", true}, {"ticks", lastTick}})
              << '\n';
    return difference ? exitFailed : exitDone;
}

}  // namespace covey
