#include "core/schema/json/value.h"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <utility>

namespace covey {
namespace {

template <class T, class Variant>
const T& heldOrEmpty(const Variant& data) {
    static const T empty{};
    const T* held = std::get_if<T>(&data);
    return held ? *held : empty;
}

double withShortestDigits(float number) {
    if (!std::isfinite(number) || (number == std::trunc(number) && std::abs(number) < 0x1p24F)) return number;
    // Not every standard library's `from_chars` reads a double, and `strtod` goes by the locale.
    return nlohmann::json::parse(fmt::format("{}", number)).get<double>();
}

}  // namespace

Value::Value() = default;
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value::Value(bool flag) : data_(flag) {}
// Adding zero turns -0, which JSON readers disagree on, into 0.
Value::Value(double number) : data_(number + 0.0) {}
Value::Value(float number) : Value(withShortestDigits(number)) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(Array items) {
    constexpr std::size_t fewestShared = 1000;
    if (items.size() < fewestShared)
        data_ = std::move(items);
    else
        data_ = std::make_shared<const Array>(std::move(items));
}
Value::Value(Object members) : data_(std::move(members)) {}
Value::Value(LongInteger number) : data_(std::move(number)) {}

bool Value::flag() const { return heldOrEmpty<bool>(data_); }
double Value::number() const { return heldOrEmpty<double>(data_); }
const std::string& Value::text() const { return heldOrEmpty<std::string>(data_); }
const Value::Array& Value::items() const {
    const SharedArray* shared = std::get_if<SharedArray>(&data_);
    return shared && *shared ? **shared : heldOrEmpty<Array>(data_);
}
const Value::Object& Value::members() const { return heldOrEmpty<Object>(data_); }

const Value* Value::find(std::string_view key) const {
    for (const Member& member : members())
        if (member.key == key) return &member.value;
    return nullptr;
}

const Value& Value::operator[](std::string_view key) const {
    static const Value null;
    const Value* found = find(key);
    return found ? *found : null;
}

Value::Array& Value::editItems() {
    if (!std::holds_alternative<Array>(data_)) data_ = Array(items());
    return std::get<Array>(data_);
}

Value& Value::edit(std::string_view key) {
    Object& object = isObject() ? std::get<Object>(data_) : data_.emplace<Object>();
    for (Member& member : object)
        if (member.key == key) return member.value;
    return object.emplace_back(Member{std::string(key), {}}).value;
}

void Value::erase(std::string_view key) {
    Object& object = isObject() ? std::get<Object>(data_) : data_.emplace<Object>();
    std::erase_if(object, [&](const Member& member) { return member.key == key; });
}

bool Value::operator==(const Value& other) const {
    if (!isArray() || !other.isArray()) return data_ == other.data_;
    return &items() == &other.items() || items() == other.items();
}

}  // namespace covey
