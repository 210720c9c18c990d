#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/schema/value.h"

namespace covey {

struct Table;

enum class FieldType : std::uint8_t {
    Flag,
    Integer,
    Number,
    Range,  ///< A number, or [least, most].
    Vector,
    Points,
    Color,
    Curve,     ///< [[time, number], ...], with times from 0 to 1.
    Gradient,  ///< [[time, color], ...].
    Choice,
    Text,
    TextList,
    Record,  ///< An object with a table of its own, which may be absent: a component.
    List,    ///< Objects with ids. If there are several kinds, each says which in "type".
};

/// What a text, or each text of a list, has to name.
enum class TextKind : std::uint8_t {
    Free,
    Id,
    Entity,    ///< An entity's id, or nothing.
    Template,  ///< A template's id, or nothing.
    Path,      ///< The id of an entity with a path, or nothing.
    Target,    ///< An entity's id, "#tag", or nothing.
};

/// What a change does to a run in progress.
enum class Effect : std::uint8_t {
    Visual,   ///< Nothing: only the picture changes.
    Live,     ///< The run carries on with the new value.
    Restart,  ///< The entity's members go back to their start; for a setting, the whole scene does.
};

struct Interval {
    double least = 0;
    double most = 0;
    bool operator==(const Interval&) const = default;
};

/// No length, speed or weight is further from zero, which keeps every product in a tick finite.
inline constexpr double largestNumber = 1e9;

struct Choice {
    std::string_view key;
    std::string_view label;
};

/// A field applies while its sibling `key` has one of the `values`.
struct Condition {
    std::string_view key;
    Value::Array values;
};

/// The keys of the siblings in which users give a field their own slider range and help.
struct OwnDescription {
    std::string_view least;
    std::string_view most;
    std::string_view help;
};

/// All that is known about one field. The file, its checks, the inspector and the reference are made from this.
struct Field {
    std::string_view key;
    std::string_view label;
    std::string_view help;
    FieldType type = FieldType::Number;
    Value defaultValue;  ///< Null for a record, and for a number that is off until it is set.
    std::string_view unit;
    std::string_view group;
    std::string_view itemName;  ///< What one item of a list is called.
    Interval limits{-largestNumber, largestNumber};
    std::optional<Interval> slider;  ///< The values in common use.
    Effect effect = Effect::Live;
    std::optional<Condition> shownWhen;
    std::optional<OwnDescription> describedBy;
    TextKind textKind = TextKind::Free;
    std::vector<Choice> choices;
    std::vector<const Table*> tables;  ///< A record's table, or one for each kind of item in a list.

    /// Puts a checked value in the struct that `owner` points to.
    std::function<void(void* owner, const Field& field, const Value& value)> store;
    /// Makes a record, or appends an item, of `tables[kind]` in `owner`, and points to it.
    std::function<void*(void* owner, std::size_t kind)> emplace;

    bool isContainer() const { return type == FieldType::Record || type == FieldType::List; }
    bool hasKinds() const;
    bool isRequired() const { return type == FieldType::Text && textKind == TextKind::Id; }
    /// The position in `tables` of the table that describes this record or item, if it is known.
    std::optional<std::size_t> kindOf(const Value& item) const;
    const Table* tableOf(const Value& item) const;
};

/// Two fields of one record that disagree.
struct Conflict {
    std::string_view key;
    std::string message;
};

/// The fields of one struct.
struct Table {
    std::string_view key;
    std::string_view label;
    std::string_view help;
    std::vector<Field> fields;
    bool isKind = false;           ///< Whether it is one of several kinds of item, which says so in "type".
    bool takesProperties = false;  ///< Whether "$name" may stand for its numbers.
    std::function<std::optional<Conflict>(const void* record)> findConflict;

    const Field* find(std::string_view fieldKey) const;
    std::vector<std::string_view> keys() const;
    /// What `record` gives for the field, or its default.
    static const Value& valueOf(const Field& field, const Value& record);
    bool isShown(const Field& field, const Value& record) const;
};

/// The item of a list that has this id, or null.
const Value* findItem(const Value& list, std::string_view id);

}  // namespace covey
