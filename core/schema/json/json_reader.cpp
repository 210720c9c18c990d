#include "core/schema/json/json_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/sort.h"
#include "core/schema/json/json_check.h"

namespace covey {
namespace {

using Parser = nlohmann::json;

/// Builds a Value from the parser's events, for text that has passed `checkJson`.
class Builder final : public nlohmann::json_sax<Parser> {
public:
    Value root;
    Problem problem;

    bool null() override { return add({}); }
    bool boolean(bool flag) override { return add(flag); }
    bool number_integer(number_integer_t number) override { return addInteger(number, number < -exactLimit); }
    bool number_unsigned(number_unsigned_t number) override { return addInteger(number, number > exactLimit); }
    bool number_float(number_float_t number, const string_t& /*digits*/) override { return add(number); }
    bool string(string_t& text) override { return add(std::move(text)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(true); }
    bool start_array(std::size_t /*size*/) override { return open(false); }

    bool key(string_t& name) override {
        open_.back().members.push_back({std::move(name), {}});
        return true;
    }

    bool end_object() override {
        Value::Object members = std::move(open_.back().members);
        open_.pop_back();
        sortRange(members, {}, &Value::Member::key);
        const auto twice = std::ranges::adjacent_find(members, {}, &Value::Member::key);
        if (twice == members.end()) return add(std::move(members));
        problem = {openPath(), fmt::format("the key \"{}\" is given twice; keep one", twice->key)};
        return false;
    }

    bool end_array() override {
        Value::Array items = std::move(open_.back().items);
        open_.pop_back();
        items.shrink_to_fit();
        return add(std::move(items));
    }

    bool parse_error(std::size_t /*bytesRead*/, const std::string& /*token*/,
                     const Parser::exception& /*error*/) override {
        return false;
    }

private:
    struct Container {
        bool isObject = false;
        Value::Object members;
        Value::Array items;
    };
    static constexpr std::int64_t exactLimit = std::int64_t{1} << 53U;

    template <class Integer>
    bool addInteger(Integer number, bool isLong) {
        return add(isLong ? Value(Value::LongInteger{std::to_string(number)}) : Value(number));
    }

    bool add(Value value) {
        if (open_.empty())
            root = std::move(value);
        else if (open_.back().isObject)
            open_.back().members.back().value = std::move(value);
        else
            open_.back().items.push_back(std::move(value));
        return true;
    }

    bool open(bool isObject) {
        open_.push_back({isObject});
        return true;
    }

    std::string openPath() const {
        std::string path;
        for (const Container& container : open_) {
            if (!path.empty()) path += '.';
            path += container.isObject ? container.members.back().key : std::to_string(container.items.size());
        }
        return path;
    }

    std::vector<Container> open_;
};

}  // namespace

Result<Json> readJson(std::string_view text, std::size_t longestList) {
    if (std::optional<Problem> problem = checkJson(text, longestList)) return *problem;
    Builder builder;
    if (!Parser::sax_parse(text, &builder, Parser::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true))
        return builder.problem;
    return Json{std::move(builder.root), hasJsonComments(text)};
}

bool hasJsonComments(std::string_view text) {
    return text.find('/') != std::string_view::npos && !Parser::accept(text) &&
           Parser::accept(text, /*ignore_comments=*/true);
}

}  // namespace covey
