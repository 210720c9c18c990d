#include "core/scene/loading.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/assets/posed_mesh.h"
#include "core/scene/rewrite_texts.h"
#include "core/scene/scene_json.h"

namespace covey {
namespace {

std::filesystem::path pathOfText(const std::string& text) { return {std::u8string(text.begin(), text.end())}; }

std::string textOfPath(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

}  // namespace

std::string realFolder(const std::string& path) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(pathOfText(path.empty() ? "." : path), error);
    const std::filesystem::path real = std::filesystem::canonical(whole, error);
    return textOfPath(error ? whole : real);
}

std::string realFolderOfFile(const std::string& path) { return realFolder(textOfPath(pathOfText(path).parent_path())); }

std::string assetPathFrom(const std::string& folder, std::string asset) {
    std::ranges::replace(asset, '\\', '/');
    return textOfPath((pathOfText(folder) / pathOfText(asset)).lexically_normal());
}

Result<LoadedScene> loadSceneWithAssets(std::string_view text,
                                        const std::function<std::string(const std::string& asset)>& locate) {
    const Result<SceneText> parsed = parseScene(text);
    if (!parsed) return parsed.problems();
    Scene scene = withAssetPaths(parsed->scene, locate);
    const auto resolved = resolve(scene);
    if (!resolved) return resolved.problems();
    return {LoadedScene{std::move(scene), *resolved, parsed->hadComments}, resolved.problems()};
}

Problems missingObstacles(const ResolvedScene& scene, AssetStore& assets) {
    Problems errors;
    for (const ResolvedEntity& entity : scene.entities) {
        const std::optional<Obstacle>& obstacle = entity->obstacle;
        if (!obstacle || obstacle->shape != SolidShape::Mesh || obstacle->mesh.empty()) continue;
        if (const Loaded<PosedMesh> posedMesh = posedMeshOf(assets, obstacle->mesh, obstacle->node); !posedMesh)
            errors.push_back({fmt::format("{}.obstacle.mesh", entity.sourceId()),
                              "without it the motion would be wrong: " + posedMesh.problems().front().message});
    }
    return errors;
}

}  // namespace covey
