#include "app/files/models/model_files.h"

#include <set>

#include <QFile>
#include <QFileInfo>

#include "app/files/images/images.h"
#include "core/assets/file_kinds.h"
#include "core/assets/posed_mesh.h"
#include "core/present/meshes/shape_meshes.h"
#include "core/scene/resolve/resolved_scene.h"
#include "core/schema/spelling.h"

namespace covey {
namespace {

/// Returns the posed mesh, if there is one. `ifUnusable` is how grave it is that there is none.
std::shared_ptr<const PosedMesh> checkModel(AssetStore& assets, const std::string& where, const std::string& path,
                                            const std::string& node, const std::vector<std::string>& hidden,
                                            Severity ifUnusable, Problems& warnings) {
    const auto warn = [&](const std::string& text) {
        warnings.push_back({where, "in \"" + path.substr(path.rfind('/') + 1) + "\", " + text, Severity::Warning});
    };
    const Loaded<PosedMesh> posedMesh = posedMeshOf(assets, path, node, hidden);
    if (!posedMesh) {
        warnings.push_back({where,
                            path.empty() ? "no file is chosen"
                                         : '"' + path + "\" cannot be used: " + posedMesh.problems().front().message,
                            ifUnusable});
        return nullptr;
    }
    for (const Problem& problem : posedMesh.problems()) warn(problem.message);
    for (const PosedMesh::Section& section : (*posedMesh)->sections)
        for (const Texture& texture : section.material.textures)
            if (const auto image = texture ? textureImage(assets, texture.image) : nullptr; image && !*image)
                warn("a texture of \"" + section.material.name +
                     "\" is left out: " + image->problems().front().message);
    return *posedMesh;
}

std::vector<std::string_view> materialNamesOf(const PosedMesh& posedMesh) {
    std::vector<std::string_view> names;
    for (const PosedMesh::Section& section : posedMesh.sections)
        if (!section.material.name.empty()) names.emplace_back(section.material.name);
    return names;
}

void checkClips(const ResolvedEntity& entity, const PosedMesh& posedMesh, Problems& warnings) {
    std::vector<std::string_view> names;
    names.reserve(posedMesh.clips.size());
    for (const PosedMesh::Clip& clip : posedMesh.clips) names.emplace_back(clip.name);
    const auto check = [&](const std::string& field, const std::string& clip) {
        if (!clip.empty() && clip != allClips && std::ranges::count(names, clip) == 0)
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

void checkParts(const ResolvedEntity& entity, const Appearance& look, const Model& model, const PosedMesh& posedMesh,
                Problems& warnings) {
    const auto check = [&](const char* field, const char* kind, const std::string& name,
                           const std::vector<std::string_view>& names) {
        if (!name.empty() && std::ranges::count(names, name) == 0)
            warnings.push_back({std::string(entity.sourceId()) + ".appearance." + field,
                                std::string("the model has no ") + kind + " \"" + name + '"' + suggestion(name, names),
                                Severity::Warning});
    };
    std::vector<std::string_view> nodes(model.nodes.size());
    std::ranges::transform(model.nodes, nodes.begin(), &Model::Node::name);
    for (const std::string& hidden : look.hiddenNodes) check("hiddenNodes", "node", hidden, nodes);
    check("tintedMaterial", "material", look.tintedMaterial, materialNamesOf(posedMesh));
}

/// A built-in shape has materials too.
void checkTintOfShape(const ResolvedEntity& entity, const Appearance& look, Problems& warnings) {
    const std::vector<std::string_view> names = materialNamesOf(*shapeMesh(look.shape));
    if (std::ranges::count(names, look.tintedMaterial) == 0)
        warnings.push_back(
            {std::string(entity.sourceId()) + ".appearance.tintedMaterial",
             "the shape has no material \"" + look.tintedMaterial + '"' + suggestion(look.tintedMaterial, names),
             Severity::Warning});
}

}  // namespace

bool isModelFile(const QString& path) { return modelFormatOf(path.toStdString()).has_value(); }

std::optional<Problem> refusalOfForeignModel(const QString& path) {
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) return std::nullopt;
    const std::optional<std::string> advice = adviceOnForeignModel(path.toStdString(), file.read(64).toStdString());
    return advice ? std::optional(Problem{"", *advice}) : std::nullopt;
}

Problems missingModels(const ResolvedScene& scene, AssetStore& assets) {
    Problems warnings;
    std::set<std::string_view> checked;
    for (const ResolvedEntity& entity : scene.entities) {
        const std::optional<Obstacle>& obstacle = entity->obstacle;
        const std::optional<Appearance>& look = entity->appearance;
        const bool isMesh = obstacle && obstacle->shape == SolidShape::Mesh;
        const bool hasNames = look && (!look->model.empty() || !look->tintedMaterial.empty());
        if ((!isMesh && !hasNames) || !checked.insert(entity.sourceId()).second) continue;
        const std::string id(entity.sourceId());
        if (obstacle && isMesh)
            checkModel(assets, id + ".obstacle.mesh", obstacle->mesh, obstacle->node, {}, Severity::Mistake, warnings);
        if (!look || !hasNames) continue;
        if (look->model.empty()) {
            checkTintOfShape(entity, *look, warnings);
        } else if (const auto posedMesh = checkModel(assets, id + ".appearance.model", look->model, look->node,
                                                     look->hiddenNodes, Severity::Warning, warnings)) {
            checkClips(entity, *posedMesh, warnings);
            if (const Loaded<Model> model = modelFile(assets, look->model))
                checkParts(entity, *look, **model, *posedMesh, warnings);
        }
    }
    // Each part of an imported set names the same file, and one warning about it is enough.
    std::set<std::string> told;
    std::erase_if(warnings, [&](const Problem& warning) {
        return warning.severity == Severity::Warning && warning.message.starts_with("in \"") &&
               !told.insert(warning.message).second;
    });
    return warnings;
}

}  // namespace covey
