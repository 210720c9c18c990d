#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace covey {

/// A JSON value. An object keeps its keys in the order in which they were set.
class Value {
public:
    struct Member;
    using Array = std::vector<Value>;
    using Object = std::vector<Member>;
    /// A whole number that a double would round. Only data that Covey does not know can hold one.
    struct LongInteger {
        std::string digits;
        bool operator==(const LongInteger&) const = default;
    };

    // Out of line: every file that handles values would otherwise compile the variant's machinery again.
    Value();
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    Value(bool flag);
    Value(double number);
    /// The double with the float's shortest digits: 0.1F gives 0.1.
    Value(float number);
    template <std::integral Integer>
    Value(Integer number) : Value(double(number)) {}
    Value(std::string text);
    Value(std::string_view text);
    Value(const char* text);
    Value(Array items);
    Value(Object members);
    Value(LongInteger number);

    bool isNull() const { return std::holds_alternative<std::monostate>(data_); }
    bool isBool() const { return std::holds_alternative<bool>(data_); }
    bool isNumber() const { return std::holds_alternative<double>(data_); }
    bool isText() const { return std::holds_alternative<std::string>(data_); }
    bool isArray() const { return std::holds_alternative<Array>(data_) || std::holds_alternative<SharedArray>(data_); }
    bool isObject() const { return std::holds_alternative<Object>(data_); }
    const LongInteger* longInteger() const { return std::get_if<LongInteger>(&data_); }

    // Of a value of another type, these give false, zero or nothing.
    bool flag() const;
    double number() const;
    const std::string& text() const;
    const Array& items() const;
    const Object& members() const;

    /// Null if the key is absent.
    const Value* find(std::string_view key) const;
    /// A null value if the key is absent.
    const Value& operator[](std::string_view key) const;

    // These first turn a value of another type into an empty array or object.
    Array& editItems();
    Value& edit(std::string_view key);
    void erase(std::string_view key);

    bool operator==(const Value& other) const;

private:
    /// Copies share a long array, such as the points of a path, until one of them is edited.
    using SharedArray = std::shared_ptr<const Array>;

    std::variant<std::monostate, bool, double, std::string, Array, Object, LongInteger, SharedArray> data_;
};

struct Value::Member {
    std::string key;
    Value value;
    bool operator==(const Member&) const = default;
};

}  // namespace covey
