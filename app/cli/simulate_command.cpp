#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <variant>

#include "app/cli/run_job.h"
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

}  // namespace covey
