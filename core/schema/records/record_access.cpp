#include "core/schema/records/record_access.h"

#include <fmt/format.h>

#include "core/schema/records/canonical.h"
#include "core/schema/records/merge.h"
#include "core/schema/spelling.h"

namespace covey {
namespace {

using Refusal = std::optional<std::string>;

std::string noSuchField(const TypeDescriptor& descriptor, std::string_view key) {
    return fmt::format("there is no \"{}\" in {}{}", key, descriptor.key, suggestion(key, descriptor.keys()));
}

std::string noSuchItem(const Field& field, const Value& list, std::string_view id) {
    if (!field.goesById(list))
        return fmt::format("these items go by position from 0, and there are {}, so \"{}\" names nothing",
                           list.items().size(), id);
    std::vector<std::string_view> ids;
    for (const Value& item : list.items()) ids.emplace_back(item["id"].text());
    return fmt::format("there is no item with the id \"{}\"{}", id, suggestion(id, ids));
}

std::string noSuchPart(const Value& value, std::string_view step) {
    if (value.items().empty()) return fmt::format("this value has no parts, so \"{}\" names nothing", step);
    return fmt::format("expected a position from 0 to {}, but found \"{}\"", value.items().size() - 1, step);
}

/// The descriptor of an item, which for an unknown kind has no fields.
const TypeDescriptor& descriptorOfItem(const Field& field, const Value& item) {
    static const TypeDescriptor unknownKind{"an item of an unknown type"};
    const TypeDescriptor* descriptor = field.descriptorOf(item);
    return descriptor ? *descriptor : unknownKind;
}

Result<Value> partAt(const Value& value, PathSteps steps) {
    if (steps.empty()) return value;
    const std::optional<std::size_t> position = positionOf(steps[0]);
    if (!position || *position >= value.items().size()) return Problem{"", noSuchPart(value, steps[0])};
    return partAt(value.items()[*position], steps.subspan(1));
}

Refusal setPart(Value& whole, PathSteps steps, const std::optional<Value>& value) {
    const std::optional<std::size_t> position = positionOf(steps[0]);
    if (!position || *position >= whole.items().size()) return noSuchPart(whole, steps[0]);
    Value::Array& parts = whole.editItems();
    if (steps.size() > 1) return setPart(parts[*position], steps.subspan(1), value);
    if (value)
        parts[*position] = *value;
    else
        parts.erase(parts.begin() + std::ptrdiff_t(*position));
    return std::nullopt;
}

Refusal setPlain(const Field& field, Value& own, const Value& inherited, PathSteps parts, std::optional<Value> value) {
    const Value& unset = TypeDescriptor::valueOf(field, inherited);
    if (!parts.empty()) {
        Value whole = own.find(field.key) ? own[field.key] : unset;
        if (field.type == FieldType::Range && whole.isNumber()) whole = Value::Array{whole, whole};
        if (Refusal refusal = setPart(whole, parts, value)) return refusal;
        value = std::move(whole);
    }
    if (!value || (!field.isRequired() && canonicalValue(field, *value) == canonicalValue(field, unset)))
        own.erase(field.key);
    else
        own.edit(field.key) = std::move(*value);
    return std::nullopt;
}

Refusal setNamedNumber(Value& numbers, const Value& inherited, PathSteps steps, const std::optional<Value>& value) {
    if (steps.size() > 1) return noSuchPart({}, steps[1]);
    numbers.edit(steps[0]) = value.value_or(Value());
    if (!value || *value == inherited[steps[0]]) numbers.erase(steps[0]);
    return std::nullopt;
}

/// `steps` starts with an item's position, which may be one past the last to append. Without ids to merge by, a list
/// is overridden whole. `list` is as the entity has it, with what it inherits.
Refusal setByPosition(const Field& field, Value list, Value& own, const Value& inherited, PathSteps steps,
                      const std::optional<Value>& value) {
    Value::Array& items = list.editItems();
    const Value* named = itemAt(field, list, steps[0]);
    const std::size_t position =
        named ? std::size_t(named - items.data()) : positionOf(steps[0]).value_or(items.size());
    const bool isNewId = !named && !positionOf(steps[0]);
    if (isNewId && (!value || (*value)["id"].text() != steps[0])) return noSuchItem(field, list, steps[0]);
    if (position == items.size() && steps.size() == 1 && value) items.emplace_back();
    if (position >= items.size()) return noSuchItem(field, list, steps[0]);
    Refusal refusal;
    if (steps.size() == 1)
        refusal = setPart(list, FieldPath{std::to_string(position)}, value);
    else if (field.hasKinds() && steps.size() == 2 && steps[1] == "type" && value)
        items[position].edit("type") = *value;
    else
        refusal = setAt(descriptorOfItem(field, items[position]), items[position], {}, steps.subspan(1), value);
    return refusal ? refusal : setPlain(field, own, inherited, {}, std::move(list));
}

/// `steps` starts with an item's id.
Refusal setInList(const Field& field, Value& list, const Value& inheritedList, PathSteps steps,
                  const std::optional<Value>& value) {
    const std::string& id = steps[0];
    const Value* inherited = findItem(inheritedList, id);
    Value::Array& items = list.editItems();
    const Value* written = findItem(list, id);
    const bool setsWholeItem = steps.size() == 1;
    if (!written && !inherited && !(setsWholeItem && value))
        return noSuchItem(field, items.empty() ? inheritedList : list, id);
    if (setsWholeItem && !value) {
        if (!written) return "this comes from the template, and can only be removed there";
        items.erase(items.begin() + (written - items.data()));
        return std::nullopt;
    }
    Value& item = written ? items[std::size_t(written - items.data())] : items.emplace_back(Value::Object{{"id", id}});
    if (setsWholeItem) {
        item = *value;
        if (item.isObject() && !item.find("id")) item.edit("id") = id;
        return std::nullopt;
    }
    if (field.hasKinds() && steps.size() == 2 && steps[1] == "type" && value) {
        item.edit("type") = *value;
        return std::nullopt;
    }
    const bool inherits = inherited && (!item.find("type") || item["type"] == (*inherited)["type"]);
    return setAt(descriptorOfItem(field, inherits ? *inherited : item), item, inherits ? *inherited : Value(),
                 steps.subspan(1), value);
}

/// For a list whose items need no ids.
Refusal setInLooseList(const TypeDescriptor& descriptor, const Field& field, Value& own, const Value& inherited,
                       PathSteps steps, const std::optional<Value>& value) {
    const Value list = TypeDescriptor::valueOf(field, own.isNull() ? inherited : merged(descriptor, inherited, own));
    const Value& base = inherited[field.key];
    const Value* item = itemAt(field, list, steps[0]);
    const std::string id = item ? (*item)["id"].text() : value.value_or(Value())["id"].text();
    const bool merges = own.find(field.key) ? field.merges(base, own[field.key]) : field.goesById(base);
    if (!merges || id.empty() || (!item && steps.size() > 1))
        return setByPosition(field, list, own, inherited, steps, value);

    FieldPath byId(steps.begin(), steps.end());
    byId[0] = id;
    Refusal refusal = setInList(field, own.edit(field.key), base, byId, value);
    if (own[field.key].items().empty()) own.erase(field.key);
    return refusal;
}

}  // namespace

Result<Value> mergedValueAt(const TypeDescriptor& descriptor, const Value& record, PathSteps steps) {
    if (steps.empty()) return record;
    const Field* field = descriptor.find(steps[0]);
    if (!field) {
        if (const Value* kept = record.find(steps[0])) return partAt(*kept, steps.subspan(1));
        return Problem{"", noSuchField(descriptor, steps[0])};
    }
    const Value& value = TypeDescriptor::valueOf(*field, record);
    if (field->type == FieldType::Record) return mergedValueAt(*field->descriptors.front(), value, steps.subspan(1));
    if (field->type == FieldType::NamedNumbers && steps.size() > 1) return partAt(value[steps[1]], steps.subspan(2));
    if (field->type != FieldType::List || steps.size() == 1) return partAt(value, steps.subspan(1));
    const Value* item = itemAt(*field, value, steps[1]);
    if (!item) return Problem{"", noSuchItem(*field, value, steps[1])};
    return mergedValueAt(descriptorOfItem(*field, *item), *item, steps.subspan(2));
}

const Field* fieldAt(const TypeDescriptor& descriptor, const Value& record, PathSteps steps) {
    const Field* field = steps.empty() ? nullptr : descriptor.find(steps[0]);
    if (!field) return nullptr;
    const Value& value = record[field->key];
    if (field->type == FieldType::Record)
        return value.isObject() ? fieldAt(*field->descriptors.front(), value, steps.subspan(1)) : nullptr;
    if (field->type == FieldType::NamedNumbers) return steps.size() == 2 ? field->entry.get() : nullptr;
    if (field->type != FieldType::List) return steps.size() == 1 ? field : nullptr;
    const Value* item = steps.size() > 2 ? itemAt(*field, value, steps[1]) : nullptr;
    return item ? fieldAt(descriptorOfItem(*field, *item), *item, steps.subspan(2)) : nullptr;
}

Result<Value> valueAt(const TypeDescriptor& descriptor, const Value& own, const Value& inherited, PathSteps steps) {
    return mergedValueAt(descriptor, own.isNull() ? inherited : merged(descriptor, inherited, own), steps);
}

Refusal setAt(const TypeDescriptor& descriptor, Value& own, const Value& inherited, PathSteps steps,
              const std::optional<Value>& value) {
    const Field* field = descriptor.find(steps[0]);
    const PathSteps rest = steps.subspan(1);
    if (field && field->type == FieldType::NamedNumbers && !rest.empty())
        return setNamedNumber(own.edit(field->key), inherited[field->key], rest, value);
    if (field && !field->isContainer()) return setPlain(*field, own, inherited, rest, value);
    if (rest.empty() && !value && (field || own.find(steps[0]))) {
        own.erase(steps[0]);
        return std::nullopt;
    }
    if (!field) return noSuchField(descriptor, steps[0]);
    if (rest.empty()) {
        own.edit(field->key) = value.value_or(Value());
        return std::nullopt;
    }
    if (field->type == FieldType::List && !field->hasIds())
        return setInLooseList(descriptor, *field, own, inherited, rest, value);
    if (field->type == FieldType::List)
        return setInList(*field, own.edit(field->key), inherited[field->key], rest, value);
    return setAt(*field->descriptors.front(), own.edit(field->key), inherited[field->key], rest, value);
}

}  // namespace covey
