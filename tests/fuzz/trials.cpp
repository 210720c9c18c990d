#include "tests/fuzz/trials.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <iostream>

#include "core/present/presenter.h"
#include "core/present/seen_particles.h"
#include "core/present/view/extent.h"
#include "core/run/runner.h"
#include "core/scene/loading.h"
#include "core/sim/cloth_state.h"

namespace covey::fuzz {
namespace {

constexpr std::int64_t ticksTried = 6;

struct Ceiling {
    std::string_view component;
    std::string_view key;
    double most;
};

/// These fields only say how much work there is.
constexpr std::array ceilings{Ceiling{"spawner", "count", 20},  Ceiling{"emitter", "maxParticles", 40},
                              Ceiling{"emitter", "prewarm", 0}, Ceiling{"emitter", "rate", 1e4},
                              Ceiling{"cloth", "columns", 5},   Ceiling{"cloth", "rows", 4}};

Entity cutDown(const Entity& entity) {
    Value json = entity.json();
    for (const auto& [component, key, most] : ceilings) {
        const Value& record = entity.components()[component];
        if (record.isObject() && (!record.find(key) || record[key].number() > most))
            json.edit("components").edit(component).edit(key) = most;
    }
    return Entity(std::move(json));
}

bool isFinite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

void requireFinite(const DrawList& list) {
    for (const InstanceSet& set : list.sets)
        for (const Instance& instance : set.carrier ? set.instances : std::vector<Instance>())
            require(isFinite(instance.pose.origin) && isFinite(instance.velocity), "agents stay finite");
    for (const ParticleSet& set : list.particles)
        require(std::ranges::all_of(set.particles, isFinite, &SeenParticle::position), "particles stay finite");
    for (const ClothSurface& cloth : list.cloths)
        require(std::ranges::all_of(cloth.positions, isFinite), "cloth stays finite");
}

}  // namespace

std::string_view textOf(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

void require(bool holds, std::string_view rule) {
    if (holds) return;
    std::cerr << "This rule is broken: " << rule << '\n';
    std::abort();
}

void requireNoErrors(const Problems& problems, std::string_view rule) {
    if (const Problem* error = firstError(problems)) require(false, std::string(rule) + ": " + error->text());
}

Result<LoadedScene> loadAmongSamples(std::string_view text) {
    return loadSceneWithAssets(text, [](const std::string& asset) {
        return COVEY_SOURCE_DIR "/resources/models/" + asset.substr(asset.find_last_of("/\\") + 1);
    });
}

void tryRunning(const LoadedScene& loaded, CommandLog script) {
    Scene scene = loaded.scene;
    std::ranges::transform(scene.entities, scene.entities.begin(), cutDown);
    const auto resolved = scene == loaded.scene ? Result(loaded.resolved) : resolve(scene);
    if (!resolved) return;
    static const auto assets = std::make_shared<AssetStore>();
    Runner runner({scene, *resolved, false, assets}, std::move(script), {.stepper = {1}});
    const std::int64_t last = runner.world().tick() + ticksTried;
    runner.runTo(last, [&, left = ticksTried]() mutable { return --left > 0; });
    const DrawList list = Presenter().present(Frame(runner.world(), 0.5F));
    requireFinite(list);
    sceneExtent(list);
}

TextureSource anyTextures() {
    return {[](const std::string& name) -> Result<FoundTexture> {
                if (name == "wide.png") return FoundTexture{name, {200, 100}};
                return Problem{"", "it is missing"};
            },
            [](std::string_view /*bytes*/) { return Result(FoundTexture{"embedded.png"}); }};
}

void tryImported(const Result<Value>& components) {
    if (!components) return;
    Scene scene;
    scene.entities.emplace_back(Value::Object{{"id", "emitter"}, {"components", *components}});
    const auto resolved = resolve(scene);
    requireNoErrors(resolved.problems(), "an imported emitter is valid");
    tryRunning({scene, *resolved});
}

}  // namespace covey::fuzz
