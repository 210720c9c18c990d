#include "app/editor/inspector/row_values.h"

#include <QCoreApplication>
#include <algorithm>
#include <set>

#include "app/editor/inspector/typed_text.h"
#include "app/stage/qt_types.h"
#include "core/scene/components.h"
#include "core/scene/scene_index.h"
#include "core/schema/codec.h"
#include "core/schema/field_path.h"

namespace covey {
namespace {

QString noneText() { return QCoreApplication::translate("Inspector", "None"); }

bool isReference(const Field& field) {
    return field.type == FieldType::Text && field.textKind != TextKind::Free && field.textKind != TextKind::Id;
}

QVariantMap option(std::string_view key, const QString& label, const QString& help = {}) {
    return {{"key", QString::fromUtf8(key)}, {"label", label}, {"help", help}};
}

QVariant shownParts(const Value& value, const std::optional<Interval>& slider) {
    if (value.isArray()) {
        QVariantList parts;
        for (const Value& part : value.items()) parts << shownParts(part, slider);
        return parts;
    }
    const bool hasShare = value.isNumber() && slider && slider->most > slider->least;
    return QVariantMap{{"text", value.isNull() ? noneText() : textOf(value)},
                       {"number", value.number()},
                       {"share", hasShare ? (value.number() - slider->least) / (slider->most - slider->least) : 0},
                       {"color", toQt(decoded<Color>(value))}};
}

QVariantList referenceOptions(const Field& field, const std::string& ownId, const Scene& scene) {
    const SceneIndex index(scene);
    QVariantList options{option("", noneText())};
    std::set<std::string> tags;
    for (const Entity& entity : scene.entities) {
        for (const Value& tag : entity.json()["tags"].items()) tags.insert('#' + tag.text());
        const bool isOther = entity.id() != ownId;
        const bool fits =
            (field.textKind == TextKind::Entity && isOther) ||
            (field.textKind == TextKind::Template && isOther && entity.isTemplate()) ||
            (field.textKind == TextKind::Target && !entity.isTemplate()) ||
            (field.textKind == TextKind::Path && !entity.isTemplate() && index.components(entity)["path"].isObject());
        if (fits) options << option(entity.id(), QString::fromStdString(entity.label()).simplified());
    }
    if (field.textKind == TextKind::Target)
        for (const std::string& tag : tags) options << option(tag, QString::fromStdString(tag));
    return options;
}

}  // namespace

QString editorFor(const Field& field) {
    switch (field.type) {
        case FieldType::Flag: return "FlagEditor";
        case FieldType::Integer:
        case FieldType::Number: return "NumberEditor";
        case FieldType::Range: return "RangeEditor";
        case FieldType::Vector: return "VectorEditor";
        case FieldType::Points: return "PointsEditor";
        case FieldType::Color: return "ColorEditor";
        case FieldType::Curve: return "CurveEditor";
        case FieldType::Gradient: return "GradientEditor";
        default: return field.type == FieldType::Choice || isReference(field) ? "ChoiceEditor" : "TextEditor";
    }
}

Value asParts(const Field& field, const Value& value) {
    return field.type == FieldType::Range && !value.isArray() ? Value::Array{value, value} : value;
}

QVariant shownValue(const RowSpec& row, const Scene& scene) {
    const Field& field = *row.field;
    const std::string& key = row.value.text();
    if (field.type == FieldType::Flag) return row.value.flag();
    if (field.type == FieldType::Choice)
        return QVariantMap{{"key", textOf(row.value)},
                           {"text", translated(std::ranges::find(field.choices, key, &Choice::key)->label)}};
    if (isReference(field)) {
        const Entity* entity = scene.find(key);
        return QVariantMap{
            {"key", textOf(row.value)},
            {"text", key.empty() ? noneText() : QString::fromStdString(entity ? entity->label() : key).simplified()}};
    }
    if (field.type == FieldType::Text || field.type == FieldType::TextList) return textOf(row.value);
    return shownParts(asParts(field, row.value), row.slider);
}

QVariantList optionsFor(const RowSpec& row, const Scene& scene) {
    QVariantList options;
    const auto offer = [&](const Table& table) {
        options << option(table.key, translated(table.label), translated(table.help));
    };
    if (row.kind == RowKind::AddComponent) {
        const Entity* entity = scene.find(row.path);
        const Value present = entity ? SceneIndex(scene).components(*entity) : Value();
        for (const Field& field : Components::table().fields)
            if (field.tables.front() != &Transform::table() && !present[field.key].isObject())
                offer(*field.tables.front());
    } else if (row.field && isReference(*row.field)) {
        options = referenceOptions(*row.field, splitPath(row.path).front(), scene);
    } else if (row.field) {
        for (const Table* kind : row.field->tables) offer(*kind);
        for (const Choice& choice : row.field->choices) options << option(choice.key, translated(choice.label));
    }
    return options;
}

}  // namespace covey
