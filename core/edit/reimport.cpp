#include "core/edit/reimport.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include "core/assets/posed_mesh.h"
#include "core/edit/new_entities.h"
#include "core/scene/scene_index.h"
#include "core/scene/scene_json.h"

namespace covey {
namespace {

/// The components that can show a model, each with the key of its file.
constexpr std::array<std::pair<const char*, const char*>, 2> modelFields{
    {{"appearance", "model"}, {"obstacle", "mesh"}}};

/// The part of the model that the entity shows, if it shows any.
std::optional<std::string> nodeShownBy(const Entity& entity, const Reimport& model) {
    for (const auto& [component, key] : modelFields)
        if (const Value& own = entity.components()[component]; own[key].isText() && model.isItsFile(own[key].text()))
            return own["node"].text();
    return std::nullopt;
}

const std::string& originOf(const Entity& entity) { return entity.json()["importedFrom"].text(); }

/// An import marks its tracks, and writes every key as linear. The first release marked neither them nor their
/// entities.
bool isImportedTrack(const Entity& owner, const Value& track) {
    if (!originOf(owner).empty() && !track["imported"].flag()) return false;
    const std::string& field = track["field"].text();
    return (track["imported"].flag() || field.starts_with("transform.") || field == "camera.fieldOfView" ||
            field == "camera.height") &&
           std::ranges::all_of(track["keys"].items(), [](const Value& key) { return key.items().back() == "linear"; });
}

void renewTracks(const Entity& owner, Value& components, const Value::Array& imported) {
    Value::Array tracks = imported;
    for (const Value& track : components["animation"]["tracks"].items())
        if (!isImportedTrack(owner, track) &&
            std::ranges::none_of(imported, [&](const Value& fresh) { return fresh["field"] == track["field"]; }))
            tracks.push_back(track);
    if (!tracks.empty())
        components.edit("animation").edit("tracks") = std::move(tracks);
    else if (!components["animation"]["tracks"].items().empty())
        components.erase("animation");
}

/// The `fields` are always the file's. Any other is the user's, unless the file gives it.
void renewComponent(Value& components, const Value& imported, const char* name,
                    std::initializer_list<const char*> fields) {
    if (!imported[name].isObject()) return;
    Value& component = components.edit(name);
    if (!component.isObject()) component = Value::Object{};
    for (const char* key : fields) component.erase(key);
    for (const auto& [key, value] : imported[name].members()) component.edit(key) = value;
}

/// By an entity's id, the positions of its children.
using Children = std::map<std::string, std::vector<std::size_t>>;

Children childrenIn(const Scene& scene) {
    Children children;
    for (std::size_t at = 0; at < scene.entities.size(); ++at) children[scene.entities[at].parent()].push_back(at);
    return children;
}

bool isBare(const Entity& entity) {
    return std::ranges::none_of(modelFields,
                                [&](const auto& field) { return entity.components()[field.first].isObject(); });
}

/// Whether it is marked as the root of an import of a file with the model's name.
bool isFrom(const Entity& entity, const Reimport& model) {
    return originOf(entity) == originOf(model.imported.entities.front());
}

/// Whether it stands for the whole model, and not for one node.
bool isWhole(const Entity& entity, const Reimport& model) {
    if (const std::optional<std::string> node = nodeShownBy(entity, model)) return node->empty() || *node == stillNodes;
    return isBare(entity) && isFrom(entity, model);
}

/// A part that moves as the import set it to.
bool isImportedPart(const Entity& entity, const Reimport& model) {
    return nodeShownBy(entity, model) &&
           std::ranges::any_of(entity.components()["animation"]["tracks"].items(),
                               [&](const Value& track) { return isImportedTrack(entity, track); });
}

/// The ids of those whose model is a look of agents: they have members or ride on some, or an instance of theirs does.
std::set<std::string> agentsIn(const Scene& scene, const SceneIndex& index) {
    const auto hasMembers = [&](const Entity* entity) {
        const Value components = entity ? index.components(*entity) : Value();
        return components["agent"].isObject() || components["spawner"].isObject();
    };
    std::set<std::string> ids;
    for (const Entity& entity : scene.entities)
        if (hasMembers(&entity))
            for (const Entity* at = &entity; at; at = index.find(at->basedOn())) ids.insert(at->id());
    for (const Entity& entity : scene.entities)
        if (ids.contains(entity.parent())) ids.insert(entity.id());
    return ids;
}

/// One earlier import, as it is being renewed.
class Renewal {
public:
    /// These are positions in the scene. `strays` count as the root's, though the user may have moved them out of it.
    Renewal(const Reimport& model, Scene& scene, const Children& children, std::size_t root,
            const std::vector<std::size_t>& strays = {})
        : model_(&model), scene_(&scene), root_(root), unmatched_(strays.begin(), strays.end()) {
        gather(children, root);
        if (isFrom(scene.entities[root], model)) {
            matchBy(originOf);
            return;
        }
        // It is from Covey 0.1, which left no marks, or the file has been renamed.
        matchBy([&](const Entity& entity) { return nodeShownBy(entity, model).value_or(""); });
        matchBy(&Entity::id);
        matchBy(&Entity::label);
    }

