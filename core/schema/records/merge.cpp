#include "core/schema/records/merge.h"

#include <algorithm>

namespace covey {
namespace {

const TypeDescriptor& noFields() {
    static const TypeDescriptor descriptor;
    return descriptor;
}

Value mergedItems(const Field& field, const Value& base, const Value& overrides) {
    Value::Array result = base.items();
    std::vector<bool> isOverridden(result.size());
    for (const Value& item : overrides.items()) {
        const Value* inherited = findItem(base, item["id"].text());
        const std::size_t position = inherited ? std::size_t(inherited - base.items().data()) : 0;
        if (!inherited || isOverridden[position]) {
            result.push_back(item);
            continue;
        }
        isOverridden[position] = true;
        // An item of another type shares no fields with the one that it replaces.
        const bool changesType = item.find("type") && item["type"] != (*inherited)["type"];
        const TypeDescriptor* descriptor = field.descriptorOf(*inherited);
        result[position] = changesType ? item : merged(descriptor ? *descriptor : noFields(), *inherited, item);
    }
    return result;
}

}  // namespace

Value merged(const TypeDescriptor& descriptor, const Value& base, const Value& overrides) {
    if (!base.isObject() || !overrides.isObject()) return overrides;
    Value result = base;
    for (const auto& [key, value] : overrides.members()) {
        const Field* field = descriptor.find(key);
        if (field && field->type == FieldType::Record)
            result.edit(key) = merged(*field->descriptors.front(), base[key], value);
        else if (field && field->type == FieldType::NamedNumbers)
            result.edit(key) = merged(noFields(), base[key], value);
        else if (field && value.isArray() && field->merges(base[key], value))
            result.edit(key) = mergedItems(*field, base[key], value);
        else
            result.edit(key) = value;
    }
    return result;
}

}  // namespace covey
