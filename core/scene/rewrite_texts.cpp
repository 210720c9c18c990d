#include "core/scene/rewrite_texts.h"

#include "core/scene/components.h"
#include "core/scene/scene_index.h"
#include "core/schema/sprite_names.h"

namespace covey {
namespace {

/// `inherited` says what kind an override is, which need not say so itself.
void rewriteRecord(const Table& table, Value& record, const Value& inherited, const TextRewrite& rewrite);

void rewriteItems(const Field& field, Value::Array& items, const Value& inherited, const TextRewrite& rewrite) {
    static const Value nothing;
    for (Value& item : items) {
        const Value* base = field.hasIds() ? findItem(inherited, item["id"].text()) : nullptr;
        if (const Table* kind = field.tableOf(base && !item.find("type") ? *base : item))
            rewriteRecord(*kind, item, base ? *base : nothing, rewrite);
    }
}

void rewriteEach(TextKind kind, Value::Array& texts, const TextRewrite& rewrite) {
    for (Value& text : texts)
        if (text.isText()) text = rewrite(kind, text.text());
    if (isReference(kind)) std::erase(texts, Value(""));
}

void rewriteRecord(const Table& table, Value& record, const Value& inherited, const TextRewrite& rewrite) {
    for (const Field& field : table.fields) {
        if (record[field.key].isNull()) continue;
        Value& value = record.edit(field.key);
        if (field.type == FieldType::Record) rewriteRecord(*field.tables.front(), value, inherited[field.key], rewrite);
        if (field.type == FieldType::Text && value.isText()) value = rewrite(field.textKind, value.text());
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
    for (std::size_t position = 0; position < scene.entities.size(); ++position) {
        const Entity& entity = scene.entities[position];
        Value json = entity.json();
        rewriteRecord(EntityHeader::table(), json, {}, rewrite);
        if (entity.components().isObject())
            rewriteRecord(Components::table(), json.edit("components"), index.inherited(entity), rewrite);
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
