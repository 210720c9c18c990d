#include "core/playback/loading.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include "core/assets/figure.h"
#include "core/scene/rewrite_texts.h"
#include "core/scene/scene_json.h"
#include "core/sim/plan.h"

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

Problems missingObstacles(const Plan& plan) {
    Problems errors;
    for (const EntityIndex index : plan.obstacles) {
        const Obstacle obstacle = plan.entity(index)->obstacle.value_or(Obstacle{});
        if (obstacle.shape != SolidShape::Mesh || obstacle.mesh.empty() || plan.meshes.contains(index)) continue;
        const Loaded<Figure> figure = figureOf(obstacle.mesh, obstacle.node);
        errors.push_back({fmt::format("{}.obstacle.mesh", plan.entity(index).sourceId()),
                          "without it the motion would be wrong: " +
                              (figure ? "it changed as it was read" : figure.problems().front().message)});
    }
    return errors;
}

}  // namespace covey
