#include "core/io/import/emitters/keyed_archive.h"

#include <fmt/format.h>
#include "core/io/import/emitters/binary_plist_check.h"

namespace covey {

const Value& KeyedArchive::followed(const Value& value) const {
    static const Value nothing;
    const Value* object = &value;
    if (const Value* uid = value.find("CF$UID"))
        object = uid->number() >= 0 && uid->number() < double(objects_->size())
                     ? &(*objects_)[std::size_t(uid->number())]
                     : &nothing;
    return object->text() == "$null" ? nothing : *object;
}

std::optional<Problem> KeyedArchive::findFault() const {
    std::vector<Visit> visits(objects_->size());
    return findFault(*top_, visits, 0);
}

std::optional<Problem> KeyedArchive::findFault(const Value& value, std::vector<Visit>& visits,
                                               std::size_t depth) const {
    if (depth > 4 * deepestPlist) return Problem{"", "the archive is nested more deeply than any emitter"};
    if (const Value* uid = value.find("CF$UID")) {
        const bool exists = uid->number() >= 0 && uid->number() < double(visits.size());
        if (!exists)
            return Problem{
                "", fmt::format("the archive is damaged: it refers to object {}, which it lacks", uid->number())};
        const auto object = std::size_t(uid->number());
        if (visits[object] == Visit::Open)
            return Problem{"", fmt::format("the archive has a cycle: object {} holds itself", object)};
        if (visits[object] == Visit::Done) return std::nullopt;
        visits[object] = Visit::Open;
        std::optional<Problem> fault = findFault((*objects_)[object], visits, depth + 1);
        visits[object] = Visit::Done;
        return fault;
    }
    for (const Value& item : value.items())
        if (std::optional<Problem> fault = findFault(item, visits, depth + 1)) return fault;
    for (const auto& [key, member] : value.members()) {
        if (key == "_parent" || key == "_target") continue;
        if (std::optional<Problem> fault = findFault(member, visits, depth + 1)) return fault;
    }
    return std::nullopt;
}

}  // namespace covey
