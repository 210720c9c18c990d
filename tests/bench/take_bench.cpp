#include "tests/bench/compare.h"
#include "tests/support/caches.h"
#include "tests/support/model_folder.h"

namespace covey::test {
namespace {

/// A seek to a scattered tick of a locked take of 200,000 birds, over a tick of their simulation, each on one thread.
/// The argument is the take's ticks. `heldMB` is what the run and its checkpoints hold at the end.
void seekInLockedTake(benchmark::State& state) {
    const std::int64_t ticks = state.range(0);
    const LoadedScene flock = loadFile("tests/scenes/flock-100k.covey.json");
    const std::string id = flock.scene.entities.front().id();
    const LoadedScene free = edited(flock, id + ".spawner.count", "200000");
    const ModelFolder folder;
    const std::string path = folder.write("take.covey-cache", "");
    writeCacheOf(free, path, BakeRange{0, ticks});
    Runner simulated(free, {}, {{1}});
    Runner locked(lockedTo(free, id, path), {}, {{1}, std::size_t{500} << 20U});
    std::int64_t tick = 0;
    compare(
        state, [&] { simulated.runTo(simulated.world().tick() + 1); },
        [&] { locked.seek(tick = (tick + 37) % ticks); });
    state.counters["heldMB"] = double(locked.world().bytes() + locked.checkpoints().bytes()) / 1e6;
}

BENCHMARK(seekInLockedTake)->Arg(60)->Arg(240)->Iterations(20)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace covey::test
