#include "core/edit/item_edits.h"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>
#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"
#include "core/scene/components.h"
#include "core/scene/field_access.h"
#include "core/scene/resolve/item_names.h"
#include "core/scene/rewrite_texts.h"
#include "core/scene/scene_index.h"
#include "core/schema/fields/name_use.h"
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
    if (field.textKind == TextKind::Fact) {
        const Value rules = SceneIndex(scene).components(entity)["rules"]["rules"];
        return rules.items().empty() ? "fact" : rules.items().back()["fact"].text();
    }
    if (!namesItem(field.textKind) || field.textKind == TextKind::AnyonesState) return {};
    const std::vector<std::string> names = itemNames(field.textKind, SceneIndex(scene).components(entity), scene);
    return names.empty() ? "" : names.back();
}

/// Goals and transitions do not go by their ids, so those can be ones that merge. The others' are names that the user
/// will change.
std::string unusedItemId(const Value& items, const TypeDescriptor& kind) {
    const bool isRandom = kind.isKind || !kind.find("id")->isRequired();
    std::string id = isRandom ? randomId(kind.key) : std::string(kind.key);
    for (int number = 2; findItem(items, id); ++number)
        id = isRandom ? randomId(kind.key) : fmt::format("{}{}", kind.key, number);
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
        if (namesItem(reference.kind) && !reference.name.starts_with('#') && !isIn(has, after) && isIn(had, before))
            return reference;
    }
    return std::nullopt;
}

Result<Scene> withReferenceMended(const Scene& scene, const Reference& lost, const std::optional<Value>& newName) {
    const FieldPath steps = splitPath(lost.where);
    const bool isKey = steps.size() == 6 && (steps[4] == "weights" || steps[4] == "rates");
    if (newName && !isKey)
        return withField(scene, lost.where, lost.kind == TextKind::Recalled ? Value('@' + newName->text()) : newName);
    if (newName) {
        const Result<Scene> added =
            withField(scene, above(lost.where) + '.' + newName->text(), *fieldValue(scene, lost.where));
        return added ? withReferenceMended(*added, lost, std::nullopt) : added;
    }
    // A transition goes with the last state that it leaves.
    if (lost.kind == TextKind::State || (lost.kind == TextKind::StateOrAny && steps.back() == "from"))
        return withField(scene, above(lost.where), std::nullopt);
    const Result<Scene> unset = withField(scene, lost.where, std::nullopt);
    // A weight that a template gives can only be masked.
    const bool remains = unset && isKey && !fieldValue(*unset, lost.where)->isNull();
    return remains ? withField(scene, lost.where, Value()) : unset;
}

