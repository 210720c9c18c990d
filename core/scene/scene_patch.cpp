#include "core/scene/scene_patch.h"

#include "core/scene/components.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_index.h"
#include "core/scene/scene_json.h"
#include "core/scene/settings.h"
#include "core/schema/records/canonical.h"
#include "core/schema/records/field_path.h"

namespace covey {

namespace {

std::optional<Value> copyOf(const Value* value) { return value ? std::optional(*value) : std::nullopt; }

/// Whether they have the same items in the same order, whatever the items' other fields.
bool haveSameItems(const Value& before, const Value& after) {
    return std::ranges::equal(before.items(), after.items(), [](const Value& one, const Value& other) {
        return one["id"] == other["id"] && one["type"] == other["type"];
    });
}

void addDifferences(const TypeDescriptor& descriptor, const Value& before, const Value& after, const std::string& path,
                    ScenePatch& patch) {
    for (const Field& field : descriptor.fields) {
        const Value* was = before.find(field.key);
        const Value* is = after.find(field.key);
        if (was && is ? *was == *is : was == is) continue;
        const std::string fieldPath = path + '.' + std::string(field.key);
        if (was && is && field.type == FieldType::Record && was->isObject() && is->isObject()) {
            addDifferences(*field.descriptors.front(), *was, *is, fieldPath, patch);
        } else if (was && is && field.type == FieldType::List && field.hasIds() && haveSameItems(*was, *is) &&
                   std::ranges::all_of(is->items(),
                                       [&](const Value& item) { return field.descriptorOf(item) != nullptr; })) {
            for (std::size_t at = 0; at < is->items().size(); ++at) {
                const Value& item = is->items()[at];
                addDifferences(*field.descriptorOf(item), was->items()[at], item, fieldPath + '.' + item["id"].text(),
                               patch);
            }
        } else {
            patch[fieldPath] = copyOf(is);
        }
    }
}

const Value* writtenValue(const Scene& scene, const FieldPath& steps) {
    const Entity* entity = scene.find(steps[0]);
    const Value* value = steps[0] == settingsId ? &scene.settings : nullptr;
    if (entity)
        value =
            steps.size() == 1 || EntityHeader::descriptor().find(steps[1]) ? &entity->json() : &entity->components();
    for (std::size_t at = 1; value && at < steps.size(); ++at) {
        const std::optional<std::size_t> position = positionOf(steps[at]);
        if (!value->isArray())
            value = value->find(steps[at]);
        else if (const Value* item = findItem(*value, steps[at]);
                 item || !position || *position >= value->items().size())
            value = item;
        else
            value = &value->items()[*position];
    }
    return value;
}

void setEntity(Scene& scene, const std::string& id, const std::optional<Value>& json) {
    const auto found = std::ranges::find(scene.entities, id, &Entity::id);
    if (!json) {
        if (found != scene.entities.end()) scene.entities.erase(found);
        return;
    }
    Value named = *json;
    named.edit("id") = id;
    if (found == scene.entities.end())
        scene.entities.emplace_back(std::move(named));
    else
        *found = Entity(std::move(named));
}

/// How many templates lie behind the entity that a path starts with.
std::size_t templateDepth(const SceneIndex& index, std::string_view path) {
    std::size_t depth = 0;
    for (const Entity* at = index.find(path.substr(0, path.find('.')));
         at && !at->basedOn().empty() && depth < maxLinkDepth; at = index.find(at->basedOn()))
        ++depth;
    return depth;
}

}  // namespace

ScenePatch patchBetween(const Scene& before, const Scene& after) {
    ScenePatch patch;
    // Setting one field puts its whole entity into the canonical form, which is no change to the other fields.
    const TypeDescriptor& settings = Settings::descriptor();
    addDifferences(settings, canonicalRecord(settings, before.settings, {}),
                   canonicalRecord(settings, after.settings, {}), std::string(settingsId), patch);
    const SceneIndex earlier(before);
    const SceneIndex later(after);
    for (const Entity& was : before.entities)
        if (!later.find(was.id())) patch[was.id()] = std::nullopt;
    for (const Entity& is : after.entities) {
        const Entity* was = earlier.find(is.id());
        if (was && *was == is) continue;
        if (!was || was->basedOn() != is.basedOn()) {
            patch[is.id()] = is.json();
            continue;
        }
        // Both go by the later templates, since `patched` changes those first.
        const Value& inherited = later.inherited(is);
        const Entity from = canonicalEntity(*was, inherited);
        const Entity to = canonicalEntity(is, inherited);
        addDifferences(EntityHeader::descriptor(), from.json(), to.json(), is.id(), patch);
        addDifferences(Components::descriptor(), from.components(), to.components(), is.id(), patch);
    }
    return patch;
}

ScenePatch writtenAt(const Scene& scene, const ScenePatch& paths) {
    ScenePatch patch;
    for (const auto& [path, value] : paths) {
        bool isWithinAnother = false;
        for (std::size_t dot = path.find('.'); dot != std::string::npos; dot = path.find('.', dot + 1))
            isWithinAnother = isWithinAnother || paths.contains(path.substr(0, dot));
        if (!isWithinAnother) patch[path] = copyOf(writtenValue(scene, splitPath(path)));
    }
    return patch;
}

Result<Scene> patched(Scene scene, const ScenePatch& patch) {
    for (const auto& [path, value] : patch)
        if (isId(path) && path != settingsId) setEntity(scene, path, value);

    // Templates first, because setting a field drops the overrides that say what the template says.
    std::multimap<std::size_t, const ScenePatch::value_type*> fields;
    const SceneIndex index(scene);
    for (const auto& change : patch)
        if (!isId(change.first) || change.first == settingsId)
            fields.emplace(templateDepth(index, change.first), &change);
    for (const auto& [depth, change] : fields) {
        const auto& [path, value] = *change;
        if (!value && !path.empty() && !writtenValue(scene, splitPath(path))) continue;
        Result<Scene> changed = withField(std::move(scene), path, value);
        if (!changed) return changed;
        scene = std::move(*changed);
    }
    return scene;
}

}  // namespace covey
