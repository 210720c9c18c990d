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

std::string assetPathRelativeTo(const std::string& folder, const std::string& path) {
    const std::filesystem::path relative = pathOfText(path).lexically_relative(pathOfText(folder));
    return relative.empty() ? path : textOfPath(relative);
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

Result<LockedTrack> lockedTrackOf(const ResolvedEntity& entity, AssetStore& assets) {
    const Cache cache = entity->cache.value_or(Cache{});
    const Loaded<CacheFile> file = CacheFile::open(assets, cache.file);
    if (!file) return file.problems();
    const bool isNamed = !cache.entity.empty();
    const Result<std::size_t> track =
        (*file)->findMembers(isNamed ? std::vector{cache.entity} : std::vector{entity.id, entity.seedId}, isNamed);
    if (!track) return track.problems();
    return LockedTrack{*file, *track};
}

Problems cacheFaults(const ResolvedScene& scene, AssetStore& assets, bool readsAll) {
    Problems mistakes;
    for (const ResolvedEntity& entity : scene.entities) {
        if (!entity.isLocked()) continue;
        const Result<LockedTrack> locked = lockedTrackOf(entity, assets);
        std::optional<Problem> fault = locked && readsAll ? locked->file->verify() : std::nullopt;
        if (!locked) fault = locked.problems().front();
        if (fault)
            mistakes.push_back({fmt::format("{}.cache.file", entity.sourceId()),
                                "without it the motion would be wrong: " + fault->message, Severity::Mistake});
    }
    return mistakes;
}

Problems missingMotionFiles(const ResolvedScene& scene, AssetStore& assets) {
    Problems errors = promoted(cacheFaults(scene, assets), Severity::Mistake);
    const auto report = [&](const ResolvedEntity& owner, std::string_view field, const Problem& cause) {
        errors.push_back(
            {fmt::format("{}.{}", owner.sourceId(), field), "without it the motion would be wrong: " + cause.message});
    };
    const auto needModelOf = [&](const ResolvedEntity& owner, const std::string& advice) {
        const std::optional<Appearance>& look = owner->appearance;
        if (!look || look->model.empty()) return;
        if (const Loaded<PosedMesh> model = posedMeshOf(assets, look->model, look->node); !model)
            report(owner, "appearance.model", {"", model.problems().front().message + advice});
    };
    for (const ResolvedEntity& entity : scene.entities) {
        const std::optional<Obstacle>& obstacle = entity->obstacle;
        if (obstacle && obstacle->shape == SolidShape::Mesh && !obstacle->mesh.empty())
            if (const Loaded<PosedMesh> posedMesh = posedMeshOf(assets, obstacle->mesh, obstacle->node); !posedMesh)
                report(entity, "obstacle.mesh", posedMesh.problems().front());
        if (entity.isLocked()) continue;
        if (entity->isAsTallAsModel()) needModelOf(entity, "; a walker that has an agent.height does not need it");
        for (const EntityIndex formed : scene.formedBy(entity)) needModelOf(scene.entities[formed], "");
    }
    return errors;
}

Problems adviceOnCaches(const ResolvedScene& scene, AssetStore& assets) {
    Problems warnings;
    for (const ResolvedEntity& entity : scene.entities) {
        const Result<LockedTrack> locked = entity.isLocked() ? lockedTrackOf(entity, assets) : Problem{};
        if (!locked) continue;
        const auto warn = [&](std::string_view field, std::string message) {
            warnings.push_back({fmt::format("{}.{}", entity.sourceId(), field), std::move(message), Severity::Warning});
        };
        const CacheFile& file = *locked->file;
        const double first = file.secondsOf(0);
        const double last = file.secondsOf(file.frames() - 1);
        if (first > 0 || (!file.repeats() && file.secondsOf(file.frames()) < scene.settings.duration))
            warn("cache.file",
                 fmt::format("the take runs from {:g} s to {:g} s, and outside that its members stand still",
                             std::max(first, 0.0), last));
        if (const std::optional<Layers>& layers = entity->layers)
            for (const Layer& layer : layers->layers)
                if (std::ranges::count(locked->description().layers, layer.digest()) > 0)
                    warn("layers.layers." + layer.id,
                         "the take was exported with this layer in it, so muting it undoes nothing, and a change adds "
                         "to it; remove the layer, or unlock the take and lock it in the editor");
    }
    return warnings;
}

}  // namespace covey
