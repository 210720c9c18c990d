#include "app/editor/inspector/row_values.h"

#include <algorithm>
#include <set>

#include <QCoreApplication>

#include "app/editor/inspector/typed_text.h"
#include "app/files/images/images.h"
#include "app/render/qt_types.h"
#include "core/assets/posed_mesh.h"
#include "core/audio/sound_files.h"
#include "core/scene/components.h"
#include "core/scene/field_access.h"
#include "core/scene/resolve/item_names.h"
#include "core/scene/scene_index.h"
#include "core/schema/fields/codec.h"
#include "core/schema/fields/sprite_names.h"
#include "core/schema/records/field_path.h"

namespace covey {
namespace {

QString noneText(const Field& field) {
    return field.noneLabel.empty() ? QCoreApplication::translate("Inspector", "None") : translated(field.noneLabel);
}

QString partName(const Field& field, const std::string& name) {
    if (field.textKind == TextKind::Clip && name == allClips)
        return QCoreApplication::translate("Inspector", "All at once");
    return name == stillNodes ? QCoreApplication::translate("Inspector", "All static nodes")
                              : QString::fromStdString(name).simplified();
}

bool isChosenByName(const Field& field) {
    return field.type == FieldType::Text && (isReference(field.textKind) || namesPartOfFile(field.textKind));
}

QVariantMap option(std::string_view key, const QString& label, const QString& help = {}) {
    return {{"key", QString::fromUtf8(key)}, {"label", label}, {"help", help}};
}

QString fileLabel(const std::string& path) {
    return isDataUrl(path) ? QCoreApplication::translate("Inspector", "Embedded image")
                           : QString::fromStdString(path).section('/', -1);
}

QVariantMap spriteOption(AssetStore& assets, const std::string& sprite) {
    const Result<QImage> image = spriteImage(assets, sprite);
    QVariantMap shown = option(isDataUrl(sprite) ? "" : sprite, fileLabel(sprite));
    shown["builtIn"] = isBuiltInSprite(sprite);
    shown["picture"] = image ? dataUrlOf(image->scaled(48, 48, Qt::KeepAspectRatio, Qt::SmoothTransformation)) : "";
    return shown;
}

QString mixedText() { return QCoreApplication::translate("Inspector", "Mixed"); }

QVariant shownParts(const Value& value, const RowSpec& row, const Value& mixed) {
    const std::optional<Interval>& slider = row.slider;
    if (value.isArray()) {
        QVariantList parts;
        for (const Value& part : value.items())
            parts << shownParts(part, row, mixed.isArray() ? mixed.items().at(parts.size()) : mixed);
        // A path's point waits for no time, unless it says so.
        if (row.field->type == FieldType::Waypoints && parts.size() == 5 && !value.items()[4].isArray()) {
            QVariantMap wait = parts.takeLast().toMap();
            wait["placeholder"] = "0";
            parts << wait;
        }
        return parts;
    }
    const bool hasShare = value.isNumber() && !mixed.flag() && slider && slider->most > slider->least;
    const QString unset =
        row.field->type == FieldType::Waypoints ? textOf(row.numberIfUnset.value_or(0)) : noneText(*row.field);
    return QVariantMap{{"text", mixed.flag() ? "" : textOf(value)},
                       {"placeholder", mixed.flag() ? mixedText() : unset},
                       {"number", value.number()},
                       {"share", hasShare ? (value.number() - slider->least) / (slider->most - slider->least) : 0},
                       {"color", toQt(decoded<Color>(value))}};
}

/// The counters and facts of the entity's mind, and its own and its ancestors' properties.
std::vector<std::string> valueNames(const Scene& scene, const Entity& entity) {
    const SceneIndex index(scene);
    std::vector<std::string> names;
    bool isPastMind = false;
    for (const Entity* at = &entity; at; at = index.find(at->parent())) {
        const Value has = index.components(*at);
        if (!isPastMind) std::ranges::copy(itemNames(TextKind::Value, has, scene), std::back_inserter(names));
        for (const Value& property : has["properties"]["values"].items()) names.push_back(property["id"].text());
        isPastMind |= keepsOwnValues(has);
    }
    return names;
}

QVariantList referenceOptions(const Field& field, const std::string& ownId, const Scene& scene) {
    const SceneIndex index(scene);
    QVariantList options;
    if (namesItem(field.textKind)) {
        if (!field.noneLabel.empty()) options << option("", noneText(field));
        const Entity& own = *scene.find(ownId);
        for (const std::string& name : field.textKind == TextKind::Value
                                           ? valueNames(scene, own)
                                           : itemNames(field.textKind, index.components(own), scene))
            options << option(name, nameOfItem(name));
        return options.isEmpty() ? QVariantList{option("", noneText(field))} : options;
    }
    options << option("", noneText(field));
    if (field.takesMemory)
        for (const std::string& name : itemNames(TextKind::Recalled, index.components(*scene.find(ownId)), scene))
            options << option(name, QString::fromStdString(name));
    const std::string_view needed = componentNeededBy(field.textKind);
    std::set<std::string> tags;
    QVariantList scenery;  // A set has many parts, and they are seldom meant.
    for (const Entity& entity : scene.entities) {
        for (const Value& tag : entity.json()["tags"].items()) tags.insert('#' + tag.text());
        const bool isOther = entity.id() != ownId;
        const bool fits = (field.textKind == TextKind::Entity && isOther) ||
                          (field.textKind == TextKind::Template && isOther && entity.isTemplate()) ||
                          (field.textKind == TextKind::Target && !entity.isTemplate()) ||
                          (!needed.empty() && !entity.isTemplate() && index.components(entity)[needed].isObject());
        if (!fits) continue;
        const Value& has = entity.components();
        (has["obstacle"].isObject() && !has["agent"].isObject() ? scenery : options)
            << option(entity.id(), QString::fromStdString(entity.label()).simplified());
    }
    if (field.textKind == TextKind::Target)
        for (const std::string& tag : tags) options << option(tag, QString::fromStdString(tag));
    return options + scenery;
}

void addEventNames(const Value& value, std::set<std::string>& names) {
    if (const std::string& name = value["event"].text(); !name.empty()) names.insert(name);
    for (const Value& item : value.items()) addEventNames(item, names);
    for (const auto& [key, member] : value.members()) addEventNames(member, names);
}

/// Those that the scene names anywhere and, unless the field is one that sends, those that goals raise.
QVariantList eventOptions(const RowSpec& row, const Scene& scene) {
    std::set<std::string> names(goalEvents.begin(), goalEvents.end());
    for (const Value& name : scene.settings["events"].items()) names.insert(name.text());
    for (const Entity& entity : scene.entities) addEventNames(entity.components(), names);
    const FieldPath steps = splitPath(row.path);
    const bool listens = std::ranges::count(steps, "when") + std::ranges::count(steps, "notes") > 0;
    QVariantList options;
    for (const std::string& name : names)
        if (listens || std::ranges::count(builtInEvents, name) == 0)
            options << option(name, QString::fromStdString(name));
    return options;
}

std::set<std::string> partNamesOf(const Model& model, const Field& field) {
    std::set<std::string> names;
    for (const Model::Clip& clip : model.clips)
        if (field.textKind == TextKind::Clip) names.insert(clip.name.empty() ? std::string(allClips) : clip.name);
    for (const std::vector<Model::Primitive>& mesh : model.meshes)
        for (const Model::Primitive& primitive : mesh)
            if (field.textKind == TextKind::Material) names.insert(model.materials[primitive.material].name);
    for (const Model::Node& node : model.nodes) {
        if (field.textKind != TextKind::Node) break;
        // A list is of parts to hide, so it offers only what is drawn.
        if (field.type == FieldType::TextList && node.mesh) names.insert(node.name);
        if (field.type != FieldType::TextList && !node.isJoint) names.insert({node.name, std::string(stillNodes)});
    }
    return names;
}

/// The presets, nodes, materials or clips of the file that the row's component names.
QVariantList partOptions(const RowSpec& row, const Scene& scene, AssetStore& assets) {
    const FieldPath steps = splitPath(row.path);
    const auto textAt = [&](const char* field) {
        const Result<Value> written = fieldValue(scene, steps.front() + field);
        return written ? written->text() : "";
    };
    QVariantList options;
    std::set<std::string> names;
    if (row.field->textKind != TextKind::Preset) options << option("", noneText(*row.field));
    if (row.field->textKind == TextKind::Preset) {
        if (const Loaded<Bank> bank = bankFile(assets, textAt(".sound.bank")))
            for (const Bank::Preset& preset : (*bank)->presets) names.insert(preset.name);
    } else if (const Loaded<Model> model =
                   modelFile(assets, textAt(steps[1] == "obstacle" ? ".obstacle.mesh" : ".appearance.model"))) {
        names = partNamesOf(**model, *row.field);
    }
    for (const std::string& name : names) options << option(name, partName(*row.field, name));
    return options;
}

}  // namespace

QString editorFor(const Field& field) {
    if (field.textKind == TextKind::Sprite) return "SpriteEditor";
    if (namesFile(field.textKind)) return "FileEditor";
    switch (field.type) {
        case FieldType::Flag: return "FlagEditor";
        case FieldType::Integer:
        case FieldType::Number: return "NumberEditor";
        case FieldType::Range: return "RangeEditor";
        case FieldType::Vector: return "VectorEditor";
        case FieldType::Points:
        case FieldType::Waypoints: return "PointsEditor";
        case FieldType::Color: return "ColorEditor";
        case FieldType::Keyframes: return "KeysEditor";
        case FieldType::Curve: return "CurveEditor";
        case FieldType::Gradient: return "GradientEditor";
        default: return field.type == FieldType::Choice || isChosenByName(field) ? "ChoiceEditor" : "TextEditor";
    }
}

Value asParts(const Field& field, const Value& value) {
    if (field.type != FieldType::Waypoints)
        return field.type == FieldType::Range && !value.isArray() ? Value::Array{value, value} : value;
    Value points = value;
    for (Value& point : points.editItems()) point.editItems().resize(5);
    return points;
}

QVariant shownValue(const RowSpec& row, const Scene& scene, AssetStore& assets) {
    const Field& field = *row.field;
    const std::string& key = row.value.text();
    if (field.textKind == TextKind::Sprite) return spriteOption(assets, key);
    if (namesFile(field.textKind))
        return option(isDataUrl(key) ? fileLabel(key).toStdString() : key,
                      key.empty() ? noneText(field) : fileLabel(key));
    if (field.type == FieldType::Flag) return row.value.flag();
    if (row.mixed.flag() && (field.type == FieldType::Choice || isChosenByName(field)))
        return QVariantMap{{"text", mixedText()}};
    if (field.type == FieldType::Choice)
        return QVariantMap{{"key", textOf(row.value)},
                           {"text", translated(std::ranges::find(field.choices, key, &Choice::key)->label)}};
    if (isChosenByName(field)) {
        const Entity* entity = namesItem(field.textKind) || namesPartOfFile(field.textKind) ? nullptr : scene.find(key);
        QString name = entity ? QString::fromStdString(entity->label()).simplified() : QString::fromStdString(key);
        if (namesPartOfFile(field.textKind)) name = partName(field, key);
        return QVariantMap{{"key", textOf(row.value)}, {"text", key.empty() ? noneText(field) : name}};
    }
    if (editorFor(field) == "TextEditor") return row.mixed.flag() ? "" : textOf(row.value);
    return shownParts(asParts(field, row.value), row, row.mixed);
}

QVariantList optionsFor(const RowSpec& row, const Scene& scene, AssetStore& assets) {
    QVariantList options;
    const auto offer = [&](const TypeDescriptor& descriptor) {
        options << option(descriptor.key, translated(descriptor.label), translated(descriptor.help));
    };
    if (row.kind == RowKind::AddComponent) {
        const Entity* entity = scene.find(row.path);
        const Value present = entity ? SceneIndex(scene).components(*entity) : Value();
        for (const Field& field : Components::descriptor().fields)
            if (field.descriptors.front() != &Transform::descriptor() && !present[field.key].isObject())
                offer(*field.descriptors.front());
    } else if (row.field && row.field->textKind == TextKind::Sprite) {
        for (const std::string_view sprite : builtInSprites) options << spriteOption(assets, std::string(sprite));
    } else if (row.field && namesPartOfFile(row.field->textKind)) {
        options = partOptions(row, scene, assets);
    } else if (row.field && row.field->textKind == TextKind::Event) {
        options = eventOptions(row, scene);
    } else if (row.field && isReference(row.field->textKind)) {
        options = referenceOptions(*row.field, splitPath(row.path).front(), scene);
    } else if (row.field) {
        for (const TypeDescriptor* kind : row.field->descriptors) offer(*kind);
        for (const Choice& choice : row.field->choices) options << option(choice.key, translated(choice.label));
    }
    return options;
}

}  // namespace covey
