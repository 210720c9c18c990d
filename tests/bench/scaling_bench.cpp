// The large scenes: their ticks on one thread and on more, and how much of a tick only one thread can do.

#include <chrono>
#include <deque>
#include <map>

#include "core/drawing/packed_scene.h"
#include "core/present/presenter.h"
#include "tests/bench/compare.h"
#include "tests/support/no_images.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using Clock = std::chrono::steady_clock;

template <class Work>
double secondsOf(const Work& work) {
    const Clock::time_point start = Clock::now();
    work();
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Runs the loops of 32 threads on one, and times them.
struct PretendThreads {
    static constexpr int count = 32;

    JobSystem jobs() {
        return [this](int many, const std::function<void(int)>& job) {
            const double taken = secondsOf([&] {
                for (int number = 0; number < many; ++number) job(number);
            });
            inLoops += taken;
            shared += taken / many;
        };
    }

    double inLoops = 0;  ///< Seconds.
    double shared =
        0;  ///< What those loops would take, if each were shared evenly among as many threads as it has items.
};

/// After its first ticks, which find paths and neighbors from scratch. The starlings have had 15 s to form.
World firstOf(const std::string& name) {
    if (name == "flag")
        return run(sceneOf({{"a", R"("cloth": {"columns": 256, "rows": 256})"}, {"w", R"("wind": {})"}}), 2, {});
    if (name == "pedestrians") {
        const LoadedScene crowd = edited(loadFile("resources/presets/pedestrians.covey.json"), "people.spawner",
                                         R"({"count": 20000, "size": [141, 0, 141]})");
        return run(edited(crowd, "destination.transform.position", "[423, 0, 0]"), 120, {});
    }
    if (name != "starlings") return run(loadFile("tests/scenes/" + name + ".covey.json"), 2, {});
    // At the preset's own density.
    return run(edited(loadFile("resources/presets/starlings.covey.json"), "starlings.spawner",
                      R"({"shape": "sphere", "count": 100000, "size": [111, 37, 184], "speed": 1})"),
               900, {});
}

const World& startOfScene(const std::string& name) {
    static std::map<std::string, World> worlds;
    if (!worlds.contains(name)) worlds.emplace(name, firstOf(name));
    return worlds.at(name);
}

/// 1, 2, 4 and so on, as far as the machine has cores.
std::vector<std::int64_t> threadCounts() {
    std::vector<std::int64_t> counts{1, 2};
    while (2 * counts.back() <= coreCount()) counts.push_back(2 * counts.back());
    return counts;
}

/// Each iteration is eight ticks, since some work is done only that often, and the time is their mean on one thread.
void largeScene(benchmark::State& state, const std::string& name) {
    constexpr int ticks = 8;
    PretendThreads pretend;
    const std::vector<std::int64_t> counts = threadCounts();
    std::deque<Stepper> steppers;
    for (const std::int64_t threads : counts) steppers.emplace_back(StepperOptions{int(threads)});
    steppers.emplace_back(StepperOptions{.threads = PretendThreads::count, .jobs = pretend.jobs()});
    std::vector<World> worlds(steppers.size(), startOfScene(name));
    for (std::size_t way = 0; way < worlds.size(); ++way) steppers.at(way).tick(worlds.at(way));
    pretend.inLoops = pretend.shared = 0;
    std::vector<double> seconds(worlds.size());
    while (state.KeepRunning()) {
        for (std::size_t way = 0; way < worlds.size(); ++way) {
            const double taken = secondsOf([&] {
                for (int tick = 0; tick < ticks; ++tick) steppers.at(way).tick(worlds.at(way));
            });
            seconds.at(way) += taken;
            if (way == 0) state.SetIterationTime(taken / ticks);
        }
    }
    const double serial = seconds.back() - pretend.inLoops;
    for (std::size_t way = 1; way < counts.size(); ++way)
        state.counters[fmt::format("speedup on {}", counts[way])] = seconds[0] / seconds[way];
    state.counters["serial %"] = 100 * serial / seconds.back();
    state.counters["at best on 32"] = seconds[0] / (serial + pretend.shared);
}

/// What the simulation's thread does for one picture of a million birds, beside their tick. The first argument is the
/// threads, and the second the eye's distance from the middle of the flock, in meters.
void pictureOfAMillion(benchmark::State& state) {
    static const World world = run(edited(edited(loadFile("tests/scenes/flock-100k.covey.json"), "flock.spawner",
                                                 R"({"count": 1000000, "size": [463.5, 463.5, 463.5], "speed": 2.7})"),
                                          "flock.appearance", R"({"shape": "bird"})"),
                                   2, {});
    Workers workers(int(state.range(0)));
    Presenter presenter(workers);
    const View view{AffineTransform::from({0, 0, state.range(1)}, {}, Vec3(1)), {}, {1920, 1080}};
    std::size_t rows = 0;
    const auto picture = [&] {
        const auto list = std::make_shared<DrawList>(presenter.present(Frame(world, 0.5F)));
        const PackedScene packed(list, view, {1, true, &workers}, {}, NoImages(), nullptr);
        rows = 0;
        for (const MeshBatch& batch : packed.meshes.batches) rows += batch.rows.size();
        presenter.recycle(std::move(list->sets));
    };
    picture();
    while (state.KeepRunning()) picture();
    state.counters["MB to the GPU"] = double(rows * sizeof(InstanceRow)) / 1e6;
}

void twentyFourTicks(benchmark::internal::Benchmark* bench) { bench->Iterations(3)->UseManualTime(); }

BENCHMARK_CAPTURE(largeScene, Flock, "flock-100k")->Apply(twentyFourTicks);
BENCHMARK_CAPTURE(largeScene, Nearest, "nearest-100k")->Apply(twentyFourTicks);
BENCHMARK_CAPTURE(largeScene, Starlings, "starlings")->Iterations(20)->UseManualTime();
BENCHMARK_CAPTURE(largeScene, Busy, "busy-100k")->Apply(twentyFourTicks);
BENCHMARK_CAPTURE(largeScene, Particles, "particles-1m")->Apply(twentyFourTicks);
BENCHMARK_CAPTURE(largeScene, Flag, "flag")->Apply(twentyFourTicks);
BENCHMARK_CAPTURE(largeScene, Pedestrians, "pedestrians")->Iterations(16)->UseManualTime();
BENCHMARK(pictureOfAMillion)->ArgsProduct({threadCounts(), {0, 900}})->Iterations(3)->UseRealTime();

}  // namespace
}  // namespace covey::test