Result<Scene> withNamesMended(const Scene& before, Scene after, const std::optional<Value>& newName) {
    const SceneIndex index(before);
    // Templates first, so that what is based on them follows and gets no override.
    for (const bool ofTemplates : {true, false}) {
        for (std::size_t position = 0; position < before.entities.size(); ++position) {
            const Entity& entity = before.entities[position];
            if (entity.isTemplate() != ofTemplates) continue;
            if (const Value has = index.components(entity); !has["stateMachine"].isObject() && !has["rules"].isObject())
                continue;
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

/// Whether the entity is the one with this id, or is based on it.
bool descendsFrom(const SceneIndex& index, const Entity* entity, const std::string& id) {
    while (entity && entity->id() != id) entity = index.find(entity->basedOn());
    return entity != nullptr;
}

/// Overrides of a template's item take its new id or, without one, go.
Scene withOverridesMended(Scene scene, const Scene& before, const std::string& itemPath,
                          const std::optional<Value>& newId) {
    const FieldPath steps = splitPath(itemPath);
    if (steps.size() != 4) return scene;
    const SceneIndex index(before);
    for (Entity& entity : scene.entities) {
        const bool isInstance = descendsFrom(index, index.find(entity.basedOn()), steps[0]);
        const Value& list = entity.components()[steps[1]][steps[2]];
        const Value* item = isInstance ? findItem(list, steps[3]) : nullptr;
        if (!item) continue;
        Value json = entity.json();
        Value::Array& items = json.edit("components").edit(steps[1]).edit(steps[2]).editItems();
        const auto own = items.begin() + (item - list.items().data());
        if (newId)
            own->edit("id") = *newId;
        else
            items.erase(own);
        // An empty list of transitions would replace the template's.
        if (items.empty()) json.edit("components").edit(steps[1]).erase(steps[2]);
        entity = Entity(std::move(json));
    }
    return scene;
}

void replaceText(Value& value, const std::string& from, const std::string& to) {
    if (value.text().starts_with('$')) value = withNameReplaced(value.text(), from, to);
    for (std::size_t i = 0; i < value.items().size(); ++i) replaceText(value.editItems()[i], from, to);
    for (const Value::Member& member : value.members()) replaceText(value.edit(member.key), from, to);
}

/// The name of a property, a counter or a fact becomes `to` wherever `from` no longer means anything.
Scene withUsesRenamed(const Scene& scene, const std::string& from, const std::string& to) {
    const SceneIndex index(scene);
    const Scene named = withTextsRewritten(scene, [&](TextKind kind, const std::string& text) {
        return kind == TextKind::Value && text == from ? to : text;
    });
    Scene result = scene;
    for (std::size_t position = 0; position < scene.entities.size(); ++position) {
        bool hasMeaning = false;
        bool isPastMind = false;
        for (const Entity* at = &scene.entities[position]; at; at = index.find(at->parent())) {
            const Value has = index.components(*at);
            hasMeaning |= findItem(has["properties"]["values"], from) || (!isPastMind && typicalValue(has, from));
            isPastMind |= keepsOwnValues(has);
        }
        if (hasMeaning || scene.entities[position].components().isNull()) continue;
        Value json = named.entities[position].json();
        replaceText(json.edit("components"), from, to);
        if (json != scene.entities[position].json()) result.entities[position] = Entity(std::move(json));
    }
    return result;
}

/// Keys on the item's fields, and on the weights or rates that states give it, follow it to its new id.
Scene withTracksMended(Scene scene, const FieldPath& item, const std::string& id) {
    const Scene before = scene;
    const SceneIndex index(before);
    const std::string override = item[2] == "goals" ? "weights" : "rates";
    for (Entity& entity : scene.entities) {
        if (entity.components()["animation"]["tracks"].items().empty() || !descendsFrom(index, &entity, item[0]))
            continue;
        Value json = entity.json();
        for (Value& track : json.edit("components").edit("animation").edit("tracks").editItems()) {
            FieldPath steps = splitPath(track["field"].text());
            if (steps.size() > 3 && std::ranges::equal(std::span(steps).first(3), std::span(item).subspan(1)))
                steps[2] = id;
            if (steps.size() == 5 && (item[2] == "goals" || item[2] == "counters") && steps[3] == override &&
                steps[4] == item[3])
                steps[4] = id;
            track.edit("field") = joinPath(steps);
        }
        entity = Entity(std::move(json));
    }
    return scene;
}

/// Whether any member draws a random start for a counter of this id.
bool hasRandomStart(const Scene& scene, const std::string& counter) {
    return std::ranges::any_of(scene.entities, [&](const Entity& entity) {
        const Value* own = findItem(entity.components()["stateMachine"]["counters"], counter);
        return own && (*own)["start"].isArray();
    });
}

}  // namespace

Result<Scene> withItem(Scene scene, const std::string& listPath, const Field& list, const TypeDescriptor& kind) {
    const Result<Value> items = fieldValue(scene, listPath);
    if (!items) return items.problems();
    const std::string entityId = splitPath(listPath).front();
    Value item = Value::Object{};
    if (kind.isKind) item.edit("type") = kind.key;
    // By its defaults a check could not fail.
    if (&kind == &Check::descriptor()) item.edit("atLeast") = 1;
    std::string pathId;
    for (const Field& field : kind.fields) {
        const std::string name = likelyName(field, scene, *scene.find(entityId));
        if (!name.empty()) item.edit(field.key) = name;
        if (field.textKind == TextKind::Path) pathId = name;
    }
    const bool takesId = kind.find("id") && (items->items().empty() || list.goesById(*items));
    const std::string step = takesId ? unusedItemId(*items, kind) : std::to_string(items->items().size());
    if (takesId) item.edit("id") = step;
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
    const Value inherited = SceneIndex(scene).inherited(*scene.find(steps[0]))[steps[1]][list.key];
    const bool merges = list.merges(inherited, *items);
    if (merges && position <= inherited.items().size())
        return Problem{itemPath, "the template's items come first, in its order; move them there"};
    std::swap(items->editItems()[position], items->editItems()[position - 1]);
    if (!merges) return withField(scene, listPath, *items);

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
    const FieldPath steps = splitPath(itemPath);
    if (steps.back() == id.text()) return renamed;
    Result<Scene> followed = withTracksMended(withOverridesMended(*renamed, scene, itemPath, id), steps, id.text());
    if (steps[1] == Properties::descriptor().key || steps[2] == "counters")
        followed = withUsesRenamed(*followed, steps.back(), id.text());
    if (steps[1] == Properties::descriptor().key) return followed;

    const std::string seedPath = above(itemPath) + '.' + id.text() + ".seedId";
    if (steps[2] == "counters" && hasRandomStart(scene, steps.back()) &&
        fieldValue(*followed, seedPath)->text().empty())
        followed = withField(*followed, seedPath, Value(steps.back()));
    return followed ? withNamesMended(scene, *followed, id) : followed;
}

Result<Scene> withFactChanged(const Scene& scene, const std::string& factPath, const Value& fact) {
    const Result<Value> was = fieldValue(scene, factPath);
    Result<Scene> changed = withField(scene, factPath, fact);
    if (!was || !changed || was->text().empty() || !isId(fact.text())) return changed;
    return withUsesRenamed(*changed, was->text(), fact.text());
}

Result<Scene> withTransition(Scene scene, const std::string& id, const std::string& from, const std::string& to) {
    const std::string listPath = id + ".stateMachine.transitions";
    Result<Value> items = fieldValue(scene, listPath);
    if (!items) return items.problems();
    const Field& list = *StateMachine::descriptor().find("transitions");
    // What it has from a template gets its ids there.
    const bool isOwn = SceneIndex(scene).inherited(*scene.find(id))["stateMachine"][list.key].items().empty();
    Value added = Value::Object{{"from", from}, {"to", to}};
    if (!isOwn && !list.goesById(*items))
        return withField(std::move(scene), fmt::format("{}.{}", listPath, items->items().size()), added);

    const std::string step = unusedItemId(*items, Transition::descriptor());
    added.edit("id") = step;
    if (!isOwn) return withField(std::move(scene), listPath + '.' + step, added);
    items->editItems().push_back(added);
    for (std::size_t at = 0; at < items->items().size(); ++at)
        if (items->items()[at]["id"].text().empty())
            items->editItems()[at].edit("id") = unusedItemId(*items, Transition::descriptor());
    return withField(std::move(scene), listPath, *items);
}

Result<Scene> withoutLostNames(const Scene& before, Scene after) {
    return withNamesMended(before, std::move(after), std::nullopt);
}

}  // namespace covey
