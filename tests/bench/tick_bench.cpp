// Times are comparable only within one run; docs/performance.md quotes their ratios.
#include <benchmark/benchmark.h>

#include "tests/support/scenes.h"

namespace covey::test {
namespace {

/// The first 20 ticks, before the flock has had time to clump.
void timeTicks(benchmark::State& state, World world, StepperOptions options) {
    Stepper stepper(options);
    stepper.tick(world);
    while (state.KeepRunning()) stepper.tick(world);
    state.SetLabel(std::string(nameOf(options.simd)));
}

World flock() { return run(loadFile("tests/scenes/flock-100k.covey.json"), 0); }

void oneThread(benchmark::State& state) { timeTicks(state, flock(), {1}); }
void twoThreads(benchmark::State& state) { timeTicks(state, flock(), {2}); }
void scalar(benchmark::State& state) { timeTicks(state, flock(), {1, SimdLevel::Scalar}); }

void oneAgentFarAway(benchmark::State& state) {
    World world = flock();
    world.flocks[0].now[Members::Position].set(0, Vec3(1e6F));
    timeTicks(state, world, {1});
}

void twentyTicks(benchmark::internal::Benchmark* bench) {
    bench->Iterations(20)->Repetitions(5)->ReportAggregatesOnly()->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK(oneThread)->Apply(twentyTicks);
BENCHMARK(twoThreads)->Apply(twentyTicks);
BENCHMARK(scalar)->Apply(twentyTicks);
BENCHMARK(oneAgentFarAway)->Apply(twentyTicks);

}  // namespace
}  // namespace covey::test
