// The calls that make, step, copy and free a world.

#include <algorithm>
#include <thread>

#include <fmt/format.h>

#include "core/api/boundary.h"
#include "core/assets/asset_store.h"
#include "core/base/version.h"
#include "core/scene/loading.h"

using namespace covey;

namespace {

/// More threads than cores would take a setting that holds for the whole process.
int threadsArgument(std::int32_t threads) {
    if (threads < 0)
        throw CallError(COVEY_ERROR_ARGUMENT, fmt::format("threads: expected 0 or more, but found {}", threads));
    return std::min(threads, std::max(int(std::thread::hardware_concurrency()), 1));
}

}  // namespace

const char* covey_last_error() { return lastError(); }

const char* covey_version() { return version(); }

covey_status covey_load_file(const char* path, int32_t threads, covey_world** world) {
    return guarded([&] {
        *required(world, "world") = nullptr;
        const Result<std::string> text = readBytes(required(path, "path"), maxSceneBytes);
        if (!text) throw CallError(COVEY_ERROR_SCENE, text.problems().front().report(path));
        *world = new covey_world{HostedRun(*text, path, realFolderOfFile(path), threadsArgument(threads))};
    });
}

covey_status covey_load_memory(const char* text, size_t length, const char* folder, int32_t threads,
                               covey_world** world) {
    return guarded([&] {
        *required(world, "world") = nullptr;
        if (length > maxSceneBytes)
            throw CallError(COVEY_ERROR_SCENE, fmt::format("a scene can be at most {} MiB", maxSceneBytes >> 20U));
        *world = new covey_world{HostedRun({required(text, "text"), length}, "", realFolder(folder ? folder : ""),
                                           threadsArgument(threads))};
    });
}

void covey_free_world(covey_world* world) { delete world; }

covey_status covey_step(covey_world* world) {
    return changing(world, [](HostedRun& run) { run.step(); });
}

covey_status covey_save_snapshot(covey_world* world, covey_snapshot** snapshot) {
    return guarded([&] {
        *required(snapshot, "snapshot") = nullptr;
        *snapshot = new covey_snapshot{soundRun(world).snapshot()};
    });
}

covey_status covey_restore_snapshot(covey_world* world, const covey_snapshot* snapshot) {
    return guarded([&] {
        required(world, "world")->run.restore(required(snapshot, "snapshot")->snapshot);
        world->isBroken = false;
    });
}

void covey_free_snapshot(covey_snapshot* snapshot) { delete snapshot; }