    bool hasMatches() const { return !matches_.empty(); }

    void run(NameGiver& names) {
        const std::vector<Entity>& nodes = model_->imported.entities;
        edit(root_, [&](Value& components) { renewLook(components, nodes.front()); });
        mark(root_, nodes.front());
        std::set<std::string> parts;
        for (const Entity& node : nodes) parts.insert(nodeShownBy(node, *model_).value_or(""));
        for (const std::size_t at : unmatched_)
            if (!parts.contains(nodeShownBy(scene_->entities[at], *model_).value_or(""))) retire(at);
        for (std::size_t node = 1; node < nodes.size(); ++node) {
            const auto [match, isNew] = matches_.try_emplace(node, scene_->entities.size());
            if (isNew)
                scene_->entities.emplace_back(Value::Object{{"id", names.idLike(nodes[node].id())},
                                                            {"name", nodes[node].label()},
                                                            {"parent", scene_->entities[root_].id()}});
            edit(match->second, [&](Value& components) {
                const Value& imported = nodes[node].components();
                components.edit("transform") =
                    imported["transform"].isObject() ? imported["transform"] : Value::Object{};
                renewTracks(scene_->entities[match->second], components, imported["animation"]["tracks"].items());
                renewComponent(components, imported, "camera", {"projection", "fieldOfView", "height"});
                renewComponent(components, imported, "light", {"type", "color", "intensity", "range", "coneAngle"});
                renewLook(components, nodes[node]);
            });
            mark(match->second, nodes[node]);
        }
    }

private:
    /// Takes in the descendants at any depth, since the user may have grouped them, but not those of another copy.
    void gather(const Children& children, std::size_t at) {
        const Entity& entity = scene_->entities[at];
        isSolid_ = isSolid_ || model_->isItsFile(entity.components()["obstacle"]["mesh"].text());
        if (!children.contains(entity.id())) return;
        for (const std::size_t child : children.at(entity.id())) {
            if (isWhole(scene_->entities[child], *model_)) continue;
            unmatched_.insert(child);
            gather(children, child);
        }
    }

    /// Pairs the children and the nodes that are left by a text that they share, unless it is empty. Of an entity and
    /// its duplicates, the first in the scene is taken.
    void matchBy(const std::function<std::string(const Entity&)>& signOf) {
        std::multimap<std::string, std::size_t> children;
        for (const std::size_t at : unmatched_) children.emplace(signOf(scene_->entities[at]), at);
        children.erase("");
        const std::vector<Entity>& nodes = model_->imported.entities;
        for (std::size_t node = 1; node < nodes.size(); ++node) {
            const auto [child, end] = children.equal_range(signOf(nodes[node]));
            if (child == end || matches_.contains(node)) continue;
            matches_[node] = child->second;
            unmatched_.erase(child->second);
            children.erase(child);
        }
    }

