#include "core/scene/scene_json.h"

#include <algorithm>
#include <iterator>

#include "core/scene/components.h"
#include "core/scene/scene_index.h"
#include "core/scene/settings.h"
#include "core/schema/fields/value_check.h"
#include "core/schema/json/envelope.h"
#include "core/schema/json/json_reader.h"
#include "core/schema/json/json_writer.h"
#include "core/schema/records/canonical.h"
#include "core/schema/records/json_schema.h"

namespace covey {

using Object = Value::Object;

namespace {

/// An override that is the default stays only if its template gives that field, so the templates drop theirs first.
Scene canonicalTemplatesOf(const Scene& scene) {
    Scene templates;
    std::ranges::copy_if(scene.entities, std::back_inserter(templates.entities), &Entity::isTemplate);
    for (Scene earlier; earlier != templates;) {
        earlier = templates;
        const SceneIndex index(earlier);
        for (Entity& entity : templates.entities) entity = canonicalEntity(entity, index.inherited(entity));
    }
    return templates;
}

}  // namespace

Result<SceneText> parseScene(std::string_view text) {
    Result<Json> json = readJson(text);
    if (!json) return json.problems();
    const Value& root = json->value;
    if (std::optional<Problem> problem = checkEnvelope(root, "scene", sceneFormat, sceneVersion)) return *problem;
    if (const Value* entities = root.find("entities"); entities && !entities->isArray())
        return Problem{"entities", mismatch("a list of entities", *entities)};

    Scene scene;
    for (const Value::Member& member : root.members())
        if (std::ranges::find(topLevelKeys, member.key) == topLevelKeys.end()) scene.unknownKeys.push_back(member);
    if (const Value* settings = root.find(settingsId)) scene.settings = *settings;
    for (const Value& entity : root["entities"].items()) scene.entities.emplace_back(entity);
    return SceneText{std::move(scene), json->hadComments};
}

Entity canonicalEntity(const Entity& entity, const Value& inherited) {
    Value header = entity.json();
    header.erase("components");
    Value result = canonicalRecord(EntityHeader::descriptor(), header, {});
    Value components = canonicalRecord(Components::descriptor(), entity.components(), inherited);
    if (!components.isNull() && components != Object{}) result.edit("components") = std::move(components);
    return Entity(std::move(result));
}

Scene canonicalScene(const Scene& scene) {
    Scene result{canonicalRecord(Settings::descriptor(), scene.settings, {}), {}, scene.unknownKeys};
    const Scene templates = canonicalTemplatesOf(scene);
    const SceneIndex index(templates);
    for (const Entity& entity : scene.entities)
        result.entities.push_back(canonicalEntity(entity, index.inherited(entity)));
    return result;
}

std::string writeScene(const Scene& scene) {
    const Scene canonical = canonicalScene(scene);
    Object head{{"format", sceneFormat}, {"version", sceneVersion}};
    head.insert(head.end(), canonical.unknownKeys.begin(), canonical.unknownKeys.end());
    Value root = std::move(head);
    if (canonical.settings != Object{}) root.edit(settingsId) = canonical.settings;
    Value::Array& entities = root.edit("entities").editItems();
    for (const Entity& entity : canonical.entities) entities.push_back(entity.json());
    return writeJson(root);
}

Value sceneSchema() {
    Value entity = jsonSchemaOf(EntityHeader::descriptor());
    entity.edit("properties").edit("components") = jsonSchemaOf(Components::descriptor());
    return Object{
        {"$schema", "http://json-schema.org/draft-07/schema#"},
        {"title", "Covey scene"},
        {"type", "object"},
        {"required", Value::Array{"format", "version"}},
        {"properties", Object{{"format", Object{{"const", sceneFormat}}},
                              {"version", Object{{"type", "integer"}, {"minimum", 1}, {"maximum", sceneVersion}}},
                              {"settings", jsonSchemaOf(Settings::descriptor())},
                              {"entities", Object{{"type", "array"}, {"items", entity}}}}},
    };
}

}  // namespace covey
