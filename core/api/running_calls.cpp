// The calls that make, step, copy, save and free a world.

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "core/api/boundary.h"
#include "core/assets/asset_store.h"
#include "core/base/version.h"
#include "core/scene/loading.h"

using namespace covey;

namespace {

/// Of its own threads, more than there are cores would only be slower. A host knows how many it has.
int threadsArgument(std::int32_t threads, const covey_host& host) {
    constexpr int mostJobs = 256;
    if (threads < 0)
        throw CallError(COVEY_ERROR_ARGUMENT, fmt::format("threads: expected 0 or more, but found {}", threads));
    return std::min<int>(threads, host.run_jobs ? mostJobs : coreCount());
}

covey_world* newWorld(std::string_view text, std::string name, std::string folder, std::int32_t threads,
                      const covey_host& host) {
    HostedRun run(text, std::move(name), std::move(folder), threadsArgument(threads, host), host);
    run.start();
    return new covey_world{std::move(run)};
}

}  // namespace

const char* covey_last_error() { return lastError(); }

const char* covey_version() { return version(); }

covey_status covey_load_file(const char* path, int32_t threads, covey_world** world) {
    return guarded([&] {
        *required(world, "world") = nullptr;
        const Result<std::string> text = readBytes(required(path, "path"), maxSceneBytes);
        if (!text) throw CallError(COVEY_ERROR_SCENE, text.problems().front().report(path));
        *world = newWorld(*text, path, realFolderOfFile(path), threads, {});
    });
}

covey_status covey_load_memory(const char* text, size_t length, const char* folder, int32_t threads,
                               covey_world** world) {
    const covey_host none{};
    return covey_load_hosted(text, length, folder, threads, &none, sizeof none, world);
}

covey_status covey_load_hosted(const char* text, size_t length, const char* folder, int32_t threads,
                               const covey_host* host, size_t size, covey_world** world) {
    return guarded([&] {
        *required(world, "world") = nullptr;
        covey_host known{};
        std::memcpy(&known, required(host, "host"), std::min(size, sizeof known));
        const std::string given = folder ? folder : "";
        *world = newWorld({required(text, "text"), length}, "",
                          known.read_file ? assetPathFrom("", given) : realFolder(given), threads, known);
    });
}

void covey_free_world(covey_world* world) { delete world; }

covey_status covey_step(covey_world* world) {
    return changing(world, [](HostedRun& run) { run.step(); });
}

covey_status covey_save_snapshot(covey_world* world, covey_snapshot** snapshot) {
    return guarded([&] {
        *required(snapshot, "snapshot") = nullptr;
        *snapshot = new covey_snapshot{intactRun(world).snapshot()};
    });
}

covey_status covey_restore_snapshot(covey_world* world, const covey_snapshot* snapshot) {
    return guarded([&] {
        required(world, "world")->readings.forget();
        world->run.restore(required(snapshot, "snapshot")->snapshot);
        world->isBroken = false;
    });
}

void covey_free_snapshot(covey_snapshot* snapshot) { delete snapshot; }

covey_status covey_save_game(covey_world* world, const void** bytes, size_t* length) {
    return reading(world, [&](const HostedRun& run) {
        required(bytes, "bytes");
        required(length, "length");
        world->savedGame = run.saveGame();
        *bytes = world->savedGame.data();
        *length = world->savedGame.size();
    });
}

covey_status covey_load_game(covey_world* world, const void* bytes, size_t length) {
    const bool wasBroken = world && std::exchange(world->isBroken, false);
    const covey_status status = changing(world, [&](HostedRun& run) {
        run.loadGame({static_cast<const char*>(length > 0 ? required(bytes, "bytes") : ""), length});
    });
    if (wasBroken && status != COVEY_OK) world->isBroken = true;
    return status;
}
