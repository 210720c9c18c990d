#include "app/files/model_files.h"

#include <set>

#include <QFileInfo>
#include <QRegularExpression>

#include "app/files/images.h"
#include "app/files/memory_guard.h"
#include "core/assets/posed_mesh.h"
#include "core/io/import/models/model_import.h"
#include "core/scene/resolve/resolve.h"
#include "core/scene/resolve/resolved_scene.h"
#include "core/scene/scene_json.h"
#include "core/schema/spelling.h"

namespace covey {
namespace {

/// Returns the posed mesh, if there is one. `ifUnusable` is how grave it is that there is none.
std::shared_ptr<const PosedMesh> checkModel(AssetStore& assets, const std::string& where, const std::string& path,
                                            const std::string& node, Severity ifUnusable, Problems& warnings) {
    const auto warn = [&](const std::string& text) { warnings.push_back({where, text, Severity::Warning}); };
    const Loaded<PosedMesh> posedMesh = posedMeshOf(assets, path, node);
    if (!posedMesh) {
        warnings.push_back({where,
                            path.empty() ? "no file is chosen"
                                         : '"' + path + "\" cannot be used: " + posedMesh.problems().front().message,
                            ifUnusable});
        return nullptr;
    }
    for (const Problem& problem : posedMesh.problems())
        if (problem.message.find("\" is missing") != std::string::npos) warn(problem.message);
    for (const PosedMesh::Section& section : (*posedMesh)->sections)
        if (const auto image = section.material.textures[Material::BaseColor].image
                                   ? textureImage(assets, section.material.textures[Material::BaseColor].image)
                                   : nullptr;
            image && !*image)
            warn("the texture of \"" + section.material.name + "\" is left out: " + image->problems().front().message);
    return *posedMesh;
}

void checkClips(const ResolvedEntity& entity, const PosedMesh& posedMesh, Problems& warnings) {
    std::vector<std::string_view> names;
    names.reserve(posedMesh.clips.size());
    for (const PosedMesh::Clip& clip : posedMesh.clips) names.emplace_back(clip.name);
    const auto check = [&](const std::string& field, const std::string& clip) {
        if (!clip.empty() && std::ranges::count(names, clip) == 0)
            warnings.push_back({std::string(entity.sourceId()) + field + ".clip",
                                "the model has no clip \"" + clip + '"' + suggestion(clip, names), Severity::Warning});
    };
    const Components& has = *entity.components;
    if (has.appearance) check(".appearance", has.appearance->clip);
    if (has.stateMachine)
        for (const State& state : has.stateMachine->states) check(".stateMachine.states." + state.id, state.clip);
    if (has.behavior)
        for (const Item<GoalBase>& goal : has.behavior->goals)
            check(".behavior.goals." + goal->id, goal.textOf(TextKind::Clip));
}

Result<Scene> sceneOfModel(const QString& path, bool isSolid) {
    const QFileInfo file(path);
    const QString id = file.completeBaseName().toLower().remove(QRegularExpression("[^a-z0-9_-]"));
    Result<Scene> scene = importScenery(file.absoluteFilePath().toStdString(),
                                        id.isEmpty() || id == "settings" ? "model" : id.toStdString(),
                                        file.completeBaseName().toStdString(), isSolid);
    if (!scene) return scene;
    const Result<LoadedScene> canonical = loadScene(writeScene(*scene));
    return canonical ? Result(canonical->scene, scene.problems()) : canonical.problems();
}

}  // namespace

bool isModelFile(const QString& path) {
    return path.endsWith(".glb", Qt::CaseInsensitive) || path.endsWith(".gltf", Qt::CaseInsensitive);
}

Result<Scene> importModelFile(const QString& path, bool isSolid) {
    return unlessMemoryRunsOut([&] { return sceneOfModel(path, isSolid); });
}

Problems missingModels(const ResolvedScene& scene, AssetStore& assets) {
    Problems warnings;
    std::set<std::string_view> checked;
    for (const ResolvedEntity& entity : scene.entities) {
        const Components& has = *entity.components;
        const bool isMesh = has.obstacle && has.obstacle->shape == SolidShape::Mesh;
        const bool hasModel = has.appearance && !has.appearance->model.empty();
        if ((!isMesh && !hasModel) || !checked.insert(entity.sourceId()).second) continue;
        const std::string id(entity.sourceId());
        if (has.obstacle && isMesh)
            checkModel(assets, id + ".obstacle.mesh", has.obstacle->mesh, has.obstacle->node, Severity::Mistake,
                       warnings);
        if (const auto posedMesh = has.appearance && hasModel
                                       ? checkModel(assets, id + ".appearance.model", has.appearance->model,
                                                    has.appearance->node, Severity::Warning, warnings)
                                       : nullptr)
            checkClips(entity, *posedMesh, warnings);
    }
    return warnings;
}

}  // namespace covey
