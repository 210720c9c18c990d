#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/math/curve.h"
#include "core/base/math/vec.h"
#include "core/base/math/waypoint.h"
#include "core/schema/fields/field.h"
#include "core/schema/fields/keyframes.h"
#include "core/schema/fields/named_numbers.h"

namespace covey {

// Between C++ types and their JSON form. `decode` takes only values that have passed `checkValue`.

Value encode(bool flag);
Value encode(int number);
Value encode(std::int64_t number);
Value encode(float number);
Value encode(double number);
Value encode(const std::optional<float>& number);
Value encode(const std::optional<double>& number);
Value encode(const Range& range);
Value encode(const Interval& range);
Value encode(const Vec3& vector);
Value encode(const std::vector<Vec3>& points);
Value encode(const std::optional<Vec3>& vector);
Value encode(const Waypoint& point);
Value encode(const std::vector<Waypoint>& points);
Value encode(const NamedNumbers& numbers);
Value encode(const Color& color);
Value encode(const Curve& curve);
Value encode(const Gradient& gradient);
Value encode(const Keyframe& key);
Value encode(const Keyframes& keys);
Value encode(const std::vector<int>& numbers);
Value encode(const std::string& text);
Value encode(const std::vector<std::string>& texts);
Value encode(const OneOrMore& texts);

void decode(const Value& value, bool& flag);
void decode(const Value& value, int& number);
void decode(const Value& value, std::int64_t& number);
void decode(const Value& value, float& number);
void decode(const Value& value, double& number);
void decode(const Value& value, std::optional<float>& number);
void decode(const Value& value, std::optional<double>& number);
void decode(const Value& value, Range& range);
void decode(const Value& value, Interval& range);
void decode(const Value& value, Vec3& vector);
void decode(const Value& value, std::vector<Vec3>& points);
void decode(const Value& value, std::optional<Vec3>& vector);
void decode(const Value& value, Waypoint& point);
void decode(const Value& value, std::vector<Waypoint>& points);
void decode(const Value& value, NamedNumbers& numbers);
void decode(const Value& value, Color& color);
void decode(const Value& value, Curve& curve);
void decode(const Value& value, Gradient& gradient);
void decode(const Value& value, Keyframe& key);
void decode(const Value& value, Keyframes& keys);
void decode(const Value& value, std::vector<int>& numbers);
void decode(const Value& value, std::string& text);
void decode(const Value& value, std::vector<std::string>& texts);
void decode(const Value& value, OneOrMore& texts);

// These give a member of a struct the value that decoding the numbers' JSON would, and return whether it changed.
bool assign(const Numbers& numbers, int& member);
bool assign(const Numbers& numbers, float& member);
bool assign(const Numbers& numbers, double& member);
bool assign(const Numbers& numbers, std::optional<float>& member);
bool assign(const Numbers& numbers, std::optional<double>& member);
bool assign(const Numbers& numbers, Range& member);
bool assign(const Numbers& numbers, Interval& member);
bool assign(const Numbers& numbers, Vec3& member);
bool assign(const Numbers& numbers, Color& member);

template <class T>
T decoded(const Value& value) {
    T result{};
    decode(value, result);
    return result;
}

template <class T>
inline constexpr std::optional<FieldType> fieldTypeOf = std::nullopt;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<bool> = FieldType::Flag;
template <std::signed_integral T>
inline constexpr std::optional<FieldType> fieldTypeOf<T> = FieldType::Integer;
template <std::floating_point T>
inline constexpr std::optional<FieldType> fieldTypeOf<T> = FieldType::Number;
template <std::floating_point T>
inline constexpr std::optional<FieldType> fieldTypeOf<std::optional<T>> = FieldType::Number;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<Interval> = FieldType::Range;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<OneOrMore> = FieldType::TextList;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<Range> = FieldType::Range;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<Vec3> = FieldType::Vector;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<std::vector<Vec3>> = FieldType::Points;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<std::optional<Vec3>> = FieldType::Vector;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<std::vector<Waypoint>> = FieldType::Waypoints;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<NamedNumbers> = FieldType::NamedNumbers;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<Color> = FieldType::Color;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<Curve> = FieldType::Curve;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<Gradient> = FieldType::Gradient;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<Keyframes> = FieldType::Keyframes;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<std::vector<int>> = FieldType::Integers;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<std::string> = FieldType::Text;
template <>
inline constexpr std::optional<FieldType> fieldTypeOf<std::vector<std::string>> = FieldType::TextList;

}  // namespace covey
