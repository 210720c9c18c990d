#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/math/curve.h"
#include "core/schema/fields/keyframes.h"
#include "core/schema/fields/named_numbers.h"
#include "core/schema/json/value.h"

namespace covey {

struct TypeDescriptor;

enum class FieldType : std::uint8_t {
    Flag,
    Integer,
    Number,
    Range,  ///< A number, or [least, most].
    Vector,
    Points,
    Waypoints,  ///< Points, each of which may go on with a radius, or null, and then a wait.
    Color,
    Curve,      ///< [[time, number], ...], with times from 0 to 1.
    Gradient,   ///< [[time, color], ...].
    Keyframes,  ///< [[seconds, value], ...], each perhaps with an easing as a third item.
    Integers,
    Choice,
    Text,
    TextList,      ///< If its default is a text, one text may stand for a list of one.
    NamedNumbers,  ///< An object of numbers, whose keys name things.
    Record,        ///< An object with a descriptor of its own, which may be absent: a component.
    List,  ///< Objects, which go by id if they have one and else by position. Several kinds say which in "type".
};

/// What a text, each text of a list, or each key of named numbers has to be.
enum class TextKind : std::uint8_t {
    Free,
    Id,
    Key,     ///< The name of a key on the keyboard.
    Event,   ///< A name in the form of an id, which senders and listeners agree on.
    Fact,    ///< The same, which rules and their users agree on.
    Sprite,  ///< The name of a built-in sprite, the path of an image, or an image as a data URL.
    // These are the paths of files, and may be empty:
    Image,
    Environment,
    Audio,
    Bank,
    Model,
    Cache,
    // These are names within the file that the component has:
    Preset,
    Node,
    Material,
    Clip,
    // The rest refer to something, and are empty until it is chosen. These are entities:
    Entity,
    Template,
    Target,  ///< An id or "#tag".
    Path,
    Emitter,
    Sound,
    Camera,
    Volume,
    // These are items of the entity's own components:
    Goal,
    State,
    StateOrAny,  ///< With "*" for any other, or "#group".
    Counter,
    Memory,
    Recalled,  ///< A memory as a target, which is "@id".
    Value,     ///< A counter, a fact or a property.
    // These are items of any entity's:
    AnyonesState,
    Button,
};

inline bool namesFile(TextKind kind) { return kind >= TextKind::Image && kind < TextKind::Preset; }
inline bool namesPartOfFile(TextKind kind) { return kind >= TextKind::Preset && kind < TextKind::Entity; }
inline bool isReference(TextKind kind) { return kind >= TextKind::Entity; }
inline bool namesItem(TextKind kind) { return kind >= TextKind::Goal; }
inline bool namesOwnItem(TextKind kind) { return namesItem(kind) && kind < TextKind::AnyonesState; }
/// The key of the component that the named entity must have, if there is one.
std::string_view componentNeededBy(TextKind kind);

inline constexpr std::string_view anyState = "*";

/// What a change does to a run in progress.
enum class Effect : std::uint8_t {
    Visual,   ///< Nothing: only the picture changes.
    Live,     ///< The run carries on with the new value.
    Restart,  ///< The entity's members go back to their start; for a setting, the whole scene does.
};

/// No length, speed or weight is further from zero, which keeps every product in a tick finite.
inline constexpr double largestNumber = 1e9;

struct Choice {
    std::string_view key;
    std::string_view label;
};

/// A field applies while its sibling `key` has one of the `values`.
struct ShownWhen {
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
    bool isGroupFolded = false;  ///< Whether the inspector starts with its group folded.
    std::string_view itemName;   ///< What one item of a list is called.
    std::string_view noneLabel;  ///< What it means to leave it null or empty, where that is no oversight.
    bool headsItem = false;      ///< Whether the inspector shows it in its item's heading.
    bool mutesItem = false;      ///< The same, for a flag that turns its item off.
    bool isConstant = false;     ///< Whether it describes the whole run, and so takes no keys.
    bool isPerMember = false;    ///< Whether "$name" may be a counter or a fact, so that each member has its own value.
    bool takesMemory = false;    ///< Whether a target may be "@memory".
    Interval limits{-largestNumber, largestNumber};
    std::optional<Interval> slider;  ///< The values in common use.
    Effect effect = Effect::Live;
    std::optional<ShownWhen> shownWhen;
    std::optional<OwnDescription> describedBy;
    TextKind textKind = TextKind::Free;
    std::vector<Choice> choices;
    std::vector<const TypeDescriptor*> descriptors;  ///< A record's descriptor, or one for each kind of item in a list.
    std::shared_ptr<const Field> entry;              ///< Describes each of named numbers.

