#include "core/scene/rewrite_texts.h"

#include "core/scene/components.h"
#include "core/scene/scene_index.h"
#include "core/scene/settings.h"
#include "core/schema/fields/sprite_names.h"

namespace covey {
namespace {

/// `inherited` says what kind an override is, which need not say so itself.
void rewriteRecord(const TypeDescriptor& descriptor, Value& record, const Value& inherited, const TextRewrite& rewrite);

void rewriteItems(const Field& field, Value::Array& items, const Value& inherited, const TextRewrite& rewrite) {
    static const Value nothing;
    for (Value& item : items) {
        const Value* base = field.goesById(inherited) ? findItem(inherited, item["id"].text()) : nullptr;
        if (const TypeDescriptor* kind = field.descriptorOf(base && !item.find("type") ? *base : item))
            rewriteRecord(*kind, item, base ? *base : nothing, rewrite);
    }
}

void rewriteEach(TextKind kind, Value::Array& texts, const TextRewrite& rewrite) {
    for (Value& text : texts)
        if (text.isText()) text = rewrite(kind, text.text());
    if (isReference(kind)) std::erase(texts, Value(""));
}

void rewriteRecord(const TypeDescriptor& descriptor, Value& record, const Value& inherited,
                   const TextRewrite& rewrite) {
    for (const Field& field : descriptor.fields) {
        if (record[field.key].isNull()) continue;
        Value& value = record.edit(field.key);
        if (field.type == FieldType::Record)
            rewriteRecord(*field.descriptors.front(), value, inherited[field.key], rewrite);
        if ((field.type == FieldType::Text || field.type == FieldType::TextList) && value.isText())
            value = rewrite(field.textKind, value.text());
        if (field.type == FieldType::TextList && value.isArray())
            rewriteEach(field.textKind, value.editItems(), rewrite);
        if (field.type == FieldType::List && value.isArray())
            rewriteItems(field, value.editItems(), inherited[field.key], rewrite);
    }
}

}  // namespace

Scene withTextsRewritten(const Scene& scene, const TextRewrite& rewrite) {
    const SceneIndex index(scene);
    Scene result = scene;
    rewriteRecord(Settings::descriptor(), result.settings, {}, rewrite);
    for (std::size_t position = 0; position < scene.entities.size(); ++position) {
        const Entity& entity = scene.entities[position];
        Value json = entity.json();
        rewriteRecord(EntityHeader::descriptor(), json, {}, rewrite);
        if (entity.components().isObject())
            rewriteRecord(Components::descriptor(), json.edit("components"), index.inherited(entity), rewrite);
        if (json != entity.json()) result.entities[position] = Entity(std::move(json));
    }
    return result;
}

Scene withAssetPaths(const Scene& scene, const std::function<std::string(const std::string& path)>& rewrite) {
    return withTextsRewritten(scene, [&](TextKind kind, const std::string& text) {
        const bool isPath =
            kind == TextKind::Sprite ? text.find('.') != std::string::npos : namesFile(kind) && !text.empty();
        return isPath && !isDataUrl(text) ? rewrite(text) : text;
    });
}

}  // namespace covey
