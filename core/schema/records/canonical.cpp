#include "core/schema/records/canonical.h"

#include <algorithm>

#include "core/base/color.h"
#include "core/base/sort.h"
#include "core/schema/fields/key_names.h"
#include "core/schema/fields/value_check.h"

namespace covey {
namespace {

Value canonicalColor(const Value& color) { return Color::parse(color.text()).value_or(Color{}).text(); }

/// Moves the key, if it is there, to the front.
void putFirst(Value::Object& members, std::string_view key) {
    const auto found = std::ranges::find(members, key, &Value::Member::key);
    if (found != members.end()) std::rotate(members.begin(), found, found + 1);
}

Value canonicalItems(const Field& field, const Value& list, const Value& inheritedList) {
    static const Value nothing;
    const bool merges = field.merges(inheritedList, list);
    Value::Array result;
    for (const Value& item : list.items()) {
        const Value* found = merges ? findItem(inheritedList, item["id"].text()) : nullptr;
        const bool inherits = found && (!item.find("type") || item["type"] == (*found)["type"]);
        const Value& inherited = inherits ? *found : nothing;
        const TypeDescriptor* descriptor = field.descriptorOf(inherits ? inherited : item);
        if (!item.isObject()) {
            result.push_back(item);
            continue;
        }
        Value::Object members = descriptor ? canonicalRecord(*descriptor, item, inherited).members() : item.members();
        if (inherits && members.size() == 1) continue;
        putFirst(members, "type");
        putFirst(members, "id");
        result.emplace_back(std::move(members));
    }
    return result;
}

/// Whether the file means the same without this value.
bool isRedundant(const Field& field, const Value& value, const Value* inherited) {
    // These merge with what is inherited, so an empty one changes nothing.
    if (field.type == FieldType::NamedNumbers || (field.type == FieldType::List && field.hasIds()))
        return value == field.defaultValue;
    if (field.type != FieldType::Record) return !inherited && value == field.defaultValue;
    return inherited && inherited->isObject() ? value == Value::Object{} : value.isNull();
}

}  // namespace

Value canonicalValue(const Field& field, const Value& value) {
    if (checkValue(field, value)) return value;
    if (field.type == FieldType::Color) return canonicalColor(value);
    if (field.type == FieldType::Range && value.isArray() && value.items()[0] == value.items()[1])
        return value.items()[0];
    if (field.type == FieldType::TextList && field.defaultValue.isText() && value.items().size() == 1)
        return value.items()[0];
    if (field.type == FieldType::NamedNumbers) {
        Value::Object members = value.members();
        sortRange(members, {}, &Value::Member::key);
        return members;
    }
    Value result = value;
    if (field.type == FieldType::Gradient)
        for (Value& key : result.editItems()) key.editItems()[1] = canonicalColor(key.items()[1]);
    if (field.textKind == TextKind::Key)
        for (Value& name : result.editItems()) name = keyNamed(name.text()).value_or("");
    return result;
}

Value canonicalRecord(const TypeDescriptor& descriptor, const Value& record, const Value& inherited) {
    if (!record.isObject()) return record;
    Value::Object members;
    for (const Field& field : descriptor.fields) {
        const Value* given = record.find(field.key);
        if (!given) continue;
        Value value;
        if (field.type == FieldType::Record)
            value = canonicalRecord(*field.descriptors.front(), *given, inherited[field.key]);
        else if (field.type == FieldType::List && given->isArray())
            value = canonicalItems(field, *given, inherited[field.key]);
        else
            value = canonicalValue(field, *given);
        // Overrides that all turned out to change nothing must not leave an empty list, which replaces the template's.
        if (field.type == FieldType::List && value.items().empty() && !given->items().empty()) continue;
        if (!isRedundant(field, value, inherited.find(field.key)))
            members.push_back({std::string(field.key), std::move(value)});
    }
    const auto known = std::ptrdiff_t(members.size());
    for (const Value::Member& member : record.members())
        if (!descriptor.find(member.key)) members.push_back(member);
    sortRange(std::ranges::subrange(members.begin() + known, members.end()), {}, &Value::Member::key);
    return members;
}

}  // namespace covey
