#include <benchmark/benchmark.h>
#include <QGuiApplication>
#include <QOffscreenSurface>

#include "app/gpu/gpu_cloth.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// The default flag in the default wind, with the substeps that it picks.
void timeCloth(benchmark::State& state, const StepperOptions& options, GpuCloth* gpu = nullptr) {
    World world = run(sceneOf({{"a", filled(R"("cloth": {"columns": %1, "rows": %2})", state.range(0), state.range(1))},
                               {"w", R"("wind": {})"}}),
                      0);
    Stepper stepper(options);
    stepper.solveClothWith(gpu);
    stepper.tick(world);
    while (state.KeepRunning()) stepper.tick(world);
    state.SetLabel(
        fmt::format("{}, {} substeps", gpu ? gpu->device() : nameOf(options.simd),
                    ClothConstants::of(world.scene().entities[0]->cloth.value_or(Cloth{}), {}, 1.F / 60).substeps));
}

void clothScalar(benchmark::State& state) { timeCloth(state, {1, SimdLevel::Scalar}); }
void clothSimd(benchmark::State& state) { timeCloth(state, {1}); }
void clothThreaded(benchmark::State& state) { timeCloth(state, {}); }

void clothGpu(benchmark::State& state) {
    int noArguments = 0;
    const QGuiApplication application(noArguments, nullptr);
    const std::shared_ptr<QOffscreenSurface> surface = GpuCloth::newSurface();
    if (const Result<std::shared_ptr<GpuCloth>> gpu = GpuCloth::open(*surface))
        timeCloth(state, {}, gpu->get());
    else
        state.SkipWithError(gpu.problems().front().message.c_str());
}

void twoSizes(benchmark::internal::Benchmark* bench) {
    bench->Args({32, 20})->Args({256, 256})->MinTime(0.1)->UseRealTime();
}

BENCHMARK(clothScalar)->Apply(twoSizes);
BENCHMARK(clothSimd)->Apply(twoSizes);
BENCHMARK(clothThreaded)->Apply(twoSizes);
BENCHMARK(clothGpu)->Apply(twoSizes);

}  // namespace
}  // namespace covey::test
