// Walkers. Plans and new meshes fall in some ticks only, so these time whole seconds where that matters.

#include "core/base/random.h"
#include "core/scene/scene_json.h"
#include "tests/bench/compare.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

Entity entityOf(const std::string& id, Vec3 position, const std::string& more = "") {
    return Entity(json(filled(R"({"id": "%1", "components": {"transform": {"position": [%2, %3, %4]}%5}})", id,
                              position.x, position.y, position.z, more)));
}

/// The preset's people on a square, on their way across it among boxes that are 1 m wide.
Scene squareOf(int people, float side, int boxes) {
    LoadedScene loaded = loadFile("resources/presets/pedestrians.covey.json");
    loaded = edited(loaded, "people.spawner", filled(R"({"count": %1, "size": [%2, 0, %2]})", people, side));
    Scene scene = edited(loaded, "destination.transform.position", filled("[%1, 0, 0]", 3 * side)).scene;
    Random random;
    for (int box = 0; box < boxes; ++box)
        scene.entities.push_back(entityOf(filled("box%1", box), random.inCube() * Vec3(side, 0, side) / 2.F,
                                          R"(, "obstacle": {"size": [1, 4, 1]})"));
    return scene;
}

std::function<void()> ticking(World& world, Stepper& stepper, int ticks) {
    return [&world, &stepper, ticks] {
        for (int tick = 0; tick < ticks; ++tick) stepper.tick(world);
    };
}

/// The arguments are the people on a square meter, and the boxes. The time is that of a tick on one thread, and the
/// ratio is that over its time on two.
void pedestrians(benchmark::State& state) {
    constexpr int people = 20'000;
    constexpr int ticks = 60;
    World one = run(load(writeScene(squareOf(people, std::sqrt(people / float(state.range(0))), int(state.range(1))))),
                    120, {2});
    World two = one;
    Stepper single({1});
    Stepper pair({2});
    compare(state, ticking(two, pair, ticks), ticking(one, single, ticks), ticks);
}

void movingCrate(benchmark::State& state) {
    constexpr int ticks = 120;
    Scene scene = squareOf(600, 80, 500);
    scene.entities.push_back(entityOf("crate", {0, 0, 0}, R"(, "obstacle": {"size": [2, 4, 2]})"));
    const LoadedScene still = load(writeScene(scene));
    World resting = run(still, 0);
    World moving = run(
        edited(
            still, "crate.animation",
            R"({"tracks": [{"field": "transform.position", "keys": [[0, [-30, 0, -30], "linear"], [40, [30, 0, 30]]]}]})"),
        0);
    Stepper first({1});
    Stepper second({1});
    compare(state, ticking(resting, first, ticks), ticking(moving, second, ticks), ticks);
}

/// The argument is the giant's radius. Without it, it is as small as the 20,000 others.
void oneGiant(benchmark::State& state) {
    const LoadedScene scene = loadFile("tests/scenes/one-giant.covey.json");
    World small = run(edited(scene, "g.agent.radius", "0.3"), 0);
    World giant = run(edited(scene, "g.agent.radius", filled("%1", state.range(0))), 0);
    Stepper first({1});
    Stepper second({1});
    compare(state, ticking(small, first, 1), ticking(giant, second, 1));
}

/// The first tick, which builds the tiles that a way of 3 km needs, on a set of 5 km with 30,000 boxes.
void firstRouteAcrossTown(benchmark::State& state) {
    LoadedScene scene = load(writeScene(squareOf(1, 5000, 30'000)));
    scene = edited(scene, "people.spawner", R"({"shape": "points", "points": [[-1500, 0, -100]]})");
    scene = edited(scene, "destination.transform.position", "[1500, 0, 200]");
    Stepper stepper({1});
    while (state.KeepRunning()) {
        state.PauseTiming();
        World world(scene.resolved, std::make_shared<AssetStore>());
        state.ResumeTiming();
        stepper.tick(world);
    }
}

BENCHMARK(pedestrians)->Args({1, 0})->Args({2, 0})->Args({1, 200})->Args({2, 200})->Iterations(3)->UseManualTime();
BENCHMARK(movingCrate)->Iterations(15)->UseManualTime();
BENCHMARK(oneGiant)->Arg(5)->Arg(20)->Iterations(40)->UseManualTime();
BENCHMARK(firstRouteAcrossTown)->Iterations(2)->UseRealTime();

}  // namespace
}  // namespace covey::test
