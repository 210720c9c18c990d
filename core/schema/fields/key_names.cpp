#include "core/schema/fields/key_names.h"

#include <algorithm>

namespace covey {

std::optional<std::string> keyNamed(std::string_view text) {
    const auto upper = [](char c) { return c >= 'a' && c <= 'z' ? char(c - 'a' + 'A') : c; };
    if (text.size() == 1) {
        const char c = upper(text.front());
        if ((c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9')) return std::string(1, c);
    }
    for (const std::string_view name : namedKeys)
        if (std::ranges::equal(name, text, {}, upper, upper)) return std::string(name);
    return std::nullopt;
}

}  // namespace covey
