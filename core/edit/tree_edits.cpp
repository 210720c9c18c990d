#include "core/edit/tree_edits.h"

#include <algorithm>
#include "core/edit/new_entities.h"
#include "core/edit/transform_edits.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_index.h"
#include "core/scene/scene_json.h"
#include "core/schema/fields/codec.h"
#include "core/schema/records/field_path.h"

namespace covey {
namespace {

constexpr std::string_view templateEnding = " template";

Result<Scene> withPlaceKept(Scene scene, const ResolvedEntity& entity, const AffineTransform& oldSpace,
                            const AffineTransform& newSpace) {
    const AffineTransform toNew = newSpace.inverse();
    if (oldSpace == newSpace || !std::isfinite(toNew.meanScale())) return scene;
    const Transform transform = transformOf(toNew * entity.start);
    Result<Scene> placed = withField(std::move(scene), entity.id + ".transform",
                                     Value::Object{{"position", rounded(transform.position)},
                                                   {"rotation", rounded(transform.rotation)},
                                                   {"scale", encode(glm::round(transform.scale * 1000.F) / 1000.F)}});
    const std::optional<Bounds>& bounds = entity->bounds;
    return placed && bounds
               ? withField(*placed, entity.id + ".bounds.center", rounded(toNew.point(oldSpace.point(bounds->center))))
               : placed;
}

}  // namespace

Result<Scene> withParent(Scene scene, const ResolvedScene& resolved, const IdSet& ids, const std::string& parent,
                         const std::string& next) {
    if (withDescendants(scene, ids).contains(parent))
        return Problem{parent, "an entity cannot go under itself or one of its own children"};
    std::vector<std::string> roots;
    for (const Entity& entity : scene.entities)
        if (ids.contains(entity.id()) && !ids.contains(entity.parent())) roots.push_back(entity.id());
    const std::optional<EntityIndex> above = resolved.find(parent);
    Result<Scene> result = withEach(std::move(scene), roots, [&](Scene part, const std::string& id) -> Result<Scene> {
        if (part.entities.front().parent() == parent) return part;
        Result<Scene> adopted = withField(std::move(part), id + ".parent", Value(parent));
        const std::optional<EntityIndex> index = resolved.find(id);
        if (!adopted || !index) return adopted;
        const ResolvedEntity& entity = resolved.entities[*index];
        if (above && resolved.entities[*above].attachment.carrier && !entity->hasMembers() && !entity->camera)
            return withField(*adopted, id + ".transform.position", std::nullopt);
        return withPlaceKept(*adopted, entity,
                             entity.parent ? resolved.entities[*entity.parent].start : AffineTransform{},
                             above ? resolved.entities[*above].start : AffineTransform{});
    });
    if (!result) return result;
    std::vector<Entity>& entities = result->entities;
    const auto place = std::ranges::find(entities, next, &Entity::id);
    const auto isMoved = [&](const Entity& entity) { return ids.contains(entity.id()) && entity.parent() == parent; };
    std::stable_partition(entities.begin(), place, std::not_fn(isMoved));
    std::stable_partition(place, entities.end(), isMoved);
    return result;
}

Result<Scene> withTemplateMade(Scene scene, const std::string& id) {
    const auto source = std::ranges::find(scene.entities, id, &Entity::id);
    if (source == scene.entities.end() || source->isTemplate())
        return Problem{id, "choose an entity that is not a template yet"};
    NameGiver names(scene);
    const std::string baseId = names.idLike(source->label());
    Value base = Value::Object{
        {"id", baseId}, {"name", names.nameLike(source->label() + std::string(templateEnding))}, {"template", true}};
    Value own = source->json();
    for (const char* key : {"tags", "basedOn"}) {
        if (own.find(key)) base.edit(key) = own[key];
        own.erase(key);
    }
    own.edit("basedOn") = baseId;
    for (const auto& [key, component] : source->components().members()) {
        if (key == "transform" || key == "path" || key == "animation") continue;
        base.edit("components").edit(key) = component;
        own.edit("components").erase(key);
    }
    *source = Entity(std::move(own));
    scene.entities.insert(source, Entity(std::move(base)));

    const Scene before = scene;
    const SceneIndex index(before);
    for (Entity& child : scene.entities) {
        if (child.parent() != id) continue;
        const Value has = index.components(child);
        if (has["agent"].isObject() || has["spawner"].isObject() || has["camera"].isObject()) continue;
        Value json = child.json();
        json.edit("parent") = baseId;
        child = Entity(std::move(json));
    }
    return canonicalScene(scene);
}

Result<Scene> withOverrideApplied(Scene scene, const std::string& path) {
    const std::string id = splitPath(path).front();
    const Result<Value> value = fieldValue(scene, path);
    if (!value) return value.problems();
    const std::string basePath = scene.find(id)->basedOn() + path.substr(id.size());
    const Result<Scene> applied = withField(std::move(scene), basePath, *value);
    return applied ? withField(*applied, path, *value) : applied;
}

Entity newInstance(const Scene& scene, const Entity& base, Vec3 position) {
    std::string name = base.label();
    if (name.ends_with(templateEnding)) name.resize(name.size() - templateEnding.size());
    Value json = newEntity(scene, name, Value::Object{}).json();
    json.edit("basedOn") = base.id();
    json.edit("components").edit("transform").edit("position") = rounded(position);
    if (const Result<Value> bounds = fieldValue(scene, base.id() + ".bounds"); bounds && bounds->isObject()) {
        const auto center = decoded<Vec3>(*fieldValue(scene, base.id() + ".bounds.center"));
        const auto size = decoded<Vec3>(*fieldValue(scene, base.id() + ".bounds.size"));
        const glm::bvec3 isOutside = glm::greaterThan(glm::abs(position - center), size / 2.F);
        if (glm::any(isOutside))
            json.edit("components").edit("bounds").edit("center") = rounded(glm::mix(center, position, isOutside));
    }
    return canonicalEntity(Entity(std::move(json)), SceneIndex(scene).components(base));
}

}  // namespace covey
