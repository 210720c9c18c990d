#include "core/schema/fields/value_check.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include "core/base/color.h"
#include "core/schema/fields/key_names.h"
#include "core/schema/fields/keyframes.h"
#include "core/schema/fields/sprite_names.h"
#include "core/schema/json/json_writer.h"
#include "core/schema/records/field_path.h"

namespace covey {
namespace {

constexpr std::string_view colorForms = R"(a color, "#rrggbb" or "#rrggbbaa")";

std::string limitsOf(const Field& field) {
    return fmt::format("from {} to {}", writeNumber(field.limits.least), writeNumber(field.limits.most));
}

std::string textExpectation(TextKind kind) {
    switch (kind) {
        case TextKind::Free: return "text";
        case TextKind::Id: return "an id made of letters A to Z, digits, _ and -";
        case TextKind::Sprite:
            return fmt::format("\"{}\", or the path of an image", fmt::join(builtInSprites, "\", \""));
        case TextKind::Image: return "the path of an image";
        case TextKind::Environment: return "the path of an .hdr or .exr file";
        case TextKind::Audio: return "the path of a WAV, FLAC or Ogg file";
        case TextKind::Bank: return "the path of a SoundFont";
        case TextKind::Model: return "the path of a .glb or .gltf file";
        case TextKind::Cache: return "the path of a .covey-cache file";
        case TextKind::Node: return "the name of a node in the model";
        case TextKind::Material: return "the name of a material in the model";
        case TextKind::Clip: return "the name of a clip in the model";
        case TextKind::Preset: return "the name of a preset";
        case TextKind::Entity: return "an entity's id";
        case TextKind::Template: return "a template's id";
        case TextKind::Path:
        case TextKind::Emitter:
        case TextKind::Sound:
        case TextKind::Camera:
        case TextKind::Volume: return fmt::format("the id of an entity with the {} component", componentNeededBy(kind));
        case TextKind::Key: return fmt::format("a key: a letter, a digit, {}", fmt::join(namedKeys, ", "));
        case TextKind::Event: return "an event's name, made of letters A to Z, digits, _ and -";
        case TextKind::Fact: return "a fact's name, made of letters A to Z, digits, _ and -";
        case TextKind::Memory:
        case TextKind::Recalled: return "a memory's id";
        case TextKind::Value: return "the name of a counter, a fact or a property";
        case TextKind::Goal: return "a goal's id";
        case TextKind::State:
        case TextKind::AnyonesState: return "a state's id";
        case TextKind::StateOrAny: return R"(a state's id, "#group" or "*")";
        case TextKind::Counter: return "a counter's id";
        case TextKind::Button: return "a button's id";
        case TextKind::Target: break;
    }
    return R"(an entity's id or "#tag")";
}

std::string choiceExpectation(const Field& field) {
    std::string text;
    for (const Choice& choice : field.choices) {
        if (!text.empty()) text += &choice == &field.choices.back() ? " or " : ", ";
        text += fmt::format("\"{}\"", choice.key);
    }
    return text;
}

/// What one item of a list of plain values takes.
std::string itemExpectation(const Field& field) {
    switch (field.type) {
        case FieldType::Curve: return "[time from 0 to 1, number " + limitsOf(field) + "]";
        case FieldType::Gradient: return "[time from 0 to 1, color]";
        case FieldType::Keyframes:
            return fmt::format("[seconds {}, value] or [seconds, value, easing], with the easing one of {}",
                               limitsOf(field), fmt::join(easingNames, ", "));
        case FieldType::Integers: return "a whole number " + limitsOf(field);
        case FieldType::TextList: return textExpectation(field.textKind);
        case FieldType::Waypoints:
            return "three numbers " + limitsOf(field) + ", and perhaps a radius from 0, or null, and seconds to wait";
        default: return "three numbers " + limitsOf(field);
    }
}

bool isWithin(const Value& value, Interval limits) {
    return value.isNumber() && value.number() >= limits.least && value.number() <= limits.most;
}

bool areWithin(const Value& value, std::size_t count, Interval limits) {
    return value.items().size() == count &&
           std::ranges::all_of(value.items(), [&](const Value& item) { return isWithin(item, limits); });
}

bool isTextOf(const Field& field, const Value& value) {
    const TextKind kind = field.textKind;
    if (!value.isText()) return false;
    const std::string_view text = value.text();
    if (kind == TextKind::Key) return keyNamed(text).has_value();
    if (namesFile(kind) || namesPartOfFile(kind)) return true;
    if (kind == TextKind::Sprite)
        return isBuiltInSprite(text) || isDataUrl(text) || text.find('.') != std::string_view::npos;
    if (kind == TextKind::Free || isId(text) || (kind == TextKind::StateOrAny && text == anyState)) return true;
    if ((kind == TextKind::Target || kind == TextKind::StateOrAny) && text.starts_with('#'))
        return isId(text.substr(1));
    if (field.takesMemory && text.starts_with('@')) return isId(text.substr(1));
    return text.empty() && (kind != TextKind::Id || !field.noneLabel.empty());
}

bool isKeyframe(const Field& field, const Value::Array& parts) {
    if (parts.size() < 2 || parts.size() > 3 || !isWithin(parts[0], field.limits)) return false;
    const Interval any{-largestNumber, largestNumber};
    return (isWithin(parts[1], any) || areWithin(parts[1], 2, any) || areWithin(parts[1], 3, any) ||
            Color::parse(parts[1].text())) &&
           (parts.size() == 2 || std::ranges::count(easingNames, parts[2].text()) > 0);
}

bool isWaypoint(const Field& field, const Value::Array& parts) {
    for (std::size_t at = 0; at < parts.size(); ++at)
        if (!isWithin(parts[at], at < 3 ? field.limits : Interval{0, field.limits.most}) &&
            (at != 3 || !parts[at].isNull()))
            return false;
    return parts.size() >= 3 && parts.size() <= 5;
}

bool isItemOf(const Field& field, const Value& item) {
    if (field.type == FieldType::Keyframes) return isKeyframe(field, item.items());
    if (field.type == FieldType::Integers)
        return isWithin(item, field.limits) && item.number() == std::floor(item.number());
    if (field.type == FieldType::Points) return areWithin(item, 3, field.limits);
    if (field.type == FieldType::Waypoints) return isWaypoint(field, item.items());
    if (field.type == FieldType::TextList) return isTextOf(field, item) && !item.text().empty();
    if (item.items().size() != 2 || !isWithin(item.items()[0], {0, 1})) return false;
    const Value& value = item.items()[1];
    return field.type == FieldType::Curve ? isWithin(value, field.limits) : Color::parse(value.text()).has_value();
}

bool isKeyed(const Field& field) {
    return field.type == FieldType::Curve || field.type == FieldType::Gradient || field.type == FieldType::Keyframes;
}

std::optional<Problem> checkItems(const Field& field, const Value::Array& items) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!isItemOf(field, items[i])) return Problem{std::to_string(i), mismatch(itemExpectation(field), items[i])};
        if (isKeyed(field) && i > 0 && items[i].items()[0].number() < items[i - 1].items()[0].number())
            return Problem{std::to_string(i), "this time is before the last one; put the keys in order"};
    }
    return std::nullopt;
}

