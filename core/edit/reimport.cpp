#include "core/edit/reimport.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include "core/assets/figure.h"
#include "core/edit/new_entities.h"
#include "core/scene/scene_index.h"
#include "core/scene/scene_json.h"

namespace covey {
namespace {

/// The components that can show a model, each with the key of its file.
constexpr std::array<std::pair<const char*, const char*>, 2> modelFields{
    {{"appearance", "model"}, {"obstacle", "mesh"}}};

bool hasMembers(const Entity& entity) {
    return entity.components()["agent"].isObject() || entity.components()["spawner"].isObject();
}

/// The part of the model that the entity shows, if it shows any.
std::optional<std::string> nodeShownBy(const Entity& entity, const Reimport& model) {
    for (const auto& [component, key] : modelFields)
        if (const Value& own = entity.components()[component]; own[key].isText() && model.isItsFile(own[key].text()))
            return own["node"].text();
    return std::nullopt;
}

/// An import writes every key as linear, and the editor does not, which tells the user's own motion from the model's.
bool isImportedTrack(const Value& track) {
    return track["field"].text().starts_with("transform.") &&
           std::ranges::all_of(track["keys"].items(), [](const Value& key) { return key.items().back() == "linear"; });
}

void renewTracks(Value& components, const Value::Array& imported) {
    Value::Array tracks = imported;
    for (const Value& track : components["animation"]["tracks"].items())
        if (!isImportedTrack(track) &&
            std::ranges::none_of(imported, [&](const Value& fresh) { return fresh["field"] == track["field"]; }))
            tracks.push_back(track);
    if (!tracks.empty())
        components.edit("animation").edit("tracks") = std::move(tracks);
    else if (!components["animation"]["tracks"].items().empty())
        components.erase("animation");
}

void renewLens(Value& components, const Value& imported) {
    if (!imported.isObject()) return;
    Value& camera = components.edit("camera");
    if (!camera.isObject()) camera = Value::Object{};
    for (const char* key : {"projection", "fieldOfView", "height"}) camera.erase(key);
    for (const auto& [key, value] : imported.members()) camera.edit(key) = value;
}

/// One earlier import, as it is being renewed.
class Renewal {
public:
    Renewal(const Reimport& model, Scene& scene, const std::string& root) : model_(&model), scene_(&scene) {
        for (std::size_t at = 0; at < scene.entities.size(); ++at) {
            const Entity& entity = scene.entities[at];
            if (entity.id() == root) root_ = at;
            if (entity.parent() == root) unmatched_.insert(at);
            if (entity.id() == root || entity.parent() == root)
                isSolid_ = isSolid_ || model.isItsFile(entity.components()["obstacle"]["mesh"].text());
        }
        // From the surest sign to the least. The user may have renamed a child, and the editor ends its id at random.
        matchBy([&](const Entity& entity) { return nodeShownBy(entity, model).value_or(""); });
        matchBy([](const Entity& entity) { return entity.label(); });
        matchBy([&](const Entity& entity) {
            const bool isCamera = entity.components()["camera"].isObject();
            return nodeShownBy(entity, model) ? "" : idStemOf(entity.id()) + (isCamera ? " camera" : "");
        });
    }

    bool hasMatches() const { return !matches_.empty(); }

    void run(NameGiver& names) {
        const std::vector<Entity>& nodes = model_->imported.entities;
        edit(root_, [&](Value& components) { renewLook(components, nodes.front()); });
        for (const std::size_t at : unmatched_) retire(at);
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
                renewTracks(components, imported["animation"]["tracks"].items());
                renewLens(components, imported["camera"]);
                renewLook(components, nodes[node]);
            });
        }
    }

private:
    /// Pairs the nodes and the children that are left by a text that they share, unless it is empty.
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
        const Entity& child = scene_->entities[at];
        if (!nodeShownBy(child, *model_) ||
            std::ranges::none_of(child.components()["animation"]["tracks"].items(), isImportedTrack))
            return;
        edit(at, [&](Value& components) {
            renewTracks(components, {});
            for (const auto& [component, key] : modelFields)
                if (model_->isItsFile(components[component][key].text())) components.erase(component);
        });
    }

    const Reimport* model_;
    Scene* scene_;
    bool isSolid_ = false;
    // These hold positions in the scene. The keys of `matches_` are positions in the import.
    std::size_t root_ = 0;
    std::set<std::size_t> unmatched_;
    std::map<std::size_t, std::size_t> matches_;
};

}  // namespace

std::vector<std::string> Reimport::rootsIn(const Scene& scene) const {
    const SceneIndex index(scene);
    Scene scratch = scene;
    std::set<std::string> roots;
    for (const Entity& entity : scene.entities) {
        const Entity* parent = index.find(entity.parent());
        if (hasMembers(entity) || (parent && hasMembers(*parent))) continue;
        const std::optional<std::string> node = nodeShownBy(entity, *this);
        const bool isWhole = node && (node->empty() || *node == stillNodes);
        const bool isNamesake = !entity.components()["appearance"].isObject() &&
                                !entity.components()["obstacle"].isObject() &&
                                idStemOf(entity.id()) == idStemOf(imported.entities.front().id());
        if (isWhole || (isNamesake && Renewal(*this, scratch, entity.id()).hasMatches()))
            roots.insert(entity.id());
        else if (node && parent &&
                 std::ranges::any_of(entity.components()["animation"]["tracks"].items(), isImportedTrack))
            roots.insert(parent->id());
    }
    return {roots.begin(), roots.end()};
}

Scene Reimport::appliedTo(const Scene& scene) const {
    Scene renewed = scene;
    NameGiver names(scene);
    for (const std::string& root : rootsIn(scene)) Renewal(*this, renewed, root).run(names);
    return canonicalScene(renewed);
}

}  // namespace covey
