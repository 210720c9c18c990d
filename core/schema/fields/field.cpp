#include "core/schema/fields/field.h"

#include <algorithm>
#include "core/schema/records/field_path.h"

namespace covey {

std::string_view componentNeededBy(TextKind kind) {
    if (kind == TextKind::Path) return "path";
    if (kind == TextKind::Emitter) return "emitter";
    if (kind == TextKind::Sound) return "sound";
    if (kind == TextKind::Camera) return "camera";
    return kind == TextKind::Volume ? "volume" : "";
}

bool Field::hasIds() const {
    const Field* id = descriptors.empty() ? nullptr : descriptors.front()->find("id");
    return id && id->isRequired();
}

bool Field::goesById(const Value& list) const {
    return hasIds() ||
           (!list.items().empty() && !descriptors.empty() && descriptors.front()->find("id") &&
            std::ranges::none_of(list.items(), [](const Value& item) { return item["id"].text().empty(); }));
}

bool Field::hasKinds() const { return !descriptors.empty() && descriptors.front()->isKind; }

std::optional<std::size_t> Field::kindOf(const Value& item) const {
    if (!hasKinds()) return 0;
    for (std::size_t kind = 0; kind < descriptors.size(); ++kind)
        if (descriptors[kind]->key == item["type"].text()) return kind;
    return std::nullopt;
}

const TypeDescriptor* Field::descriptorOf(const Value& item) const {
    const std::optional<std::size_t> kind = kindOf(item);
    return kind ? descriptors[*kind] : nullptr;
}

const Field* TypeDescriptor::find(std::string_view fieldKey) const {
    const auto found = std::ranges::find(fields, fieldKey, &Field::key);
    return found == fields.end() ? nullptr : &*found;
}

std::vector<std::string_view> TypeDescriptor::keys() const {
    std::vector<std::string_view> result(fields.size());
    std::ranges::transform(fields, result.begin(), &Field::key);
    return result;
}

const Value& TypeDescriptor::valueOf(const Field& field, const Value& record) {
    const Value* given = record.find(field.key);
    return given ? *given : field.defaultValue;
}

bool TypeDescriptor::isShown(const Field& field, const Value& record) const {
    if (!field.shownWhen) return true;
    const Value::Array& values = field.shownWhen->values;
    return std::ranges::find(values, valueOf(*find(field.shownWhen->key), record)) != values.end();
}

bool Field::merges(const Value& inherited, const Value& own) const {
    // An item that leaves out fields of its namesake is meant to change it, even where others have no id.
    const auto isPartial = [&](const Value& item) {
        const Value* namesake = findItem(inherited, item["id"].text());
        return namesake && std::ranges::any_of(namesake->members(),
                                               [&](const Value::Member& member) { return !item.find(member.key); });
    };
    return goesById(own) &&
           (inherited.items().empty() || goesById(inherited) || std::ranges::any_of(own.items(), isPartial));
}

const Value* findItem(const Value& list, std::string_view id) {
    for (const Value& item : list.items())
        if (item["id"].isText() && item["id"].text() == id) return &item;
    return nullptr;
}

const Value* itemAt(const Field& field, const Value& list, std::string_view step) {
    const Value* named = field.descriptors.front()->find("id") ? findItem(list, step) : nullptr;
    if (named || field.hasIds()) return named;
    const std::optional<std::size_t> position = positionOf(step);
    return position && *position < list.items().size() ? &list.items()[*position] : nullptr;
}

std::string stepOf(const Field& field, const Value& item, std::size_t position) {
    const std::string& id = item["id"].text();
    return field.descriptors.front()->find("id") && isId(id) ? id : std::to_string(position);
}

}  // namespace covey
