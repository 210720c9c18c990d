#include "core/schema/json_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace covey {
namespace {

using Parser = nlohmann::json;

/// "line 3, column 7" for the byte at `offset`; columns count characters.
std::string placeOf(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto characters = std::ranges::count_if(line, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
    return fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1, characters + 1);
}

/// Says what the user has to mend, where the parser only says which token it wanted.
Problem explain(std::string_view text, std::size_t offset, std::string_view parserMessage) {
    constexpr std::string_view blanks = " \t\r\n";
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        return {"", "the text is UTF-16; save it as UTF-8"};
    if (text.find_first_not_of(blanks) == std::string_view::npos) return {"", "there is no text; expected JSON"};
    if (offset >= text.size())
        return {placeOf(text, text.size()), "the text ends before the JSON is complete; was it cut off?"};
    const std::size_t previous = text.substr(0, offset).find_last_not_of(blanks);
    if (previous != std::string_view::npos && text[previous] == ',' && (text[offset] == '}' || text[offset] == ']'))
        return {placeOf(text, previous), "a comma follows the last item; remove it"};
    const std::size_t dash = parserMessage.find(" - ");
    std::string_view reason =
        parserMessage.substr(dash == std::string_view::npos ? parserMessage.find(' ') + 1 : dash + 3);
    reason = reason.substr(0, reason.find("; last read"));
    if (reason.starts_with("invalid literal"))
        reason = "expected a number, true, false, null, or text in straight double quotes";
    return {placeOf(text, offset), fmt::format("this is not valid JSON: {:.200}", reason)};
}

/// Builds a Value from the parser's events.
class Builder final : public nlohmann::json_sax<Parser> {
public:
    explicit Builder(std::string_view text) : text_(text) {}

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
        std::ranges::sort(members, {}, &Value::Member::key);
        const auto twice = std::ranges::adjacent_find(members, {}, &Value::Member::key);
        if (twice == members.end()) return add(std::move(members));
        problem = {openPath(), fmt::format("the key \"{}\" is given twice; keep one", twice->key)};
        return false;
    }

    bool end_array() override {
        Value::Array items = std::move(open_.back().items);
        open_.pop_back();
        return add(std::move(items));
    }

    bool parse_error(std::size_t bytesRead, const std::string& /*token*/, const Parser::exception& error) override {
        problem = explain(text_, bytesRead - 1, error.what());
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
        if (open_.size() == maxJsonDepth) {
            problem = {"", fmt::format("the JSON is nested more than {} deep", maxJsonDepth)};
            return false;
        }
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

    std::string_view text_;
    std::vector<Container> open_;
};

}  // namespace

Result<Json> readJson(std::string_view text) {
    Builder builder(text);
    if (!Parser::sax_parse(text, &builder, Parser::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true))
        return builder.problem;
    const bool hadComments = text.find('/') != std::string_view::npos && !Parser::accept(text);
    return Json{std::move(builder.root), hadComments};
}

}  // namespace covey