/// For a list, only whether it is one of a fitting length.
bool hasShapeOf(const Field& field, const Value& value) {
    switch (field.type) {
        case FieldType::Flag: return value.isBool();
        case FieldType::Integer: return isWithin(value, field.limits) && value.number() == std::floor(value.number());
        case FieldType::Number: return isWithin(value, field.limits);
        case FieldType::Range:
            return isWithin(value, field.limits) ||
                   (areWithin(value, 2, field.limits) && value.items()[0].number() <= value.items()[1].number());
        case FieldType::Vector: return areWithin(value, 3, field.limits);
        case FieldType::Color: return Color::parse(value.text()).has_value();
        case FieldType::Choice:
            return std::ranges::find(field.choices, value.text(), &Choice::key) != field.choices.end();
        case FieldType::Text: return isTextOf(field, value);
        case FieldType::Curve:
        case FieldType::Gradient: return !value.items().empty() && value.items().size() <= maxCurveKeys;
        case FieldType::NamedNumbers:
        case FieldType::Record: return value.isObject();
        case FieldType::TextList: return value.isArray() || (field.defaultValue.isText() && isTextOf(field, value));
        case FieldType::Points:
        case FieldType::Waypoints:
        case FieldType::Keyframes:
        case FieldType::Integers:
        case FieldType::List: break;
    }
    return value.isArray();
}

}  // namespace

std::string expectation(const Field& field) {
    switch (field.type) {
        case FieldType::Flag: return "true or false";
        case FieldType::Integer: return "a whole number " + limitsOf(field);
        case FieldType::Number: return "a number " + limitsOf(field);
        case FieldType::Range: return "a number or [least, most], " + limitsOf(field);
        case FieldType::Vector: return itemExpectation(field);
        case FieldType::Color: return std::string(colorForms);
        case FieldType::Choice: return choiceExpectation(field);
        case FieldType::Text:
            return field.takesMemory ? R"(an entity's id, "#tag" or "@memory")" : textExpectation(field.textKind);
        case FieldType::Curve:
        case FieldType::Gradient: return fmt::format("1 to {} keys, each {}", maxCurveKeys, itemExpectation(field));
        case FieldType::Points:
        case FieldType::Waypoints:
        case FieldType::Keyframes:
        case FieldType::Integers:
        case FieldType::TextList:
            return field.defaultValue.isText() ? itemExpectation(field) + ", or a list of those"
                                               : "a list, each item " + itemExpectation(field);
        case FieldType::NamedNumbers:
            return fmt::format("an object, each key {} and each value a number {}", textExpectation(field.textKind),
                               limitsOf(field));
        case FieldType::Record: return "an object";
        case FieldType::List: break;
    }
    return "a list of objects";
}

std::string mismatch(std::string_view expected, const Value& found) {
    constexpr std::size_t longestQuote = 60;
    std::string quote = writeJsonLine(found);
    if (quote.size() > longestQuote) quote = fmt::format("{:.{}}...", quote, longestQuote);
    return fmt::format("expected {}, but found {}", expected, quote);
}

std::optional<Problem> checkValue(const Field& field, const Value& value) {
    if (value.isNull() && field.defaultValue.isNull() && !field.isContainer()) return std::nullopt;
    if (!hasShapeOf(field, value)) return Problem{"", mismatch(expectation(field), value)};
    const bool hasItems = isKeyed(field) || field.type == FieldType::Points || field.type == FieldType::Waypoints ||
                          field.type == FieldType::TextList || field.type == FieldType::Integers;
    return hasItems ? checkItems(field, value.items()) : std::nullopt;
}

}  // namespace covey
