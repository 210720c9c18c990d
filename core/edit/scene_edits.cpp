#include "core/edit/scene_edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/edit/item_edits.h"
#include "core/edit/new_entities.h"
#include "core/scene/field_access.h"
#include "core/scene/resolve.h"
#include "core/scene/resolved_scene.h"
#include "core/scene/scene_index.h"
#include "core/schema/codec.h"
#include "core/schema/record_reader.h"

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

Result<Scene> withVectorMoved(Scene scene, const std::string& path, Vec3 offset) {
    const Result<Value> value = fieldValue(scene, path);
    if (!value) return value.problems();
    // An axis that does not move keeps all its digits.
    Value moved = rounded(decoded<Vec3>(*value) + offset);
    for (int axis = 0; axis < 3; ++axis)
        if (offset[axis] == 0) moved.editItems()[axis] = value->items()[axis];
    return withField(std::move(scene), path, moved);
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

Result<Scene> withoutEntity(Scene scene, std::string_view id) {
    const IdSet gone = withDescendants(scene, {std::string(id)});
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
    return withField(std::move(scene), fmt::format("{}.{}", id, key), Value::Object{});
}

Result<Scene> withoutComponent(Scene scene, const std::string& id, std::string_view key) {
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

Result<Scene> withPointMoved(Scene scene, const std::string& id, std::size_t point, Vec3 position) {
    const std::string path = fmt::format("{}.path.points.{}", id, point);
    const Result<Value> old = fieldValue(scene, path);
    if (!old) return old.problems();
    Value moved = rounded(position);
    if (old->items().size() > 3) moved.editItems().push_back(old->items()[3]);
    return withField(std::move(scene), path, moved);
}

Result<Scene> withEntityMoved(Scene scene, const ResolvedScene& resolved, const std::string& id, Vec3 offset) {
    const std::optional<EntityIndex> index = resolved.find(id);
    if (!index) return Problem{id, "a template has no place in the scene"};
    const ResolvedEntity& entity = resolved.entities[*index];
    if (entity.parent) offset = resolved.entities[*entity.parent].start.inverse().vector(offset);
    if (!std::isfinite(lengthSquared(offset))) return Problem{id, "its parent has a scale of 0, so it cannot move"};
    Result<Scene> moved = withVectorMoved(std::move(scene), id + ".transform.position", offset);
    if (!moved || !entity->bounds) return moved;
    return withVectorMoved(std::move(*moved), id + ".bounds.center", offset);
}

}  // namespace covey
