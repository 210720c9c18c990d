#include "core/edit/scene_edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/edit/item_edits.h"

#include "core/scene/field_access.h"
#include "core/scene/resolve/resolve.h"
#include "core/scene/resolve/resolved_scene.h"
#include "core/scene/rewrite_texts.h"
#include "core/scene/scene_index.h"
#include "core/scene/scene_json.h"
#include "core/schema/fields/codec.h"
#include "core/schema/records/record_reader.h"

namespace covey {
namespace {

/// Templates' come first, so that what is based on them follows and gets no override; in a list, the last item's.
std::vector<Reference> referencesTo(const Scene& scene, const IdSet& ids) {
    const SceneIndex index(scene);
    std::vector<Reference> found;
    for (const bool ofTemplates : {true, false}) {
        for (const Entity& entity : scene.entities) {
            if (entity.isTemplate() != ofTemplates) continue;
            Problems ignored;
            RecordReader reader(entity.id(), ignored);
            reader.read<Components>(index.components(entity));
            std::copy_if(reader.references().rbegin(), reader.references().rend(), std::back_inserter(found),
                         [&](const Reference& reference) {
                             return isReference(reference.kind) && !namesItem(reference.kind) &&
                                    ids.contains(reference.name);
                         });
        }
    }
    return found;
}

bool inherits(const Scene& scene, const std::string& id, std::string_view key) {
    const Entity* entity = scene.find(id);
    return entity && SceneIndex(scene).inherited(*entity)[key].isObject();
}

}  // namespace

IdSet withDescendants(const Scene& scene, const IdSet& ids) {
    const SceneIndex index(scene);
    IdSet all;
    for (const Entity& entity : scene.entities)
        for (const Entity* at = &entity; at; at = index.find(at->parent()))
            if (ids.contains(at->id())) all.insert(entity.id());
    return all;
}

Scene withEntity(Scene scene, Entity entity) {
    scene.entities.push_back(std::move(entity));
    return scene;
}

Result<Scene> withIdChanged(const Scene& scene, const std::string& id, const std::string& newId) {
    if (newId == id) return scene;
    if (scene.find(newId))
        return Problem{id + ".id", fmt::format("\"{}\" has this id; choose another", scene.find(newId)->label())};
    if (!isId(newId) || newId == settingsId)
        return Problem{id + ".id", R"(expected letters A to Z, digits, _ and -, and not "settings")"};

    Scene result = withTextsRewritten(scene, [&](TextKind kind, const std::string& text) {
        return isReference(kind) && !namesItem(kind) && text == id ? newId : text;
    });
    const auto entity = std::ranges::find(result.entities, id, &Entity::id);
    if (entity == result.entities.end()) return Problem{id, "there is no such entity"};
    Value json = entity->json();
    json.edit("id") = newId;
    if (json["seedId"].text().empty()) json.edit("seedId") = id;
    if (json["seedId"].text() == newId) json.erase("seedId");
    *entity = canonicalEntity(Entity(std::move(json)), SceneIndex(result).inherited(*entity));
    return result;
}

std::vector<std::string> referrersOf(const Scene& scene, const IdSet& ids) {
    const IdSet gone = withDescendants(scene, ids);
    std::vector<std::string> paths;
    for (const Reference& reference : referencesTo(scene, gone))
        if (!gone.contains(splitPath(reference.where).front())) paths.push_back(reference.where);
    return paths;
}

Result<Scene> withEach(Scene scene, const std::vector<std::string>& ids,
                       const std::function<Result<Scene>(Scene, const std::string& id)>& edit) {
    const Scene before = scene;
    const SceneIndex index(before);
    for (const std::string& id : ids) {
        const std::optional<std::size_t> position = index.positionOf(id);
        if (!position) return Problem{id, "there is no such entity"};
        Scene part;
        for (const Entity* entity = &before.entities[*position]; entity; entity = index.find(entity->basedOn()))
            part.entities.push_back(*entity);
        Result<Scene> edited = edit(std::move(part), id);
        if (!edited) return edited;
        scene.entities[*position] = edited->entities.front();
    }
    return scene;
}

Result<Scene> withoutEntities(Scene scene, const IdSet& ids) {
    const IdSet gone = withDescendants(scene, ids);
    std::erase_if(scene.entities, [&](const Entity& entity) { return gone.contains(entity.id()); });
    for (const Entity& entity : scene.entities)
        if (gone.contains(entity.basedOn()))
            return Problem{
                entity.id() + ".basedOn",
                fmt::format("\"{}\" is based on this template; delete or change that first", entity.label())};
    for (const Reference& reference : referencesTo(scene, gone)) {
        const Result<Value> value = fieldValue(scene, reference.where);
        if (!value || value->text() != reference.name) continue;
        Result<Scene> cleared = withField(std::move(scene), reference.where, std::nullopt);
        if (!cleared) return cleared;
        scene = std::move(*cleared);
    }
    return scene;
}

Result<Scene> withComponent(Scene scene, const std::string& id, std::string_view key) {
    Value::Object fields;
    // Bounds at the origin would pull a flock from its place.
    if (key == "bounds" && !inherits(scene, id, key))
        if (const Result<Value> place = fieldValue(scene, id + ".transform.position"); place && place->isArray())
            fields = {{"center", *place}};
    return withField(std::move(scene), fmt::format("{}.{}", id, key), std::move(fields));
}

Result<Scene> withoutComponent(const Scene& scene, const std::string& id, std::string_view key) {
    const std::optional<Value> mask = inherits(scene, id, key) ? std::optional(Value()) : std::nullopt;
    const Result<Scene> without = withField(scene, fmt::format("{}.{}", id, key), mask);
    return without ? withoutLostNames(scene, *without) : without;
}

Result<Scene> withBoundsAround(Scene scene, const std::string& id, const std::string& pathId) {
    const auto resolved = resolve(scene);
    if (!resolved) return resolved.problems();
    const std::vector<ResolvedEntity>& entities = (*resolved)->entities;
    const std::optional<EntityIndex> index = (*resolved)->find(id);
    const std::optional<EntityIndex> pathIndex = (*resolved)->find(pathId);
    if (!index || !pathIndex) return scene;
    const std::optional<Bounds>& bounds = entities[*index]->bounds;
    if (!bounds || entities[*index].parent) return scene;

    const Path path = entities[*pathIndex]->path.value_or(Path{});
    const float clearance = path.radius + (bounds->mode == BoundsMode::Turn ? bounds->margin : 0);
    Vec3 size = bounds->size;
    for (const Vec3 point : path.polyline(entities[*pathIndex].start))
        size = glm::max(size, glm::ceil(2.F * (glm::abs(point - bounds->center) + Vec3(clearance, 0, clearance))));
    return size == bounds->size ? scene : withField(std::move(scene), id + ".bounds.size", encode(size));
}

}  // namespace covey