    void edit(std::size_t at, const std::function<void(Value& components)>& change) {
        Value json = scene_->entities[at].json();
        change(json.edit("components"));
        if (json["components"].isNull()) json.erase("components");
        scene_->entities[at] = Entity(std::move(json));
    }

    void mark(std::size_t at, const Entity& node) {
        Value json = scene_->entities[at].json();
        json.edit("importedFrom") = originOf(node);
        scene_->entities[at] = Entity(std::move(json));
    }

    void renewLook(Value& components, const Entity& node) const {
        const Value& imported = node.components()["appearance"];
        if (!imported.isObject()) return;
        bool hasLook = false;
        for (const auto& [component, key] : modelFields) {
            hasLook = hasLook || components[component].isObject();
            if (model_->isItsFile(components[component][key].text()))
                components.edit(component).edit("node") = imported["node"].text();
        }
        if (hasLook) return;
        if (isSolid_)
            components.edit("obstacle") =
                Value::Object{{"shape", "mesh"}, {"mesh", imported["model"]}, {"node", imported["node"].text()}};
        else
            components.edit("appearance") = imported;
    }

    /// A part that moved, and now is gone or stands still among the rest, must not be drawn a second time. Its entity
    /// stays, since others may ride on it or refer to it.
    void retire(std::size_t at) {
        if (!isImportedPart(scene_->entities[at], *model_)) return;
        edit(at, [&](Value& components) {
            renewTracks(scene_->entities[at], components, {});
            for (const auto& [component, key] : modelFields)
                if (model_->isItsFile(components[component][key].text())) components.erase(component);
        });
    }

    const Reimport* model_;
    Scene* scene_;
    bool isSolid_ = false;
    // These hold positions in the scene. The keys of `matches_` are positions in the import.
    std::size_t root_;
    std::set<std::size_t> unmatched_;
    std::map<std::size_t, std::size_t> matches_;
};

}  // namespace

std::vector<std::string> Reimport::rootsIn(const Scene& scene) const {
    const SceneIndex index(scene);
    const Children children = childrenIn(scene);
    const std::set<std::string> agents = agentsIn(scene, index);
    const std::string stem = idStemOf(imported.entities.front().id());
    Scene scratch = scene;
    std::set<std::string> roots;
    for (std::size_t at = 0; at < scene.entities.size(); ++at) {
        const Entity& entity = scene.entities[at];
        if (agents.contains(entity.id())) continue;
        const bool isUnmarkedNamesake = originOf(entity).empty() && isBare(entity) && idStemOf(entity.id()) == stem;
        if (isWhole(entity, *this) || (isUnmarkedNamesake && Renewal(*this, scratch, children, at).hasMatches()))
            roots.insert(entity.id());
    }
    return {roots.begin(), roots.end()};
}

Scene Reimport::appliedTo(const Scene& scene) const {
    const SceneIndex index(scene);
    const Children children = childrenIn(scene);
    Scene renewed = scene;
    NameGiver names(scene);
    const std::vector<std::string> roots = rootsIn(scene);
    // With one copy of the model, its nodes are its own wherever they are.
    std::vector<std::size_t> strays;
    const std::string prefix = originOf(imported.entities.front()) + '#';
    for (std::size_t at = 0; roots.size() == 1 && at < scene.entities.size(); ++at)
        if (originOf(scene.entities[at]).starts_with(prefix)) strays.push_back(at);
    for (const std::string& root : roots)
        Renewal(*this, renewed, children, index.positionOf(root).value_or(0), strays).run(names);
    return canonicalScene(renewed);
}

}  // namespace covey
