#include "core/schema/fields/codec.h"

#include <algorithm>
#include <utility>

namespace covey {
namespace {

template <class T>
Value encodeEach(const std::vector<T>& items) {
    Value::Array result;
    result.reserve(items.size());
    for (const T& item : items) result.push_back(encode(item));
    return result;
}

template <class T>
void decodeEach(const Value& value, std::vector<T>& items) {
    items.clear();
    for (const Value& item : value.items()) items.push_back(decoded<T>(item));
}

template <class T>
Value encodeKeys(const Keyed<T>& keyed) {
    Value::Array result;
    result.reserve(keyed.keys.size());
    for (const auto& key : keyed.keys) result.emplace_back(Value::Array{key.time, encode(key.value)});
    return result;
}

template <class T>
void decodeKeys(const Value& value, Keyed<T>& keyed) {
    keyed.keys.clear();
    for (const Value& key : value.items())
        keyed.keys.push_back({decoded<float>(key.items()[0]), decoded<T>(key.items()[1])});
}

template <class T>
bool replace(T& member, const T& value) {
    return std::exchange(member, value) != value;
}

}  // namespace

bool assign(const Numbers& numbers, int& member) { return replace(member, int(std::round(numbers[0]))); }
bool assign(const Numbers& numbers, float& member) { return replace(member, float(numbers[0])); }
bool assign(const Numbers& numbers, double& member) { return replace(member, numbers[0]); }
bool assign(const Numbers& numbers, std::optional<float>& member) {
    return replace(member, std::optional(float(numbers[0])));
}
bool assign(const Numbers& numbers, std::optional<double>& member) {
    return replace(member, std::optional(numbers[0]));
}
bool assign(const Numbers& numbers, Interval& member) {
    return replace(member, Interval{numbers[0], std::max(numbers[0], numbers[1])});
}
bool assign(const Numbers& numbers, Range& member) {
    return replace(member, Range{float(numbers[0]), float(std::max(numbers[0], numbers[1]))});
}
bool assign(const Numbers& numbers, Vec3& member) { return replace(member, Vec3(numbers[0], numbers[1], numbers[2])); }
bool assign(const Numbers& numbers, Color& member) {
    const auto in8Bits = [&](std::size_t channel) { return std::round(float(numbers.at(channel)) * 255) / 255; };
    return replace(member, Color{in8Bits(0), in8Bits(1), in8Bits(2), in8Bits(3)});
}

Value encode(bool flag) { return flag; }
Value encode(int number) { return number; }
Value encode(std::int64_t number) { return number; }
Value encode(float number) { return number; }
Value encode(double number) { return number; }
Value encode(const std::optional<float>& number) { return number ? Value(*number) : Value(); }
Value encode(const std::optional<double>& number) { return number ? Value(*number) : Value(); }
Value encode(const Interval& range) {
    return range.least == range.most ? Value(range.least) : Value(Value::Array{range.least, range.most});
}
Value encode(const Range& range) {
    return range.least == range.most ? Value(range.least) : Value(Value::Array{range.least, range.most});
}
Value encode(const Vec3& vector) { return Value::Array{vector.x, vector.y, vector.z}; }
Value encode(const std::vector<Vec3>& points) { return encodeEach(points); }
Value encode(const std::optional<Vec3>& vector) { return vector ? encode(*vector) : Value(); }
Value encode(const Waypoint& point) {
    Value numbers = encode(point.position);
    if (point.radius || point.wait > 0) numbers.editItems().push_back(encode(point.radius));
    if (point.wait > 0) numbers.editItems().emplace_back(point.wait);
    return numbers;
}
Value encode(const std::vector<Waypoint>& points) { return encodeEach(points); }
Value encode(const NamedNumbers& numbers) {
    Value::Object members;
    for (const auto& [name, number] : numbers) members.push_back({name, number});
    return members;
}
Value encode(const Color& color) { return color.text(); }
Value encode(const Curve& curve) { return encodeKeys(curve); }
Value encode(const Gradient& gradient) { return encodeKeys(gradient); }
Value encode(const Keyframe& key) {
    Value::Array parts{key.time, key.value};
    if (key.easing != Easing::Smooth) parts.emplace_back(easingNames.at(std::size_t(key.easing)));
    return parts;
}
Value encode(const Keyframes& keys) { return encodeEach(keys); }
Value encode(const std::vector<int>& numbers) { return encodeEach(numbers); }
Value encode(const std::string& text) { return text; }
Value encode(const std::vector<std::string>& texts) { return encodeEach(texts); }
Value encode(const OneOrMore& texts) { return texts.names.size() == 1 ? Value(texts.names[0]) : encode(texts.names); }

void decode(const Value& value, bool& flag) { flag = value.flag(); }
void decode(const Value& value, int& number) { number = int(value.number()); }
void decode(const Value& value, std::int64_t& number) { number = std::int64_t(value.number()); }
void decode(const Value& value, float& number) { number = float(value.number()); }
void decode(const Value& value, double& number) { number = value.number(); }
void decode(const Value& value, std::optional<float>& number) {
    number = value.isNull() ? std::nullopt : std::optional(decoded<float>(value));
}
void decode(const Value& value, std::optional<double>& number) {
    number = value.isNull() ? std::nullopt : std::optional(value.number());
}
void decode(const Value& value, Interval& range) {
    decode(value.isArray() ? value.items().front() : value, range.least);
    decode(value.isArray() ? value.items().back() : value, range.most);
}
void decode(const Value& value, Range& range) {
    decode(value.isArray() ? value.items().front() : value, range.least);
    decode(value.isArray() ? value.items().back() : value, range.most);
}
void decode(const Value& value, Vec3& vector) {
    for (int axis = 0; axis < 3; ++axis) decode(value.items()[axis], vector[axis]);
}
void decode(const Value& value, std::vector<Vec3>& points) { decodeEach(value, points); }
void decode(const Value& value, std::optional<Vec3>& vector) {
    vector = value.isNull() ? std::nullopt : std::optional(decoded<Vec3>(value));
}
void decode(const Value& value, Waypoint& point) {
    decode(value, point.position);
    decode(value.items().size() > 3 ? value.items()[3] : Value(), point.radius);
    point.wait = value.items().size() > 4 ? decoded<float>(value.items()[4]) : 0;
}
void decode(const Value& value, std::vector<Waypoint>& points) { decodeEach(value, points); }
void decode(const Value& value, NamedNumbers& numbers) {
    numbers.clear();
    for (const auto& [name, number] : value.members())
        if (number.isNumber()) decode(number, numbers[name]);
}
void decode(const Value& value, Color& color) { color = Color::parse(value.text()).value_or(Color{}); }
void decode(const Value& value, Curve& curve) { decodeKeys(value, curve); }
void decode(const Value& value, Gradient& gradient) { decodeKeys(value, gradient); }
void decode(const Value& value, Keyframe& key) {
    const Value::Array& parts = value.items();
    key = {parts[0].number(), parts[1]};
    if (parts.size() > 2) key.easing = Easing(std::ranges::find(easingNames, parts[2].text()) - easingNames.begin());
}
void decode(const Value& value, Keyframes& keys) { decodeEach(value, keys); }
void decode(const Value& value, std::vector<int>& numbers) { decodeEach(value, numbers); }
void decode(const Value& value, std::string& text) { text = value.text(); }
void decode(const Value& value, std::vector<std::string>& texts) { decodeEach(value, texts); }
void decode(const Value& value, OneOrMore& texts) { decode(value.isText() ? Value::Array{value} : value, texts.names); }

}  // namespace covey
