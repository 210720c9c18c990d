#pragma once

#include "core/base/problem.h"
#include "core/schema/json/value.h"

namespace covey {

/// A property list in NSKeyedArchiver's form, where values refer to one another by UID.
class KeyedArchive {
public:
    /// `list` must outlive it.
    explicit KeyedArchive(const Value& list) : objects_(&list["$objects"].items()), top_(&list["$top"]) {}

    const Value& root() const { return at(*top_, "root"); }
    /// What an object has for a key, with a UID followed. Null for "$null", and for a UID that leads nowhere.
    const Value& at(const Value& object, std::string_view key) const { return followed(object[key]); }
    const Value& followed(const Value& value) const;
    const std::string& classOf(const Value& object) const { return at(at(object, "$class"), "$classname").text(); }

    /// Finds an object that holds itself, and a UID that leads nowhere. A node may point back to its parent or target.
    std::optional<Problem> findFault() const;

private:
    enum class Visit : std::uint8_t { NotYet, Open, Done };
    std::optional<Problem> findFault(const Value& value, std::vector<Visit>& visits, std::size_t depth) const;

    const Value::Array* objects_;
    const Value* top_;
};

}  // namespace covey
