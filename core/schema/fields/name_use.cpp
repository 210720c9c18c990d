#include "core/schema/fields/name_use.h"

#include <fmt/format.h>

#include <cmath>

#include "core/schema/fields/field.h"
#include "core/schema/json/json_reader.h"

namespace covey {

std::optional<NameUse> NameUse::parse(std::string_view text) {
    if (!text.starts_with('$')) return std::nullopt;
    const std::size_t space = text.find(' ');
    NameUse use{std::string(text.substr(1, space - 1))};
    if (space == std::string_view::npos) return use;

    const std::string_view range = text.substr(space);
    const std::size_t dots = range.find("..");
    if (dots == std::string_view::npos) return std::nullopt;
    const Result<Json> from = readJson(range.substr(0, dots));
    const Result<Json> to = readJson(range.substr(dots + 2));
    const auto isNumber = [](const Result<Json>& end) {
        return end && end->value.isNumber() && std::abs(end->value.number()) <= largestNumber;
    };
    if (!isNumber(from) || !isNumber(to)) return std::nullopt;
    use.atZero = from->value.number();
    use.atOne = to->value.number();
    return use;
}

std::string withNameReplaced(const std::string& text, const std::string& from, const std::string& to) {
    const std::optional<NameUse> use = NameUse::parse(text);
    return use && use->name == from ? fmt::format("${}{}", to, text.substr(from.size() + 1)) : text;
}

}  // namespace covey
