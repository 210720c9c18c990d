#include "core/schema/json/json_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "core/schema/json/json_reader.h"

namespace covey {
namespace {

/// "line 3, column 7" for the byte at `offset`; columns count characters.
std::string placeOf(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto characters = std::ranges::count_if(line, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
    return fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1, characters + 1);
}

/// What text from a web page or a word processor brings along, and an editor shows as a space or not at all.
std::optional<std::string_view> invisibleCharacterAt(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> names{
        {{"\u00A0", "a no-break space (U+00A0)"},
         {"\u202F", "a narrow no-break space (U+202F)"},
         {"\u2002", "an en space (U+2002)"},
         {"\u2003", "an em space (U+2003)"},
         {"\u2009", "a thin space (U+2009)"},
         {"\u3000", "an ideographic space (U+3000)"},
         {"\u200B", "a zero-width space (U+200B)"},
         {"\uFEFF", "a second byte order mark (U+FEFF)"}}};
    for (const auto& [character, name] : names)
        if (text.starts_with(character)) return name;
    return std::nullopt;
}

/// Where the comma is, if the parser stopped at or after one that stands between digits, as in 8,5.
std::optional<std::size_t> decimalCommaAt(std::string_view text, std::size_t offset) {
    constexpr std::string_view digits = "0123456789";
    const std::size_t comma = text.find_last_not_of(digits, offset);
    const auto isDigit = [&](std::size_t at) { return at < text.size() && digits.find(text[at]) < digits.size(); };
    const bool isFound = comma < text.size() && text[comma] == ',' && isDigit(comma - 1) && isDigit(comma + 1);
    return isFound ? std::optional(comma) : std::nullopt;
}

/// Says what the user has to mend, where the parser only says which token it wanted.
Problem explain(std::string_view text, std::size_t offset, std::string_view parserMessage, bool isInList) {
    constexpr std::string_view blanks = " \t\r\n";
    if (text.find_first_not_of(blanks) == std::string_view::npos) return {"", "there is no text; expected JSON"};
    if (offset >= text.size())
        return {placeOf(text, text.size()), "the text ends before the JSON is complete; was it cut off?"};
    if (const std::optional<std::string_view> name = invisibleCharacterAt(text.substr(offset)))
        return {placeOf(text, offset), fmt::format("this is {}, which JSON does not allow; type a plain space", *name)};
    if (const std::optional<std::size_t> comma = isInList ? std::nullopt : decimalCommaAt(text, offset))
        return {placeOf(text, *comma),
                "a comma stands in a number; decimals take a point, as in 8.5, and lists take brackets, as in [8, 5]"};
    const std::size_t dash = parserMessage.find(" - ");
    std::string_view reason =
        parserMessage.substr(dash == std::string_view::npos ? parserMessage.find(' ') + 1 : dash + 3);
    if (reason.starts_with(isInList ? "unexpected ']'" : "unexpected '}'; expected string")) {
        // A comment may lie between the two.
        const std::size_t previous = text.substr(0, offset).find_last_not_of(blanks);
        return {placeOf(text, text[previous] == ',' ? previous : offset), "a comma follows the last item; remove it"};
    }
    reason = reason.substr(0, reason.find("; last read"));
    if (reason.starts_with("invalid literal"))
        reason = "expected a number, true, false, null, or text in straight double quotes";
    return {placeOf(text, offset), fmt::format("this is not valid JSON: {:.200}", reason)};
}

/// Counts the parser's events.
class JsonLimits final : public nlohmann::json_sax<nlohmann::json> {
public:
    JsonLimits(std::string_view text, std::size_t longestList) : text_(text), longestList_(longestList) {}

    std::optional<Problem> problem;

    bool null() override { return count(); }
    bool boolean(bool /*flag*/) override { return count(); }
    bool number_integer(number_integer_t /*number*/) override { return count(); }
    bool number_unsigned(number_unsigned_t /*number*/) override { return count(); }
    bool number_float(number_float_t /*number*/, const string_t& /*digits*/) override { return count(); }
    bool string(string_t& /*text*/) override { return count(); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(true); }
    bool start_array(std::size_t /*size*/) override { return open(false); }
    bool end_object() override { return end_array(); }

    bool end_array() override {
        open_.pop_back();
        return true;
    }

    bool key(string_t& name) override {
        open_.back().key.assign(name, 0, longestStep);
        return true;
    }

    bool parse_error(std::size_t bytesRead, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        problem = explain(text_, bytesRead - 1, error.what(), !open_.empty() && !open_.back().isObject);
        return false;
    }

private:
    struct Level {
        bool isObject = false;
        std::string key;
        std::size_t items = 0;
    };
    static constexpr std::size_t longestStep = 100;
    /// The steps that it takes to name a component's field.
    static constexpr std::size_t stepsToField = 5;

    bool count() {
        if (++values_ > maxJsonValues)
            return fail(0, fmt::format("the JSON can hold at most {} values, and this has more", maxJsonValues));
        if (open_.empty() || ++open_.back().items <= longestList_) return true;
        return fail(open_.size() - 1, fmt::format("this can hold at most {} {}, and has more", longestList_,
                                                  open_.back().isObject ? "keys" : "items"));
    }

    bool open(bool isObject) {
        if (!count()) return false;
        if (open_.size() == maxJsonDepth)
            return fail(stepsToField, fmt::format("the JSON is nested more than {} deep", maxJsonDepth));
        open_.push_back({isObject});
        return true;
    }

    bool fail(std::size_t steps, std::string message) {
        std::string path;
        for (std::size_t at = 0; at < steps; ++at)
            path += (at > 0 ? "." : "") + (open_[at].isObject ? open_[at].key : std::to_string(open_[at].items - 1));
        problem = Problem{std::move(path), std::move(message)};
        return false;
    }

    std::string_view text_;
    std::size_t longestList_;
    std::vector<Level> open_;
    std::size_t values_ = 0;
};

}  // namespace

std::optional<Problem> checkJson(std::string_view text, std::size_t longestList) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        return Problem{"", "the text is UTF-16; save it as UTF-8"};
    // The parser would take it for the end, and drop the rest.
    if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos)
        return Problem{placeOf(text, nul), "this is a NUL byte, so the file is damaged or is UTF-16; save it as UTF-8"};
    JsonLimits jsonLimits(text, longestList);
    nlohmann::json::sax_parse(text, &jsonLimits, nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
    return jsonLimits.problem;
}

}  // namespace covey
