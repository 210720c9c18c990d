#include "app/cli/run_job.h"

#include <iostream>

#include <fmt/format.h>

#include "app/files/exit_status.h"
#include "app/files/input_file.h"
#include "app/files/scene_file.h"
#include "app/files/set_option.h"
#include "core/scene/loading.h"

namespace covey {

int wrongCall(const std::string& message) {
    std::cerr << "covey: error: " << message << '\n';
    return exitWrongCall;
}

std::variant<RunJob, int> prepareRun(const RunArguments& run) {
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
    const Problems missing = missingMotionFiles(*scene->resolved, *scene->assets);
    printProblems(missing, path);
    if (!missing.empty()) return exitFailed;
    UsedFiles used(loaded->scene, *scene->assets, path);
    if (!run.settings.empty()) used.addAssetsOf(scene->scene, *scene->assets);
    used.add(input, "the recorded input");
    return RunJob{*scene, run.ticks.value_or(scene->resolved->settings.lastTick()), options, *log, std::move(used)};
}

}  // namespace covey