    /// Puts a checked value in the struct that `owner` points to.
    std::function<void(void* owner, const Field& field, const Value& value)> store;
    /// The value that the struct has.
    std::function<Value(const void* owner)> load;
    /// Writes a number, a range, a vector or a color into the struct, with no JSON and no allocation, and returns
    /// whether that changed it. `entry` is the name among named numbers. Empty for a field of any other type.
    std::function<bool(void* owner, const std::string& entry, const Numbers& numbers)> assign;
    /// Points to the record in `owner`, which must have it, or to the item at this position.
    std::function<void*(void* owner, std::size_t position)> locate;
    /// Makes a record, or appends an item, of `descriptors[kind]` in `owner`, and points to it.
    std::function<void*(void* owner, std::size_t kind)> emplace;
    /// Tells `owner` that an item of an unknown kind was left out, if it needs to know.
    std::function<void(void* owner)> skipsItem;

    bool isContainer() const { return type == FieldType::Record || type == FieldType::List; }
    bool hasKinds() const;
    /// Whether every item of a list must have an id.
    bool hasIds() const;
    /// Whether the items of this list go by id. Where ids are optional, it must have items, and each of them an id.
    bool goesById(const Value& list) const;
    /// Whether an entity's own list is merged with its template's, and does not replace it.
    bool merges(const Value& inherited, const Value& own) const;
    bool isId() const { return type == FieldType::Text && textKind == TextKind::Id; }
    bool isRequired() const { return isId() && noneLabel.empty(); }
    bool isNumeric() const {
        return type == FieldType::Number || type == FieldType::Integer || type == FieldType::Range;
    }
    /// The position in `descriptors` of the one that describes this record or item, if it is known.
    std::optional<std::size_t> kindOf(const Value& item) const;
    const TypeDescriptor* descriptorOf(const Value& item) const;
};

/// Two fields of one record that disagree.
struct Conflict {
    std::string_view key;
    std::string message;
    std::string_view otherKey;
};

/// The fields of one struct.
struct TypeDescriptor {
    std::string_view key;
    std::string_view label;
    std::string_view help;
    std::vector<Field> fields;
    bool isKind = false;           ///< Whether it is one of several kinds of item, which says so in "type".
    bool takesProperties = false;  ///< Whether "$name" may stand for its numbers.
    bool movesNothing = false;     ///< Whether no edit within it changes a run, whatever its fields' effects.
    std::vector<std::string_view> titleKeys;  ///< The texts that tell an item from others of its kind.
    std::function<std::optional<Conflict>(const void* record)> findConflict;

    const Field* find(std::string_view fieldKey) const;
    std::vector<std::string_view> keys() const;
    /// What `record` gives for the field, or its default.
    static const Value& valueOf(const Field& field, const Value& record);
    bool isShown(const Field& field, const Value& record) const;
};

/// The item of a list that has this id, or null.
const Value* findItem(const Value& list, std::string_view id);
/// The item of this field's list that a step of a field path names, or null.
const Value* itemAt(const Field& field, const Value& list, std::string_view step);
/// The step of a field path that names the item at this position.
std::string stepOf(const Field& field, const Value& item, std::size_t position);

}  // namespace covey
