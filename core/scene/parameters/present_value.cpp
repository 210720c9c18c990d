#include "core/scene/parameters/present_value.h"

#include "core/schema/records/record_access.h"

namespace covey {
namespace {

using IsOwnValue = std::function<bool(const Value& written)>;

/// A struct as JSON. `written` is what it was read from. Unless `steps` is empty, it has only the field that they begin
/// with, and its id.
Value spelledOut(const TypeDescriptor& descriptor, const void* record, const Value& written, PathSteps steps,
                 const IsOwnValue& isOwnValue) {
    Value::Object members;
    if (descriptor.isKind) members.push_back({"type", descriptor.key});
    for (const Field& field : descriptor.fields) {
        if (!steps.empty() && field.key != steps[0] && !field.isId()) continue;
        const Value& own = written[field.key];
        const auto inner = [&](const Value& item, std::size_t position, std::size_t stepsTaken) {
            // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): `locate` changes nothing.
            return spelledOut(*field.descriptorOf(item), field.locate(const_cast<void*>(record), position), item,
                              steps.subspan(std::min(stepsTaken, steps.size())), isOwnValue);
        };
        if (!field.isContainer()) {
            members.push_back({std::string(field.key), isOwnValue(own) ? own : field.load(record)});
        } else if (field.type == FieldType::List) {
            Value::Array items;
            for (const Value& item : own.items())
                if (field.kindOf(item)) items.push_back(inner(item, items.size(), 2));
            members.push_back({std::string(field.key), std::move(items)});
        } else if (own.isObject()) {
            members.push_back({std::string(field.key), inner(own, 0, 1)});
        }
    }
    return members;
}

}  // namespace

Result<Value> presentValue(const Parameters& parameters, EntityIndex entity, PathSteps steps) {
    const ResolvedEntity& own = parameters.entity(entity);
    const auto isOwnValue = [&](const Value& written) {
        return written.text().starts_with('$') && !parameters.scene().property(entity, written.text().substr(1));
    };
    Value components = spelledOut(Components::descriptor(), own.components.get(), *own.written, steps, isOwnValue);
    // An entity has a transform whether or not its file says so.
    components.edit(Transform::descriptor().key) =
        spelledOut(Transform::descriptor(), &own.transform, {}, {}, isOwnValue);
    return mergedValueAt(Components::descriptor(), components, steps);
}

Result<Value> presentSetting(const Parameters& parameters, const Value& written, PathSteps steps) {
    const auto never = [](const Value& /*written*/) { return false; };
    return mergedValueAt(Settings::descriptor(),
                         spelledOut(Settings::descriptor(), &parameters.settings(), written, steps, never), steps);
}

}  // namespace covey
