#include "core/scene/field_access.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/scene/components.h"
#include "core/scene/resolve/entity_links.h"
#include "core/scene/scene_json.h"
#include "core/scene/settings.h"
#include "core/schema/records/canonical.h"
#include "core/schema/records/record_access.h"

namespace covey {
namespace {

/// The record in which the rest of a path is looked up.
struct Root {
    const TypeDescriptor* descriptor = nullptr;
    const Entity* entity = nullptr;  ///< Null for the settings.
    Value own;
    Value inherited;
};

Result<Root> rootOf(const Scene& scene, const FieldPath& path) {
    if (path.size() < 2)
        return Problem{joinPath(path), "expected a field path, such as birds.agent.maxSpeed or settings.seed"};
    if (path[0] == settingsId) return Root{&Settings::descriptor(), nullptr, scene.settings};
    const Entity* entity = scene.find(path[0]);
    if (!entity) return Problem{joinPath(path), missingEntityMessage(scene, path[0], {})};
    if (EntityHeader::descriptor().find(path[1])) return Root{&EntityHeader::descriptor(), entity, entity->json()};
    return Root{&Components::descriptor(), entity, entity->components(),
                entity->basedOn().empty() ? Value() : SceneIndex(scene).inherited(*entity)};
}

}  // namespace

Result<Value> fieldValue(const Scene& scene, std::string_view path) {
    const FieldPath steps = splitPath(path);
    const Result<Root> root = rootOf(scene, steps);
    if (!root) return root.problems();
    const Result<Value> value = valueAt(*root->descriptor, root->own, root->inherited, PathSteps(steps).subspan(1));
    if (!value) return Problem{std::string(path), value.problems().front().message};
    return *value;
}

Result<Scene> withField(Scene scene, std::string_view path, const std::optional<Value>& value) {
    const FieldPath steps = splitPath(path);
    Result<Root> root = rootOf(scene, steps);
    if (!root) return root.problems();
    if (const auto refusal = setAt(*root->descriptor, root->own, root->inherited, PathSteps(steps).subspan(1), value))
        return Problem{std::string(path), *refusal};
    if (!root->entity) {
        scene.settings = canonicalRecord(Settings::descriptor(), root->own, {});
        return scene;
    }
    Entity& entity = scene.entities[std::size_t(root->entity - scene.entities.data())];
    if (root->descriptor == &EntityHeader::descriptor()) {
        entity = Entity(std::move(root->own));
        if (!entity.basedOn().empty()) root->inherited = SceneIndex(scene).inherited(entity);
    } else {
        Value json = entity.json();
        json.edit("components") = std::move(root->own);
        entity = Entity(std::move(json));
    }
    entity = canonicalEntity(entity, root->inherited);
    return scene;
}

}  // namespace covey
