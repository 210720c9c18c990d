#include "core/schema/records/field_path.h"

#include <algorithm>
#include <charconv>
#include <memory>

namespace covey {

FieldPath splitPath(std::string_view text) {
    FieldPath path(1);
    for (const char character : text) {
        if (character == '.')
            path.emplace_back();
        else
            path.back() += character;
    }
    return path;
}

std::string joinPath(PathSteps steps) {
    std::string text;
    for (const std::string& step : steps) text.append(&step == steps.data() ? "" : ".").append(step);
    return text;
}

std::optional<std::size_t> positionOf(std::string_view step) {
    std::size_t position = 0;
    const char* end = std::to_address(step.end());
    const auto [stop, error] = std::from_chars(std::to_address(step.begin()), end, position);
    return error == std::errc() && stop == end ? std::optional(position) : std::nullopt;
}

bool isId(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
    });
}

}  // namespace covey
