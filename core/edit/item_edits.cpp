#include "core/edit/item_edits.h"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>
#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"
#include "core/scene/components.h"
#include "core/scene/field_access.h"
#include "core/scene/resolve/item_names.h"
#include "core/scene/scene_index.h"
#include "core/schema/records/record_reader.h"

namespace covey {
namespace {

std::string lastOwnerOf(const Scene& scene, std::string_view component) {
    const SceneIndex index(scene);
    std::string id;
    for (const Entity& entity : scene.entities)
        if (!entity.isTemplate() && index.components(entity)[component].isObject()) id = entity.id();
    return id;
}

/// Empty if there is none, or if leaving it so means something.
std::string likelyName(const Field& field, const Scene& scene, const Entity& entity) {
    if (field.type != FieldType::Text || !field.noneLabel.empty() || !field.defaultValue.text().empty()) return {};
    if (!componentNeededBy(field.textKind).empty()) return lastOwnerOf(scene, componentNeededBy(field.textKind));
    if (!namesItem(field.textKind) || field.textKind == TextKind::AnyonesState) return {};
    const std::vector<std::string> names = itemNames(field.textKind, SceneIndex(scene).components(entity), scene);
    return names.empty() ? "" : names.back();
}

/// A goal's id is never shown, so it can be one that merges; the others' are names that the user will change.
std::string unusedItemId(const Value& items, const TypeDescriptor& kind) {
    std::string id = kind.isKind ? randomId(kind.key) : std::string(kind.key);
    for (int number = 2; findItem(items, id); ++number)
        id = kind.isKind ? randomId(kind.key) : fmt::format("{}{}", kind.key, number);
    return id;
}

std::string above(const std::string& path) { return path.substr(0, path.rfind('.')); }

/// The entity's last reference to an item that it had in `before` and lacks now.
std::optional<Reference> lostReference(const Scene& before, const Scene& after, std::size_t position) {
    const Value had = SceneIndex(before).components(before.entities[position]);
    const Value has = SceneIndex(after).components(after.entities[position]);
    Problems ignored;
    RecordReader reader(after.entities[position].id(), ignored);
    reader.read<Components>(has);
    for (const Reference& reference : std::views::reverse(reader.references())) {
        const auto isIn = [&](const Value& components, const Scene& scene) {
            return std::ranges::count(itemNames(reference.kind, components, scene), reference.name) > 0;
        };
        if (namesItem(reference.kind) && !isIn(has, after) && isIn(had, before)) return reference;
    }
    return std::nullopt;
}

Result<Scene> withReferenceMended(const Scene& scene, const Reference& lost, const std::optional<Value>& newName) {
    if (newName) return withField(scene, lost.where, newName);
    if (lost.kind == TextKind::State || lost.kind == TextKind::StateOrAny)
        return withField(scene, above(lost.where), std::nullopt);
    const Result<Scene> unset = withField(scene, lost.where, std::nullopt);
    // A weight that a template gives can only be masked.
    const bool remains = unset && lost.kind == TextKind::Goal && !fieldValue(*unset, lost.where)->isNull();
    return remains ? withField(scene, lost.where, Value()) : unset;
}

Result<Scene> withNamesMended(const Scene& before, Scene after, const std::optional<Value>& newName) {
    const SceneIndex index(before);
    // Templates first, so that what is based on them follows and gets no override.
    for (const bool ofTemplates : {true, false}) {
        for (std::size_t position = 0; position < before.entities.size(); ++position) {
            const Entity& entity = before.entities[position];
            if (entity.isTemplate() != ofTemplates || !index.components(entity)["stateMachine"].isObject()) continue;
            while (const std::optional<Reference> lost = lostReference(before, after, position)) {
                Result<Scene> mended = withReferenceMended(after, *lost, newName);
                if (!mended) return mended;
                if (*mended == after) break;
                after = std::move(*mended);
            }
        }
    }
    return after;
}

/// Overrides of a template's item take its new id or, without one, go.
Scene withOverridesMended(Scene scene, const Scene& before, const std::string& itemPath,
                          const std::optional<Value>& newId) {
    const FieldPath steps = splitPath(itemPath);
    if (steps.size() != 4) return scene;
    const SceneIndex index(before);
    for (Entity& entity : scene.entities) {
        const Entity* base = index.find(entity.basedOn());
        while (base && base->id() != steps[0]) base = index.find(base->basedOn());
        const Value& list = entity.components()[steps[1]][steps[2]];
        const Value* item = base ? findItem(list, steps[3]) : nullptr;
        if (!item) continue;
        Value json = entity.json();
        Value::Array& items = json.edit("components").edit(steps[1]).edit(steps[2]).editItems();
        const auto own = items.begin() + (item - list.items().data());
        if (newId)
            own->edit("id") = *newId;
        else
            items.erase(own);
        entity = Entity(std::move(json));
    }
    return scene;
}

void replaceText(Value& value, const std::string& from, const std::string& to) {
    if (value.text() == from) value = to;
    for (std::size_t i = 0; i < value.items().size(); ++i) replaceText(value.editItems()[i], from, to);
    for (const Value::Member& member : value.members()) replaceText(value.edit(member.key), from, to);
}

/// "$from" becomes "$to" wherever it no longer means anything.
Scene withUsesRenamed(const Scene& scene, const std::string& from, const std::string& to) {
    const SceneIndex index(scene);
    Scene result = scene;
    for (std::size_t position = 0; position < scene.entities.size(); ++position) {
        const Entity* owner = &scene.entities[position];
        while (owner && !findItem(index.components(*owner)["properties"]["values"], from))
            owner = index.find(owner->parent());
        if (owner || scene.entities[position].components().isNull()) continue;
        Value json = scene.entities[position].json();
        replaceText(json.edit("components"), '$' + from, '$' + to);
        if (json != scene.entities[position].json()) result.entities[position] = Entity(std::move(json));
    }
    return result;
}

}  // namespace

Result<Scene> withItem(Scene scene, const std::string& listPath, const Field& list, const TypeDescriptor& kind) {
    const Result<Value> items = fieldValue(scene, listPath);
    if (!items) return items.problems();
    const std::string entityId = splitPath(listPath).front();
    Value item = Value::Object{};
    if (kind.isKind) item.edit("type") = kind.key;
    std::string pathId;
    for (const Field& field : kind.fields) {
        const std::string name = likelyName(field, scene, *scene.find(entityId));
        if (!name.empty()) item.edit(field.key) = name;
        if (field.textKind == TextKind::Path) pathId = name;
    }
    const std::string step = list.hasIds() ? unusedItemId(*items, kind) : std::to_string(items->items().size());
    Result<Scene> added = withField(std::move(scene), fmt::format("{}.{}", listPath, step), item);
    if (!added || pathId.empty()) return added;
    return withBoundsAround(std::move(*added), entityId, pathId);
}

Result<Scene> withoutItem(const Scene& scene, const std::string& itemPath) {
    const Result<Scene> without = withField(scene, itemPath, std::nullopt);
    return without ? withoutLostNames(scene, withOverridesMended(*without, scene, itemPath, std::nullopt)) : without;
}

Result<Scene> withItemMovedUp(const Scene& scene, const std::string& itemPath, const Field& list) {
    const std::string listPath = above(itemPath);
    const FieldPath steps = splitPath(itemPath);
    Result<Value> items = fieldValue(scene, listPath);
    if (!items) return items.problems();
    const Value* item = itemAt(list, *items, steps.back());
    if (!item || item == items->items().data()) return scene;
    const auto position = std::size_t(item - items->items().data());
    // Items with ids keep their template's order, and those that an entity adds come after them.
    const std::size_t inherited = SceneIndex(scene).inherited(*scene.find(steps[0]))[steps[1]][list.key].items().size();
    if (list.hasIds() && position <= inherited)
        return Problem{itemPath, "the template's items come first, in its order; move them there"};
    std::swap(items->editItems()[position], items->editItems()[position - 1]);
    if (!list.hasIds()) return withField(scene, listPath, *items);

    Value own = scene.find(steps[0])->components()[steps[1]][list.key];
    std::ranges::stable_sort(own.editItems(), {},
                             [&](const Value& written) { return findItem(*items, written["id"].text()); });
    return withField(scene, listPath, own);
}

Result<Scene> withItemMoved(const Scene& scene, const std::string& itemPath, const Field& list, std::size_t position) {
    const std::string listPath = above(itemPath);
    const Result<Value> items = fieldValue(scene, listPath);
    const Value* item = items ? itemAt(list, *items, splitPath(itemPath).back()) : nullptr;
    if (!item || position >= items->items().size()) return scene;
    Result<Scene> result = scene;
    for (auto at = std::size_t(item - items->items().data()); result && at != position;
         at = at < position ? at + 1 : at - 1) {
        const std::size_t lower = at < position ? at + 1 : at;
        result = withItemMovedUp(
            *result, listPath + '.' + stepOf(list, fieldValue(*result, listPath)->items()[lower], lower), list);
    }
    return result;
}

Result<Scene> withItemRenamed(const Scene& scene, const std::string& itemPath, const Value& id) {
    Result<Scene> renamed = withField(scene, itemPath + ".id", id);
    if (!renamed || !isId(id.text())) return renamed;
    const Scene followed = withOverridesMended(*renamed, scene, itemPath, id);
    const FieldPath steps = splitPath(itemPath);
    if (steps[1] == Properties::descriptor().key) return withUsesRenamed(followed, steps.back(), id.text());
    return withNamesMended(scene, followed, id);
}

Result<Scene> withoutLostNames(const Scene& before, Scene after) {
    return withNamesMended(before, std::move(after), std::nullopt);
}

}  // namespace covey
