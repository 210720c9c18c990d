// Times are comparable only within one run; docs/performance.md quotes their ratios.

#include <chrono>

#include <benchmark/benchmark.h>

#include "core/base/math/trig.h"
#include "core/base/random.h"
#include "core/scene/scene_json.h"
#include "core/sim/world/world_state.h"
#include "tests/bench/compare.h"
#include "tests/support/hosted.h"
#include "tests/support/model_folder.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

void timeTicks(benchmark::State& state, World world, const StepperOptions& options = {1}) {
    Stepper stepper(options);
    stepper.tick(world);
    while (state.KeepRunning()) stepper.tick(world);
}

void timeScene(benchmark::State& state, const LoadedScene& scene) { timeTicks(state, run(scene, 0)); }

LoadedScene named(const std::string& name) { return loadFile("tests/scenes/" + name + ".covey.json"); }

/// At the density of flock-100k.
LoadedScene flockOf(int count) {
    return edited(
        named("flock-100k"), "flock.spawner",
        filled(R"({"count": %1, "size": [%2, %2, %2], "speed": 2.7})", count, 213.28 * std::cbrt(count / 1e5)));
}

void oneThread(benchmark::State& state) { timeScene(state, flockOf(100'000)); }
void noSimd(benchmark::State& state) { timeTicks(state, run(flockOf(100'000), 0), {1, SimdLevel::Scalar}); }
void millionAgents(benchmark::State& state) { timeScene(state, flockOf(1'000'000)); }

void sevenNearestInDenseBall(benchmark::State& state) {
    timeScene(state, edited(named("nearest-100k"), "flock.spawner",
                            R"({"shape": "sphere", "count": 100000, "size": [67.6, 67.6, 67.6], "speed": 2.7})"));
}

void oneAgentFarAway(benchmark::State& state) {
    World world = run(flockOf(100'000), 0);
    world.teleport(0, 0, Vec3(1e6F), {});
    timeTicks(state, world);
}

/// One agent each, at the density of flock-100k.
std::vector<EntityText> taggedAgents(std::size_t count) {
    std::vector<EntityText> entities(count);
    Random random;
    for (std::size_t at = 0; at < entities.size(); ++at) {
        const Vec3 place = random.inCube() * (106.64F * std::cbrt(float(entities.size()) / 1e5F));
        entities[at] = {
            filled("a%1", at),
            filled(R"("transform": {"position": [%1, %2, %3]}, "agent": {"maxSpeed": 9, "maxAcceleration": 27},
            "behavior": {"goals": [{"id": "apart", "type": "separate", %4}, {"id": "along", "type": "align", %4}, {"id": "together", "type": "cohere", %4}]})",
                   place.x, place.y, place.z, R"("radius": 9, "among": ["#bird"])"),
            R"("tags": ["bird"])"};
    }
    return entities;
}

void entitiesFlockingByTag(benchmark::State& state) { timeScene(state, sceneOf(taggedAgents(state.range(0)))); }

void keyedLightBesideEntities(benchmark::State& state) {
    std::vector<EntityText> entities = taggedAgents(10'000);
    entities.push_back({"lamp", R"("light": {})"});
    World still = run(sceneOf(entities), 0);
    entities.back().components +=
        R"(, "animation": {"tracks": [{"field": "light.intensity", "keys": [[0, 0], [9, 5]]}]})";
    World keyed = run(sceneOf(entities), 0);
    Stepper first({1});
    Stepper second({1});
    compare(state, [&] { first.tick(still); }, [&] { second.tick(keyed); });
}

/// Both flocks move alike, since the rules' facts drive a weight only from 1 to 1. The argument is the radius within
/// which one of the rules counts neighbors: the goals' own, a smaller one or a larger one.
void fourRules(benchmark::State& state) {
    LoadedScene plain = flockOf(100'000);
    plain.scene.entities.emplace_back(
        json(R"({"id": "hawks", "components": {"spawner": {"count": 8, "size": [200, 200, 200]}}})"));
    plain = load(writeScene(plain.scene));
    LoadedScene minded = edited(plain, "flock.stateMachine", R"({"counters": [{"id": "bold", "start": [0, 1]}]})");
    minded = edited(minded, "flock.rules",
                    filled(R"({"rules": [
        {"id": "near", "fact": "fear", "when": [{"type": "distance", "target": "hawks", "from": 30, "to": 5}]},
        {"id": "crowd", "fact": "fear", "grade": -0.5, "when": [{"type": "neighbors", "radius": %1}]},
        {"id": "rush", "fact": "tired", "when": [{"type": "speed", "from": 3, "to": 9}]},
        {"id": "dare", "fact": "calm", "when": [{"type": "value", "name": "bold"}, {"type": "value", "name": "fear", "from": 1, "to": 0}]}]})",
                           state.range(0)));
    World without = run(plain, 0);
    World with = run(edited(minded, "flock.behavior.goals.along.weight", R"("$calm 1..1")"), 0);
    Stepper first({1});
    Stepper second({1});
    compare(state, [&] { first.tick(without); }, [&] { second.tick(with); });
}

/// The same flock without flight and with it. Each tick starts from one state, so both have the same neighbors. With
/// the argument 0 that is the plain flock, and with 1 it is 20,000 of the starlings preset, as they wheel.
void flight(benchmark::State& state) {
    const bool isPreset = state.range(0) != 0;
    const LoadedScene flying =
        isPreset ? edited(loadFile("resources/presets/starlings.covey.json"), "starlings.spawner.count", "20000")
                 : edited(flockOf(100'000), "flock.flight", R"({"catching": 1, "wheeling": 20})");
    const LoadedScene steered = edited(flying, isPreset ? "starlings.flight" : "flock.flight", "null");
    World with = run(flying, isPreset ? 900 : 1);
    World without = run(steered, 1);
    Stepper first({1});
    Stepper second({1});
    compare(
        state, [&] { first.tick(without); }, [&] { second.tick(with); }, 1,
        [&] {
            const Flock& from = with.state().flocks.front();
            Flock& to = without.state().flocks.front();
            for (std::size_t column = 0; column < Members::usualColumns; ++column)
                std::ranges::copy(from.now.column(column), to.now.column(column).begin());
        });
}

void gameMovesTheTargetOfSeekers(benchmark::State& state) {
    const std::string text = writeScene(
        sceneOf(
            {{"a",
              R"("spawner": {"count": 1000}, "behavior": {"goals": [{"id": "g", "type": "seek", "target": "lure"}]})"},
             {"lure", R"("transform": {"position": [0, 0, 500]})"}})
            .scene);
    const Hosted still = Hosted::ofText(text);
    const Hosted moved = Hosted::ofText(text);
    Triple place{0, 0, 500};
    compare(
        state, [&] { still.step(1); },
        [&] {
            place[0] += 0.01F;
            ok(covey_move_entity(moved, "lure", place.data(), nullptr));
            moved.step(1);
        });
}

/// The boulder fills the middle of the flock, half as wide as it.
void tenThousandAroundTriangles(benchmark::State& state) {
    const ModelFolder folder;
    LoadedScene scene = flockOf(10'000);
    if (state.range(0) > 0) {
        scene =
            edited(scene, "flock.behavior.goals", R"([{"id": "apart", "type": "separate", "weight": 1.5, "radius": 9},
            {"id": "along", "type": "align", "radius": 9}, {"id": "together", "type": "cohere", "radius": 9}, {"id": "around", "type": "avoidObstacles"}])");
        scene.scene.entities.emplace_back(
            json(filled(R"({"id": "rock", "components": {"obstacle": {"shape": "mesh", "mesh": "%1"}}})",
                        folder.writeMesh("rock", boulderOf(25)))));
        scene.resolved = *resolve(scene.scene);
    }
    timeTicks(state, run(scene, 60));
}

/// The argument is the points of a smooth ring 200 m wide, on which 1,000 agents stay.
void stayOnLongPath(benchmark::State& state) {
    std::string points;
    for (int at = 0; at < state.range(0); ++at) {
        const SinCos turn = sinCosDegrees(360.0 * at / double(state.range(0)));
        points += filled("%1[%2, 5, %3]", at > 0 ? "," : "", 100 * turn.cos, 100 * turn.sin);
    }
    timeScene(state, sceneOf({{"p", filled(R"("path": {"points": [%1], "smooth": true, "closed": true})", points)},
                              {"a", R"("transform": {"position": [100, 5, 0]}, "spawner": {"count": 1000, "speed": 2},
                                       "behavior": {"goals": [{"id": "g", "type": "stayOnPath", "path": "p"}]})"}}));
}

/// 200 boxes stand among the particles, and the argument is how many more stand far off.
void particlesAmongObstacles(benchmark::State& state) {
    std::vector<EntityText> entities{
        {"e",
         R"("emitter": {"rate": 50000, "collision": "bounce", "shape": "box", "boxSize": [80, 2, 80], "prewarm": 2})"}};
    for (int box = 0; box < 200 + state.range(0); ++box)
        entities.push_back(
            {filled("box%1", box), filled(R"("transform": {"position": [%1, 0, %2]}, "obstacle": {"size": [2, 2, 2]})",
                                          box % 15 * 6 - 45, box / 15 * 6 - (box < 200 ? 45 : -200))});
    timeScene(state, sceneOf(entities));
}

/// To the tick furthest from a checkpoint, all through 60 s of 10,000 agents. `ticks` is its time in ticks there.
void worstSeek(benchmark::State& state) {
    using Clock = std::chrono::steady_clock;
    static Runner runner(flockOf(10'000), {}, {{1}, std::size_t{500} << 20U});
    runner.seek(3600);
    Clock::duration seeking{};
    Clock::duration ticking{};
    for (std::int64_t tick = 3599; state.KeepRunning(); tick -= 180) {
        const Clock::time_point start = Clock::now();
        runner.seek(tick);
        const Clock::time_point found = Clock::now();
        runner.runTo(tick + 1);
        seeking += found - start;
        ticking += Clock::now() - found;
        state.SetIterationTime(std::chrono::duration<double>(found - start).count());
    }
    state.counters["ticks"] = double(seeking.count()) / double(ticking.count());
    state.counters["checkpoint MB"] = double(runner.checkpoints().bytes()) / 1e6;
}

/// Before the flock has had time to clump.
void twentyTicks(benchmark::internal::Benchmark* bench) { bench->Iterations(20)->UseRealTime(); }

BENCHMARK(oneThread)->Apply(twentyTicks);
BENCHMARK(noSimd)->Iterations(5)->UseRealTime();
BENCHMARK(oneAgentFarAway)->Apply(twentyTicks);
BENCHMARK(millionAgents)->Apply(twentyTicks);
BENCHMARK(sevenNearestInDenseBall)->Apply(twentyTicks);
BENCHMARK(entitiesFlockingByTag)->Arg(1000)->Arg(10'000)->Apply(twentyTicks);
BENCHMARK(keyedLightBesideEntities)->Iterations(60)->UseManualTime();
BENCHMARK(fourRules)->Arg(9)->Arg(3)->Arg(12)->Iterations(21)->UseManualTime();
BENCHMARK(flight)->Arg(0)->Iterations(41)->UseManualTime();
BENCHMARK(flight)->Arg(1)->Iterations(600)->UseManualTime();
BENCHMARK(gameMovesTheTargetOfSeekers)->Iterations(2000)->UseManualTime();
BENCHMARK(tenThousandAroundTriangles)->Arg(0)->Arg(100'000)->Apply(twentyTicks);
BENCHMARK(stayOnLongPath)->Arg(1000)->Arg(10'000)->Apply(twentyTicks);
BENCHMARK(particlesAmongObstacles)->Arg(0)->Arg(1800)->Apply(twentyTicks);
BENCHMARK(worstSeek)->Iterations(20)->UseManualTime();

}  // namespace
}  // namespace covey::test
