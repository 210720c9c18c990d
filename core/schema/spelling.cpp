#include "core/schema/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/schema/value.h"

namespace covey {
namespace {

constexpr std::size_t comparedLength = 64;

char lowered(char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; }

/// Insertions, deletions and replacements from one to the other; case is free.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char character : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (lowered(character) == lowered(to[i - 1]) ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string suggestion(std::string_view typed, std::span<const std::string_view> known) {
    typed = typed.substr(0, comparedLength);
    std::string_view nearest;
    std::size_t least = 2 * comparedLength;
    for (const std::string_view name : known) {
        const std::size_t distance = editDistance(typed, name.substr(0, comparedLength));
        if (distance < least) {
            least = distance;
            nearest = name;
        }
    }
    if (known.empty()) return {};
    if (2 * least <= typed.size()) return fmt::format("; did you mean \"{}\"?", nearest);
    return fmt::format("; the nearest known name is \"{}\"", nearest);
}

std::string caseHint(const Value& object, std::string_view key) {
    for (const Value::Member& member : object.members())
        if (member.key != key && std::ranges::equal(member.key, key, {}, lowered, lowered))
            return fmt::format(R"(; the case of a key matters, so write "{}" as "{}")", member.key, key);
    return {};
}

std::string unknownKeyMessage(std::string_view key, std::span<const std::string_view> known) {
    return fmt::format("\"{}\" is unknown, so it is kept but has no effect{}", key, suggestion(key, known));
}

}  // namespace covey
