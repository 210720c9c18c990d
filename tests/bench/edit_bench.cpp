#include <benchmark/benchmark.h>
#include "core/scene/field_access.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// One step of a drag in a scene of so many agents, as the editor checks it: with its cache, or without.
void editOneOfMany(benchmark::State& state) {
    std::vector<EntityText> entities(state.range(0));
    for (std::size_t at = 0; at < entities.size(); ++at)
        entities[at] = {
            filled("a%1", at),
            filled(
                R"("transform": {"position": [%1, 0, 0]}, "agent": {}, "behavior": {"goals": [{"id": "g", "type": "wander"}]})",
                at)};
    Scene scene = sceneOf(entities).scene;
    ResolveCache cache;
    benchmark::DoNotOptimize(resolve(scene, &cache));
    double mass = 1;
    for ([[maybe_unused]] const auto step : state) {
        scene = *withField(std::move(scene), "a7.agent.mass", ++mass);
        benchmark::DoNotOptimize(resolve(scene, state.range(1) != 0 ? &cache : nullptr));
    }
}

BENCHMARK(editOneOfMany)
    ->ArgNames({"entities", "cached"})
    ->Args({5000, 1})
    ->Args({5000, 0})
    ->Unit(benchmark::kMillisecond)
    ->Repetitions(5)
    ->ReportAggregatesOnly();

}  // namespace
}  // namespace covey::test
