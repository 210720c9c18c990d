#include "core/schema/records/json_schema.h"

#include "core/schema/fields/value_check.h"

namespace covey {
namespace {

using Array = Value::Array;
using Object = Value::Object;

Value typed(const char* type) { return Object{{"type", type}}; }
Value matching(const char* pattern) { return Object{{"type", "string"}, {"pattern", pattern}}; }
Value listOf(const Value& item) { return Object{{"type", "array"}, {"items", item}}; }
Value anyOf(Array options) { return Object{{"anyOf", std::move(options)}}; }
Value color() { return matching("^#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"); }

Value number(Interval limits, const char* type = "number") {
    return Object{{"type", type}, {"minimum", limits.least}, {"maximum", limits.most}};
}

Value counted(Value list, std::size_t least, std::size_t most) {
    list.edit("minItems") = least;
    list.edit("maxItems") = most;
    return list;
}

Value keysOf(const Value& value) {
    return counted(listOf(counted(listOf(Array{number({0, 1}), value}), 2, 2)), 1, maxCurveKeys);
}

Value waypoints(Interval limits) {
    const Value positive = number({0, limits.most});
    const Array parts{number(limits), number(limits), number(limits), anyOf({positive, typed("null")}), positive};
    return listOf(counted(listOf(parts), 3, 5));
}

Value text(const Field& field) {
    const TextKind kind = field.textKind;
    if (kind == TextKind::Free || kind == TextKind::Sprite || namesPartOfFile(kind) || namesFile(kind))
        return typed("string");
    if (field.takesMemory) return matching("^([#@]?[A-Za-z0-9_-]+)?$");
    if (kind == TextKind::Id && field.noneLabel.empty()) return matching("^[A-Za-z0-9_-]+$");
    if (kind == TextKind::StateOrAny) return matching("^(#?[A-Za-z0-9_-]+|\\*)?$");
    return matching(kind == TextKind::Target ? "^(#?[A-Za-z0-9_-]+)?$" : "^[A-Za-z0-9_-]*$");
}

Value numberOf(const TypeDescriptor& descriptor, const Field& field) {
    Array options{number(field.limits, field.type == FieldType::Integer ? "integer" : "number")};
    if (descriptor.takesProperties) options.push_back(matching(R"(^\$[A-Za-z0-9_-]+( .+\.\..+)?$)"));
    if (field.defaultValue.isNull()) options.push_back(typed("null"));
    return options.size() == 1 ? options.front() : anyOf(options);
}

Value choiceOf(const Field& field) {
    Array keys;
    for (const Choice& choice : field.choices) keys.emplace_back(choice.key);
    return Object{{"enum", keys}};
}

Value itemOf(const Field& field) {
    if (!field.hasKinds()) return jsonSchemaOf(*field.descriptors.front());
    Array kinds;
    Array cases;
    for (const TypeDescriptor* descriptor : field.descriptors) {
        kinds.emplace_back(descriptor->key);
        const Object isKind{{"properties", Object{{"type", Object{{"const", descriptor->key}}}}},
                            {"required", Array{"type"}}};
        cases.emplace_back(Object{{"if", isKind}, {"then", jsonSchemaOf(*descriptor)}});
    }
    // "type" is not required: an override takes it from the template.
    return Object{{"type", "object"},
                  {"properties", Object{{"type", Object{{"type", "string"}, {"examples", kinds}}}}},
                  {"allOf", cases}};
}

Value shapeOf(const TypeDescriptor& descriptor, const Field& field) {
    switch (field.type) {
        case FieldType::Flag: return typed("boolean");
        case FieldType::Integer:
        case FieldType::Number: return numberOf(descriptor, field);
        case FieldType::Range: return anyOf({numberOf(descriptor, field), counted(listOf(number(field.limits)), 2, 2)});
        case FieldType::Vector: return counted(listOf(number(field.limits)), 3, 3);
        case FieldType::Points: return listOf(counted(listOf(number(field.limits)), 3, 3));
        case FieldType::Waypoints: return waypoints(field.limits);
        case FieldType::NamedNumbers:
            return Object{{"type", "object"}, {"additionalProperties", numberOf(descriptor, *field.entry)}};
        case FieldType::Color: return color();
        case FieldType::Curve: return keysOf(number(field.limits));
        case FieldType::Gradient: return keysOf(color());
        case FieldType::Keyframes: return listOf(counted(listOf(Array{number(field.limits)}), 2, 3));
        case FieldType::Integers: return listOf(number(field.limits, "integer"));
        case FieldType::Choice: return choiceOf(field);
        case FieldType::Text: return text(field);
        case FieldType::TextList:
            return field.defaultValue.isText() ? anyOf({text(field), listOf(text(field))}) : listOf(text(field));
        case FieldType::List: return listOf(itemOf(field));
        case FieldType::Record: break;
    }
    Value record = jsonSchemaOf(*field.descriptors.front());
    record.edit("type") = Array{"object", "null"};
    return record;
}

}  // namespace

Value jsonSchemaOf(const TypeDescriptor& descriptor) {
    Value schema = Object{{"title", descriptor.label}, {"description", descriptor.help}, {"type", "object"}};
    for (const Field& field : descriptor.fields) {
        Value property = Object{{"title", field.label}, {"description", field.help}};
        const Value shape = shapeOf(descriptor, field);
        for (const auto& [key, value] : shape.members()) property.edit(key) = value;
        if (field.isRequired())
            schema.edit("required").editItems().emplace_back(field.key);
        else if (field.type != FieldType::Record)
            property.edit("default") = field.defaultValue;
        schema.edit("properties").edit(field.key) = std::move(property);
    }
    return schema;
}

}  // namespace covey
