// An input is a .glb or a .gltf. It is imported both as solid scenery and as agents, and each scene is run.

#include <unistd.h>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "core/io/import/models/agent_import.h"
#include "core/io/import/models/model_import.h"
#include "core/scene/scene_json.h"
#include "tests/fuzz/trials.h"

namespace covey::fuzz {
namespace {

void tryModel(std::string_view input) {
    // Each has a new name, since the store of assets knows a file by its name, size and time.
    static std::uint64_t tried = 0;
    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("fuzz-{}-{}.glb", getpid(), ++tried);
    std::ofstream(path, std::ios::binary) << input;
    AssetStore assets;
    for (const Result<Scene>& scene :
         {importScenery(assets, path, "model", "Model", true), importAgents(assets, path, "model", "Model")}) {
        if (!scene) {
            require(firstError(scene.problems()), "a refusal has an error");
            continue;
        }
        // The import refuses a scene with values past the fields' limits.
        if (const Result<LoadedScene> loaded = loadScene(writeScene(*scene))) tryRunning(*loaded);
    }
    std::filesystem::remove(path);
}

}  // namespace
}  // namespace covey::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    covey::fuzz::tryModel(covey::fuzz::textOf(data, size));
    return 0;
}
